// Compares globs by their text alone, so that every answer holds for files that do not exist yet.
import { braceExpand } from "minimatch";
import picomatch from "picomatch";
import { compileExpression, escapeRegex } from "../../../layers/expression.js";
import { below } from "../../pattern-text.js";

/**
 * A glob for a file's whole path, with `*`, `**` and `<placeholder>`, and without braces. It may also be an expression,
 * which starts with "regex:" or "glob:". Of that, only the folder that holds its matches is known.
 */
export type Glob = string;

export const ALL: Glob = "**/*";
/** What follows a folder, for all the files in it. */
export const BELOW: Glob = `/${ALL}`;

const EXPRESSION = /^(regex|glob):(.*)$/s;
const PLACEHOLDERS = /<([^<>]+)>/g;

export function isExpression(glob: Glob): boolean {
  return EXPRESSION.test(glob);
}

export function allBelow(folder: string): Glob {
  return below(folder, ALL);
}

/** Whether `outer` is sure to match all that `inner` does. */
export function contains(outer: Glob, inner: Glob): boolean {
  if (outer === inner) return true;
  if (isExpression(outer) || differAtStart(outer, enclosingGlobOf(inner))) return false;
  return covers(outer.split("/"), enclosingGlobOf(inner).split("/"), "**", (a, b) =>
    covers(lettersOf(a), lettersOf(b), "*", (x, y) => x === y),
  );
}

/** False if no path can match both. */
export function overlaps(a: Glob, b: Glob): boolean {
  return intersectPlain(withStars(enclosingGlobOf(a)), withStars(enclosingGlobOf(b))).length > 0;
}

/** Globs for the paths that match both. */
export function intersectGlobs(a: Glob, b: Glob): Glob[] {
  if (contains(a, b)) return [b];
  if (contains(b, a)) return [a];
  if (!overlaps(a, b)) return [];
  if (!isExpression(a) && !isExpression(b)) {
    const both = intersectPlain(a, b);
    // They differ where a placeholder has to match some text, which no plain pattern can say.
    if (both.map(withStars).join() === intersectPlain(withStars(a), withStars(b)).join()) return both;
  }
  return [`regex:${withEachGroupOnce(`^(?=${regexOf(a)})${regexOf(b)}`)}`];
}

/** Leaves out each glob that another contains. */
export function widest(globs: readonly Glob[]): Glob[] {
  const all = [...new Set(globs)];
  const isNeedless = (glob: Glob, index: number): boolean =>
    all.some((other, at) => at !== index && contains(other, glob) && (at < index || !contains(glob, other)));
  return all.filter((glob, index) => !isNeedless(glob, index));
}

export function withStars(glob: Glob): Glob {
  return isExpression(glob) ? glob : glob.replace(PLACEHOLDERS, "*");
}

/** A regular expression that matches the same paths, if it is tested at their start. */
export function regexOf(glob: Glob): string {
  const [, kind, text = ""] = EXPRESSION.exec(glob) ?? [];
  if (kind === "regex") return `.*?(?:${text})`;
  const whole = (each: string, nameOf: (name: string) => string): string =>
    `${each.replace(/\*\*\/|[^/]+/g, (part) => (part === "**/" ? "(?:.*/)?" : nameOf(part)))}$`;
  if (kind === "glob")
    return `(?:${braceExpand(text)
      .map((each) => whole(each, regexOfExtglob))
      .join("|")})`;
  return whole(glob, (name) => escapeRegex(name).replaceAll("\\*", "[^/]*").replace(PLACEHOLDERS, "(?<$1>[^/]+)"));
}

/** Converts one name of a path. On a whole path, picomatch would let `!(a)` refuse every name that starts with "a". */
function regexOfExtglob(name: string): string {
  return picomatch
    .makeRe(name, { dot: true, strictSlashes: true, fastpaths: false })
    .source.replace(/^\^/, "")
    .replace(/(?<!\\)\$/g, "(?![^/])");
}

/** A regular expression may name a group only once, so each further one refers to the first. */
export function withEachGroupOnce(regex: string): string {
  const seen = new Set<string>();
  return regex.replace(/\(\?<(\w+)>(?:\[\^\/\]\+|\.\*)\)/g, (group, name: string) =>
    seen.has(name) ? `\\k<${name}>` : (seen.add(name), group),
  );
}

/** Whether it starts with the name of a folder. */
export function isInFolder(glob: Glob): boolean {
  return /^[^*<]+\//.test(enclosingGlobOf(glob));
}

/** A plain glob that matches all that this one does: itself, or for an expression all the files in its folder. */
export function enclosingGlobOf(glob: Glob): Glob {
  const [, kind, text = ""] = EXPRESSION.exec(glob) ?? [];
  return kind === "regex" || kind === "glob" ? allBelow(compileExpression(kind, text).fixed.join("/")) : glob;
}

/** Whether two globs differ before any wildcard, as most do. This quick test spares thousands of slow ones. */
function differAtStart(a: Glob, b: Glob): boolean {
  let index = 0;
  while (index < a.length && a[index] === b[index] && a[index] !== "*") index++;
  return index < a.length && a[index] !== "*" && b[index] !== "*";
}

function lettersOf(name: string): string[] {
  return name.match(/<[^<>]+>|./gs) ?? [];
}

/**
 * Whether one sequence matches all that another does. It compares both names with `**` and letters with `*`: `any` is
 * that wildcard.
 */
function covers(outer: string[], inner: string[], any: string, coversPart: (a: string, b: string) => boolean): boolean {
  const [[a, ...outerRest], [b, ...innerRest]] = [outer, inner];
  if (a === undefined) return b === undefined;
  if (a === any)
    return covers(outerRest, inner, any, coversPart) || (b !== undefined && covers(outer, innerRest, any, coversPart));
  return b !== undefined && b !== any && coversPart(a, b) && covers(outerRest, innerRest, any, coversPart);
}

function intersectPlain(a: Glob, b: Glob): Glob[] {
  if (differAtStart(a, b)) return [];
  const intersectNames = (x: string, y: string): string[] =>
    common(lettersOf(x), lettersOf(y), "*", (p, q) => (p === q ? [p] : [])).map((letters) => letters.join(""));
  return widest(common(a.split("/"), b.split("/"), "**", intersectNames).map((names) => names.join("/")));
}

/** The sequences that match both, where `any` stands for any number of names or letters. */
function common(a: string[], b: string[], any: string, intersectParts: (a: string, b: string) => string[]): string[][] {
  const [[x, ...aRest], [y, ...bRest]] = [a, b];
  if (x === undefined || y === undefined) return [...a, ...b].every((part) => part === any) ? [[]] : [];
  const next = (left: string[], right: string[]): string[][] => common(left, right, any, intersectParts);
  if (x === any && y === any)
    return [...next(aRest, b), ...next(a, bRest)].map((rest) => (rest[0] === any ? rest : [any, ...rest]));
  if (x === any) return [...next(aRest, b), ...next(a, bRest).map((rest) => [y, ...rest])];
  if (y === any) return next(b, a);
  return intersectParts(x, y).flatMap((part) => next(aRest, bRest).map((rest) => [part, ...rest]));
}
