// Joins items that differ only in their targets, or only in their importers.
import { groupBy } from "../../base/maps.js";
import { unite } from "./sets/file-set.js";
import { joinNames } from "./sets/packages.js";
import type { Item } from "./translation.js";

export function joinItems(items: readonly Item[]): Item[] {
  const keyOf = (item: Item, ...changes: Partial<Item>[]): string =>
    JSON.stringify(
      Object.entries(Object.assign({}, item, { rules: undefined }, ...changes))
        .filter(([, value]) => value)
        .sort(),
    );
  const rulesOf = (group: readonly Item[]): Item["rules"] => [...new Set(group.flatMap(({ rules }) => rules))];

  const byImporters = groupBy(items, (item) => keyOf(item, { to: undefined, packages: undefined }));
  const withTargetsJoined = [...byImporters.values()].flatMap((group): Item[] => {
    const [first, ...rest] = unite(...group.map(({ to }) => (to ? [to] : [])));
    const packages = joinNames(group.map((item) => item.packages ?? []));
    const item = { ...group[0], packages: undefined, rules: rulesOf(group) };
    return [
      { ...item, to: first, packages: packages.length > 0 ? packages : undefined },
      ...rest.map((to) => ({ ...item, to })),
    ];
  });
  return [...groupBy(withTargetsJoined, (item) => keyOf(item, { from: undefined })).values()].flatMap((group) =>
    unite(...group.map(({ from }) => [from])).map((from) => ({ ...group[0], from, rules: rulesOf(group) })),
  );
}
