// A search that follows names through `export { name } from`, `export *` and their CommonJS forms. The caller's `Guide`
// says which files to enter, what counts as a goal, and where to go on once the re-exports end.
import { implementationOf } from "../base/file-kinds.js";
import { isUnreadable, type Unreadable } from "../disk/disk.js";
import type { Export, Exports } from "../syntax/exports.js";
import { namesOrWhole, takenBy, type Reference, type Taken } from "../syntax/reference.js";
import { findExports } from "./export-lookup.js";
import type { ImportGraph } from "./import-graph.js";
import { Search, type Found, type Keyed, type Step } from "./search.js";
import type { Import, Target } from "./target.js";

/** One export of a file, or the whole file if `name` is undefined. `state` is any data that the guide passes along. */
interface Wanted<State> {
  readonly path: string;
  readonly name: string | undefined;
  readonly state: State;
}

/** Where to go on from a file: by one of its references, or by a chain of `export *` that starts in it. */
export type Lead<State> =
  | { readonly reference: Reference; readonly taken: Taken; readonly state: State }
  | { readonly stars: readonly Import[] };

/** An import that the search has come to. `typeOnly` is set if any import on the way was. */
export type Reached<State> = Import & Taken & { readonly state: State };

/** An import to follow further, or a goal. */
export type Next<State, Goal> = Lead<State> | { goal: Goal };

export interface Guide<State, Goal> {
  /** The file to look into for a target. Undefined ends the search there. */
  enters(target: Target): string | undefined;
  /** The goal that an import is, if it is one. The search may still enter its target. */
  goalAt(reached: Reached<State>): Goal | undefined;
  /** The goal that stands for the unknown contents of an unreadable file. */
  goalBehind(unreadable: Unreadable, typeOnly: boolean): Goal | undefined;
  /** Where to go on if `wanted` is no re-export: it is a whole file, a name declared there, or a name not found. */
  atEnd(wanted: Wanted<State>, exports: Exports, declared: Export | undefined): Next<State, Goal>[];
  /** Whether `a.d.ts` also leads to the `a.js` beside it, which has imports of its own. */
  readonly withImplementations?: boolean;
  /** Steps that take the place of a node's own, and pass over nodes that can give no goal. */
  shortcutsFrom?(node: WantedNode<State>): Step<WantedNode<State>, Goal>[] | undefined;
  /** Where a name is a namespace, as after `export * as name`: the one member that is wanted of it. */
  memberOf?(state: State): Omit<Wanted<State>, "path"> | undefined;
}

export type WantedNode<State> = Wanted<State> & Keyed & { readonly typeOnly: boolean };

export class ExportSearch<State, Goal extends Keyed> {
  readonly #graph: ImportGraph;
  readonly #guide: Guide<State, Goal>;
  readonly #search: Search<WantedNode<State>, Goal>;

  constructor(graph: ImportGraph, guide: Guide<State, Goal>) {
    this.#graph = graph;
    this.#guide = guide;
    this.#search = new Search(graph.disk.cache, (node) => guide.shortcutsFrom?.(node) ?? this.stepsFrom(node));
  }

  from(wanted: Wanted<State>): readonly Found<Goal>[] {
    return this.#search.from(nodeFor(wanted, false));
  }

  stepsFrom(node: WantedNode<State>): Step<WantedNode<State>, Goal>[] {
    const { path, typeOnly } = node;
    const exports = this.#graph.sources.exports(path);
    const steps = isUnreadable(exports)
      ? [{ files: [], goal: this.#guide.goalBehind(exports, typeOnly) }]
      : this.#leadsFrom(node, exports).flatMap((lead) =>
          "goal" in lead ? { files: [path], goal: lead.goal } : this.#stepsBy(node, lead),
        );
    const script = this.#guide.withImplementations ? implementationOf(path) : undefined;
    const hasScript = script !== undefined && this.#graph.disk.isFile(script);
    return hasScript ? [...steps, { files: [], next: nodeFor({ ...node, path: script }, typeOnly) }] : steps;
  }

  #leadsFrom(wanted: Wanted<State>, exports: Exports): Next<State, Goal>[] {
    const { path, name, state } = wanted;
    const [found, ...others] = name === undefined ? [] : findExports(this.#graph, path, name);
    if (found?.stars.length) return [found, ...others.filter(({ stars }) => splitAtSameStar(found.stars, stars))];
    const declared = found?.exported();
    const reexport = declared?.reexport;
    if (!reexport) return this.#guide.atEnd(wanted, exports, declared);
    const next = (reexport.name === undefined && this.#guide.memberOf?.(state)) || { name: reexport.name, state };
    return [{ reference: reexport.reference, taken: takenBy({ ...reexport, name: next.name }), state: next.state }];
  }

  #stepsBy(node: WantedNode<State>, lead: Lead<State>): Step<WantedNode<State>, Goal>[] {
    const { path, name, state } = node;
    if ("reference" in lead) {
      const { reference, taken } = lead;
      const typeOnly = node.typeOnly || taken.typeOnly;
      return this.#graph
        .targetsFrom(path)(reference)
        .flatMap((target) =>
          this.#stepsTo({ importer: path, reference, target, names: taken.names, typeOnly, state: lead.state }, [path]),
        );
    }
    // The chain of stars is cut at the first file that is not entered.
    const files: string[] = [];
    let { typeOnly } = node;
    for (const star of lead.stars) {
      files.push(star.importer);
      typeOnly ||= star.reference.typeOnly;
      if (star === lead.stars.at(-1) || this.#guide.enters(star.target) === undefined)
        return this.#stepsTo({ ...star, ...takenBy({ name, typeOnly }), state }, files);
    }
    return [];
  }

  #stepsTo(reached: Reached<State>, files: readonly string[]): Step<WantedNode<State>, Goal>[] {
    const goal = this.#guide.goalAt(reached);
    const path = this.#guide.enters(reached.target);
    const steps: Step<WantedNode<State>, Goal>[] = goal ? [{ files, goal }] : [];
    if (path === undefined) return steps;
    for (const { name, typeOnly } of namesOrWhole(reached))
      steps.push({ files, next: nodeFor({ path, name, state: reached.state }, reached.typeOnly || typeOnly) });
    return steps;
  }
}

function nodeFor<State>({ path, name, state }: Wanted<State>, typeOnly: boolean): WantedNode<State> {
  return { key: `${path}\0${name ?? "\0"}\0${typeOnly}\0${String(state)}`, path, name, state, typeOnly };
}

/** Whether two chains split at the same `export *`, as they do where it leads to both a.ios.ts and a.android.ts. */
function splitAtSameStar(chain: readonly Import[], other: readonly Import[]): boolean {
  const fork = chain.findIndex((star, index) => star !== other[index]);
  return fork >= 0 && chain[fork]?.reference === other[fork]?.reference;
}
