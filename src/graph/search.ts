// The one search of the graph. A caller says what a node leads to in one step, and which steps are goals. It gets every
// goal behind a start, each by its shortest chain. Nothing recurses, and no answer depends on which start came first.
import { getOrAdd } from "../base/maps.js";
import type { Cache, Growing } from "../disk/cache.js";

/** A node stores up to this many goals for the nodes that lead to it. With more, a walk from each start costs less. */
const MAX_SHARED_GOALS = 16;

/** Nodes with the same key are one node, and so are goals. */
export interface Keyed {
  readonly key: string;
}

export interface Step<Node, Goal> {
  /** The files that it adds to a chain. */
  readonly files: readonly string[];
  readonly next?: Node;
  readonly goal?: Goal;
  /** Whether the step exists at all. For a costly test: it is asked only if the step leads to a goal. */
  readonly isTaken?: () => boolean;
}

export interface Found<Goal> {
  readonly goal: Goal;
  /** The files from the start to the one that imports the goal. */
  chain(): string[];
}

interface Vertex<Goal> {
  /** Once the vertex is explored, only the edges that lead to a goal are kept. */
  edges: Edge<Goal>[];
  /** By the goal's key, nearest first. With more than MAX_SHARED_GOALS, some are missing. */
  paths?: Map<string, Path<Goal>>;
  found?: readonly Found<Goal>[];
}

interface Edge<Goal> extends Omit<Step<never, Goal>, "next"> {
  readonly from: Vertex<Goal>;
  readonly to: Vertex<Goal> | undefined;
  /** Its position in the code. Of two chains of one length, the earlier wins. */
  readonly order: number;
}

/** Paths to one goal share their tails, which keeps a long chain cheap. */
interface Path<Goal> {
  readonly goal: Goal;
  readonly edge: Edge<Goal>;
  readonly rest: Path<Goal> | undefined;
  readonly length: number;
}

export class Search<Node extends Keyed, Goal extends Keyed> {
  readonly #stepsFrom: (node: Node) => readonly Step<Node, Goal>[];
  readonly #withVertices: Growing<Map<string, Vertex<Goal>>>;
  /** It stands for every node that leads to no goal. */
  readonly #deadEnd: Vertex<Goal> = { edges: [], found: [] };

  constructor(cache: Cache, stepsFrom: (node: Node) => readonly Step<Node, Goal>[]) {
    this.#stepsFrom = stepsFrom;
    this.#withVertices = cache.growing(() => new Map());
  }

  /** The goals behind a node, nearest first. While nothing changes, it gives the same list. */
  from(start: Node): readonly Found<Goal>[] {
    return this.#withVertices((vertices) => {
      const vertex = vertices.get(start.key) ?? this.#explore(vertices, start);
      const paths = vertex.found ? [] : [...(vertex.paths?.values() ?? [])];
      return (vertex.found ??= paths.length > MAX_SHARED_GOALS ? walkFrom(vertex) : paths.map(foundBy));
    });
  }

  /** Visits the nodes that are not known yet, and then passes each goal back to the nodes that lead to it. */
  #explore(known: Map<string, Vertex<Goal>>, start: Node): Vertex<Goal> {
    const first: Vertex<Goal> = { edges: [] };
    const added = new Map([[start.key, { node: start, vertex: first }]]);
    const vertexAt = (node: Node): Vertex<Goal> =>
      known.get(node.key) ?? getOrAdd(added, node.key, () => ({ node, vertex: { edges: [] } })).vertex;
    for (const { node, vertex: from } of added.values()) {
      for (const { files, next, goal, isTaken } of this.#stepsFrom(node)) {
        const to = next && vertexAt(next);
        if (goal || to !== this.#deadEnd) from.edges.push({ files, goal, isTaken, from, to, order: from.edges.length });
      }
    }
    propagateGoals([...added.values()].flatMap(({ vertex }) => vertex.edges));
    for (const [key, { vertex }] of added) {
      vertex.edges = vertex.edges.filter(({ goal, to }) => goal ?? to?.paths);
      known.set(key, vertex.paths ? vertex : this.#deadEnd);
    }
    return first.paths ? first : this.#deadEnd;
  }
}

/** Fills in the `paths` of the vertices that `edges` start at, shortest first. */
function propagateGoals<Goal extends Keyed>(edges: readonly Edge<Goal>[]): void {
  const byLength: Path<Goal>[][] = [];
  const offer = (edge: Edge<Goal>, goal: Goal, rest?: Path<Goal>): void => {
    const length = (rest?.length ?? 0) + 1;
    (byLength[length] ??= []).push({ goal, edge, rest, length });
  };
  for (const edge of edges) {
    if (edge.goal) offer(edge, edge.goal);
    for (const path of edge.to?.paths?.values() ?? []) offer(edge, path.goal, path);
  }
  const edgesTo = new Map<Vertex<Goal>, Edge<Goal>[]>();
  for (const edge of byLength.length > 0 ? edges : []) if (edge.to) getOrAdd(edgesTo, edge.to, () => []).push(edge);
  for (let length = 1; length < byLength.length; length++) {
    for (const path of byLength[length]?.sort((a, b) => a.edge.order - b.edge.order) ?? []) {
      const { from, isTaken } = path.edge;
      if (from.paths && (from.paths.has(path.goal.key) || from.paths.size > MAX_SHARED_GOALS)) continue;
      if (isTaken?.() === false) continue;
      (from.paths ??= new Map()).set(path.goal.key, path);
      for (const edge of edgesTo.get(from) ?? []) offer(edge, path.goal, path);
    }
  }
}

function foundBy<Goal>(first: Path<Goal>): Found<Goal> {
  const chain = (): string[] => {
    const files: string[] = [];
    for (let path: Path<Goal> | undefined = first; path; path = path.rest) files.push(...path.edge.files);
    return files;
  };
  return { goal: first.goal, chain };
}

/** A breadth-first walk, for a vertex with too many goals to store them. */
function walkFrom<Goal extends Keyed>(start: Vertex<Goal>): Found<Goal>[] {
  type Visit = { readonly edge: Edge<Goal>; readonly before: Visit | undefined };
  const filesOn = (last: Visit): string[] => visitsUpTo(last).flatMap(({ edge }) => edge.files);
  const foundAt = (goal: Goal, visit: Visit): Found<Goal> => ({ goal, chain: () => filesOn(visit) });
  const found = new Map<string, Found<Goal>>();
  const reached = new Map<Vertex<Goal>, Visit | undefined>([[start, undefined]]);
  for (const [{ edges }, before] of reached) {
    for (const edge of edges) {
      const goal = edge.goal && !found.has(edge.goal.key) ? edge.goal : undefined;
      const next = edge.to?.paths && !reached.has(edge.to) ? edge.to : undefined;
      if (!(goal ?? next) || edge.isTaken?.() === false) continue;
      if (goal) found.set(goal.key, foundAt(goal, { edge, before }));
      if (next) reached.set(next, { edge, before });
    }
  }
  return [...found.values()];
}

/** Follows the `before` links that a walk has left, and lists the visits from its start to `last`. */
export function visitsUpTo<Visit extends { readonly before?: Visit | undefined }>(last: Visit | undefined): Visit[] {
  const visits: Visit[] = [];
  for (let visit = last; visit; visit = visit.before) visits.push(visit);
  return visits.reverse();
}
