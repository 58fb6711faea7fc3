// Writes sets of files and names as the lists of a config.
import { isAsset, isSource } from "../../../base/file-kinds.js";
import { nameOf } from "../../../base/paths.js";
import { isNegated, negated, withBraces } from "../../pattern-text.js";
import type { Files } from "./file-set.js";
import { ALL, BELOW, isExpression, regexOf, type Glob } from "./globs.js";

/** Turns globs into a config's patterns. The two differ in that a pattern also covers what lies below its match. */
export function plainPatternsOf(globs: readonly Glob[]): string[] {
  return globs.flatMap((glob) => {
    if (isExpression(glob)) return glob;
    if (glob === ALL) return "**";
    if (globs.includes(glob + BELOW)) return [];
    if (!glob.endsWith(BELOW)) return /\.|^[^*]*$/.test(nameOf(glob)) ? asPath(glob) : `glob:${asMinimatch(glob)}`;
    const folder = glob.slice(0, -BELOW.length);
    const mayMatchFile = nameOf(folder).includes("*") || isSource(folder) || isAsset(folder);
    return asPath(mayMatchFile && !globs.includes(folder) ? `${folder}/**` : folder);
  });
}

export function patternsOf({ any, except }: Files): string[] {
  return compact([...plainPatternsOf(any), ...negated(plainPatternsOf(except))]);
}

/** Patterns for every other file. `onlyFiles` avoids "**", which in an exception would cover every package too. */
export function patternsOfOthers(files: Files, { onlyFiles = false } = {}): string[] {
  // Sorted, so that the same files give the same list. Nothing in node_modules is linted anyway.
  const [any, except] = [files.any.toSorted(), files.except.filter((glob) => !glob.includes("node_modules/"))];
  if (any.includes(ALL)) return compact(plainPatternsOf(except));
  if (except.length === 0 && !onlyFiles) return patternsOf({ any: [ALL], except: any });
  // "**" with `!` patterns would not do, since those would also take files out of the patterns for `except`.
  const globs = withBraces(any.map((glob) => asMinimatch(glob).replace(/\*\*\/\*$/, "**")));
  const others = any.some(isExpression)
    ? `regex:^(?!${any.map(regexOf).join("|")})`
    : `glob:!${globs.length > 1 ? `{${globs.join()}}` : globs.join()}`;
  return [others, ...compact(plainPatternsOf(except))];
}

/** The names for `packages`, from globs that match whole specifiers. A name also covers its subpaths. */
export function packageNamesOf(globs: readonly Glob[]): string[] {
  const names = globs.flatMap((glob) => {
    const name = glob
      .replace(/\/?\*\*\/\*$/, "")
      .replace(/^\*\*\/(?!\*)/, "*/")
      .replace(/\*\*\/\*?/g, "*");
    if (globs.includes(glob + BELOW)) return name;
    if (glob.endsWith(BELOW)) return globs.includes(glob.slice(0, -BELOW.length)) ? [] : `${name}/*`;
    return name === "" ? "*" : /\*\*\/\*[^/]*$/.test(glob) ? name : [name, `!${name}/*`];
  });
  return [...new Set(names)];
}

function compact(patterns: readonly string[]): string[] {
  const isKept = (pattern: string): boolean => isExpression(pattern.replace(/^!/, ""));
  const all = [...withBraces(patterns.filter((each) => !isKept(each))), ...patterns.filter(isKept)];
  return [...all.filter((each) => !isNegated(each)), ...all.filter(isNegated)];
}

/** A name such as "!a" or "tag:a" would mean something else at the start of a pattern. */
function asPath(pattern: string): string {
  return /^(?:!|[a-z]+:)/i.test(pattern) ? `./${pattern}` : pattern;
}

function asMinimatch(glob: Glob): string {
  return glob.replace(/[[\]()?]|^!/g, "\\$&").replace(/<[^<>]+>/g, "*");
}
