// dependency-cruiser tests regular expressions on a file's path, on a package's path in node_modules, and on a built-in's name.
import { builtinModules } from "node:module";
import { strings } from "../../../base/json-values.js";
import type { Glob } from "../sets/globs.js";
import { EVERY_BUILT_IN, EVERY_PACKAGE } from "../sets/packages.js";
import { alternativesOf, ANY_TEXT, globsOfSpellings, spellingsOf } from "../sets/regex.js";

/** All that leads up to a package's name in its path. */
const PACKAGE_FOLDER = /^.*(?:node_modules|\.pnpm)(?:\\?\/)?/s;
/** An expression that asks for node_modules, and not one that looks ahead to rule it out. */
const IN_PACKAGES = /^(?:(?!\(\?<?!).)*node_modules/s;
/** An anchor, a slash, a dot or a named group: such an expression is meant for files. */
const FOR_FILES = /^\(*\^|\/|\\\.|\(\?</;
/** A slash, but not that of `[^/]`. */
const SLASH = /(?<!\[\^\\?)\\?\//g;
/** A spelling such as "*lodash*", where a star stands for any text. It matches that package's folder. */
const UNANCHORED_NAME = /^\*\/?(?:@[^/]+\/)?[^/.<]*(?:\/\*)?$/;

/** A `path` or `pathNot`, as the expressions of which one must match. */
export function expressionsIn(value: unknown): string[] {
  return strings(value).filter(Boolean).flatMap(alternativesOf);
}

/**
 * Plain globs for the files that expressions match, or a `regex:` where no globs mean the same. With `captures`, named
 * groups must keep their values.
 */
export function filesOf(expressions: readonly string[], { captures = false } = {}): Glob[] {
  return expressions.flatMap((source) => {
    const spellings = spellingsOf(source);
    if (!spellings && IN_PACKAGES.test(source)) return [];
    const globs = globsOfSpellings(spellings?.filter((text) => !PACKAGE_FOLDER.test(text) && !isOnlyAName(text)));
    // A placeholder matches as little as it can and a group as much, so they differ beside another wildcard.
    const isExact = globs?.every((glob) => !/\*.*</.test(glob) && !(captures && />(?!\/)/.test(glob)));
    return globs && isExact ? globs : `regex:${source}`;
  });
}

/** As in "^fs$" or "^@scope/", which no file of the project matches. */
function isOnlyAName(spelling: string): boolean {
  return /^(?:@|node:)|^[^\0*.]*$/.test(spelling) || /^(?:fs|path|stream|dns|timers|util)\/\0$/.test(spelling);
}

/** The installed packages that match. The files inside them are unknown, so only their names are compared. */
export function packagesOf(expressions: readonly string[]): string[] {
  return expressions.flatMap((source) => {
    const spellings = spellingsOf(source, true);
    if (spellings) return spellings.flatMap((text) => packageOf(text.replaceAll(ANY_TEXT, "*")));
    if (IN_PACKAGES.test(source)) {
      // A package's name ends where its path has a slash.
      return `npm:regex:^${source.replace(PACKAGE_FOLDER, "").replace(SLASH, "(?:/|$$)")}`;
    }
    if (new RegExp(source).test("node_modules/\0/index.js")) return EVERY_PACKAGE;
    return FOR_FILES.test(source) ? [] : `regex:${source}`;
  });
}

function packageOf(text: string): string[] {
  const isInFolder = PACKAGE_FOLDER.test(text);
  if (!isInFolder && !UNANCHORED_NAME.test(text)) return [];
  const rest = isInFolder ? text.replace(PACKAGE_FOLDER, "") : text.replace(/^\*\//, "");
  // pnpm keeps "@scope/name" in a folder "@scope+name@version".
  const name = /\.pnpm(?!.*node_modules)/.test(text) ? rest.replace("+", "/").replace(/(?<=.)@.*/s, "") : rest;
  return [/^\**$/.test(name) ? EVERY_PACKAGE : name.replace(/(?<!^\*?@[^/]*)\/\*$/, "")];
}

export function builtInsOf(expressions: readonly string[]): string[] {
  const names = builtinModules.filter((name) => expressions.some((source) => new RegExp(source).test(name)));
  if (names.length === builtinModules.length) return [EVERY_BUILT_IN];
  const isSubpath = (name: string): boolean => names.some((each) => name.startsWith(`${each}/`));
  return builtinModules.flatMap((name) =>
    names.includes(name) === isSubpath(name) ? [] : `${isSubpath(name) ? "!" : ""}node:${name}`,
  );
}

/** The packages that "^pg$" or "^@nest/" are meant for. dependency-cruiser matches them only while they are not installed. */
export function bareNamesOf(expressions: readonly string[]): string[] {
  return expressions
    .flatMap((source) => spellingsOf(source, true) ?? [])
    .filter((text) => /^@[^/]+\/|^[a-z][\w-]*$/.test(text) && !builtinModules.includes(text))
    .map((text) => text.replaceAll(ANY_TEXT, "*"));
}
