import { getOrAdd } from "../../base/maps.js";
import { resolvePath } from "../../base/paths.js";
import type { Layer } from "../../config/policy.js";
import type { Memo } from "../../disk/cache.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { candidatesOf, dependenciesOf, type Dependency } from "../../graph/dependencies.js";
import { exceptionsForDependency } from "../../graph/exceptions.js";
import { isLayered, layeredFileOf, type LayeredFile } from "../../graph/target.js";
import type { ImportUses } from "../../syntax/usage.js";
import { isFreeType } from "../common/permissions.js";
import { DirectedGraph, type Link } from "./directed-graph.js";

/** The other module of the same acyclic layer that a dependency links its own module to. */
export function linkedModule(dependency: Dependency): string | undefined {
  const own = dependency.from.place;
  const other = layeredFileOf(dependency.to)?.place;
  const isLink = own?.layer.acyclic && other?.layer === own.layer && other.module !== own.module;
  return isLink && !isFreeType(dependency) ? other.module : undefined;
}

/** The path of the file that a dependency runs while its importer loads. `readUses` is for a file that is not saved. */
export function loadedFile(
  { loads }: Architecture,
  dependency: Dependency,
  readUses?: () => ImportUses | undefined,
): string | undefined {
  const { from, to, behind, reference } = dependency;
  return !behind && to.kind === "file" && loads.runs(from, reference, readUses) ? to.file.path : undefined;
}

/**
 * Which modules import which, and which files load which, as saved on disk. That serves for an unsaved file too: the
 * way back from its target never uses the importer's own imports.
 */
export class ImportGraphs {
  readonly #architecture: Architecture;
  readonly #modulesLinkedBy: Memo<readonly string[]>;
  readonly #filesLoadedBy: Memo<readonly string[]>;
  readonly #filesByModule: Memo<ReadonlyMap<string, readonly string[]>, Layer>;
  readonly #moduleGraph: Memo<DirectedGraph, Layer>;
  readonly #fileGraph: Memo<DirectedGraph>;

  constructor(architecture: Architecture) {
    const { cache } = architecture.disk;
    this.#architecture = architecture;
    this.#modulesLinkedBy = cache.lasting((file) => this.#linksOf(file, linkedModule));
    this.#filesLoadedBy = cache.lasting((file) => this.#linksOf(file, (each) => loadedFile(architecture, each)));
    this.#filesByModule = cache.lasting((_, layer: Layer) => {
      const byModule = new Map<string, string[]>();
      for (const { absolute, place } of this.#filesOf(layer)) getOrAdd(byModule, place.module, () => []).push(absolute);
      return byModule;
    });
    this.#moduleGraph = cache.lasting((_, layer: Layer) => this.#buildModuleGraph(layer));
    this.#fileGraph = cache.lasting(() => this.#buildFileGraph());
  }

  ofModules(layer: Layer): DirectedGraph {
    return this.#moduleGraph(layer.name, layer);
  }

  ofFiles(): DirectedGraph {
    return this.#fileGraph("");
  }

  /** The files that make a link from one module of a layer to another. */
  filesLinking(layer: Layer, { from, to }: Link): string[] {
    return (
      this.#filesByModule(layer.name, layer)
        .get(from)
        ?.filter((file) => this.#modulesLinkedBy(file).includes(to)) ?? []
    );
  }

  /** One entry for each import of a file that makes a link. An import under an exception makes none. */
  #linksOf(file: string, linkOf: (dependency: Dependency) => string | undefined): string[] {
    const architecture = this.#architecture;
    const { policy } = architecture;
    const from = architecture.file(file);
    const references = from.isSource ? architecture.sources.skimmed(file) : [];
    if (isUnreadable(references)) return [];
    const targetsOf = architecture.targetsFrom(from);
    const links: string[] = [];
    for (const reference of references) {
      const linked = new Set<string>();
      for (const dependency of dependenciesOf(architecture, from, reference, targetsOf(reference))) {
        // A target that may be any of several files makes a link if they all make the same.
        const ways = candidatesOf(dependency) ?? [dependency];
        const [link, ...others] = new Set(ways.map(linkOf));
        if (others.length > 0) continue;
        if (link !== undefined && exceptionsForDependency(policy, "no-cycle", dependency).length === 0)
          linked.add(link);
      }
      for (const link of linked) links.push(link);
    }
    return links;
  }

  #filesOf(layer: Layer): Set<LayeredFile> {
    const files = new Set<LayeredFile>();
    for (const file of this.#architecture.filesNearAny(layer.files.included))
      if (isLayered(file) && file.place.layer === layer && !file.isUncheckedTest) files.add(file);
    return files;
  }

  #buildModuleGraph(layer: Layer): DirectedGraph {
    const modules = [...this.#filesByModule(layer.name, layer)];
    return new DirectedGraph(
      new Map(modules.map(([module, files]) => [module, files.flatMap((file) => this.#modulesLinkedBy(file))])),
    );
  }

  /** It starts from the layered files, and takes in each other file that they load. */
  #buildFileGraph(): DirectedGraph {
    const { policy, root } = this.#architecture;
    const paths = new Set(policy.layers.flatMap((layer) => [...this.#filesOf(layer)].map(({ path }) => path)));
    const links = new Map<string, readonly string[]>();
    for (const path of paths) {
      const loaded = this.#filesLoadedBy(resolvePath(root, path));
      links.set(path, loaded);
      for (const target of loaded) paths.add(target);
    }
    return new DirectedGraph(links);
  }
}
