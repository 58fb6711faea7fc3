// Writes the patterns and names of a config.
import { isNonEmpty } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import type { OneOrMany } from "../config/types.js";
import { parsePattern, type Pattern } from "../layers/pattern.js";
import { deadAmong } from "../rules/valid-config/dead-patterns.js";

const MAX_BRACED_LENGTH = 200;

/** A pattern for a path. Patterns have no escapes, so a character with a meaning there, such as `{`, becomes `*`. */
export function literalPattern(path: string): string {
  return path.replace(/[*{}<>\\]+|\s+$/g, "*").replace(/^(?=[!\s]|[a-z]:\/|tag:|directive:)/i, "./") || ".";
}

/** "feature" for the folder `features`. */
export function placeholderFor(folderName: string): string {
  // It must also be valid as the name of a group in a regular expression.
  const word = folderName.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()).replace(/\W|^\d+/g, "");
  return (
    word
      .replace(/ies$/, "y")
      .replace(/sses$/, "ss")
      .replace(/(?<=\w[^s])s$/, "") || "module"
  );
}

export function below(folder: string, name: string): string {
  return folder === "" || folder === "." ? name : `${folder}/${name}`;
}

/** "src" for "src/a/b.ts". */
export function firstNameOf(path: string): string {
  return path.replace(/\/.*/s, "");
}

export function negated(patterns: readonly string[]): string[] {
  return patterns.map((pattern) => `!${pattern}`);
}

export function isNegated(pattern: string): boolean {
  return pattern.startsWith("!");
}

export function oneOrMany(items: readonly string[]): OneOrMany {
  return isNonEmpty(items) && items.length === 1 ? items[0] : items;
}

/** Gives `wanted`, or "wanted-2" and so on if that is taken, and adds the result to `taken`. */
export function uniqueName(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}-${number}`;
  taken.add(name);
  return name;
}

/** Joins patterns that differ in one word: "src/{a,b}" for "src/a" and "src/b". The `!` patterns come last. */
export function withBraces(patterns: readonly string[]): string[] {
  const unique = [...new Set(patterns)];
  let rows = [...unique.filter((each) => !isNegated(each)), ...unique.filter(isNegated)].map((pattern) =>
    pattern.split(/(<[^<>]+>|^!|[/*.:]+)/),
  );
  // The split leaves the words at even positions. They are joined from the end, so extensions first: `valid-config`
  // accepts an extension in braces that no file has yet.
  for (let fromEnd = 1; rows.some((row) => row.length >= fromEnd); fromEnd += 2) {
    const groups = groupBy(rows, (row) => {
      const isWord = /^[^\s{},]+$/.test(row.at(-fromEnd) ?? "") && row.length > 1 && row.at(1 - fromEnd) !== ":";
      return isWord ? JSON.stringify(row.with(-fromEnd, "")) : row;
    });
    rows = [...groups.values()].flatMap((group) => {
      const words = `{${group.map((row) => row.at(-fromEnd)).join(",")}}`;
      return group.length > 1 && words.length <= MAX_BRACED_LENGTH ? [group[0].with(-fromEnd, words)] : group;
    });
  }
  return rows.map((row) => row.join(""));
}

/** The patterns, joined by braces, without those that `valid-config` would report for covering no file. */
export function withoutDead(patterns: readonly string[], isLive: (pattern: Pattern) => boolean): string[] {
  const dead: string[] = [];
  for (;;) {
    const kept = withBraces(patterns.filter((pattern) => !dead.includes(pattern)));
    const included = kept.flatMap(parsePattern).filter((pattern) => !pattern.negated);
    const more = deadAmong(included, included.filter(isLive))
      .map(({ text }) => text)
      .filter((text) => !dead.includes(text));
    if (more.length === 0) return kept;
    dead.push(...more);
  }
}
