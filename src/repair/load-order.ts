// What runs, and in which order, when a file is imported. An edit to an import may change that.
import { isSource, isStyleSheet, isTypeScript } from "../base/file-kinds.js";
import { isSameList } from "../base/lists.js";
import { oncePer } from "../base/maps.js";
import { isAbsolute, parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import { runsOnLoad } from "../graph/erasure.js";
import { mayExport } from "../graph/export-lookup.js";
import type { ImportGraph } from "../graph/import-graph.js";
import { originOf } from "../graph/origin.js";
import { loadsNothing, solePathOf, sourcePathOf, type Target } from "../graph/target.js";
import { splitPackage } from "../resolve/specifier.js";
import { needsBundler } from "./node-loader.js";

interface LoadOrder {
  /** Every project file that loads, the imported one too, and the name of each package that may have an effect. */
  readonly files: ReadonlySet<string>;
  /** The files at which a cycle is entered. Entered at another, its files run in another order, and may fail. */
  readonly cycleHeads: readonly string[];
  /**
   * The files for which the order of loading matters, in that order: cycle heads, style sheets, packages, and files
   * with a directive or an effect.
   */
  readonly sensitive: readonly string[];
  /** The files that are missing, cannot be read, or load something that cannot be found. */
  readonly unknown: readonly string[];
}

/** A file that is being loaded, and what it has yet to load. */
interface Frame {
  readonly path: string;
  readonly next: Iterator<string, undefined>;
  isCycleHead: boolean;
}

/** The real paths and package names of targets. It leaves out built-ins, and packages with `"sideEffects": false`. */
export function loadedBehind({ resolver }: ImportGraph, importer: string, targets: readonly Target[]): string[] {
  return targets.flatMap((target) => {
    if (target.kind === "file") return loadsNothing(target) ? [] : target.absolute;
    if (target.kind === "builtin" || target.kind === "unresolved") return [];
    const folder = resolver.packages.folderOf(parentOf(importer), splitPackage(target.name)[0]);
    return folder !== undefined && resolver.manifests.in(folder)?.json.sideEffects === false ? [] : target.name;
  });
}

export const loadOrdersOf: (graph: ImportGraph) => LoadOrders = oncePer((graph) => new LoadOrders(graph));

class LoadOrders {
  /** It takes the real path of the file that is imported. */
  readonly of: Memo<LoadOrder>;
  /** What a saved file itself loads, in the order in which it runs. */
  readonly targetsOnLoad: Memo<readonly Target[]>;
  /** Whether Node, running the importer, could load all that a file loads. */
  readonly suitsNode: Memo<boolean, readonly [importer: string, path: string]>;
  readonly #graph: ImportGraph;

  constructor(graph: ImportGraph) {
    const { disk, resolver } = (this.#graph = graph);
    this.targetsOnLoad = disk.cache.lasting((absolute) =>
      graph
        .importsOf(absolute)
        .filter(({ reference }) => runsOnLoad(graph, { absolute }, reference))
        // Statements are hoisted above any `require`.
        .sort((a, b) => Number(a.reference.loader !== "static") - Number(b.reference.loader !== "static"))
        .map(({ target }) => target),
    );
    this.suitsNode = disk.cache.brief(
      ([importer, path]: readonly [string, string]) =>
        [...this.of(path).files].every((each) => !isAbsolute(each) || !needsBundler(graph, importer, each)),
      ([importer, path]) => [path, resolver.importerOf(importer).home, isTypeScript(importer)].join("\0"),
    );
    this.of = disk.cache.brief((start) => {
      const loaded = [...this.#inOrder(start)].map((frame) => ({ ...frame, kind: this.#kindOf(frame.path) }));
      const pathsOf = (test: (each: (typeof loaded)[number]) => boolean): string[] =>
        loaded.filter(test).map(({ path }) => path);
      return {
        files: new Set(pathsOf(() => true)),
        cycleHeads: pathsOf(({ isCycleHead }) => isCycleHead),
        sensitive: pathsOf(({ isCycleHead, kind }) => isCycleHead || kind !== "quiet"),
        unknown: pathsOf(({ kind }) => kind === "unknown"),
      };
    });
  }

  /** Whether `importer` can import `target` in place of `old`, and still load. */
  mayReplace(importer: string, old: string | undefined, target: string): boolean {
    const [before, after] = [old === undefined ? undefined : this.of(old), this.of(target)];
    if (after.files.has(importer) || after.unknown.some((path) => !before?.files.has(path))) return false;
    if (!before || after.cycleHeads.length === 0) return true;
    const headsIn = ({ cycleHeads }: LoadOrder, { files }: LoadOrder): string[] =>
      cycleHeads.filter((path) => files.has(path));
    return isSameList(headsIn(after, before), headsIn(before, after));
  }

  /**
   * Whether `target` loads a file that none of `old` loads, and that cannot be parsed or imports a name that does not
   * exist.
   */
  addsBrokenImport(old: readonly string[], target: string): boolean {
    const isNew = (path: string): boolean => isAbsolute(path) && !old.some((each) => this.of(each).files.has(path));
    return [...this.of(target).files].some((path) => isNew(path) && this.#importsMissingName(path));
  }

  #importsMissingName(path: string): boolean {
    const graph = this.#graph;
    if (isSource(path) && graph.sources.problemIn(path)) return true;
    return graph.importsOf(path).some(({ reference: { names, loader, typeOnly }, target }) => {
      const file = loader === "static" && !typeOnly && !loadsNothing(target) ? sourcePathOf(target) : undefined;
      return file && typeof names !== "string" && names.some(({ name }) => !mayExport(graph, file, name));
    });
  }

  /** Whether two lists of imports run the same sensitive files in the same order, once `earlier` have been imported. */
  runAlike(earlier: readonly string[], first: readonly string[], second: readonly string[]): boolean {
    const others = this.#sensitiveIn(earlier, second);
    for (const path of this.#sensitiveIn(earlier, first)) if (others.next().value !== path) return false;
    return others.next().done === true;
  }

  /**
   * The nearest project file with a load-time effect, among `starts` and what they load. It does not enter `except`.
   */
  nearestEffect(starts: readonly string[], except: readonly string[]): string | undefined {
    const reached = new Set(starts);
    for (const path of reached) {
      const startup = isSource(path) ? this.#graph.sources.startup(path) : undefined;
      const hasTurn = startup ? !isUnreadable(startup) && startup.hasEffects : isStyleSheet(path);
      // A directive such as "use client" holds for what comes through its file.
      if (hasTurn || (starts.includes(path) && this.#kindOf(path) === "runs")) return path;
      for (const target of this.targetsOnLoad(path))
        if (target.kind === "file" && !except.includes(target.absolute)) reached.add(target.absolute);
    }
    return undefined;
  }

  *#sensitiveIn(earlier: readonly string[], imported: readonly string[]): Generator<string> {
    const done = earlier.map((path) => this.of(path));
    const isDone = (path: string): boolean => done.some(({ files }) => files.has(path));
    for (const path of imported) {
      if (isDone(path)) continue;
      for (const each of this.of(path).sensitive) if (!isDone(each)) yield each;
      done.push(this.of(path));
    }
  }

  /** Whether `path`, which is on a cycle with `importer`, loads no sensitive file other than through `importer`. */
  isQuietAround(importer: string, path: string): boolean {
    for (const each of this.#inOrder(path, importer))
      if (each.isCycleHead || this.#kindOf(each.path) !== "quiet") return false;
    return true;
  }

  #kindOf(path: string): "quiet" | "runs" | "unknown" {
    const graph = this.#graph;
    if (!isAbsolute(path)) return "runs";
    if (!graph.disk.isFile(path)) return "unknown";
    if (!isSource(path)) return path.endsWith(".json") ? "quiet" : "runs";
    const startup = graph.sources.startup(path);
    if (isUnreadable(startup) || this.targetsOnLoad(path).some(({ kind }) => kind === "unresolved")) return "unknown";
    if (startup.directives.length > 0 || startup.hasEffects) return "runs";
    // What it gets from another file's variable depends on when it runs.
    const readsVariable = startup.reads.some(({ reference, name }) => {
      const file = solePathOf(graph.targetsFrom(path)(reference));
      return file && originOf(graph, { path: file, name })?.declared.mayChange;
    });
    return readsVariable ? "runs" : "quiet";
  }

  /** Each file after all that it imports, as ES modules run. It does not recurse, and does not enter `except`. */
  *#inOrder(start: string, except?: string): Generator<Frame> {
    const stack: Frame[] = [];
    /** Undefined once a file has loaded. */
    const frames = new Map<string | undefined, Frame | undefined>([[except, undefined]]);
    const enter = (path: string): void => {
      const loaded = isAbsolute(path) ? loadedBehind(this.#graph, path, this.targetsOnLoad(path)) : [];
      stack.push({ path, next: loaded.values(), isCycleHead: false });
      frames.set(path, stack.at(-1));
    };
    enter(start);
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const { value: path } = frame.next.next();
      if (path === undefined) {
        frames.set(frame.path, undefined);
        stack.pop();
        yield frame;
      } else if (frames.has(path)) {
        const loading = frames.get(path);
        if (loading) loading.isCycleHead = true;
      } else enter(path);
    }
  }
}
