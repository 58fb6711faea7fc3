// The other files from which the same name can be imported.
import { getOrAdd } from "../base/maps.js";
import { childOf, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import { routeOf, type Outlet, type Route } from "../graph/routes.js";
import type { PlacedFile } from "../graph/target.js";
import { isEntry } from "../layers/placement.js";
import { internalDepth } from "../rules/no-private-import/index.js";
import { otherProjectOf } from "../rules/no-private-import/other-projects.js";
import type { Startup } from "../syntax/startup.js";

/** Another outlet for the same declaration. */
export interface Alternative extends Outlet {
  /** The files that only one of the two ways to the value leads through. */
  readonly detour: readonly PlacedFile[];
}

export interface Alternatives {
  /** Those that the re-exports lead through, the declaring file first. */
  readonly sources: readonly Alternative[];
  /** The entry files of their modules. */
  readonly entries: readonly Alternative[];
}

const NONE: Alternatives = { sources: [], entries: [] };

export class Outlets {
  readonly #architecture: Architecture;
  readonly #entriesOfModule: Memo<readonly PlacedFile[]>;
  readonly #filesIn: Memo<readonly PlacedFile[]>;
  /** For the entries of a module, or the files beside an internal folder: their outlets by the declaration behind them. */
  readonly #byOrigin: WeakMap<readonly PlacedFile[], Memo<ReadonlyMap<string, readonly Route[]>>> = new WeakMap();

  constructor(architecture: Architecture) {
    const { disk } = (this.#architecture = architecture);
    const publicAmong = (paths: readonly string[]): PlacedFile[] =>
      paths
        .map((path) => architecture.file(path))
        .filter((each) => each.isSource && !each.isUncheckedTest && isEntry(each));
    this.#entriesOfModule = disk.cache.brief((module) => publicAmong([...disk.walk(module)]));
    this.#filesIn = disk.cache.brief((folder) =>
      publicAmong([...disk.list(folder).entries.keys()].map((name) => childOf(folder, name))),
    );
  }

  /** The other files that export the same thing as `start`, for an import in `from`. */
  alternativesTo(start: Outlet, from: PlacedFile, typeOnly: boolean): Alternatives {
    // A public file that declares the name itself is its only outlet. That is the usual case, and needs no syntax tree.
    const declared = this.#architecture.sources.declaredNames(start.file.absolute);
    const hasOneOutlet =
      !isUnreadable(declared) && declared.has(start.name) && this.#entriesFor(start.file, from).length === 0;
    const route = hasOneOutlet ? undefined : routeOf(this.#architecture, start);
    if (!route) return NONE;

    const keepsMeaning = (other: Route | undefined): Alternative[] => {
      if (other?.origin !== route.origin || other.outlets[0]!.file === start.file) return [];
      if (other.outlets.some(({ file }) => file.absolute === from.absolute)) return [];
      if (typeOnly || route.declared.kind === "type") return [{ ...other.outlets[0]!, detour: [] }];
      const [skipped, added] = [filesOnlyIn(route, other), filesOnlyIn(other, route)];
      const isSameValue = other.binding === route.binding || !route.declared.mayChange;
      if (
        !isSameValue ||
        other.typeOnly !== route.typeOnly ||
        skipped.some((file) => this.#has(({ importsForEffect }) => importsForEffect, file))
      )
        return [];
      return [{ ...other.outlets[0]!, detour: [...skipped, ...added] }];
    };
    // A route through thousands of barrels is not worth trying at each of them.
    const nearEnds = [...new Set([...route.outlets.slice(0, 4), ...route.outlets.slice(-4)])];
    const sources = nearEnds
      .slice(1)
      .reverse()
      .flatMap((outlet) => keepsMeaning(routeOf(this.#architecture, outlet)));
    const entries = [...new Set(nearEnds.flatMap(({ file }) => this.#entriesFor(file, from)))]
      .flatMap((files) => this.#routesFrom(files).get(route.origin) ?? [])
      .flatMap(keepsMeaning);
    // A file that runs something may be a program, and one named "index" is most likely meant to be imported.
    const rankOf = ({ file, name }: Outlet): number =>
      4 * Number(this.#has(({ hasEffects }) => hasEffects, file)) +
      2 * Number(name !== start.name) +
      Number(!nameOf(file.path).startsWith("index."));
    return { sources, entries: entries.sort((a, b) => rankOf(a) - rankOf(b)) };
  }

  /** The groups of files by which outsiders are meant to reach a private file. */
  #entriesFor(file: PlacedFile, from: PlacedFile): (readonly PlacedFile[])[] {
    const { policy, root, publicFiles } = this.#architecture;
    const project = otherProjectOf(this.#architecture, from, file);
    const depth = internalDepth(policy, file);
    const owner =
      depth === undefined ? undefined : parentOf(resolvePath(root, file.segments.slice(0, depth + 1).join("/")));
    return [
      ...(isEntry(file) ? [] : [this.#entriesOfModule(resolvePath(root, file.place!.module))]),
      ...(owner === undefined ? [] : [this.#filesIn(owner)]),
      ...(project && !publicFiles.entranceTo(from, file) ? [publicFiles.allOf(from, project)] : []),
    ];
  }

  /** Worked out once for an entry, which may have thousands of names and as many importers. */
  #routesFrom(files: readonly PlacedFile[]): ReadonlyMap<string, readonly Route[]> {
    const { disk, exportIndex } = this.#architecture;
    const index = (): Map<string, Route[]> => {
      const byOrigin = new Map<string, Route[]>();
      for (const file of files) {
        for (const name of exportIndex.namesOf(file)) {
          const route = routeOf(this.#architecture, { file, name });
          if (route) getOrAdd(byOrigin, route.origin, () => []).push(route);
        }
      }
      return byOrigin;
    };
    return getOrAdd(this.#byOrigin, files, () => disk.cache.brief(index))("");
  }

  #has(what: (startup: Startup) => boolean, { absolute }: PlacedFile): boolean {
    const startup = this.#architecture.sources.startup(absolute);
    return isUnreadable(startup) || what(startup);
  }
}

function filesOnlyIn(route: Route, other: Route): PlacedFile[] {
  const passed = new Set(other.outlets.map(({ file }) => file.path));
  return route.outlets.map(({ file }) => file).filter(({ path }) => !passed.has(path));
}
