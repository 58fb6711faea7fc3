// Whether an edit leaves a program that loads, and one that does the same.
import type { Memo } from "../disk/cache.js";
import type { PlacedFile } from "../graph/target.js";
import type { JoinableImport } from "./file-imports.js";
import type { LoadOrders } from "./load-order.js";
import { mayRunWithoutBundler } from "./node-loader.js";
import { referenceFor, type Plan, type Reported } from "./planner.js";
import { isTypeStatement, type Move } from "./rewrite.js";

/** The statements that groups of moves are joined to, where they get none of their own. */
export type Hosts = ReadonlyMap<readonly Move[], JoinableImport>;

/** What a fix must know of the rest of the project. */
export interface Surroundings {
  readonly loadedAfterFixes: Memo<ReadonlySet<string>>;
  readonly isMocked: (file: PlacedFile) => boolean;
}

export class Safety {
  readonly #reported: Reported;
  readonly #orders: LoadOrders;
  readonly #importer: string;

  constructor(reported: Reported, orders: LoadOrders) {
    this.#reported = reported;
    this.#orders = orders;
    this.#importer = reported.imports.from.absolute;
  }

  /** Whether the statement for a group closes no cycle at load time, enters none at another file, and suits its loader. */
  mayLoad(group: readonly Move[]): boolean {
    const { imports, reference } = this.#reported;
    if (group[0]!.specifier === reference.specifier) return true;
    const [old] = imports.loadedBy(reference);
    const suitsNode = (path: string): boolean => this.#orders.suitsNode(this.#importer, path);
    const runsInNode = (): boolean => mayRunWithoutBundler(this.#reported) && (old === undefined || suitsNode(old));
    return this.#loadedBy(group).every(
      (target) => this.#orders.mayReplace(this.#importer, old, target) && (suitsNode(target) || !runsInNode()),
    );
  }

  /** Whether `--fix` may apply a plan: the files with a directive or an effect are the same, and run in the same order. */
  changesNothing(plan: Plan, hosts: Hosts, { loadedAfterFixes, isMocked }: Surroundings): boolean {
    // A directive or a mock on the way changes what a name is.
    const { sources } = this.#reported.architecture;
    const detour = plan.flat().flatMap((move) => move.detour ?? []);
    if (detour.some(({ absolute }) => sources.directives(absolute).length > 0)) return false;
    return this.#runsAlike(plan, hosts, loadedAfterFixes) && !detour.some(isMocked);
  }

  #runsAlike(plan: Plan, hosts: Hosts, loadedAfterFixes: Surroundings["loadedAfterFixes"]): boolean {
    const { imports, reference } = this.#reported;
    const orders = this.#orders;
    const old = imports.loadedBy(reference);
    const own: string[] = [];
    for (const group of plan) {
      const host = hosts.get(group);
      for (const target of this.#loadedBy(group)) {
        if (!old.includes(target) && loadedAfterFixes(target).has(this.#importer)) return false;
        if (orders.addsBrokenImport(old, target)) return false;
        if (!host) own.push(target);
        else if (imports.loadedBy(host.reference).length === 0 && orders.of(target).sensitive.length > 0) return false;
      }
    }
    const leadsBack = (path: string): boolean => orders.of(path).files.has(this.#importer);
    // On a cycle, the order depends on where the program starts. So it must not matter.
    if (old.some((path) => leadsBack(path) && own[0] !== path))
      return [...old, ...own].every((path) => orders.isQuietAround(this.#importer, path));
    if (orders.runAlike([], old, own)) return true;
    const { before, after } = imports.settledAround(reference);
    return ![...before, ...after].some(leadsBack) && orders.runAlike(before, [...old, ...after], [...own, ...after]);
  }

  #loadedBy(group: readonly Move[]): string[] {
    const { architecture, imports, statement } = this.#reported;
    const reference = referenceFor(this.#reported, group);
    const use = { names: group, hasTypeKeyword: isTypeStatement(statement, group) };
    if (!architecture.loads.runsWith(imports.from, reference, imports.isTypeScript ? use : undefined)) return [];
    return imports.pathsOf(reference);
  }
}
