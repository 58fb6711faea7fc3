export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** A list with a first item. */
export type NonEmpty<Item> = readonly [Item, ...Item[]];

export function isNonEmpty<Item>(items: readonly Item[]): items is NonEmpty<Item> {
  return items.length > 0;
}

export function lastOf<Item>(items: NonEmpty<Item>): Item {
  return items.at(-1) ?? items[0];
}

/** For a position that the types cannot prove to exist, such as one from stored data. It throws if there is none. */
export function itemAt<Item>(items: ArrayLike<Item>, position: number): Item {
  const item = items[position];
  if (item === undefined) throw new RangeError(`There is no item ${position} among ${items.length}.`);
  return item;
}

/** The first of the items with the lowest rank. */
export function lowest<Item>(items: NonEmpty<Item>, rankOf: (item: Item) => number): Item {
  return items.reduce((best, item) => (rankOf(item) < rankOf(best) ? item : best));
}

export function mapNonEmpty<Item, Result>(
  [first, ...rest]: NonEmpty<Item>,
  change: (item: Item) => Result,
): NonEmpty<Result> {
  return [change(first), ...rest.map((item) => change(item))];
}
