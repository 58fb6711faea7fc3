// What runs, and in which order, when a file is imported. An edit to an import may change that.
import { isTypeScript } from "../base/file-kinds.js";
import { isSameList } from "../base/lists.js";
import { isAbsolute, parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import { routeOf, soleFileOf } from "../graph/routes.js";
import { sourceFileOf, type Target } from "../graph/target.js";
import { splitPackage } from "../resolve/specifier.js";
import { needsBundler } from "./node-loader.js";

export interface LoadOrder {
  /** Every project file that loads, the imported one too, and the name of each package that may have an effect. */
  readonly files: ReadonlySet<string>;
  /** The files at which a cycle is entered. Entered at another, its files run in another order, and may fail. */
  readonly cycleHeads: readonly string[];
  /** The files whose turn matters, in their order: cycle heads, style sheets, packages, and those with a directive or an effect. */
  readonly sensitive: readonly string[];
  /** The files that are missing, cannot be read, or load something that cannot be found. */
  readonly unknown: readonly string[];
}

/** A file that is being loaded, and how many of its imports have been. */
interface Frame {
  readonly path: string;
  next: number;
  isCycleHead: boolean;
}

/** What stands for a target in a load order. Undefined for a built-in, and for a package that says it has no effects. */
export function stepFor({ resolver }: Architecture, importer: string, target: Target): string | undefined {
  if (target.kind === "file") return target.file.absolute;
  if (target.kind === "builtin" || target.kind === "unresolved") return undefined;
  const folder = resolver.packages.folderOf(parentOf(importer), splitPackage(target.name)[0]);
  return folder !== undefined && resolver.manifests.in(folder)?.json.sideEffects === false ? undefined : target.name;
}

export class LoadOrders {
  /** It takes the real path of the file that is imported. */
  readonly of: Memo<LoadOrder>;
  readonly #architecture: Architecture;
  readonly #suitsNode: Memo<boolean, readonly [importer: string, path: string]>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#suitsNode = architecture.disk.cache.brief((_, [importer, path]: readonly [string, string]) =>
      [...this.of(path).files].every((each) => !isAbsolute(each) || !needsBundler(architecture, importer, each)),
    );
    this.of = architecture.disk.cache.brief((path) => {
      const order = {
        files: new Set<string>(),
        cycleHeads: [] as string[],
        sensitive: [] as string[],
        unknown: [] as string[],
      };
      for (const { path: each, isCycleHead } of this.#inOrder(path)) {
        const kind = this.#kindOf(each);
        order.files.add(each);
        if (isCycleHead) order.cycleHeads.push(each);
        if (isCycleHead || kind !== "quiet") order.sensitive.push(each);
        if (kind === "unknown") order.unknown.push(each);
      }
      return order;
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

  /** Whether `target` loads a file that `old` do not, and that asks another for a name which that lacks. */
  addsBrokenImport(old: readonly string[], target: string): boolean {
    const isNew = (path: string): boolean => isAbsolute(path) && !old.some((each) => this.of(each).files.has(path));
    return [...this.of(target).files].some((path) => isNew(path) && this.#importsMissingName(path));
  }

  #importsMissingName(path: string): boolean {
    const { loads, exportIndex } = this.#architecture;
    const from = this.#architecture.file(path);
    const links = from.isSource ? loads.linksOf(path) : [];
    if (isUnreadable(links)) return true;
    return links.some(({ reference: { names, loader, typeOnly }, to }) => {
      const file = loader === "static" && !typeOnly ? sourceFileOf(to) : undefined;
      return file && typeof names !== "string" && names.some(({ name }) => !exportIndex.mayExport(file, name));
    });
  }

  /** Whether Node, running `importer`, could load all that a file loads. */
  suitsNode(importer: string, path: string): boolean {
    const { home } = this.#architecture.resolver.importerOf(importer);
    return this.#suitsNode([path, home, isTypeScript(importer)].join("\0"), [importer, path]);
  }

  /** Whether two lists of imports run the same sensitive files in the same order, once `earlier` have been imported. */
  runAlike(earlier: readonly string[], first: readonly string[], second: readonly string[]): boolean {
    const others = this.#sensitiveIn(earlier, second);
    for (const path of this.#sensitiveIn(earlier, first)) if (others.next().value !== path) return false;
    return others.next().done === true;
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

  /** Whether nothing is sensitive in what a file loads, apart from `importer`, to which it leads back. */
  isQuietAround(importer: string, path: string): boolean {
    for (const each of this.#inOrder(path, importer))
      if (each.isCycleHead || this.#kindOf(each.path) !== "quiet") return false;
    return true;
  }

  #kindOf(path: string): "quiet" | "runs" | "unknown" {
    const { disk, sources } = this.#architecture;
    if (!isAbsolute(path)) return "runs";
    if (!disk.isFile(path)) return "unknown";
    if (!this.#architecture.file(path).isSource) return path.endsWith(".json") ? "quiet" : "runs";
    const startup = sources.startup(path);
    if (isUnreadable(startup) || this.#architecture.loads.of(path).some(({ kind }) => kind === "unresolved"))
      return "unknown";
    if (startup.directives.length > 0 || startup.hasEffects) return "runs";
    // What it gets from another file's variable depends on when it runs.
    const targetsOf = this.#architecture.targetsFrom(this.#architecture.file(path));
    const readsVariable = startup.reads.some(({ reference, name }) => {
      const file = soleFileOf(targetsOf(reference));
      return file && routeOf(this.#architecture, { file, name })?.declared.mayChange;
    });
    return readsVariable ? "runs" : "quiet";
  }

  /** Each file after all that it imports, as ES modules run. It does not recurse, and does not enter `except`. */
  *#inOrder(start: string, except?: string): Generator<Frame> {
    const stack: Frame[] = [{ path: start, next: 0, isCycleHead: false }];
    const frames = new Map<string | undefined, Frame | undefined>([
      [start, stack[0]],
      [except, undefined],
    ]);
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const target = isAbsolute(frame.path) ? this.#architecture.loads.of(frame.path)[frame.next++] : undefined;
      const path = target && stepFor(this.#architecture, frame.path, target);
      if (target && path === undefined) continue;
      if (path === undefined) {
        frames.set(frame.path, undefined);
        yield stack.pop()!;
      } else if (frames.has(path)) {
        const loading = frames.get(path);
        if (loading) loading.isCycleHead = true;
      } else {
        stack.push({ path, next: 0, isCycleHead: false });
        frames.set(path, stack.at(-1));
      }
    }
  }
}
