// Turns the `$1` of dependency-cruiser's rules into placeholders.
import { visitRegExpAST, type AST } from "@eslint-community/regexpp";
import { placeholderFor, uniqueName } from "../../pattern-text.js";
import { withEachGroupOnce } from "../sets/globs.js";
import { parseRegex } from "../sets/regex.js";

/** As "(^src/features/)". */
const PLAIN_GROUP = /^\(\^?((?:[\w@/-]|\\\W)+)\)$/;

const CHOICE_OF_NAMES = /(?<!\\)\(((?:[\w-]+\|)+[\w-]+)\)(?![?*+{])/;

/** "^src/(a|b)" gives "^src/(a)" and "^src/(b)". */
export function withEachChoice(source: string): string[] {
  const names = CHOICE_OF_NAMES.exec(source)?.[1]?.split("|");
  return names?.map((name) => source.replace(CHOICE_OF_NAMES, `(${name})`)) ?? [source];
}

/** `$1` in `to` stands for a group of `from`. A group of plain text is written out, and any other gets a name. */
export function withNamedGroups(from: string, to: readonly string[]): { from: string; fill: (to: string) => string } {
  const groups: AST.CapturingGroup[] = [];
  visitRegExpAST(parseRegex(from), { onCapturingGroupEnter: (group) => groups.push(group) });
  const [values, taken] = [new Map<string, string>(), new Set<string>()];
  let named = from;
  for (const [index, { raw, start, name: given }] of [...groups.entries()].reverse()) {
    if (!to.some((source) => source.includes(`$${index + 1}`))) continue;
    const text = PLAIN_GROUP.exec(raw)?.[1];
    const folder = /([a-z]+)\W+$/i.exec(from.slice(0, start))?.[1];
    const name = given ?? uniqueName(placeholderFor(folder === "src" ? "" : (folder ?? "")), taken).replace("-", "");
    const maySpanFolders = /[/.]/.test(raw.replace(/\[\^\\?\/\]/g, ""));
    values.set(`$${index + 1}`, text ?? `(?<${name}>${maySpanFolders ? ".*" : "[^/]+"})`);
    if (text === undefined && given === null) named = `${named.slice(0, start)}(?<${name}>${named.slice(start + 1)}`;
  }
  return {
    from: named,
    fill: (source) => withEachGroupOnce(source.replace(/\$\d/g, (mark) => values.get(mark) ?? mark)),
  };
}
