// Orders folders or modules so that the fewest imports point upward: the minimum feedback arc set.

const MAX_EXACT = 16;

/** How many imports lead from one item to another. */
export type Weight<Item> = (from: Item, to: Item) => number;

export function orderByImports<Item>(items: readonly Item[], weight: Weight<Item>): Item[] {
  const top = items.filter((item) => items.every((other) => other === item || weight(other, item) === 0));
  const bottom: Item[] = [];
  let rest = items.filter((item) => !top.includes(item));
  // What nothing imports goes on top, and what imports nothing below, at no cost. Only cycles are left to search.
  for (let before = Infinity; rest.length < before;) {
    before = rest.length;
    const sinks = new Set(rest.filter((item) => rest.every((other) => other === item || weight(item, other) === 0)));
    const sources = new Set(
      rest.filter((item) => !sinks.has(item) && rest.every((other) => other === item || weight(other, item) === 0)),
    );
    top.push(...sources);
    bottom.unshift(...sinks);
    rest = rest.filter((item) => !sinks.has(item) && !sources.has(item));
  }
  return [...top, ...(rest.length <= MAX_EXACT ? bestOrder(rest, weight) : goodOrder(rest, weight)), ...bottom];
}

/** Tries every set of items as the top of the order. */
function bestOrder<Item>(items: readonly Item[], weight: Weight<Item>): Item[] {
  const weights = items.map((from) => items.map((to) => weight(from, to)));
  const cost = new Float64Array(1 << items.length).fill(Infinity).fill(0, 0, 1);
  const last = new Uint8Array(cost.length);
  for (let set = 0; set < cost.length; set++) {
    for (const [next, row] of weights.entries()) {
      const grown = set | (1 << next);
      if (grown === set) continue;
      const total = row.reduce((sum, amount, above) => sum + (set & (1 << above) ? amount : 0), cost[set]!);
      if (total < cost[grown]!) [cost[grown], last[grown]] = [total, next];
    }
  }
  const order: Item[] = [];
  for (let set = cost.length - 1; set > 0; set ^= 1 << last[set]!) order.unshift(items[last[set]!]!);
  return order;
}

/** Moves one item at a time to its best place, until no move helps. */
function goodOrder<Item>(items: readonly Item[], weight: Weight<Item>): Item[] {
  const balance = new Map(
    items.map((item) => [item, items.reduce((sum, other) => sum + weight(item, other) - weight(other, item), 0)]),
  );
  const order = items.toSorted((a, b) => balance.get(b)! - balance.get(a)!);
  for (let moved = true; moved;) {
    moved = false;
    for (const item of items) {
      const place = order.indexOf(item);
      order.splice(place, 1);
      const costs = [0];
      for (const other of order) costs.push(costs.at(-1)! + weight(item, other) - weight(other, item));
      const best = costs.indexOf(Math.min(...costs));
      moved ||= costs[best]! < costs[place]!;
      order.splice(costs[best]! < costs[place]! ? best : place, 0, item);
    }
  }
  return order;
}

/** As `orderByImports`, but of two items that both have a rank, that with the lower stands higher. */
export function orderByRanks<Item extends { readonly rank?: number }>(
  items: readonly Item[],
  weight: Weight<Item>,
): Item[] {
  const all = items.reduce((sum, from) => items.reduce((row, to) => row + weight(from, to), sum), 0);
  const isAbove = ({ rank: own }: Item, { rank: other }: Item): boolean =>
    own !== undefined && other !== undefined && own < other;
  return orderByImports(items, (from, to) => weight(from, to) + (isAbove(from, to) ? all + 1 : 0));
}
