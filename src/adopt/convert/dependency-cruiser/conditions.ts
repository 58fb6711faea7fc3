// The `from` and `to` of one rule of dependency-cruiser, as files and packages.
import { objectIn, strings, type Json } from "../../../base/json-values.js";
import { quote, quoteAll } from "../../../base/text.js";
import { fileSet, intersect, type FileSet } from "../sets/file-set.js";
import { ALL } from "../sets/globs.js";
import { EVERY_BUILT_IN, EVERY_PACKAGE, withoutNames } from "../sets/packages.js";
import type { Refusal, Targets } from "../refusal.js";
import { NotConvertible, type Translation } from "../translation.js";
import { bareNamesOf, builtInsOf, expressionsIn, filesOf, packagesOf } from "./expressions.js";
import { withEachChoice, withNamedGroups } from "./groups.js";
import type { Options } from "./options.js";

const KEEP = "Keep dependency-cruiser for it";
const UNUSED = "this plugin does not look for unused files. Keep dependency-cruiser for it, or use Knip";
const WHY_NOT: Readonly<Record<string, string>> = {
  orphan: UNUSED,
  reachable: UNUSED,
  module: `this plugin does not count the importers of a file. ${KEEP}`,
  scope: "rules on folders have no counterpart. Write a layer with `acyclic` for cycles of folders",
};
const NPM_KINDS = ["npm", "npm-dev", "npm-peer", "npm-no-pkg"];
const TYPE_KINDS = ["type-only", "type-import", "pre-compilation-only"];

/** Throws if a rule has a condition other than paths and the keys of `to` that are in `ofTo`. */
export function requireKnown(rule: Json, ofTo: readonly string[]): void {
  const others = (part: unknown, known: readonly string[]): string[] =>
    Object.keys(objectIn(part)).filter((key) => !known.includes(key));
  const [key] = [
    ...others(rule, ["name", "severity", "comment", "from", "to", ...(rule.scope === "module" ? ["scope"] : [])]),
    ...others(rule.from, ["path", "pathNot"]),
    ...others(rule.to, ["path", "pathNot", ...ofTo]),
  ];
  if (key !== undefined) throw new NotConvertible(WHY_NOT[key] ?? `${quote(key)} has no counterpart. ${KEEP}`);
}

export function importersOf(rule: Json, paths: readonly string[] = expressionsIn(objectIn(rule.from).path)): FileSet {
  const any = paths.length > 0 ? filesOf(paths, { captures: true }) : [ALL];
  return fileSet(any, filesOf(expressionsIn(objectIn(rule.from).pathNot)));
}

/** The kinds of import that a rule leaves alone. */
export function allowancesOf(to: Json): ("types" | "lazy")[] {
  const not = strings(to.dependencyTypesNot);
  if (to.dynamic === true || to.preCompilationOnly === true)
    throw new NotConvertible(`a \`forbid\` item cannot refuse only dynamic imports, or only imports of types. ${KEEP}`);
  return [
    ...(to.preCompilationOnly === false || not.some((type) => TYPE_KINDS.includes(type)) ? ["types" as const] : []),
    ...(to.dynamic === false || not.includes("dynamic-import") ? ["lazy" as const] : []),
  ];
}

/** The imports that a rule matches. `permits` is set for a rule of `allowed`, where to match more is looser. */
export function importsMatching(rule: Json, options: Options, translation: Translation, permits: boolean): Refusal[] {
  const to = objectIn(rule.to);
  const [path, pathNot] = [expressionsIn(to.path), expressionsIn(to.pathNot)];
  const differs = (option: string, matchesMore: boolean, text: string): void =>
    translation.differs(option, matchesMore === permits ? "looser" : "stricter", text);
  const kinds = kindsOf(to, differs);

  const targetsOf = (any: readonly string[], except: readonly string[]): Targets => {
    const namesOf = (sources: readonly string[], matchesMore: boolean): string[] => {
      const bare = kinds.packages && options.seesPackages ? bareNamesOf(sources) : [];
      if (bare.length > 0)
        differs(
          matchesMore ? "to.path" : "to.pathNot",
          matchesMore,
          `dependency-cruiser matched ${quoteAll(bare, "and")} only while the package was not installed`,
        );
      const packages = kinds.packages ? [...packagesOf(sources), ...bare] : [];
      // A name such as "*react*" covers built-ins too.
      const builtIns = kinds.builtIns
        ? builtInsOf(sources).filter(
            (name) => !packages.some((each) => each.startsWith("*") && name.includes(each.replaceAll("*", ""))),
          )
        : [];
      return [...packages, ...builtIns];
    };
    const all = [...(kinds.packages ? [EVERY_PACKAGE] : []), ...(kinds.builtIns ? [EVERY_BUILT_IN] : [])];
    const packages = options.seesPackages
      ? withoutNames(any.length > 0 ? namesOf(any, true) : all, namesOf(except, false))
      : [];
    const files = fileSet(any.length > 0 ? filesOf(any) : [ALL], filesOf(except));
    return { files: kinds.files ? intersect(files, options.included) : [], packages };
  };

  const both = [...path, ...pathNot];
  if (!both.some((source) => /\$\d/.test(source))) return [{ from: importersOf(rule), to: targetsOf(path, pathNot) }];
  // `$1` means a group of whichever alternative of `from.path` matches, so each is converted on its own.
  const sources = expressionsIn(objectIn(rule.from).path);
  // The rules of `allowed` are subtracted from each other, which is most exact for plain paths, so "(a|b)" is split up.
  return (permits ? sources.flatMap(withEachChoice) : sources).map((source) => {
    const { from: named, fill } = withNamedGroups(source, both);
    return { from: importersOf(rule, [named]), to: targetsOf(path.map(fill), pathNot.map(fill)) };
  });
}

function kindsOf(
  to: Json,
  differs: (option: string, matchesMore: boolean, text: string) => void,
): Record<"files" | "packages" | "builtIns", boolean> {
  const [only, not] = [strings(to.dependencyTypes), strings(to.dependencyTypesNot)];
  const isKind = (type: string, list: readonly string[]): boolean =>
    /^(?:local|core)$/.test(type) || (type.startsWith("npm") && list.includes("npm"));
  const unknown = [
    ...only.filter((type) => !isKind(type, only)),
    ...not.filter((type) => !isKind(type, not) && ![...TYPE_KINDS, "dynamic-import"].includes(type)),
  ];
  if (unknown.length > 0)
    throw new NotConvertible(`the dependency type ${quoteAll(unknown, "or")} has no counterpart. ${KEEP}`);
  for (const [option, list] of [
    ["dependencyTypes", only],
    ["dependencyTypesNot", not],
  ] as const) {
    const others = list.includes("npm") ? NPM_KINDS.filter((type) => !list.includes(type)) : [];
    if (others.length > 0) differs(option, list === only, `"npm" also covers ${quoteAll(others, "and")}`);
  }
  const has = (type: string): boolean => (only.length === 0 || only.includes(type)) && !not.includes(type);
  return { files: has("local"), packages: has("npm"), builtIns: has("core") };
}
