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
  const rows = items.map((item, index) => ({ item, bit: 1 << index, weights: items.map((to) => weight(item, to)) }));
  // The best order of each set, at the index that has its bits. Sets grow into later ones, so each is final in its turn.
  const best: { cost: number; order: Item[] }[] = [{ cost: 0, order: [] }];
  let whole: Item[] = [];
  for (const [set, { cost, order }] of best.entries()) {
    for (const { item, bit, weights } of rows) {
      if (set & bit) continue;
      const total = weights.reduce((sum, amount, above) => sum + (set & (1 << above) ? amount : 0), cost);
      const known = best[set | bit];
      if (!known || total < known.cost) best[set | bit] = { cost: total, order: [...order, item] };
    }
    whole = order;
  }
  return whole;
}

/** Moves one item at a time to its best place, until no move helps. */
function goodOrder<Item>(items: readonly Item[], weight: Weight<Item>): Item[] {
  const gain = (item: Item, other: Item): number => weight(item, other) - weight(other, item);
  const order = items
    .map((item) => ({ item, balance: items.reduce((sum, other) => sum + gain(item, other), 0) }))
    .sort((a, b) => b.balance - a.balance)
    .map(({ item }) => item);
  for (let moved = true; moved;) {
    moved = false;
    for (const item of items) {
      const place = order.indexOf(item);
      order.splice(place, 1);
      let cost = 0;
      const costs = [0, ...order.map((other) => (cost += gain(item, other)))];
      const least = Math.min(...costs);
      const helps = costs[place] !== least;
      order.splice(helps ? costs.indexOf(least) : place, 0, item);
      moved ||= helps;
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
