// Turns a plan for each name of an import into text, in the style of the statement that it replaces.
import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { getOrAdd } from "../base/maps.js";
import type { PlacedFile } from "../graph/target.js";
import type { Span } from "../syntax/reference.js";
import { hasTypeKeyword, nameTakenBy, type Usage } from "../syntax/usage.js";

export type Statement =
  TSESTree.ImportDeclaration | (TSESTree.ExportNamedDeclaration & { source: TSESTree.StringLiteral });
export type Specifier = Statement["specifiers"][number];
export type Source = Readonly<TSESLint.SourceCode>;

export interface Edit {
  readonly range: Span;
  readonly text: string;
}

/** Where one name is to come from. */
export interface Move {
  readonly node: Specifier;
  readonly usage: Usage;
  readonly specifier: string;
  /** Undefined for `* as name`. */
  readonly name: string | undefined;
  /** Whether its statement becomes `import type`. */
  readonly toType: boolean;
  /** The files that the name comes through either only now, or only after the move. */
  readonly detour?: readonly PlacedFile[];
}

/** One edit that does what several do. They must not overlap. */
export function merge(source: Source, edits: readonly Edit[]): Edit {
  const sorted = edits.toSorted((a, b) => a.range[0] - b.range[0]);
  const start = sorted[0]!.range[0];
  let [text, position] = ["", start];
  for (const { range, text: replacement } of sorted)
    [text, position] = [text + source.text.slice(position, range[0]) + replacement, range[1]];
  return { range: [start, position], text };
}

/** The statements that the moves make, the one that stays as it is first. */
export function groupMoves(statement: Statement, moves: readonly Move[]): Move[][] {
  const keyOf = ({ specifier, toType, name }: Move): string =>
    `${toType && (name === undefined ? "*" : "type")} ${specifier}`;
  const groups = new Map<string, Move[]>([[`false ${statement.source.value}`, []]]);
  for (const move of moves) getOrAdd(groups, keyOf(move), () => []).push(move);
  return [...groups.values()].filter(({ length }) => length > 0);
}

/** Whether the statement for a group of moves is an `import type` or `export type`. */
export function isTypeStatement(statement: Statement, group: readonly Move[]): boolean {
  return group[0]!.toType || hasTypeKeyword(statement);
}

export function isInBraces(node: Specifier): boolean {
  return node.type === "ImportSpecifier" || node.type === "ExportSpecifier";
}

/** Whether a name is written before the braces. `import type` allows either one such name, or braces. */
function standsAlone(statement: Statement, { node, name }: Move, group: readonly Move[]): boolean {
  if (name === undefined) return true;
  const wasWrittenOut = isInBraces(node) && nameTakenBy(node) === "default";
  if (name !== "default" || statement.type !== "ImportDeclaration" || wasWrittenOut || hasTypeKeyword(node))
    return false;
  return isTypeStatement(statement, group)
    ? group.length === 1
    : group.find((move) => move.name === "default")?.node === node;
}

export function inBraces(source: Source, { node, name, toType }: Move): string {
  const alias = source.getText(node.type === "ExportSpecifier" ? node.exported : node.local);
  const taken = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name!) ? name! : JSON.stringify(name);
  return (hasTypeKeyword(node) && !toType ? "type " : "") + (taken === alias ? alias : `${taken} as ${alias}`);
}

function quoted(source: Source, statement: Statement, specifier: string): string {
  const written = source.getText(statement.source);
  return specifier === statement.source.value ? written : written[0] + specifier + written[0];
}

export function rewrite(source: Source, statement: Statement, groups: readonly (readonly Move[])[]): Edit {
  const [group = []] = groups;
  // `import type Name, {}` is no valid statement.
  const hasEmptyBraces =
    !statement.specifiers.some(isInBraces) && source.getTokenAfter(statement.specifiers.at(-1)!)?.value === ",";
  const keepsShape =
    group.length === statement.specifiers.length &&
    !(hasEmptyBraces && group[0]!.toType) &&
    group.every((move) => standsAlone(statement, move, group) !== isInBraces(move.node));
  const text = keepsShape ? inPlace(source, statement, group) : rebuild(source, statement, groups);
  return { range: statement.range, text };
}

function inPlace(source: Source, statement: Statement, group: readonly Move[]): string {
  const { specifier, toType } = group[0]!;
  const keyword = source.getFirstToken(statement)!;
  const edits: Edit[] = toType
    ? [{ range: keyword.range, text: /\w/.test(source.text[keyword.range[1]]!) ? "import type " : "import type" }]
    : [];
  for (const move of group) {
    const { node, name } = move;
    if (!isInBraces(node) || (name === nameTakenBy(node) && !(toType && hasTypeKeyword(node)))) continue;
    const comments = source
      .getCommentsInside(node)
      .map((comment) => source.getText(comment) + (comment.type === "Line" ? "\n" : " "));
    edits.push({ range: node.range, text: comments.join("") + inBraces(source, move) });
  }
  edits.push({ range: statement.source.range, text: quoted(source, statement, specifier) });
  const [start, end] = statement.range;
  return merge(source, [{ range: [start, start], text: "" }, ...edits, { range: [end, end], text: "" }]).text;
}

