// dependency-cruiser's `forbidden` and `allowed`. Its paths start at the folder that it runs in.
import { isObject, objectIn, strings, type Json } from "../../../base/json-values.js";
import { REGEX_PREFIX } from "../../../config/name-filter.js";
import { SetupError } from "../../../base/setup-error.js";
import { quote } from "../../../base/text.js";
import type { ExceptionConfig } from "../../../config/types.js";
import { oneOrMany } from "../../pattern-text.js";
import type { Tree } from "../../tree.js";
import type { CruiserRun } from "../scripts.js";
import { EVERY_FILE, fileSet, intersect, isSubset, unite, type FileSet } from "../sets/file-set.js";
import { enclosingGlobOf, isInFolder, withStars } from "../sets/globs.js";
import { EVERY_PACKAGE, withoutNames } from "../sets/packages.js";
import { patternsOf, patternsOfOthers } from "../sets/patterns.js";
import { itemsOf, withPermission, type Refusal } from "../refusal.js";
import { exceptionTo, NotConvertible, reasonIn, Translation, type Item, type TranslatedRules } from "../translation.js";
import { checkPackagesFor, counterpartOf, type Counterpart } from "./checks.js";
import { allowancesOf, importersOf, importsMatching, requireKnown } from "./conditions.js";
import { optionsOf, type Options } from "./options.js";

const MAX_ITEMS_FOR_ALLOWED = 40;
const ON_TARGETS = ["dependencyTypes", "dependencyTypesNot"];

export function translateCruiser(
  tree: Tree,
  root: string,
  config: Json,
  runs: readonly CruiserRun[],
): TranslatedRules[] {
  const options = optionsOf(tree, root, objectIn(config.options), runs);
  const forbidden = rulesIn(config.forbidden);
  const judged = judgedBy(forbidden, options);
  const rules: Translation[] = [];
  const items: Item[] = [];
  const counterparts: Counterpart[] = [];
  const add = (name: string, translate: (rule: Translation) => Item[]): void => {
    const rule = new Translation(name);
    rules.push(rule);
    items.push(...rule.attempt(() => translate(rule)));
    rule.expectKeys(options.unknown);
  };

  for (const [index, rule] of forbidden.entries()) {
    const name = strings(rule.name)[0] ?? `forbidden[${index}]`;
    if (!/^(?:error|warn|info)$/.test(String(rule.severity ?? "warn")))
      throw new SetupError(`the rule ${quote(name)} has a severity other than "error", "warn", "info" and "ignore".`);
    add(name, (translation) => {
      const counterpart = counterpartOf(rule, translation, judged, options);
      if (counterpart) counterparts.push(counterpart);
      return counterpart ? [] : forbiddenItems(rule, translation, options);
    });
  }
  const allowed = config.allowedSeverity === "ignore" ? [] : rulesIn(config.allowed);
  if (allowed.length > 0)
    add("allowed", (rule) => allowedItems(allowed, config.allowedSeverity !== "error", rule, options));
  for (const { name = "required" } of rulesIn(config.required))
    rules.push(
      new Translation(String(name), "this plugin has no rule that requires an import. Keep dependency-cruiser for it"),
    );
  rules.push(...scriptPathsOf(forbidden, judged, options));

  const checks = counterparts.map(({ check }) => check);
  const hasCycles = checks.some(({ name }) => name === "no-cycle");
  const settings = {
    checkTypeImports: options.countsTypes ? undefined : false,
    checkPackages: checkPackagesFor(counterparts, judged, options),
    exceptions: [...hiddenTargets(options, hasCycles), ...counterparts.flatMap(({ exceptions = [] }) => exceptions)],
  };
  const parts = judged.length > 0 ? judged : EVERY_FILE;
  return parts.map((part) => ({ root, judged: part, rules, items, checks, config: settings }));
}

/** The files to check. The old tool follows imports out of its paths, so a folder that a rule names counts too. */
function judgedBy(forbidden: readonly Json[], { followed, starts }: Options): FileSet {
  const named = forbidden.flatMap((rule) => importersOf(rule).flatMap(({ any }) => any.filter(isInFolder)));
  return intersect(followed, unite(starts, fileSet(named.map((glob) => withStars(enclosingGlobOf(glob))))));
}

