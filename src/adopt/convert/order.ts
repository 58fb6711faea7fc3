// Rules between plain folders become layers, if together they are an order.
import { isSameList } from "../../base/lists.js";
import { groupBy } from "../../base/maps.js";
import { nameOf, parentOf } from "../../base/paths.js";
import type { LayerConfig } from "../../config/types.js";
import { oneOrMany, uniqueName, withBraces } from "../pattern-text.js";
import type { Files } from "./sets/file-set.js";
import { allBelow, contains } from "./sets/globs.js";
import { plainPatternsOf } from "./sets/patterns.js";
import type { Item } from "./translation.js";

/** For two folders, one item of `forbid` is shorter than layers. */
const MIN_LAYERS = 3;
/** A path, perhaps with a final `*`. Two of these are nested or apart, and among layers the inner one wins. */
const PLAIN_PATH = /^[^*<:]+\*?$/;

/** The paths that the rules treat alike. */
interface Tier {
  readonly name: string;
  readonly paths: readonly string[];
  /** The paths that its files may not import. */
  readonly refused: readonly string[];
}

/**
 * Gives the layers, and the items that those do not replace. With `overrulesLazy`, an item that allows `import()` may
 * become a layer too, which refuses that.
 */
export function asLayers(all: readonly Item[], overrulesLazy: boolean): { layers: LayerConfig[]; rest: Item[] } {
  const isPlain = (item: Item): boolean =>
    !(item.packages ?? item.names ?? item.transitive ?? item.warn) &&
    (item.allow === undefined || (overrulesLazy && item.allow === "lazy")) &&
    pathsIn(item).every((path) => PLAIN_PATH.test(path));
  const items = all.filter(isPlain);
  const tiers = tiersOf(items);
  if (!isOrder(tiers)) return { layers: [], rest: [...all] };
  for (const { rules, allow } of items)
    for (const rule of rules) {
      rule.results.add("layers");
      if (allow) rule.differs("import()", "stricter", "a dynamic import of a higher layer is refused too");
    }
  return { layers: tiers.map((tier) => layerOf(tier, tiers, items)), rest: all.filter((item) => !isPlain(item)) };
}

function pathsIn({ from, to }: Item): string[] {
  return [from.any, from.except, to?.any ?? [], to?.except ?? []].flatMap(plainPatternsOf);
}

/** Whether a set has a folder's own files, leaving aside its subfolders that the rules name separately. */
function has(files: Files | undefined, path: string): boolean {
  const holds = (outer: string): boolean => contains(allBelow(outer), allBelow(path));
  return files !== undefined && plainPatternsOf(files.any).some(holds) && !plainPatternsOf(files.except).some(holds);
}

/** Top first: a tier ranks by how many others may not import it. */
function tiersOf(items: readonly Item[]): Tier[] {
  const all = [...new Set(items.flatMap(pathsIn))];
  const rows = all.map((path) => {
    const own = items.filter(({ from }) => has(from, path));
    return { path, refused: all.filter((other) => own.some(({ to }) => has(to, other))) };
  });
  const refusersOf = (target: string): string[] =>
    rows.flatMap(({ path, refused }) => (refused.includes(target) ? path : []));
  const groups = [...groupBy(rows, ({ path, refused }) => JSON.stringify([refused, refusersOf(path)])).values()].sort(
    ([a], [b]) => refusersOf(b.path).length - refusersOf(a.path).length || b.refused.length - a.refused.length,
  );
  const taken = new Set(["*"]);
  return groups.map((group) => {
    const paths = group.map(({ path }) => path);
    return { name: uniqueName(nameFor(paths, all, group === groups.at(-1)), taken), paths, refused: group[0].refused };
  });
}

function mayImport(from: Tier, to: Tier): boolean {
  return !to.paths.some((path) => from.refused.includes(path));
}

/** Tiers are an order if none may import a higher one, except for a few that have no rule at all. */
function isOrder(tiers: readonly Tier[]): boolean {
  const all = tiers.flatMap(({ paths }) => paths);
  const upward = tiers.filter((tier, rank) => tiers.slice(0, rank).some((higher) => mayImport(tier, higher)));
  return (
    tiers.length >= MIN_LAYERS &&
    tiers.every((tier) => mayImport(tier, tier)) &&
    upward.every(({ refused }) => refused.length === 0) &&
    upward.length <= tiers.length / 4 &&
    !all.some((path) => all.includes(`${path}*`))
  );
}

function layerOf(tier: Tier, tiers: readonly Tier[], items: readonly Item[]): LayerConfig {
  const namesOf = (list: readonly Tier[]): string[] => list.map(({ name }) => name);
  const open = namesOf(tiers.filter((other) => other !== tier && mayImport(tier, other)));
  const lower = namesOf(tiers.slice(tiers.indexOf(tier) + 1));
  const own = items.filter(({ from }) => tier.paths.some((path) => has(from, path)));
  const reasons = new Set(own.map(({ reason }) => reason));
  return {
    name: tier.name,
    files: oneOrMany(withBraces(tier.paths)),
    mayImport: isSameList(open, lower) ? undefined : tier.refused.length === 0 ? "*" : oneOrMany(open),
    description: reasons.size === 1 ? [...reasons][0] : undefined,
  };
}

/** Names a layer after its folder: "hooks", or "api/hooks" if another folder is named `hooks` too. */
function nameFor(own: readonly string[], all: readonly string[], isLowest: boolean): string {
  const short = (path: string): string => nameOf(path).replace(/\*$/, "");
  const isShared = (path: string): boolean => all.some((other) => other !== path && short(other) === short(path));
  const names = own.map((path) => (isShared(path) ? `${nameOf(parentOf(path))}/${short(path)}` : short(path)));
  if (names.length <= 2) return names.join(" and ");
  return isLowest ? "shared" : `${names[0]} and others`;
}
