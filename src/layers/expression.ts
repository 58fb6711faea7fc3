// The two kinds of pattern that a library reads: "regex:^src/(?!api/)" and "glob:src/!(api)/**".
import { Minimatch } from "minimatch";

export type ExpressionKind = "regex" | "glob";

/** An escape, a class, a bar or a parenthesis. It captures the name of a group that opens. */
const REGEX_TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?<([^=!>][^>]*)>)?|[)|]/gs;
const PLAIN_START = { regex: /^\^((?:(?:[\w@~-]|\\[.-])+\\?\/(?![?*{]))*)/, glob: /^((?:[^\\/*?!#()[\]{}]+\/)*)/ };

/** It is tested on a file's whole path from the root. */
export interface Expression {
  readonly kind: ExpressionKind;
  readonly text: string;
  /** The values of its named groups, or undefined if it does not match. */
  readonly match: (path: string) => Readonly<Record<string, string | undefined>> | undefined;
  readonly placeholders: readonly string[];
  /** The folders that each match starts with. */
  readonly fixed: readonly string[];
}

interface Group {
  readonly name: string;
  /** The offsets of what stands between its name and its closing parenthesis. */
  readonly start: number;
  readonly end: number;
}

/** It throws a SyntaxError for a broken regular expression. */
export function compileExpression(kind: ExpressionKind, text: string): Expression {
  const fixed = (PLAIN_START[kind].exec(text)?.[1] ?? "").replaceAll("\\", "").split("/").slice(0, -1);
  if (kind === "glob") {
    // minimatch would take the "!" of a group at the start for a negation.
    const glob = new Minimatch(text, { dot: true, nocomment: true, nonegate: text.startsWith("!(") });
    return { kind, text, match: (path) => (glob.match(path) ? {} : undefined), placeholders: [], fixed };
  }
  const regex = new RegExp(text);
  const { groups, hasAlternatives } = outlineOf(text);
  const match: Expression["match"] = (path) => {
    const found = regex.exec(path);
    return found ? (found.groups ?? {}) : undefined;
  };
  return { kind, text, match, placeholders: groups.map(({ name }) => name), fixed: hasAlternatives ? [] : fixed };
}

/** The named groups, and whether a bar stands outside every group. A full parser would have to load in every lint. */
function outlineOf(text: string): { groups: Group[]; hasAlternatives: boolean } {
  const groups: Group[] = [];
  const open: { name: string | undefined; start: number }[] = [];
  let hasAlternatives = false;
  for (const { 0: token, 1: name, index } of text.matchAll(REGEX_TOKEN)) {
    hasAlternatives ||= token === "|" && open.length === 0;
    if (token.startsWith("(")) open.push({ name, start: index + token.length });
    const closed = token === ")" ? open.pop() : undefined;
    if (closed?.name !== undefined) groups.push({ name: closed.name, start: closed.start, end: index });
  }
  return { groups, hasAlternatives };
}

/** The expression in which each named group that has a value matches only that. */
export function fillExpression(expression: Expression, values: ReadonlyMap<string, string>): Expression {
  let { text } = expression;
  for (const [placeholder, value] of values) {
    const group = expression.kind === "regex" && outlineOf(text).groups.find(({ name }) => name === placeholder);
    if (!group) continue;
    const { start, end } = group;
    text = `${text.slice(0, start)}(?=${text.slice(start, end)})${escapeRegex(value)}${text.slice(end)}`;
  }
  return text === expression.text ? expression : compileExpression(expression.kind, text);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