/** The script's paths affect most rules alike, so their differences are listed once, as if they were a rule. */
function scriptPathsOf(forbidden: readonly Json[], judged: FileSet, { followed, starts }: Options): Translation[] {
  const importers = intersect(
    followed,
    forbidden.length > 0 ? unite(...forbidden.map((each) => importersOf(each))) : EVERY_FILE,
  );
  const paths = new Translation("the paths in the script");
  paths.results.add("ignore");
  if (!isSubset(importers, judged))
    paths.differs("paths", "looser", "a file outside those paths is not checked, even if an import leads to it");
  if (!isSubset(judged, starts))
    paths.differs("paths", "stricter", "a folder that a rule names is checked, even if no import leads to it");
  return paths.differences.length > 0 ? [paths] : [];
}

function rulesIn(list: unknown): Json[] {
  const rules = [list ?? []].flat().filter(isObject);
  if (rules.some(({ from, to }) => [from, to].some((side) => side !== undefined && !isObject(side))))
    throw new SetupError('a rule has something other than an object as its "from" or "to".');
  return rules.filter(({ severity }) => severity !== "ignore");
}

/**
 * Exceptions for the files that `exclude` or `includeOnly` hides from dependency-cruiser. The items leave out what is
 * outside `includeOnly` already, so only no-cycle needs one for that.
 */
function hiddenTargets({ excluded, included }: Options, hasCycles: boolean): ExceptionConfig[] {
  const packages = excluded.packages.filter((name) => name !== EVERY_PACKAGE && !REGEX_PREFIX.test(name));
  const hidden = [...patternsOf({ any: excluded.files, except: [] }), ...packages];
  const outside = hasCycles ? included.flatMap((part) => patternsOfOthers(part)) : [];
  return [
    ...exceptionTo(hidden, "dependency-cruiser excluded it."),
    ...exceptionTo(outside, "It lies outside includeOnly.", "no-cycle"),
  ];
}

function forbiddenItems(rule: Json, translation: Translation, options: Options): Item[] {
  const to = objectIn(rule.to);
  const isTransitive = to.reachable === true;
  requireKnown(rule, [...ON_TARGETS, "dynamic", "preCompilationOnly", ...(isTransitive ? ["reachable"] : [])]);
  const allow = allowancesOf(to).filter((kind) => kind === "lazy" || options.countsTypes);
  const except = patternsOf({ any: options.excluded.files, except: [] });
  const chain = {
    except: except.length > 0 ? oneOrMany(except) : undefined,
    types: (options.countsTypes && !allow.includes("types")) || undefined,
  };
  if (!isTransitive) noteErasedImports(translation, options);
  translation.reason = `It breaks the rule ${translation.name}.`;
  return itemsFor(importsMatching(rule, options, translation, false), options, {
    allow: allow.length > 1 ? allow : allow[0],
    transitive: isTransitive ? (chain.except ?? chain.types) === undefined || chain : undefined,
    warn: rule.severity !== "error" || undefined,
    reason: reasonIn(rule.comment),
    rules: [translation],
  });
}

/** The items for `allowed`: every import is refused at first, and each rule takes some out. */
function allowedItems(rules: readonly Json[], warn: boolean, translation: Translation, options: Options): Item[] {
  let refusals = importsMatching({}, options, translation, false);
  for (const rule of rules) {
    requireKnown(rule, ON_TARGETS);
    if (allowancesOf(objectIn(rule.to)).length > 0)
      throw new NotConvertible("it allows only some kinds of import. Write `forbid` items with `allow`");
    for (const { from, to } of importsMatching(rule, options, translation, true))
      refusals = refusals.flatMap((refusal) => withPermission(refusal, from, to));
    if (refusals.length > MAX_ITEMS_FOR_ALLOWED)
      throw new NotConvertible(
        "its rules overlap in too many ways. Write a layer with `mayImport`, or a `forbid` item with `only`, for each",
      );
  }
  noteErasedImports(translation, options);
  translation.reason = "No rule allows it.";
  return itemsFor(refusals, options, { warn: warn || undefined, reason: undefined, rules: [translation] });
}

function noteErasedImports(translation: Translation, { countsTypes, hasTypeScript }: Options): void {
  if (!countsTypes && hasTypeScript)
    translation.differs(
      "tsPreCompilationDeps",
      "stricter",
      "an import of types is allowed only if it is written with `type`",
    );
}

function itemsFor(refusals: readonly Refusal[], options: Options, settings: Omit<Item, "from">): Item[] {
  const hidden = options.excluded.packages.filter((name) => name === EVERY_PACKAGE);
  const items = refusals.flatMap(({ from, to }) => {
    const importers = from.filter((part) => intersect([part], options.followed).length > 0);
    return itemsOf(importers, { ...to, packages: withoutNames(to.packages, hidden) }, settings);
  });
  if (items.length === 0) throw new NotConvertible("it can refuse nothing that dependency-cruiser sees. Delete it");
  return items;
}
