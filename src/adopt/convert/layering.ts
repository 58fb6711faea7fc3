// Says with layers what items of `forbid` say, where those are an order. The layers refuse no pair of the project's
// files that the items allow, and replace only the items of which they refuse every pair.
import { getOrAdd, groupBy } from "../../base/maps.js";
import { compilePolicy, type Layer } from "../../config/policy.js";
import type { ForbidConfig, LayerConfig } from "../../config/types.js";
import { placeFile, type Place } from "../../layers/placement.js";
import { siblingsOf } from "../../layers/siblings.js";
import { isNegated, negated, oneOrMany, uniqueName } from "../patterns/text.js";
import type { TreeFile } from "../tree.js";
import { isMadeUp } from "./made-up-files.js";
import type { LayerPart, RuleSet } from "./old-rules.js";
import { CLOSED, FREE, isOnAxis, pairsUnder, strictnessOf, TYPES_ONLY, type Pair } from "./pairs.js";

/** Each round of the search leaves out each part on trial, and each trial passes over all pairs. */
const MAX_STEPS_TO_SEARCH = 10_000_000;

export interface Layering {
  readonly layers: readonly LayerConfig[];
  readonly parts: readonly LayerPart[];
  /** The parts, by how many others they may both import and be imported by. */
  readonly loosestFirst: readonly LayerPart[];
  /** The items that the layers replace, each with the layers whose imports it judged. */
  readonly replaced: ReadonlyMap<ForbidConfig, ReadonlySet<string>>;
}

type Placed = (TreeFile & { readonly place: Place<Layer> }) | undefined;

/** With `keepsParts`, a part stays a layer even if no item needs that. */
export function findLayering(
  set: RuleSet,
  items: readonly ForbidConfig[],
  parts: readonly LayerPart[],
  { keepsParts }: { keepsParts: boolean },
): Layering | undefined {
  const plain = items
    .filter(
      ({ to, warn, names, transitive, allow = "types" }) => to && !warn && !names && !transitive && allow === "types",
    )
    .filter((item) => isOnAxis(item, parts));
  if (plain.length === 0 || parts.length === 0) return undefined;
  const { samples, pairs } = pairsUnder(set, plain, parts);
  let best = layer(samples, pairs, parts);
  const without = (part: LayerPart): Layering => {
    const others = best.parts.filter((each) => each !== part);
    return layer(samples, pairs, others);
  };
  // A part that may import and be imported by all, such as a folder of legacy code, fits no order and hides that of the rest.
  // So each round leaves out the part whose loss helps most, or else one that is not needed.
  for (let round = 0; round < parts.length && pairs.length * parts.length ** 2 <= MAX_STEPS_TO_SEARCH; round++) {
    const [next] = best.loosestFirst.map(without).sort((a, b) => b.replaced.size - a.replaced.size);
    if (!next) break;
    const gain = next.replaced.size - best.replaced.size;
    if (gain < 0 || (gain === 0 && keepsParts && best.replaced.size > 0)) break;
    best = next;
  }
  return best.replaced.size > 0 ? best : undefined;
}

function place(samples: readonly TreeFile[], configs: readonly LayerConfig[]): Placed[] {
  const { layers } = compilePolicy({ layers: configs });
  return samples.map((file) => {
    const found = placeFile(layers, file, () => false);
    return found && { ...file, place: found };
  });
}

function layer(samples: readonly TreeFile[], pairs: readonly Pair[], wanted: readonly LayerPart[]): Layering {
  const winners = place(samples, wanted).flatMap((file) => (file && !isMadeUp(file) ? file.place.layer.rank : []));
  const dead = wanted.filter((_, rank) => !winners.includes(rank));
  const live = wanted.filter((part) => !dead.includes(part));
  const parts = withoutExclusionsOf(dead, live);
  const plain = withoutExclusionsOf(parts, parts);
  const names = new Set(["*"]);
  const cells = cellsOf(place(samples, plain), pairs);
  const loosenessOf = (own: number): number =>
    parts.filter((_, other) => leastOf(cells, own, other) + leastOf(cells, other, own) === FREE).length;
  const loosestFirst = parts
    .map((part, rank) => ({ part, looseness: loosenessOf(rank) }))
    .sort((a, b) => b.looseness - a.looseness)
    .map(({ part }) => part);
  const ordered = inOrder(plain, cells);
  const groups = ordered.map((group, rank, all) => ({
    name: uniqueName(nameOf(group, rank === all.length - 1), names),
    files: group.flatMap(({ files }) => files).sort((a, b) => Number(isNegated(a)) - Number(isNegated(b))),
  }));
  const layers = withSettings(groups, cellsOf(place(samples, groups), pairs));
  const failed = { layers, parts, loosestFirst, replaced: new Map() };
  if (ordered.some(isJumble)) return failed;

  const placed = place(samples, layers);
  const judged = new Map<ForbidConfig, Set<string>>();
  const missed = new Set<ForbidConfig>();
  for (const { from, to, isReal, items, strictness } of pairs) {
    const importer = placed[from];
    const own = strictnessUnderLayers(importer, placed[to]);
    if (isReal && own > strictness) return failed;
    for (const item of items) {
      if (!importer || own < strictnessOf(item)) missed.add(item);
      else getOrAdd(judged, item, () => new Set()).add(importer.place.layer.name);
    }
  }
  return { layers, parts, loosestFirst, replaced: new Map([...judged].filter(([item]) => !missed.has(item))) };
}

