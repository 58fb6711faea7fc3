// The files and packages that the patterns of `no-restricted-imports` lead to.
import { isBuiltin } from "node:module";
import { isAsset, SCRIPT_ENDING } from "../../../base/file-kinds.js";
import { childOf, parentOf, relativePath, resolvePath } from "../../../base/paths.js";
import { escapeRegex } from "../../../layers/expression.js";
import { filesAt, filesBehind, type Importers } from "../aliases.js";
import type { FileSet } from "../sets/file-set.js";
import { BELOW, type Glob } from "../sets/globs.js";
import { packageNamesOf } from "../sets/patterns.js";
import { NotConvertible } from "../translation.js";
import type { Restriction, SpecifierPattern } from "./restrictions.js";

const RELATIVE = /^((?:\.\.?(?:\/|$))+)([^/]*)(.*)$/s;
/** What a bundler's alias starts with, and no package's name. */
const LIKE_AN_ALIAS = /^(?:@\/|[~#$])/;

/** What one pattern leads to. It has neither files nor packages if the pattern is only about how an import is spelt. */
export interface PatternTarget {
  readonly negated: boolean;
  readonly files: readonly Glob[];
  readonly packages: readonly string[];
  /** Set for a pattern of what lies inside a folder, which does not match the folder's own name. */
  readonly isInsideOnly: boolean;
  /** The index of that folder, if it has one and the restriction lets the folder's own name through. */
  readonly index: readonly Glob[];
}

const NO_TARGET: PatternTarget = { negated: false, isInsideOnly: false, index: [], files: [], packages: [] };

/** `from` has the files that the restriction applies to. */
export function targetsOf(restriction: Restriction, importers: Importers, from: FileSet): PatternTarget[] {
  const { patterns, settings } = restriction;
  if (!patterns) return [{ ...NO_TARGET, ...behindRegex(settings.regex, importers) }];
  return patterns.map((pattern) => ({
    ...NO_TARGET,
    negated: pattern.negated,
    isInsideOnly: pattern.globs.every((glob) => glob.endsWith(BELOW)),
    index: pattern.globs.flatMap((glob) => openIndexOf(glob, restriction, importers)),
    ...(isSpelling(pattern, String(settings.message)) ? {} : behindGlobs(pattern, importers, from)),
  }));
}

/** The index that a pattern leaves open: "@/shared/*" is how teams say that only "@/shared" may be imported. */
function openIndexOf(glob: Glob, { matches }: Restriction, importers: Importers): Glob[] {
  const name = glob.slice(0, -BELOW.length);
  if (!glob.endsWith(BELOW) || name.includes("*") || matches(name)) return [];
  // A name that leads to no file today gives globs, and no path.
  return filesBehind(importers, [name]).filter((path) => !path.includes("*"));
}

/** Whether a pattern is only about spelling: an extension, an index, "../*", or "fs" where the team wants "node:fs". */
function isSpelling({ globs: [glob = ""] }: SpecifierPattern, message: string): boolean {
  const name = glob.replace(/^\*\*\//, "");
  if (isBuiltin(name) || name.startsWith("node:")) return /node:|prefix|protocol/i.test(message);
  if (RELATIVE.test(glob)) return /^(?:$|\*|index)/.test(RELATIVE.exec(glob)?.[2] ?? "");
  return glob.startsWith("**/") && /^(?:\*|index|index\.\*)$/.test(name.replace(SCRIPT_ENDING, ""));
}

function behindGlobs(
  { globs, isAtAnyDepth }: SpecifierPattern,
  importers: Importers,
  from: FileSet,
): Partial<PatternTarget> {
  const filesFor = (paths: readonly Glob[]): Glob[] => paths.flatMap((path) => filesAt(importers, path, paths));
  const [first = ""] = globs;
  if (RELATIVE.test(first)) return { files: filesFor(globs.flatMap((glob) => behindRelative(glob, importers, from))) };
  // A pattern such as "*.css" means files, since no folder has such a name.
  if (isAsset(first) && first.startsWith("*")) return { files: [first], packages: packageNamesOf([first]) };

  const names = isAtAnyDepth ? globs.map((glob) => glob.slice("**/".length)) : globs;
  const [name = ""] = names;
  const files = name.startsWith("*") ? [] : filesBehind(importers, names);
  if (files.length > 0) return name.startsWith("@*") ? { files, packages: packageNamesOf(names) } : { files };
  if (LIKE_AN_ALIAS.test(name))
    throw new NotConvertible(
      "no tsconfig has its alias. Add the alias to `aliases`, and write a `forbid` item with `to`",
    );
  const { tree, root } = importers;
  const isPackage = isBuiltin(name) || /^(?:@|node:)/.test(name) || tree.project.resolver.packages.homeOf(root, name);
  return { files: first.startsWith("**/") && !isPackage ? filesFor(globs) : [], packages: packageNamesOf(names) };
}

/** "../db" leads to a "db" beside the importer's folder. From deeper files, so does "../../db". */
function behindRelative(glob: Glob, { tree, root }: Importers, from: FileSet): Glob[] {
  const [, ups = "", name = "", rest = ""] = RELATIVE.exec(glob) ?? [];
  const folders = from.flatMap(({ any }) => any.map((each) => parentOf(childOf(root, each.replace(/[*<].*/s, "")))));
  const paths = folders.flatMap((folder) =>
    Array.from(ups.matchAll(/\.\./g), (_, index) => resolvePath(folder, "../".repeat(index + 1) + name)),
  );
  const exists = (path: string): boolean =>
    [...tree.project.disk.list(parentOf(path)).children.keys()].some((each) => `${each}.`.startsWith(`${name}.`));
  const meant = paths.some(exists) ? paths.filter(exists) : paths.slice(0, 1);
  return meant.map((path) => relativePath(root, path) + rest).filter((path) => !path.startsWith(".."));
}

/** An expression is carried over where it starts with an alias, or with the name of a package. */
function behindRegex(regex: unknown, { aliases }: Importers): Partial<PatternTarget> {
  const source = typeof regex === "string" ? regex.replaceAll("\\/", "/") : "";
  const startOf = (path: string): string => `^${escapeRegex(path.replace(/\*.*/s, ""))}`;
  const alias = aliases.find(({ key }) => key.endsWith("/*") && source.startsWith(startOf(key)));
  // A file's path ends in an extension, which a specifier may lack.
  if (alias && !source.includes("$"))
    return { files: alias.to.map((path) => `regex:${startOf(path)}${source.slice(startOf(alias.key).length)}`) };
  if (!alias && /^\^(?:\((?:\?:)?)?@?[a-z]/i.test(source)) return { packages: [`regex:${source}`] };
  if (/^\^?(?:\((?:\?:)?)?(?:\\\.|\[\.\])/.test(source)) return {};
  throw new NotConvertible(
    "`init` cannot tell which files it matches. Keep the old rule, or write a `forbid` item with `to`",
  );
}
