// Makes calls of `defineLayers` from the rules of one tool.
import { groupBy } from "../../base/maps.js";
import { listOf } from "../../config/policy.js";
import type { ForbidConfig, LayerConfig, LayersConfig } from "../../config/types.js";
import type { Pattern } from "../../layers/pattern.js";
import { isNegated, oneOrMany, withBraces, withoutDead } from "../patterns/text.js";
import type { Tree } from "../tree.js";
import { findLayering, type Layering } from "./layering.js";
import { NotConvertible, type NamedRule, type LayerPart, type RuleSet } from "./old-rules.js";
import type { Outcome } from "./outcome.js";
import type { KnownPackages } from "./packages.js";
import { partsNamedBy, withOwnPlaceholders } from "./parts.js";
import { prove, unseenAmong } from "./proof.js";
import { withOldScope } from "./scopes.js";

export interface Converted {
  readonly configs: readonly LayersConfig[];
  readonly outcomes: readonly Omit<Outcome, "origin">[];
  /** Whether every part that the team has named is in a layer. */
  readonly hasAllParts: boolean;
}

/** The items of `forbid` that say a rule, or else why there are none. */
interface Attempt {
  readonly name: string;
  readonly items: readonly ForbidConfig[];
  /** Those whose reason the team wrote. */
  readonly withOwnReason: readonly ForbidConfig[];
  readonly dead: readonly string[];
  readonly whyNot?: string;
}

export function convertRules(tree: Tree, set: RuleSet, known: KnownPackages): Converted {
  const attempts = set.rules.map((rule) => attempt(set, rule, known));
  const items = attempts.flatMap((each) => each.items);
  const withOwnReason = new Set(attempts.flatMap((each) => each.withOwnReason));
  const layerings = layeringsByAxis(set, items);
  const isReplaced = (item: ForbidConfig): boolean =>
    [...layerings.values()].some(({ replaced }) => replaced.has(item));
  // Layers say nothing of packages, so that half of an item stays.
  const forbid = items.flatMap((item) => (!isReplaced(item) ? item : item.packages ? { ...item, to: undefined } : []));

  const named = [...(set.axes?.values() ?? [])].flat().filter(({ files }) => set.selection.of(files).size > 0);
  const kept = [...layerings.values()].flatMap(({ parts }) => parts.map(({ name }) => name));
  const hasAllParts = named.length > 0 && named.every(({ name }) => kept.includes(name));
  const needsLayers = hasAllParts && set.counterparts.some(({ check }) => check === "unassigned");
  const configs = [...layerings].map(([axis, layering]): LayersConfig => ({
    ...(layerings.size > 1 && { name: axis }),
    ...(needsLayers && { scope: "." }),
    layers: layersOf(tree, set, layering, withOwnReason),
  }));
  if (forbid.length > 0) configs[0] = { layers: [], ...configs[0], forbid: joinItems(forbid) };
  return {
    configs: configs.map((config) => withOldScope(tree, set, config)),
    outcomes: attempts.map((each) => outcomeOf(each, isReplaced)),
    hasAllParts,
  };
}

function attempt(set: RuleSet, { name, read }: NamedRule, known: KnownPackages): Attempt {
  try {
    const proven = read().map((rule) => ({ rule, ...prove(set, rule, known) }));
    if (proven.length === 0) throw new NotConvertible("it refuses nothing here");
    return {
      name,
      items: proven.flatMap(({ items }) => items),
      withOwnReason: proven.flatMap(({ rule, items }) => (rule.hasOwnReason ? items : [])),
      dead: proven.flatMap(({ dead }) => dead),
    };
  } catch (error) {
    if (error instanceof NotConvertible) return { name, items: [], withOwnReason: [], dead: [], whyNot: error.message };
    throw error;
  }
}

function outcomeOf(
  { name, items, dead, whyNot }: Attempt,
  isReplaced: (item: ForbidConfig) => boolean,
): Converted["outcomes"][number] {
  const homes = [
    items.some(isReplaced) && "layers",
    items.some((each) => !isReplaced(each) || each.packages) && "forbid",
  ];
  const leftOut = dead.length > 0 ? `, without ${withBraces(dead).join(", ")}, which would cover no file` : "";
  return { name, whyNot, result: homes.filter(Boolean).join(" and ") + leftOut };
}

/** Each axis takes what it can of the items that those before it left. */
function layeringsByAxis(set: RuleSet, items: readonly ForbidConfig[]): Map<string, Layering> {
  const layerings = new Map<string, Layering>();
  let left = items;
  for (const [axis, parts] of set.axes ?? [["", undefined] as const]) {
    const layering = bestLayering(set, left, parts);
    if (layering) layerings.set(axis, layering);
    left = left.filter((item) => !layering?.replaced.has(item));
  }
  return layerings;
}

function bestLayering(
  set: RuleSet,
  items: readonly ForbidConfig[],
  named: readonly LayerPart[] | undefined,
): Layering | undefined {
  const errors = items.filter(({ warn }) => !warn);
  let best: Layering | undefined;
  for (const parts of named ? [named] : partsNamedBy(set, errors)) {
    const seen = withOwnPlaceholders(parts).map((part) => ({
      ...part,
      files: [...part.files, ...unseenAmong(set, part.files)],
    }));
    const layering = findLayering(set, errors, seen, { keepsParts: named !== undefined });
    if (layering && layering.replaced.size > (best?.replaced.size ?? 0)) best = layering;
    if (best?.replaced.size === errors.length) break;
  }
  return best;
}

/** A reason that the team wrote becomes the description of each layer that it was given to. */
function layersOf(
  tree: Tree,
  set: RuleSet,
  { layers, replaced }: Layering,
  withOwnReason: ReadonlySet<ForbidConfig>,
): LayerConfig[] {
  const architecture = tree.architectureOf({ layers }, set.base);
  return layers.map((layer) => {
    const own = architecture.policy.layers.flatMap(({ name, files }) => (name === layer.name ? files.included : []));
    const wins = ({ text }: Pattern): boolean =>
      own.some((pattern) => pattern.text === text && architecture.firstFileOf(pattern));
    const reasons = [...replaced].flatMap(([item, names]) =>
      withOwnReason.has(item) && names.has(layer.name) ? item.reason : [],
    );
    const sentences = [...new Set(reasons)].map((reason, index, all) =>
      index < all.length - 1 ? reason.replace(/(?<![.!?])$/, ".") : reason,
    );
    const files = oneOrMany(withoutDead(listOf(layer.files), wins).kept);
    return { ...layer, files, ...(sentences.length > 0 && { description: sentences.join(" ") }) };
  });
}

/** Items that differ only in what their `from` takes in become one. */
function joinItems(items: readonly ForbidConfig[]): ForbidConfig[] {
  const groups = groupBy(items, (item) => JSON.stringify({ ...item, from: listOf(item.from).filter(isNegated) }));
  return [...groups.values()].map((group) => ({
    ...group[0],
    from: oneOrMany(withBraces(group.flatMap(({ from }) => listOf(from)))),
  }));
}
