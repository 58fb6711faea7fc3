// ESLint's and typescript-eslint's `no-restricted-imports`. That rule matches how an import is spelt, whereas an item
// of `forbid` matches the file that it leads to.
import { isBuiltin } from "node:module";
import { strings, type Json } from "../../../base/json-values.js";
import type { NonEmpty } from "../../../base/lists.js";
import { getOrAdd, groupBy } from "../../../base/maps.js";
import { quoteAll } from "../../../base/text.js";
import { PatternList } from "../../../layers/pattern-list.js";
import { isNegated, negated, oneOrMany } from "../../pattern-text.js";
import type { Tree } from "../../tree.js";
import { importersBelow, type Importers } from "../aliases.js";
import { joinItems } from "../items.js";
import { intersect, unite, type FileSet } from "../sets/file-set.js";
import { patternsOf } from "../sets/patterns.js";
import { itemsOf } from "../refusal.js";
import { NotConvertible, reasonIn, Translation, type Item, type TranslatedRules } from "../translation.js";
import type { PlacedUsage } from "../usages.js";
import { targetsOf, type PatternTarget } from "./targets.js";
import { byKindsOfFile } from "./kinds-of-file.js";
import { hasOtherSpelling, refusalsOf } from "./refusals.js";
import { restrictionsIn, type Restriction } from "./restrictions.js";

const KNOWN_SETTINGS =
  /^(?:name|group|regex|message|caseSensitive|allowTypeImports|(?:allowI|i)mportName(?:s|Pattern))$/;
const SPELLING = "it concerns only how an import is spelt. Keep the old rule for it";
const INSIDE =
  "it also applies inside the folder that it names, where it may concern only how an import is spelt. Keep the old rule for the files in that folder";

/** A restriction, with all the files that any block of the config applies it to. */
type AppliedRestriction = Restriction & { readonly from: FileSet; readonly warn: boolean };

/** A long config has hundreds of patterns, so those with the same outcome are listed as one rule. */
type RuleFor = (outcome: string, restriction: Restriction) => Translation;

export function translateRestrictedImports(tree: Tree, usages: NonEmpty<PlacedUsage>): TranslatedRules[] {
  const [{ root, use }] = usages;
  const inBlocks = usages.flatMap(({ use: { options, warn }, files }) =>
    restrictionsIn(options).map((restriction) => ({ ...restriction, from: files, warn })),
  );
  const restrictions = [...groupBy(inBlocks, ({ settings, warn }) => JSON.stringify([settings, warn])).values()].map(
    (alike): AppliedRestriction => ({ ...alike[0], from: unite(...alike.map(({ from }) => from)) }),
  );
  const outcomes = new Map<string, { rule: Translation; texts: string[] }>();
  const ruleFor: RuleFor = (outcome, restriction) => {
    const { rule, texts } = getOrAdd(outcomes, outcome, () => ({ rule: new Translation(""), texts: [] }));
    texts.push(...restriction.texts.filter((text) => !texts.includes(text)));
    rule.name = `${use.id} of ${quoteAll(texts, "and")}`;
    return rule;
  };
  const importers = importersBelow(tree, root);
  const items = restrictions.flatMap((restriction) => translate(restriction, importers, ruleFor));

  const rules = [...outcomes.values()].map(({ rule }) => rule);
  const lists = restrictions.flatMap(({ from, matches }) =>
    from.map((part) => ({ matches, files: new PatternList(patternsOf(part)) })),
  );
  const refused = (path: string, specifier: string): boolean =>
    lists.some(({ matches, files }) => matches(specifier) && files.covers({ segments: path.split("/") }));
  return byKindsOfFile(joinItems(items)).map((part) => ({ ...part, root, rules, refused }));
}

/**
 * Each package may have its own "@/", so a pattern is resolved for each group of importers. If it leads to files in
 * some groups, the others are left out.
 */
