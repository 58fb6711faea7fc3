// Sorts folders into a few tiers, by what their names mean and by their imports.
import { orderByRanks } from "../../base/import-order.js";
import { isNonEmpty, itemAt, lowest } from "../../base/lists.js";
import { groupBy } from "../../base/maps.js";
import { nameOf } from "../../base/paths.js";
import { importsAmong, type App } from "./app.js";

/** The usual names of folders, top first. Those of one row share a tier. */
const NAMES: readonly RegExp[] = [
  /^(?:app|pages?|views?|screens?|routes?|router|layouts?|cli|bin)$/i,
  /^(?:controllers?|handlers?|commands?|containers?|middlewares?)$/i,
  /^(?:components?|ui|widgets|directives?|islands)$/i,
  /^(?:hooks?|composables?|stores?|state|contexts?|providers|redux)$/i,
  /^(?:apis?|services?)$/i,
  /^(?:repositories|models?|db|database)$/i,
  /^(?:utils?|utilities|libs?|helpers?|shared|common|configs?|constants?|environments|enums?|@?types|typings|interfaces)$/i,
];
export const TOP_RANK = 0;
export const BOTTOM_RANK: number = NAMES.length - 1;
const MAX_TIERS = 5;
/** Fewer imports than this may be accidents, and say nothing of what a team wants. */
const MIN_EVIDENCE = 3;
/** With this many imports down for each import up, the order of two tiers is taken to be deliberate. */
const ONE_WAY = 10;

type Tier = readonly App[];
type Imports = ReturnType<typeof importsAmong>;

export function rankByName({ folder }: App): number | undefined {
  const rank = NAMES.findIndex((names) => names.test(nameOf(folder)));
  return rank < 0 ? undefined : rank;
}

export function usesDriver({ files }: App): boolean {
  return files.some((file) => file.usesDriver);
}

/** Top first. Each folder in `alone` gets a tier of its own. */
export function tiersOf(folders: readonly App[], alone: ReadonlySet<App>): Tier[] {
  const imports = importsAmong(folders);
  const rankOf = (folder: App): number | undefined => trustedRank(folder, folders, imports);
  const byRank = groupBy(folders, (each) => (alone.has(each) ? each : (rankOf(each) ?? each)));
  const groups = [...byRank.values()].map((tier) => ({ tier, rank: rankOf(tier[0]) }));
  type Group = (typeof groups)[number];
  // Half an import breaks ties: the pages may come to use any folder, and any folder the utilities.
  const weight = (from: Group, to: Group): number =>
    imports(from.tier, to.tier) + Number(from !== to && (from.rank === TOP_RANK || to.rank === BOTTOM_RANK)) / 2;
  // Each group goes as high as it can, since code tends to gain imports, and is seldom imported from below later.
  const depths = new Map<Group, number>();
  for (const group of orderByRanks(groups, weight)) {
    const isAbove = (other: Group): boolean =>
      weight(other, group) > 0 || (other.rank ?? Infinity) < (group.rank ?? -1);
    depths.set(group, Math.max(0, ...[...depths].map(([other, depth]) => (isAbove(other) ? depth + 1 : 0))));
  }
  // Nothing stands below the utilities, so what they import joins them.
  const [, bottom = Infinity] = [...depths].find(([{ rank }]) => rank === BOTTOM_RANK) ?? [];
  const isAlone = ({ tier }: Group): boolean => alone.has(tier[0]);
  // At one depth, a folder of independent modules goes above the others, and one that uses a driver below them.
  const placeOf = (group: Group, depth: number): number =>
    isAlone(group) ? depth + (usesDriver(group.tier[0]) ? 0.25 : -0.25) : Math.min(depth, bottom);
  const placed = [...depths]
    .map(([group, depth]) => ({ group, place: placeOf(group, depth) }))
    .sort((a, b) => a.place - b.place);
  const byPlace = groupBy(placed, ({ group, place }) => (isAlone(group) ? group : place));
  const tiers = [...byPlace.values()].map((level) => level.flatMap(({ group }) => group.tier));
  const movable = groups.flatMap(({ tier, rank }) =>
    rank === undefined ? tier.filter((each) => !alone.has(each)) : [],
  );
  return movable.reduce(
    (all, folder) => withBestPlace(folder, all, imports, alone),
    joinNeighbours(tiers, imports, alone),
  );
}

/** Moves a folder to another tier, if fewer imports then point upward. */
function withBestPlace(folder: App, tiers: Tier[], imports: Imports, alone: ReadonlySet<App>): Tier[] {
  const upwardAt = (index: number): number =>
    imports([folder], tiers.slice(0, index).flat()) + imports(tiers.slice(index + 1).flat(), [folder]);
  const open = [...tiers.keys()].filter((index) => !itemAt(tiers, index).some((each) => alone.has(each)));
  const best = lowest([tiers.findIndex((tier) => tier.includes(folder)), ...open], upwardAt);
  return tiers
    .map((tier, index) => [...tier.filter((each) => each !== folder), ...(index === best ? [folder] : [])])
    .filter(isNonEmpty);
}

/** The rank by a folder's name, unless most imports go against that, as where `api` holds a server's routes. */
function trustedRank(folder: App, all: readonly App[], imports: Imports): number | undefined {
  const rank = rankByName(folder);
  if (rank === undefined) return undefined;
  const higher = all.filter((each) => (rankByName(each) ?? rank) < rank);
  const lower = all.filter((each) => (rankByName(each) ?? rank) > rank);
  const upward = imports([folder], higher) + imports(lower, [folder]);
  return upward >= MIN_EVIDENCE && upward > 2 * (imports(higher, [folder]) + imports([folder], lower))
    ? undefined
    : rank;
}

/**
 * Joins neighbouring tiers that import each other about equally. While there are still too many tiers, it joins the two
 * with the least evidence for their order.
 */
function joinNeighbours(tiers: readonly Tier[], imports: Imports, alone: ReadonlySet<App>): Tier[] {
  const lines = tiers.slice(1).flatMap((lower, index) => {
    const upper = itemAt(tiers, index);
    if ([...upper, ...lower].some((each) => alone.has(each))) return [];
    const [down, up] = [imports(upper, lower), imports(lower, upper)];
    // Usual names on both sides are evidence for the order, whatever today's imports are.
    const isNamed = [upper, lower].every((tier) => tier.some((each) => rankByName(each) !== undefined));
    const isMutual = up >= MIN_EVIDENCE && (isNamed ? up > down : up * 2 >= down);
    const isOneWay = down >= ONE_WAY * (up + 1);
    return { index, isMutual, strength: Number(isNamed || isOneWay) + (down + 1) / (down + up + 2) };
  });
  const candidates = tiers.length - alone.size > MAX_TIERS ? lines : lines.filter(({ isMutual }) => isMutual);
  if (!isNonEmpty(candidates)) return [...tiers];
  const { index } = lowest(candidates, ({ strength }) => strength);
  return joinNeighbours(tiers.toSpliced(index, 2, tiers.slice(index, index + 2).flat()), imports, alone);
}
