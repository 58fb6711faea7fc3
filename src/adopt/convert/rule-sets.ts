// Turns translated rules into the config of a rule set.
import type { ForbidConfig, LayersConfig } from "../../config/types.js";
import { listOf } from "../../config/policy.js";
import { deadForbidsOf } from "../../rules/valid-config/dead-forbids.js";
import { hasDeadEntry } from "../../rules/valid-config/dead-names.js";
import { deadPatternsOf } from "../../rules/valid-config/dead-patterns.js";
import { oneOrMany } from "../pattern-text.js";
import type { Tree } from "../tree.js";
import { asLayers } from "./order.js";
import { fileSet, isSubset, type Files } from "./sets/file-set.js";
import { ALL, isExpression } from "./sets/globs.js";
import { patternsOf, patternsOfOthers } from "./sets/patterns.js";
import { withSiblingsJoined, type ListedFolders } from "./siblings.js";
import type { Item, TranslatedRules } from "./translation.js";

/** The old tools check tests like any other file, and know neither barrels nor `internal` folders. */
const AS_BEFORE = { checkTests: true, checkIndirect: false, internalFolders: [] } as const;

export function configOf(tree: Tree, translated: TranslatedRules, foldersIn: ListedFolders): LayersConfig {
  const { layers: given = [], forbid: final = [], exceptions = [], scope = [], ...settings } = translated.config ?? {};
  const items = withSiblingsJoined(translated.items ?? [], foldersIn);
  const { layers, rest } =
    given.length > 0 ? { layers: given, rest: items } : asLayers(items, translated.refused !== undefined);
  for (const rule of rest.flatMap(({ rules }) => rules)) rule.results.add("forbid");
  const ignore = patternsOfOthers(translated.judged);
  return {
    ...tree.rootSettingFor(translated.root),
    ...AS_BEFORE,
    ...settings,
    ignore: ignore.length > 0 ? oneOrMany(ignore) : undefined,
    scope: layers.length > 0 ? oneOrMany(listOf(scope)) : undefined,
    layers,
    forbid: [...rest.map(forbidItemOf), ...final],
    exceptions,
  };
}

function forbidItemOf({ from, to, packages, names, allow, transitive, warn, reason, rules }: Item): ForbidConfig {
  const only = to && onlyListFor(from, to);
  return {
    from: oneOrMany(patternsOf(from)),
    to: to && !only ? oneOrMany(patternsOf(to)) : undefined,
    only: only && oneOrMany(only),
    packages: packages && oneOrMany(packages),
    ...{ names, allow, transitive, warn },
    reason: reason ?? rules[0]?.reason ?? "The team's rules do not allow it.",
  };
}

/**
 * The list for `only`, if an item refuses "all but these" and the importers are among those. An expression in `from` is
 * not compared, since it matches just the importer.
 */
function onlyListFor(from: Files, to: Files): string[] | undefined {
  const own = fileSet(from.any.filter((glob) => !isExpression(glob)));
  const isOnly = to.any.includes(ALL) && to.except.length > 0 && isSubset(own, fileSet(to.except));
  return isOnly ? patternsOf({ any: to.except, except: [] }) : undefined;
}

/** Rule sets that have the same settings become one, unless both have layers or both have `checkPackages`. */
export function joinRuleSets(configs: readonly LayersConfig[]): LayersConfig[] {
  const settingsOf = ({ root, ignore, checkTypeImports, exceptions }: LayersConfig): string =>
    JSON.stringify([root, ignore, checkTypeImports, exceptions]);
  const all: LayersConfig[] = [];
  // Those with layers come first, so that the others can join them.
  for (const config of configs.toSorted((a, b) => b.layers.length - a.layers.length)) {
    const { layers, checkPackages, forbid = [] } = config;
    const other = all.find((each) => settingsOf(each) === settingsOf(config) && !(each.checkPackages && checkPackages));
    if (!other || layers.length > 0) all.push(config);
    else
      all[all.indexOf(other)] = {
        ...other,
        checkPackages: other.checkPackages ?? checkPackages,
        forbid: [...(other.forbid ?? []), ...forbid],
      };
  }
  return all;
}

/**
 * Gives `optional: true` to each layer and item with a pattern that covers no file yet, which `valid-config` would
 * report as a typo. It also returns those patterns.
 */
export function withOptionalParts(tree: Tree, config: LayersConfig): { config: LayersConfig; patterns: string[] } {
  const architecture = tree.architectureOf(config);
  const [inLayers, inItems] = [deadPatternsOf(architecture), deadForbidsOf(architecture)];
  const lacksEntry = architecture.policy.layers.filter((layer) => hasDeadEntry(architecture, layer));
  const layers = config.layers.map((layer) =>
    [...inLayers.map((each) => each.layer), ...lacksEntry].some(({ name }) => name === layer.name)
      ? { ...layer, optional: true }
      : layer,
  );
  const forbid = config.forbid?.map(({ reason, ...item }, index) =>
    inItems.some(({ side }) => side.index === index) ? { ...item, optional: true, reason } : { ...item, reason },
  );
  const patterns = [...inLayers, ...inItems].map(({ pattern }) => pattern.text);
  return { config: { ...config, layers, forbid }, patterns };
}