function translate(restriction: AppliedRestriction, all: readonly Importers[], ruleFor: RuleFor): Item[] {
  let whyNot: string | undefined;
  const found = all.flatMap((importers) => {
    const from = intersect(restriction.from, importers.files);
    try {
      return from.length > 0 ? { importers, from, targets: targetsOf(restriction, importers, restriction.from) } : [];
    } catch (error) {
      if (!(error instanceof NotConvertible)) throw error;
      whyNot = error.message;
      return [];
    }
  });
  if (found.length === 0 && whyNot !== undefined) ruleFor(whyNot, restriction).whyNot = whyNot;
  const toFiles = found.filter(({ targets }) => targets.some(({ files }) => files.length > 0));
  const groups = [...groupBy(toFiles.length > 0 ? toFiles : found, ({ targets }) => JSON.stringify(targets)).values()];
  return groups.flatMap((group) => {
    const from = groups.length > 1 ? unite(...group.map((each) => each.from)) : restriction.from;
    return itemsFor({ ...restriction, from }, group[0].targets, group[0].importers, ruleFor);
  });
}

function itemsFor(
  restriction: AppliedRestriction,
  targets: readonly PatternTarget[],
  { aliases }: Importers,
  ruleFor: RuleFor,
): Item[] {
  const { from } = restriction;
  const leave = (why: string): void => void (ruleFor(why, restriction).whyNot = why);
  const [items, packages]: [Item[], string[]] = [[], []];
  for (const [index, target] of targets.entries()) {
    if (target.negated) {
      packages.push(...target.packages.map((name) => (isNegated(name) ? name.slice(1) : `!${name}`)));
      continue;
    }
    const later = targets.slice(index).flatMap((each) => (each.negated ? each.files : []));
    const found = target.files.map((glob) => ({ glob, ...refusalsOf(glob, target, later, from) }));
    const isSpelling = found.some(
      ({ glob, holdsInside }) => holdsInside && hasOtherSpelling(glob, restriction, aliases),
    );
    if (isSpelling || found.length + target.packages.length === 0) {
      leave(SPELLING);
      continue;
    }
    if (found.some(({ holdsInside }) => holdsInside)) leave(INSIDE);
    for (const { refusals, opened } of found.filter((each) => each.refusals.length > 0)) {
      const rule = ruleFor(opened ?? "files", restriction);
      if (opened) rule.differs("spelling", "looser", `${opened} may be imported, however the import is spelt`);
      const settings = settingsOf(restriction, "files", rule);
      items.push(...refusals.flatMap((each) => itemsOf(each.from, { files: each.to, packages: [] }, settings)));
    }
    packages.push(...target.packages);
  }
  if (packages.every(isNegated)) return items;
  const kind = items.length > 0 ? "files" : "packages";
  const rule = ruleFor(kind, restriction);
  if (packages.some(isBuiltin)) rule.differsOnBuiltIns("stricter");
  return [...items, ...itemsOf(from, { files: [], packages }, settingsOf(restriction, kind, rule))];
}

function settingsOf(
  restriction: AppliedRestriction,
  kind: "files" | "packages",
  rule: Translation,
): Omit<Item, "from"> {
  const { settings, warn } = restriction;
  const { message, allowTypeImports } = settings;
  const names = namesOf(settings, rule);
  rule.expectKeys(settings, KNOWN_SETTINGS);
  rule.differs(
    "spelling",
    "stricter",
    `${kind === "files" ? "an import by a relative path, another alias or require()" : "require()"} is refused too`,
  );
  return {
    names: names.length > 0 ? oneOrMany(names) : undefined,
    // The old rule does not see `import()`, which is how teams load what is too heavy to import.
    allow: allowTypeImports ? ["lazy", "types"] : "lazy",
    warn: warn || undefined,
    reason: reasonIn(message),
    rules: [rule],
  };
}

function namesOf(
  { importNames, importNamePattern, allowImportNames, allowImportNamePattern }: Json,
  rule: Translation,
): string[] {
  const listed = (names: unknown, pattern: unknown): string[] => [
    ...strings(names),
    ...strings(pattern).map((each) => `regex:${each}`),
  ];
  const allowed = listed(allowImportNames, allowImportNamePattern);
  const names = allowed.length > 0 ? ["*", ...negated(allowed)] : listed(importNames, importNamePattern);
  if (names.length > 0)
    rule.differs(
      "importNames",
      "looser",
      "`import * as` is refused only if the file uses one of those names, or passes the whole namespace on",
    );
  return names;
}