function indentOf(source: Source, node: TSESTree.Node): string {
  return /^[ \t]*/.exec(source.lines[node.loc.start.line - 1]!)![0];
}

export function lineBreakAt(source: Source, node: TSESTree.Node): string {
  return (source.text[source.text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n") + indentOf(source, node);
}

function rebuild(source: Source, statement: Statement, groups: readonly (readonly Move[])[]): string {
  const newline = lineBreakAt(source, statement);
  const tokens = source.getTokens(statement);
  const braced = statement.specifiers.filter(isInBraces);
  const open = tokens.find(({ value }) => value === "{");
  const isMultiline = open !== undefined && braced[0] !== undefined && braced[0].loc.start.line > open.loc.start.line;
  const padding = open && !/\s/.test(source.text[open.range[1]]!) ? "" : " ";
  const lastComma = braced.length > 0 && source.getTokenAfter(braced.at(-1)!)?.value === "," ? "," : "";
  const ending = source.text.slice(statement.source.range[1], statement.range[1]);

  // A comment goes with the name on its line, else with the next name. What has no place in braces goes above.
  const homeless = new Set(
    source.getCommentsInside(statement).filter(({ range }) => range[0] < statement.source.range[0]),
  );
  const ownerOf = ({ loc, range }: TSESTree.Comment): Specifier | undefined =>
    braced.findLast((node) => node.loc.end.line === loc.start.line && node.range[0] < range[0]) ??
    braced.find((node) => node.range[0] > range[0]);
  const withComments = (move: Move, comma: string, separator: string): string => {
    const own = [...homeless].filter(
      (comment) => ownerOf(comment) === move.node && (isMultiline || comment.type === "Block"),
    );
    for (const comment of own) homeless.delete(comment);
    const textsOf = (isBefore: boolean): string[] =>
      own.filter(({ range }) => range[0] < move.node.range[0] === isBefore).map((comment) => source.getText(comment));
    const after = textsOf(false)
      .map((text) => ` ${text}`)
      .join("");
    return [...textsOf(true), inBraces(source, move) + (isMultiline ? comma + after : after + comma)].join(separator);
  };

  const statements = groups.map((group) => {
    const alone = group.filter((move) => standsAlone(statement, move, group));
    const named = group.filter((move) => !alone.includes(move));
    const separator = isMultiline ? lineBreakAt(source, braced[0]!) : " ";
    const list = named
      .map((move, index) =>
        withComments(move, index < named.length - 1 ? "," : isMultiline ? lastComma : "", separator),
      )
      .join(separator);
    const clauses = alone.map(({ node, name }) => (name === undefined ? "* as " : "") + source.getText(node.local));
    if (named.length > 0)
      clauses.push(isMultiline ? `{${separator}${list}${newline}}` : `{${padding}${list}${padding}}`);
    const keyword = tokens[0]!.value + (isTypeStatement(statement, group) ? " type" : "");
    return `${keyword} ${clauses.join(", ")} from ${quoted(source, statement, group[0]!.specifier)}${ending}`;
  });
  return [...[...homeless].map((comment) => source.getText(comment)), ...statements].join(newline);
}

/** Takes a statement out, with its line if that is left empty. Its comments stay. */
export function remove(source: Source, statement: Statement, leavesModule: boolean): Edit {
  const [start, end] = statement.range;
  const comments = source
    .getCommentsInside(statement)
    .map((comment) => source.getText(comment) + lineBreakAt(source, statement));
  const semicolon = source.text[end - 1] === ";" ? ";" : "";
  // Without semicolons, the statements on either side could run into each other.
  const mayJoin =
    /^[([`+\-/]/.test(source.getTokenAfter(statement)?.value ?? "") &&
    (source.getTokenBefore(statement)?.value ?? ";") !== ";";
  const text = comments.join("") + (leavesModule ? `export {}${semicolon}` : mayJoin ? ";" : "");
  if (text !== "") return { range: statement.range, text };
  const [rest, lineBreak] = /^[ \t]*(\r?\n|$)?/.exec(source.text.slice(end, end + 200))!;
  const indent = indentOf(source, statement).length;
  const startsLine = statement.loc.start.column === indent;
  if (lineBreak === undefined) return { range: [start, end + rest.length], text };
  return { range: startsLine ? [start - indent, end + rest.length] : statement.range, text };
}
