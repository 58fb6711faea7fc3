// dependency-cruiser's rules. They test regular expressions on paths from the folder that it runs in.
import { isObject, objectIn, strings, type Json } from "../../base/json-values.js";
import { getOrAdd } from "../../base/maps.js";
import { SetupError } from "../../base/setup-error.js";
import { quote, quoteAll } from "../../base/text.js";
import { Selection } from "../patterns/selection.js";
import type { Tree, TreeFile } from "../tree.js";
import { CruiserPaths, expressionOf, visiblePackages, type Scope } from "./cruiser-paths.js";
import { scopeOf } from "./cruiser-scope.js";
import { fitWordings } from "./fit.js";
import { madeUpFiles } from "./made-up-files.js";
import { NotConvertible, unconverted } from "./old-rules.js";
import type { Counterpart, NamedRule, OldRule, Refusal, RuleSet } from "./old-rules.js";

/** Why a key of `from` or `to` cannot be converted, where there is more to say than that it has no counterpart. */
const REASONS: Readonly<Record<string, string>> = {
  orphan: "files that nothing uses are not looked for",
  reachable: "files that nothing uses are not looked for",
  license: "licences are not checked",
  licenseNot: "licences are not checked",
  moreUnstable: "stability is not measured",
};

export function readCruiserRules(tree: Tree, base: string, config: Json): RuleSet {
  const options = objectIn(config.options);
  const selection = new Selection(tree.filesBelow(base));
  const scope = scopeOf(tree, base, selection, options);
  const rules: NamedRule[] = [];
  const counterparts: Counterpart[] = [];
  const isOn = (rule: unknown): rule is Json => isObject(rule) && rule.severity !== "ignore";
  for (const [index, rule] of [config.forbidden ?? []].flat().filter(isOn).entries()) {
    const name = typeof rule.name === "string" ? rule.name : `forbidden[${index}]`;
    if (!/^(?:error|warn|info)$/.test(String(rule.severity ?? "warn")))
      throw new SetupError(`the rule ${quote(name)} has a severity other than "error", "warn", "info" and "ignore".`);
    const paths = new CruiserPaths(selection, scope, rule);
    const counterpart = counterpartOf(rule, paths, selection);
    if (counterpart) counterparts.push({ name, warn: rule.severity !== "error", ...counterpart });
    else rules.push({ name, read: () => [forbiddenRule(name, rule, paths)] });
    // The packages of types are free under `checkPackages` too.
    const freed = expressionOf(objectIn(rule.to).pathNot);
    if (counterpart && freed?.split("|").some((each) => !each.includes("@types")))
      rules.push(
        unconverted(`${name}, its to.pathNot`, "those targets are now judged too. Write `exceptions` for them"),
      );
  }
  const allowed = [config.allowed ?? []].flat().filter(isObject);
  if (allowed.length > 0 && config.allowedSeverity !== "ignore")
    rules.push({ name: "allowed", read: () => [allowedRule(selection, scope, allowed, config.allowedSeverity)] });
  for (const { name } of [config.required ?? []].flat().filter(isOn))
    rules.push(unconverted(String(name ?? "required"), "no rule requires an import"));
  const checksTypeImports = Boolean(options.tsPreCompilationDeps) || /^(?:tsc|swc)$/.test(String(options.parser));
  return { base, selection, rules, counterparts, checksTypeImports, ...scope };
}

function counterpartOf(
  rule: Json,
  paths: CruiserPaths,
  selection: Selection,
): Omit<Counterpart, "name" | "warn"> | undefined {
  const to = objectIn(rule.to);
  const types = strings(to.dependencyTypes);
  if (rule.scope === "folder" || rule.module) return undefined;
  const files = new Set(selection.files.filter((file) => paths.judges(file)).map(({ absolute }) => absolute));
  const viaPaths = Object.entries(to).some(
    ([key, value]) => key.startsWith("via") && !(key === "viaOnly" && isObject(value) && !value.path && !value.pathNot),
  );
  if (to.circular === true && !viaPaths) return { check: "cycles", files };
  const isOnManifest = (type: string): boolean => /^npm-(?:dev|no-pkg|unknown)$/.test(type);
  if (to.path !== undefined || !types.every(isOnManifest)) return undefined;
  if (to.couldNotResolve === true) return { check: "unresolved", files };
  if (types.includes("npm-dev")) return { check: "undeclared", files, shipped: files, devHints: paths.hints().notFrom };
  return types.length > 0 ? { check: "undeclared", files } : undefined;
}

