// The graphs for `no-cycle`: of modules, and of files. They are read from disk. That is right for an unsaved file too,
// since the path back from its target never uses its own imports.
import type { Architecture } from "../architecture/architecture.js";
import { layeredFileOf, type LayeredFile, type PlacedFile } from "../architecture/placed.js";
import { isSeldomLinted, isSource } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { nameOf, resolvePath } from "../base/paths.js";
import type { Layer } from "../config/policy.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import { Cycles } from "../graph/cycles.js";
import { isErased, runsOnLoad } from "../graph/erasure.js";
import type { SourceFile } from "../graph/sources.js";
import { isLazy } from "../syntax/reference.js";
import { dependenciesThroughBarrels } from "./barrels.js";
import { candidatesOf, type Dependency } from "./dependency.js";
import { exceptionsForDependency } from "./exceptions.js";
import { isFreeType } from "./permissions.js";

/** Which imports count for a cycle of files, beside those that run on load. */
export interface FileCycleOptions {
  readonly lazy?: boolean;
  readonly types?: boolean;
}

/** The module that a dependency leads to, if that is another one in the same acyclic layer. */
export function otherModuleOf(dependency: Dependency): string | undefined {
  const own = dependency.from.place;
  const other = own?.layer.acyclic ? layeredFileOf(dependency.to)?.place : undefined;
  return other && other.layer === own?.layer && other.module !== own.module && !isFreeType(dependency)
    ? other.module
    : undefined;
}

/** The path from the root of the file that a dependency leads to, if it counts for a cycle of files. */
export function loadedFileOf(
  { graph }: Architecture,
  file: SourceFile,
  { to, via, reference }: Dependency,
  { lazy, types }: FileCycleOptions,
): string | undefined {
  if (via || to.kind !== "file") return undefined;
  const counts = types ? reference.eager || isErased(graph, file, reference) : runsOnLoad(graph, file, reference);
  return counts || (lazy && isLazy(reference)) ? to.file.path : undefined;
}

export const cyclesOf: (architecture: Architecture) => CycleGraphs = oncePer((each) => new CycleGraphs(each));

class CycleGraphs {
  readonly ofModules: Memo<Cycles, Layer>;
  /** Starts from the files below `top` or, without it, from those in layers. It adds every file that they load. */
  readonly #ofFiles: Memo<Cycles, FileCycleOptions & { readonly top: string | undefined }>;
  readonly #architecture: Architecture;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    const { disk, policy, root } = architecture;
    const filesIn = disk.cache.lasting((layer: Layer): LayeredFile[] =>
      architecture.filesIn(layer).filter(({ isUncheckedTest }) => !isUncheckedTest),
    );
    const modulesImportedBy = disk.cache.lasting((path) => this.#edgesFrom(path, otherModuleOf));
    this.ofModules = disk.cache.lasting((layer: Layer) => {
      const edges = filesIn(layer).flatMap(({ absolute: importer, place }) =>
        modulesImportedBy(importer).map((to) => ({ from: place.module, to, importer })),
      );
      return new Cycles(edges);
    });
    const filesLoadedBy = disk.cache.lasting(
      ([absolute, options]: readonly [string, FileCycleOptions]) =>
        this.#edgesFrom(absolute, (each) => loadedFileOf(architecture, { absolute }, each, options)),
      ([absolute, options]) => keyOf(options) + absolute,
    );
    this.#ofFiles = disk.cache.lasting(
      ({ top, ...options }) => {
        const files = top === undefined ? policy.layers.flatMap(filesIn) : this.#checkedBelow(top);
        const paths = new Set(files.map(({ path }) => path));
        const edges = [];
        for (const from of paths) {
          const importer = resolvePath(root, from);
          for (const to of filesLoadedBy([importer, options])) {
            edges.push({ from, to, importer });
            paths.add(to);
          }
        }
        return new Cycles(edges);
      },
      (options) => keyOf(options) + options.top,
    );
  }

  /** A graph that has every cycle through a file. */
  ofFiles({ place, segments }: PlacedFile, options: FileCycleOptions): Cycles {
    const depth = segments.slice(0, -1).findLastIndex(isSeldomLinted) + 1;
    const top = place ? undefined : resolvePath(this.#architecture.root, segments.slice(0, depth).join("/"));
    return this.#ofFiles({ ...options, top });
  }

  #checkedBelow(top: string): PlacedFile[] {
    const { disk, file } = this.#architecture;
    const paths = [...disk.walk(top, (folder) => !isSeldomLinted(nameOf(folder)))].filter(isSource);
    return paths.map((path) => file(disk.realPath(path))).filter(({ isChecked }) => isChecked);
  }

  /** What `endOf` gives for each import of a file. Imports that an exception permits are left out. */
  #edgesFrom(path: string, endOf: (dependency: Dependency) => string | undefined): string[] {
    const architecture = this.#architecture;
    const from = architecture.file(path);
    const references = from.isSource ? architecture.sources.references(path) : [];
    if (isUnreadable(references)) return [];
    const targetsOf = architecture.targetsFrom(path);
    return references.flatMap((reference) => {
      const ends = new Set<string>();
      for (const dependency of dependenciesThroughBarrels(architecture, from, reference, targetsOf(reference))) {
        // A target that may be any of several files counts if they all lead to the same.
        const [end, ...others] = (candidatesOf(dependency) ?? [dependency]).map(endOf);
        if (end === undefined || others.some((other) => other !== end)) continue;
        if (exceptionsForDependency(architecture.policy, "no-cycle", dependency).length === 0) ends.add(end);
      }
      return [...ends];
    });
  }
}

function keyOf({ lazy, types }: FileCycleOptions): string {
  return `${Boolean(lazy)} ${Boolean(types)} `;
}
