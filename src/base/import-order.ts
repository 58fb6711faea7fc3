// Orders folders or modules so that the fewest imports point upward: the minimum feedback arc set.

const MAX_EXACT = 16;

/** How many imports lead from one node to another. */
export type Weight<Node> = (from: Node, to: Node) => number;

export function orderByImports<Node>(nodes: readonly Node[], weight: Weight<Node>): Node[] {
  const top = nodes.filter((node) => nodes.every((other) => other === node || weight(other, node) === 0));
  const bottom: Node[] = [];
  let rest = nodes.filter((node) => !top.includes(node));
  // What nothing imports goes on top, and what imports nothing below, at no cost. Only cycles are left to search.
  for (let before = Infinity; rest.length < before;) {
    before = rest.length;
    const sinks = new Set(rest.filter((node) => rest.every((other) => other === node || weight(node, other) === 0)));
    const sources = new Set(
      rest.filter((node) => !sinks.has(node) && rest.every((other) => other === node || weight(other, node) === 0)),
    );
    top.push(...sources);
    bottom.unshift(...sinks);
    rest = rest.filter((node) => !sinks.has(node) && !sources.has(node));
  }
  return [...top, ...(rest.length <= MAX_EXACT ? bestOrder(rest, weight) : goodOrder(rest, weight)), ...bottom];
}

/** The exact answer, by dynamic programming over every set of nodes that could be the top of the order. */
function bestOrder<Node>(nodes: readonly Node[], weight: Weight<Node>): Node[] {
  const rows = nodes.map((node, index) => ({ node, bit: 1 << index, weights: nodes.map((to) => weight(node, to)) }));
  // The best order of each set, indexed by its bit mask. A set only grows into higher masks, so it is final when read.
  const best: { cost: number; order: Node[] }[] = [{ cost: 0, order: [] }];
  let whole: Node[] = [];
  for (const [set, { cost, order }] of best.entries()) {
    for (const { node, bit, weights } of rows) {
      if (set & bit) continue;
      const total = weights.reduce((sum, amount, above) => sum + (set & (1 << above) ? amount : 0), cost);
      const known = best[set | bit];
      if (!known || total < known.cost) best[set | bit] = { cost: total, order: [...order, node] };
    }
    whole = order;
  }
  return whole;
}

/** Moves one node at a time to its best place, until no move helps. */
function goodOrder<Node>(nodes: readonly Node[], weight: Weight<Node>): Node[] {
  const gain = (node: Node, other: Node): number => weight(node, other) - weight(other, node);
  const order = nodes
    .map((node) => ({ node, balance: nodes.reduce((sum, other) => sum + gain(node, other), 0) }))
    .sort((a, b) => b.balance - a.balance)
    .map(({ node }) => node);
  for (let moved = true; moved;) {
    moved = false;
    for (const node of nodes) {
      const place = order.indexOf(node);
      order.splice(place, 1);
      let cost = 0;
      const costs = [0, ...order.map((other) => (cost += gain(node, other)))];
      const least = Math.min(...costs);
      const helps = costs[place] !== least;
      order.splice(helps ? costs.indexOf(least) : place, 0, node);
      moved ||= helps;
    }
  }
  return order;
}

/** As `orderByImports`, but ranks come first: a node with rank 1 stands above one with rank 2. */
export function orderByRanks<Node extends { readonly rank?: number }>(
  nodes: readonly Node[],
  weight: Weight<Node>,
): Node[] {
  const all = nodes.reduce((sum, from) => nodes.reduce((row, to) => row + weight(from, to), sum), 0);
  const isAbove = ({ rank: own }: Node, { rank: other }: Node): boolean =>
    own !== undefined && other !== undefined && own < other;
  return orderByImports(nodes, (from, to) => weight(from, to) + (isAbove(from, to) ? all + 1 : 0));
}
