import { countEach } from "../../base/maps.js";
import { compareText } from "../../base/text.js";

export interface Link {
  readonly from: string;
  readonly to: string;
  readonly imports: number;
}

/** Finds cycles. Nothing in it recurses, and no answer depends on the order in which links were given. */
export class DirectedGraph {
  readonly #names: readonly string[];
  readonly #ids: ReadonlyMap<string, number>;
  readonly #next: readonly (readonly number[])[];
  readonly #imports: readonly Map<number, number>[];
  /** The strongly connected component of each node. Links lead only to the same or a lower number. */
  readonly #component: Int32Array;

  /** `links` has, for each node, the target of each of its imports. */
  constructor(links: ReadonlyMap<string, readonly string[]>) {
    const names = new Set(links.keys());
    for (const targets of links.values()) for (const target of targets) names.add(target);
    this.#names = [...names].sort(compareText);
    this.#ids = new Map(this.#names.map((name, id) => [name, id]));
    this.#imports = this.#names.map((name) =>
      countEach((links.get(name) ?? []).map((target) => this.#ids.get(target)!)),
    );
    this.#next = this.#imports.map((counts) => [...counts.keys()].sort((a, b) => a - b));
    this.#component = components(this.#next);
  }

  /** The shortest cycle that a link closes, from its first node by name. The link itself need not be in the graph. */
  cycleThrough(from: string, to: string): Link[] | undefined {
    // A file may import itself, as in `export * as Bus from "./bus"`. Nothing then waits for another file.
    if (from === to) return undefined;
    const [start, end] = [this.#ids.get(to), this.#ids.get(from)];
    const path = start === undefined || end === undefined ? undefined : this.#shortestPath(start, end);
    if (!path) return undefined;
    const first = path.indexOf(path.reduce((a, b) => Math.min(a, b)));
    return [...path.slice(first), ...path.slice(0, first)].map((id, index, cycle) => {
      const next = cycle[(index + 1) % cycle.length]!;
      return { from: this.#names[id]!, to: this.#names[next]!, imports: this.#imports[id]!.get(next) ?? 1 };
    });
  }

  #shortestPath(start: number, end: number): number[] | undefined {
    const lowest = this.#component[end]!;
    if (this.#component[start]! < lowest) return undefined;
    const cameFrom = new Int32Array(this.#names.length).fill(-1);
    cameFrom[start] = start;
    const queue = [start];
    for (let head = 0; head < queue.length && cameFrom[end] === -1; head++) {
      for (const next of this.#next[queue[head]!]!) {
        if (cameFrom[next] !== -1 || this.#component[next]! < lowest) continue;
        cameFrom[next] = queue[head]!;
        queue.push(next);
      }
    }
    if (cameFrom[end] === -1) return undefined;
    const path = [end];
    while (path.at(-1) !== start) path.push(cameFrom[path.at(-1)!]!);
    return path.reverse();
  }
}

/** The strongly connected component of each node, by Tarjan's algorithm with its own stack. Links lead to no higher one. */
export function components(next: readonly (readonly number[])[]): Int32Array {
  const unset = (): Int32Array => new Int32Array(next.length).fill(-1);
  const [component, order, lowLink] = [unset(), unset(), unset()];
  const tried = new Int32Array(next.length);
  const open: number[] = [];
  let [visited, found] = [0, 0];
  for (let root = 0; root < next.length; root++) {
    const trail = order[root] === -1 ? [root] : [];
    for (let node = trail.at(-1); node !== undefined; node = trail.at(-1)) {
      if (order[node] === -1) {
        order[node] = lowLink[node] = visited++;
        open.push(node);
      }
      const target = next[node]![tried[node]!];
      if (target === undefined) {
        trail.pop();
        if (lowLink[node] !== order[node]) continue;
        while (component[node] === -1) component[open.pop()!] = found;
        found++;
      } else if (order[target] === -1) {
        trail.push(target);
      } else {
        tried[node]!++;
        if (component[target] === -1) lowLink[node] = Math.min(lowLink[node]!, lowLink[target]!);
      }
    }
  }
  return component;
}