/** A part leaves out those inside it. While one of those is a layer it wins its files anyway, and needs no `!`. */
function withoutExclusionsOf(inner: readonly LayerPart[], parts: readonly LayerPart[]): LayerPart[] {
  const exclusions = negated(inner.flatMap(({ files }) => files));
  return parts.map((part) => ({ ...part, files: part.files.filter((pattern) => !exclusions.includes(pattern)) }));
}

/** The verdict of `no-reverse-dependency` and `format-isolation`. */
function strictnessUnderLayers(from: Placed, to: Placed): number {
  if (!from || !to) return FREE;
  const [own, other] = [from.place.layer, to.place.layer];
  const areSiblings = siblingsOf(from, to) !== undefined;
  if ((own === other || own.mayImport.has(other.name)) && !(areSiblings && other.openToSiblings)) return FREE;
  return own.mayImportTypes.has(other.name) || (areSiblings && own.mayImportTypes.has(own.name)) ? TYPES_ONLY : CLOSED;
}

/** The pairs from one layer to another: those of siblings, or the others. */
interface Cell {
  /** The lowest strictness among real files. Infinity if there is no such pair. */
  least: number;
  hasRefusal: boolean;
}

type Cells = (from: number, to: number, ofSiblings: boolean) => Cell;

function cellsOf(placed: readonly Placed[], pairs: readonly Pair[]): Cells {
  const all = new Map<number, Cell>();
  const cells: Cells = (from, to, ofSiblings) =>
    getOrAdd(all, (from * placed.length + to) * 2 + Number(ofSiblings), () => ({ least: Infinity, hasRefusal: false }));
  for (const { from, to, isReal, strictness } of pairs) {
    const [own, other] = [placed[from], placed[to]];
    if (!own || !other) continue;
    // Modules count as siblings only by a placeholder or a tag: one sample stands for many files of any other pattern.
    const siblings = siblingsOf(own, other);
    const areSiblings = siblings && (siblings.placeholder !== undefined || other.place.pattern.kind === "tag");
    const cell = cells(own.place.layer.rank, other.place.layer.rank, Boolean(areSiblings));
    if (isReal) cell.least = Math.min(cell.least, strictness);
    cell.hasRefusal ||= strictness > FREE;
  }
  return cells;
}

function leastOf(cells: Cells, from: number, to: number): number {
  const both = [cells(from, to, true), cells(from, to, false)];
  const least = Math.min(...both.map((cell) => cell.least));
  // A part with only assets imports nothing yet, so made-up files tell what it may.
  return least === Infinity && !both.some(({ hasRefusal }) => hasRefusal) ? FREE : least;
}

/** Parts that may import each other share a layer. The fewer parts can reach one, the higher it is. */
function inOrder(parts: readonly LayerPart[], cells: Cells): LayerPart[][] {
  const ranks = [...parts.keys()];
  const nodes = parts.map((part, rank) => {
    const reached = new Set([rank]);
    for (const from of reached) for (const to of ranks) if (leastOf(cells, from, to) === FREE) reached.add(to);
    return { part, rank, reached };
  });
  const ordered = nodes
    .map((node) => ({ ...node, reachers: nodes.filter(({ reached }) => reached.has(node.rank)) }))
    .sort((a, b) => a.reachers.length - b.reachers.length || a.reached.size - b.reached.size);
  const groups = groupBy(ordered, ({ reachers, reached }) => reachers.find(({ rank }) => reached.has(rank)));
  return [...groups.values()].map((group) => group.map(({ part }) => part));
}

/** A layer of "all the rest" and some named parts would be right, but nobody could read it. */
function isJumble(group: readonly LayerPart[]): boolean {
  return group.length > 1 && group.some(({ isRest }) => isRest);
}

function nameOf(group: readonly LayerPart[], isLowest: boolean): string {
  const names = [...new Set(group.map(({ name }) => name))];
  if (names.length > 1 && isLowest) return "shared";
  return names.length > 3 ? `${names[0]} and others` : names.join(" and ");
}

function withSettings(groups: readonly LayerPart[], cells: Cells): LayerConfig[] {
  const ranks = [...groups.keys()];
  const mayImport = (from: number, to: number): boolean =>
    from === to || (from < to && leastOf(cells, from, to) === FREE);
  const isolated = ranks.filter((to) => {
    const ofSiblings = ranks.filter((from) => mayImport(from, to)).map((from) => cells(from, to, true));
    return ofSiblings.some(({ hasRefusal }) => hasRefusal) && ofSiblings.every(({ least }) => least > FREE);
  });
  const namesOf = (chosen: readonly number[]): string[] =>
    groups.filter((_, rank) => chosen.includes(rank)).map(({ name }) => name);
  return groups.map(({ name, files }, from) => {
    const lower = ranks.filter((to) => to > from && mayImport(from, to));
    const forTypes = ranks.filter((to) =>
      mayImport(from, to)
        ? isolated.includes(to) && cells(from, to, true).least === TYPES_ONLY
        : leastOf(cells, from, to) === TYPES_ONLY,
    );
    return {
      name,
      files,
      ...(isolated.includes(from) && { isolated: true }),
      ...(lower.length < groups.length - from - 1 && { mayImport: oneOrMany(namesOf(lower)) }),
      ...(forTypes.length > 0 && { mayImportTypes: oneOrMany(namesOf(forTypes)) }),
    };
  });
}
