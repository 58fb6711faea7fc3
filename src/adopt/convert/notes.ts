// What the user should know of a conversion as a whole, beside the outcome of each rule.
import { strings } from "../../base/json-values.js";
import { relativePath } from "../../base/paths.js";
import { count, quoteAll } from "../../base/text.js";
import { breachesOnDiskFor } from "../../check/check-file.js";
import type { LayersConfig } from "../../config/types.js";
import { FORBID_RULES } from "../../rules/index.js";
import { noReverseDependency } from "../../rules/no-reverse-dependency.js";
import type { Rule } from "../../rules/rule.js";
import type { Tree } from "../tree.js";
import type { TranslatedRules } from "./translation.js";

/** As in "regex:^src/(?<feature>cart|user)/". */
const LIST_OF_FOLDERS = /^regex:\^([\w/-]+)\(\?(<\w+>)[\w-]+(?:\|[\w-]+)+\)\/$/;

interface Converted {
  readonly translated: TranslatedRules;
  readonly config: LayersConfig;
}

/**
 * Counts the breaches that `no-restricted-imports` missed because it goes by how an import is spelt. `linted` has the
 * files that ESLint checks.
 */
export function noteOnMissed(tree: Tree, all: readonly Converted[], linted: readonly string[]): string[] {
  const bySpelling = all.filter(({ translated }) => translated.refused && translated.items?.length);
  if (bySpelling.length === 0) return [];
  const standsForOldRule = (rule: Rule): boolean => rule === noReverseDependency || FORBID_RULES.includes(rule);
  const missed = new Map<string, string>();
  for (const { translated, config } of bySpelling) {
    const breachesIn = breachesOnDiskFor(tree.architectureOf(config).peers);
    for (const path of linted)
      for (const { dependency } of breachesIn(path, standsForOldRule) ?? []) {
        if (!dependency) continue;
        const { loader, specifier, span } = dependency.reference;
        const wasRefused = loader === "static" && translated.refused?.(dependency.from.path, specifier);
        if (!wasRefused) missed.set(`${path}:${span[0]}`, relativePath(tree.root, path));
      }
  }
  if (missed.size === 0) return ["The new config finds no breach that no-restricted-imports had missed."];
  const files = quoteAll([...new Set(missed.values())], "and");
  return [`no-restricted-imports had missed ${count(missed.size, "breach", "breaches")}, in ${files}.`];
}

export function noteOnDeadPatterns(patterns: readonly string[]): string[] {
  const dead = quoteAll([...new Set(patterns)], "and");
  return patterns.length > 0
    ? [
        `Some patterns have no file to check or refuse yet, so the config marks them with \`optional: true\`. Check the spelling of ${dead}.`,
      ]
    : [];
}

export function noteOnListedFolders(configs: readonly LayersConfig[]): string[] {
  const patterns = configs.flatMap(({ forbid = [] }) => forbid.flatMap(({ from }) => strings(from)));
  const wider = patterns
    .filter((each) => LIST_OF_FOLDERS.test(each))
    .map((each) => each.replace(LIST_OF_FOLDERS, "$1$2"));
  return wider.length > 0
    ? [
        `The old rules name each folder, so the config lists the same folders in a \`regex:\` pattern. To cover new folders too, replace that with ${quoteAll([...new Set(wider)], "and")}.`,
      ]
    : [];
}
