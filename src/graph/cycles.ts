// Finds cycles among files or modules. Nothing recurses, and no answer depends on the order in which edges were given.
import type { NonEmpty } from "../base/lists.js";
import { getOrAdd, groupBy } from "../base/maps.js";
import { compareText } from "../base/text.js";

/** All the imports from one file or module to another. */
export interface Edge {
  readonly from: string;
  readonly to: string;
  /** The file of each import. None for an import that is not saved yet. */
  readonly importers: readonly string[];
}

export class Cycles {
  /** By `from`, and then by `to` in the order of the names. */
  readonly #edges: Map<string, Map<string, Edge>> = new Map();
  readonly #component: ReadonlyMap<string, number>;

  constructor(imports: readonly { readonly from: string; readonly to: string; readonly importer: string }[]) {
    const sorted = imports.toSorted((a, b) => compareText(a.to, b.to));
    for (const all of groupBy(sorted, ({ from, to }) => `${from}\0${to}`).values()) {
      const [{ from, to }] = all;
      getOrAdd(this.#edges, from, () => new Map()).set(to, { from, to, importers: all.map((each) => each.importer) });
    }
    this.#component = components(this.#edges.keys(), (node) => this.#edges.get(node)?.keys() ?? []);
  }

  /**
   * The shortest cycle through an edge, starting at the node whose name sorts first. The edge need not be in the graph.
   */
  through(from: string, to: string): NonEmpty<Edge> | undefined {
    // A file may import itself, as in `export * as Bus from "./bus"`. Nothing then waits for another file.
    const back = from === to ? undefined : this.#shortestPath(to, from);
    if (!back) return undefined;
    const own = this.#edges.get(from)?.get(to) ?? { from, to, importers: [] };
    const cycle = [own, ...back];
    const first = cycle.reduce((best, edge) => (compareText(edge.from, best.from) < 0 ? edge : best));
    const start = cycle.indexOf(first);
    return [first, ...cycle.slice(start + 1), ...cycle.slice(0, start)];
  }

  /** Whether an edge of the graph lies on any cycle. */
  has(from: string, to: string): boolean {
    return from !== to && this.#component.get(from) === this.#component.get(to);
  }

  #shortestPath(start: string, end: string): Edge[] | undefined {
    const lowest = this.#component.get(end) ?? Infinity;
    const mayLeadToEnd = (node: string): boolean => (this.#component.get(node) ?? -1) >= lowest;
    const reachedBy = new Map<string, Edge | undefined>(mayLeadToEnd(start) ? [[start, undefined]] : []);
    for (const node of reachedBy.keys()) {
      for (const edge of this.#edges.get(node)?.values() ?? [])
        if (!reachedBy.has(edge.to) && mayLeadToEnd(edge.to)) reachedBy.set(edge.to, edge);
      if (reachedBy.has(end)) break;
    }
    const path: Edge[] = [];
    for (let edge = reachedBy.get(end); edge; edge = reachedBy.get(edge.from)) path.push(edge);
    return path.length > 0 ? path.reverse() : undefined;
  }
}

/** Numbers the strongly connected components, by Tarjan's algorithm. An edge leads to the same number, or a lower one. */
export function components<Node>(nodes: Iterable<Node>, nextOf: (node: Node) => Iterable<Node>): Map<Node, number> {
  const numbers = new Map<Node, number>();
  /** The nodes that have no number yet, and the position of each among them. */
  const open: Node[] = [];
  const positions = new Map<Node, number>();
  const enter = (node: Node): { position: number; lowest: number; next: Iterator<Node> } => {
    const position = open.push(node) - 1;
    positions.set(node, position);
    return { position, lowest: position, next: nextOf(node)[Symbol.iterator]() };
  };
  for (const root of nodes) {
    const stack = numbers.has(root) ? [] : [enter(root)];
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const step = frame.next.next();
      if (step.done) {
        stack.pop();
        const [number, caller] = [numbers.size, stack.at(-1)];
        if (frame.lowest === frame.position) for (const node of open.splice(frame.position)) numbers.set(node, number);
        else if (caller) caller.lowest = Math.min(caller.lowest, frame.lowest);
      } else if (!numbers.has(step.value)) {
        const position = positions.get(step.value);
        if (position === undefined) stack.push(enter(step.value));
        else frame.lowest = Math.min(frame.lowest, position);
      }
    }
  }
  return numbers;
}