/** Throws for a condition that is about neither paths nor the kind of target, and gives those that `allow` can say. */
function allowancesOf(rule: Json): ("types" | "lazy")[] {
  if (rule.scope === "folder") throw new NotConvertible("rules on folders have no counterpart, but see `acyclic`");
  if (rule.module) throw new NotConvertible("the number of importers is not counted");
  const { dynamic, preCompilationOnly, dependencyTypes, dependencyTypesNot, reachable, ...to } = objectIn(rule.to);
  const keys = [...Object.keys(objectIn(rule.from)), ...Object.keys(to), ...(reachable === false ? ["reachable"] : [])];
  const other = keys.find((key) => key !== "path" && key !== "pathNot");
  if (other !== undefined) throw new NotConvertible(REASONS[other] ?? `${quote(other)} has no counterpart`);
  if (dynamic === true || preCompilationOnly === true) throw new NotConvertible("it refuses only one kind of import");
  const [only, not] = [strings(dependencyTypes), strings(dependencyTypesNot)];
  const isKind = (type: string, list: readonly string[]): boolean =>
    /^(?:local|core)$/.test(type) || (type.startsWith("npm") && list.includes("npm"));
  const unknown = [
    ...only.filter((type) => !isKind(type, only)),
    ...not.filter((type) => !isKind(type, not) && !/^(?:type-only|type-import|dynamic-import)$/.test(type)),
  ];
  if (unknown.length > 0) throw new NotConvertible(`the dependency type ${quoteAll(unknown, "or")} has no counterpart`);
  return [
    ...(preCompilationOnly === false || not.includes("type-only") ? ["types" as const] : []),
    ...(dynamic === false || not.includes("dynamic-import") ? ["lazy" as const] : []),
  ];
}

function forbiddenRule(name: string, rule: Json, paths: CruiserPaths): OldRule {
  const allow = allowancesOf(rule);
  const comment = strings(rule.comment).join(" ").trim();
  return {
    settings: {
      ...(allow.length > 0 && { allow: allow.length === 1 ? allow[0] : allow }),
      ...(objectIn(rule.to).reachable === true && { transitive: true }),
      ...(rule.severity !== "error" && { warn: true }),
      reason: comment || `It breaks the rule ${quote(name)}.`,
    },
    hasOwnReason: comment !== "",
    refusalFor: (importer) => paths.matchedBy(importer),
    wordings: paths.wordings(),
    packageHints: paths.hints().packages,
  };
}

/** Refuses each import that none of the rules allows. */
function allowedRule(real: Selection, scope: Scope, rules: readonly Json[], severity: unknown): OldRule {
  for (const rule of rules)
    if (allowancesOf(rule).length > 0 || objectIn(rule.to).reachable !== undefined)
      throw new NotConvertible("it allows only some kinds of import");
  const hints = rules.map((rule) => new CruiserPaths(real, scope, rule).hints());
  const fromHints = [...new Set([...hints.flatMap(({ from, notFrom }) => [...from, ...notFrom]), ...scope.starts])];
  const toHints = [...new Set([...hints.flatMap(({ to }) => to), ...fromHints, "**"])];
  const selection = new Selection([...real.files, ...madeUpFiles(real, toHints)]);
  const all = rules.map((rule) => new CruiserPaths(selection, scope, rule));
  const targets = selection.files.filter(scope.sees);
  const refusals = new Map<string, Refusal>();
  const numbers = new Map<Refusal, number>();
  const refusalFor = (importer: TreeFile): Refusal => {
    const allowed = all.flatMap((paths) => paths.matchedBy(importer) ?? []);
    return getOrAdd(refusals, allowed.map((each) => getOrAdd(numbers, each, () => numbers.size)).join(), () => ({
      files: new Set(targets.filter((target) => !allowed.some(({ files }) => files.has(target)))),
      packagesAmong(names): string[] {
        const free = new Set(allowed.flatMap((each) => each.packagesAmong(names)));
        return visiblePackages(scope, names).filter((name) => !free.has(name));
      },
    }));
  };
  const importers = selection.files.filter((file) => file.isSource && scope.judges(file));
  const groupOf = (importer: TreeFile): string => all.map((paths) => paths.holdsFor(importer)).join();
  const packageHints = hints.flatMap(({ packages }) => packages);
  const fitting = { selection, importers, targets, groupOf, refusalFor, packageHints, fromHints };
  const comments = [...new Set(rules.flatMap(({ comment }) => strings(comment)))];
  return {
    settings: { ...(severity !== "error" && { warn: true }), reason: ["No rule allows it.", ...comments].join(" ") },
    hasOwnReason: false,
    refusalFor,
    wordings: [fitWordings({ ...fitting, toHints: () => toHints })],
    packageHints,
  };
}
