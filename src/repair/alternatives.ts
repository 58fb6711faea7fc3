// The other files from which the same name can be imported.
import type { Architecture } from "../architecture/architecture.js";
import { internalDepthOf, type PlacedFile } from "../architecture/placed.js";
import { otherProjectOf, publicFilesOf } from "../architecture/public-files.js";
import { groupBy, once, oncePer } from "../base/maps.js";
import { childOf, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import { exportedNames } from "../graph/export-lookup.js";
import { originOf, type ExportedName, type Origin } from "../graph/origin.js";
import { Search, type Keyed, type Step } from "../graph/search.js";
import { sourcePathOf } from "../graph/target.js";
import { isEntry } from "../layers/placement.js";
import type { Startup } from "../syntax/startup.js";

/** Another export of the same declaration. */
export interface Alternative extends ExportedName {
  /**
   * The files that only one of the two chains of re-exports, the old or this one, leads through. Undefined if it may
   * not give the same value.
   */
  changedBarrels(): string[] | undefined;
  /** Set if the declaration is a type, so that the way to it makes no difference. */
  readonly isType: boolean;
}

interface Alternatives {
  /** The files between the imported one and the declaration, the declaring file first. */
  direct(): readonly Alternative[];
  /** The entry files of their modules. */
  entries(): readonly Alternative[];
}

const NONE: Alternatives = { direct: () => [], entries: () => [] };

export const alternativesOf: (architecture: Architecture) => AlternativeFinder = oncePer(
  (each) => new AlternativeFinder(each),
);

class AlternativeFinder {
  readonly #architecture: Architecture;
  readonly #entriesOfModule: Memo<readonly PlacedFile[]>;
  readonly #filesIn: Memo<readonly PlacedFile[]>;
  /**
   * What a group of files exports, by declaration. It is cached, since an entry may have thousands of names and
   * importers.
   */
  readonly #byOrigin: Memo<ReadonlyMap<string, readonly Origin[]>, readonly PlacedFile[]>;
  readonly #otherLayers: Search<Keyed, Keyed>;

  constructor(architecture: Architecture) {
    const { disk, graph } = (this.#architecture = architecture);
    const publicAmong = (paths: readonly string[]): PlacedFile[] =>
      paths
        .map((path) => architecture.file(path))
        .filter((each) => each.isSource && !each.isUncheckedTest && isEntry(each));
    this.#otherLayers = new Search(disk.cache, ({ key }) => this.#stepsToOtherLayers(key));
    this.#entriesOfModule = disk.cache.brief((module) => publicAmong([...disk.walk(module)]));
    this.#filesIn = disk.cache.brief((folder) =>
      publicAmong([...disk.list(folder).children.keys()].map((name) => childOf(folder, name))),
    );
    this.#byOrigin = disk.cache.brief((files: readonly PlacedFile[]) => {
      const origins = files.flatMap(({ absolute: path }) =>
        exportedNames(graph, path).flatMap((name) => originOf(graph, { path, name }) ?? []),
      );
      return groupBy(origins, ({ key }) => key);
    });
  }

  /** The other files that export the same thing as `start`, for an import in `from`. */
  to(start: ExportedName, from: PlacedFile): Alternatives {
    const { graph, sources } = this.#architecture;
    // If a public file declares the name itself, there is no alternative. That is the usual case, and needs no syntax
    // tree.
    const isOnly = (): boolean => {
      const declared = sources.ownExports(start.path);
      return !isUnreadable(declared) && declared.names.has(start.name);
    };
    const hasNoOther =
      this.#entriesFor(start.path, from).length === 0 && (!sources.mayReexport(start.path) || isOnly());
    const own = hasNoOther ? undefined : originOf(graph, start);
    if (!own) return NONE;

    const alternativesAmong = (origins: readonly (Origin | undefined)[]): Alternative[] =>
      origins.flatMap((other) => {
        if (other?.key !== own.key || other.chain[0].path === start.path) return [];
        if (other.chain.some(({ path }) => path === from.absolute)) return [];
        return {
          ...other.chain[0],
          isType: own.declared.kind === "type",
          changedBarrels: () => this.#changedBarrels(own, other),
        };
      });
    // In a long chain of barrels, only those near its two ends are tried.
    const nearEnds = [...new Set([...own.chain.slice(0, 4), ...own.chain.slice(-4)])];
    // Lower is better. A file with effects may be a script to run, and one named "index" is most likely meant to be
    // imported.
    const rankOf = ({ path, name }: ExportedName): number =>
      4 * Number(this.#has(({ hasEffects }) => hasEffects, path)) +
      2 * Number(name !== start.name) +
      Number(!nameOf(path).startsWith("index."));
    return {
      direct: once(() =>
        alternativesAmong(
          nearEnds
            .slice(1)
            .reverse()
            .map((each) => originOf(graph, each)),
        ),
      ),
      entries: once(() => {
        const groups = [...new Set(nearEnds.flatMap(({ path }) => this.#entriesFor(path, from)))];
        const origins = groups.flatMap((files) => this.#byOrigin(files).get(own.key) ?? []);
        return alternativesAmong(origins).sort((a, b) => rankOf(a) - rankOf(b));
      }),
    };
  }

  /** False if all that a file exports is declared in its own layer. It parses only the files that pass something on. */
  mayLeaveLayer(path: string): boolean {
    return this.#otherLayers.from({ key: path }).length > 0;
  }

  #stepsToOtherLayers(path: string): Step<Keyed, Keyed>[] {
    const { graph, sources, file } = this.#architecture;
    return sources
      .reexportedReferences(path)
      .flatMap((reference) =>
        graph
          .targetsFrom(path)(reference)
          .flatMap((target) => sourcePathOf(target) ?? []),
      )
      .map((key) =>
        file(key).place?.layer === file(path).place?.layer
          ? { files: [], next: { key } }
          : { files: [], goal: { key: "" } },
      );
  }

  #changedBarrels(own: Origin, other: Origin): string[] | undefined {
    const [skipped, added] = [filesOnlyIn(own, other), filesOnlyIn(other, own)];
    const isSameValue = (other.binding === own.binding || !own.declared.mayChange) && other.typeOnly === own.typeOnly;
    const skipsSetUp = (): boolean => skipped.some((path) => this.#has((each) => each.importsForEffect, path));
    return isSameValue && !skipsSetUp() ? [...skipped, ...added] : undefined;
  }

  /** The groups of entries through which `from` is meant to reach a private file. */
  #entriesFor(path: string, from: PlacedFile): (readonly PlacedFile[])[] {
    const architecture = this.#architecture;
    const { policy, root } = architecture;
    const file = architecture.file(path);
    const project = otherProjectOf(architecture, from, file);
    const publicFiles = publicFilesOf(architecture);
    const depth = internalDepthOf(policy, file);
    const owner =
      depth === undefined ? undefined : parentOf(resolvePath(root, file.segments.slice(0, depth + 1).join("/")));
    return [
      ...(file.place && !isEntry(file) ? [this.#entriesOfModule(resolvePath(root, file.place.module))] : []),
      ...(owner === undefined ? [] : [this.#filesIn(owner)]),
      ...(project && !publicFiles.find(from, file) ? [publicFiles.allOf([from, project])] : []),
    ];
  }

  #has(what: (startup: Startup) => boolean, path: string): boolean {
    const startup = this.#architecture.sources.startup(path);
    return isUnreadable(startup) || what(startup);
  }
}

function filesOnlyIn(origin: Origin, other: Origin): string[] {
  const passed = new Set(other.chain.map(({ path }) => path));
  return origin.chain.map(({ path }) => path).filter((path) => !passed.has(path));
}
