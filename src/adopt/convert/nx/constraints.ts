// Nx's `depConstraints`. A project may have any number of tags, so each constraint is an item of `forbid` of its own.
import { strings, type Json } from "../../../base/json-values.js";
import type { ForbidConfig } from "../../../config/types.js";
import { negated, oneOrMany, withBraces } from "../../pattern-text.js";
import { EVERY_PACKAGE, hasName } from "../sets/packages.js";
import { ANY_TEXT, spellingsOf } from "../sets/regex.js";
import { NotConvertible, type Translation } from "../translation.js";

export const KEEP = "Keep Nx's rule for it";
const FOLLOWS_FILES = "it follows imports from file to file, where Nx follows them from project to project";

/**
 * The tag patterns for a tag in a constraint, which may have wildcards or be a regular expression between slashes. "*"
 * also matches a project without tags.
 */
function tagsOf(wanted: string): string[] {
  if (wanted === "*") return ["**"];
  const tags = /^\/.+\/$/s.test(wanted) ? spellingsOf(wanted.slice(1, -1), true) : [wanted.replaceAll(".*", "*")];
  if (!tags || tags.some((tag) => /[{}<>&\\]/.test(tag)))
    throw new NotConvertible(`no pattern can express the tag ${wanted}. ${KEEP}`);
  return tags.map((tag) => tag.replaceAll(ANY_TEXT, "*"));
}

/** Patterns for the projects that have all of some tags. */
export function projectsWithAll(wanted: readonly string[]): string[] {
  const ways = wanted.map(tagsOf).reduce((all, tags) => all.flatMap((start) => tags.map((tag) => `${start}&${tag}`)));
  return ways.map((tags) => `tag:${tags}`);
}

/** What one list of a constraint refuses. Undefined if that is nothing. */
export function targetsOf(
  key: string,
  value: unknown,
  options: Json,
  rule: Translation,
): Partial<ForbidConfig> | undefined {
  const list = strings(value);
  const projects = (): string[] => withBraces(list.flatMap((tag) => projectsWithAll([tag])));
  // Nx compares the whole specifier, so "a" leaves "a/b" alone.
  const names = list.map((name) => name.replace(/\.?\*+/g, "*"));
  const wildcards = names.filter((name) => name.endsWith("*"));
  const subpaths = names.map((name) => `${name}/*`).filter((name) => !hasName(wildcards, name));
  const onPackages = (packages: readonly string[]): Partial<ForbidConfig> => {
    if (!options.checkNestedExternalImports) return { packages: oneOrMany(packages) };
    rule.differs("checkNestedExternalImports", "looser", FOLLOWS_FILES);
    return { packages: oneOrMany(packages), transitive: { types: true } };
  };
  switch (key) {
    case "onlyDependOnLibsWithTags":
      if (list.length === 0) return { to: ["tag:*", "tag:npm:*"] };
      return list.includes("*") ? undefined : { only: oneOrMany(projects()) };
    case "notDependOnLibsWithTags":
      if (list.length === 0) return undefined;
      rule.differs(key, "looser", FOLLOWS_FILES);
      return { to: oneOrMany(projects()), transitive: { types: true } };
    case "bannedExternalImports":
      return list.length === 0 ? undefined : onPackages([...names.map((name) => `npm:${name}`), ...negated(subpaths)]);
    case "allowedExternalImports":
      return names.includes("*") ? undefined : onPackages([EVERY_PACKAGE, ...negated(names), ...subpaths]);
    default:
      throw new NotConvertible(`\`init\` does not know this option. ${KEEP}`);
  }
}
