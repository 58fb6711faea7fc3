// Makes calls of `defineLayers` from the rules of one tool.

import { LAYERS_FILE } from "../../../base/file-kinds.js";
import { getOrAdd } from "../../../base/maps.js";
import { childOf, relativePath } from "../../../base/paths.js";
import { listOf } from "../../../config/policy.js";
import { PACKAGE_NAME } from "../../../config/settings.js";
import type { ForbidConfig, LayerConfig, LayersConfig } from "../../../config/types.js";
import { isJudged } from "../../../graph/bans.js";
import { needsLayer } from "../../../graph/needs-layer.js";
import type { Pattern } from "../../../layers/pattern.js";
import { isNegated, oneOrMany, withBraces, withoutDead } from "../patterns/text.js";
import type { Tree } from "../tree.js";
import { findLayering, type Layering } from "./layering.js";
import { NotConvertible, type OldRule, type Part, type RuleSet } from "./old-rules.js";
import type { Outcome } from "./outcome.js";
import type { KnownPackages } from "./packages.js";
import { partsNamedBy, withOwnPlaceholders } from "./parts.js";
import { prove, unseenAmong } from "./proof.js";

export interface Converted {
  readonly configs: readonly LayersConfig[];
  readonly outcomes: readonly Omit<Outcome, "origin">[];
  /** Whether every part that the team has named is in a layer. */
  readonly hasAllParts: boolean;
}

export function convertRules(tree: Tree, set: RuleSet, known: KnownPackages): Converted {
  const ruleOf = new Map<ForbidConfig, OldRule>();
  const attempts = set.rules.map(({ name, read }) => {
    try {
      const proven = read().map((rule) => ({ rule, ...prove(set, rule, known) }));
      if (proven.length === 0) throw new NotConvertible("it refuses nothing here");
      for (const { rule, entries } of proven) for (const entry of entries) ruleOf.set(entry, rule);
      return {
        name,
        entries: proven.flatMap(({ entries }) => entries),
        dead: [...new Set(proven.flatMap(({ dead }) => dead))],
      };
    } catch (error) {
      if (error instanceof NotConvertible) return { name, whyNot: error.message };
      throw error;
    }
  });

  let entries = [...ruleOf.keys()];
  const layerings = new Map<string, Layering>();
  for (const [axis, parts] of set.axes ?? [["", undefined] as const]) {
    const layering = bestLayering(set, entries, parts);
    if (layering) layerings.set(axis, layering);
    entries = entries.filter((entry) => !layering?.replaced.has(entry));
  }
  // Layers say nothing of packages, so that half of an entry stays.
  const forbid = [...ruleOf.keys()].flatMap((entry) =>
    entries.includes(entry) ? entry : entry.packages ? { ...entry, to: undefined } : [],
  );
  const axes = layerings.size > 0 ? [...layerings] : forbid.length > 0 ? [["", undefined] as const] : [];
  const named = [...(set.axes?.values() ?? [])].flat().filter(({ files }) => set.selection.of(files).size > 0);
  const kept = [...layerings.values()].flatMap(({ parts }) => parts.map(({ name }) => name));
  const hasAllParts = named.length > 0 && named.every(({ name }) => kept.includes(name));
  const wantsLayers = hasAllParts && set.counterparts.some(({ check }) => check === "unassigned");
  const configs = axes.map(([axis, layering], index) =>
    asBefore(tree, set, {
      ...(axes.length > 1 && { name: axis }),
      ...(wantsLayers && { scope: "." }),
      layers: layering ? layersOf(tree, set, layering, ruleOf) : [],
      ...(index === 0 && forbid.length > 0 && { forbid: joinEntries(forbid) }),
    }),
  );
  const outcomes = attempts.map(({ name, whyNot, entries: own, dead }) => {
    if (!own) return { name, whyNot };
    const homes = [
      own.some((each) => !entries.includes(each)) && "layers",
      own.some((each) => entries.includes(each) || each.packages) && "forbid",
    ];
    const leftOut = dead.length > 0 ? `, without ${withBraces(dead).join(", ")}, which would cover no file` : "";
    return { name, result: homes.filter(Boolean).join(" and ") + leftOut };
  });
  return { configs, outcomes, hasAllParts };
}

function bestLayering(
  set: RuleSet,
  entries: readonly ForbidConfig[],
  named: readonly Part[] | undefined,
): Layering | undefined {
  const errors = entries.filter(({ warn }) => !warn);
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
  ruleOf: ReadonlyMap<ForbidConfig, OldRule>,
): LayerConfig[] {
  const architecture = tree.architectureOf({ layers }, set.base);
  return layers.map((layer, rank) => {
    const compiled = architecture.policy.layers[rank]!;
    const wins = ({ text }: Pattern): boolean =>
      compiled.files.included.some(
        (pattern, index) => pattern.text === text && architecture.firstFileOf(compiled, index),
      );
    const reasons = [...replaced].flatMap(([entry, names]) =>
      ruleOf.get(entry)!.hasOwnReason && names.has(layer.name) ? entry.reason : [],
    );
    const sentences = [...new Set(reasons)].map((reason, index, all) =>
      index < all.length - 1 ? reason.replace(/(?<![.!?])$/, ".") : reason,
    );
    const files = oneOrMany(withoutDead(listOf(layer.files), wins).kept);
    return { ...layer, files, ...(sentences.length > 0 && { description: sentences.join(" ") }) };
  });
}

/** Entries that differ only in what their `from` takes in become one. */
function joinEntries(entries: readonly ForbidConfig[]): ForbidConfig[] {
  const groups = new Map<string, ForbidConfig[]>();
  for (const entry of entries)
    getOrAdd(groups, JSON.stringify({ ...entry, from: listOf(entry.from).filter(isNegated) }), () => []).push(entry);
  return [...groups.values()].map((group) => ({
    ...group[0]!,
    from: oneOrMany(withBraces(group.flatMap(({ from }) => listOf(from)))),
  }));
}

/** Adds the settings that make a call judge the imports that the old tool judged, and no others. */
function asBefore(tree: Tree, set: RuleSet, config: LayersConfig): LayersConfig {
  const { selection, base, skipHints } = set;
  const architecture = tree.architectureOf(config, base);
  const sources = selection.files.filter(({ isSource }) => isSource);

  const skipped = sources.filter((file) => {
    const placed = architecture.file(file.absolute);
    const isInScope = config.scope !== undefined && needsLayer(tree.project.disk, file.absolute);
    return !set.judges(file) && (isInScope || isJudged(architecture, placed));
  });
  const extensions = new Set(skipped.map(({ path }) => path.replace(/.*\./s, "**/*.")));
  // The new config imports packages, and no old rule was meant for it.

  const judgesItself = architecture.bans
    .on(architecture.file(childOf(tree.root, LAYERS_FILE)))
    .some(({ entry }) => entry.packages.find(PACKAGE_NAME));
  const ignore = withBraces([
    ...(judgesItself ? ["eslint.{config,layers}.*"] : []),
    ...selection.patternsFor(skipped, sources.filter(set.judges), [...skipHints, ...extensions]),
    ...skipHints.filter((hint) => selection.of([hint]).size === 0 && !hint.includes("node_modules")),
  ]);
  const root = relativePath(tree.root, base);
  return {
    ...(root !== "" && { root }),
    checkTests: true,
    checkIndirect: false,
    ...(set.checksTypeImports === false && { checkTypeImports: false }),
    ...(selection.files.some(({ segments }) => segments.includes("internal")) && { internalFolders: [] }),
    ...(ignore.length > 0 && { ignore: oneOrMany(ignore) }),
    ...config,
  };
}
