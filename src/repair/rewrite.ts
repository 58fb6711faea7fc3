// Turns a choice for each name of an import into text, in the style of the statement that it replaces.
import type { TSESTree } from "@typescript-eslint/utils";
import type { NonEmpty } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import type { Comment } from "../syntax/comments.js";
import type { Node } from "../syntax/nodes.js";
import { hasTypeKeyword, nameTakenBy } from "../syntax/usage.js";
import { insertion, type Edit, type Source } from "./source.js";

export type Statement =
  TSESTree.ImportDeclaration | (TSESTree.ExportNamedDeclaration & { source: TSESTree.StringLiteral });
export type NameNode = Statement["specifiers"][number];

/** Where one name is to come from. */
export interface Choice {
  readonly node: NameNode;
  readonly specifier: string;
  /** Undefined for `* as name`. */
  readonly name: string | undefined;
  /** Whether its statement becomes `import type`. */
  readonly toType: boolean;
  /** The real paths of the barrels that this choice skips or adds. */
  readonly changedBarrels?: readonly string[];
}

/** The choices that make one statement. */
export type Group = NonEmpty<Choice>;

/** The statements that the choices make, the one that stays as it is first. */
export function groupChoices(statement: Statement, choices: readonly Choice[]): Group[] {
  const stays = ([{ specifier, toType }]: Group): number => Number(!toType && specifier === statement.source.value);
  const keyOf = ({ specifier, toType, name }: Choice): string =>
    `${toType && (name === undefined ? "*" : "type")} ${specifier}`;
  return [...groupBy(choices, keyOf).values()].sort((a, b) => stays(b) - stays(a));
}

/** Whether the statement for a group is an `import type` or `export type`. */
export function isTypeStatement(statement: Statement, [{ toType }]: Group): boolean {
  return toType || hasTypeKeyword(statement);
}

export function isInBraces(node: NameNode): boolean {
  return node.type === "ImportSpecifier" || node.type === "ExportSpecifier";
}

/** The `import` or `export` that a statement starts with. */
export function keywordOf(statement: Statement): Edit {
  const [start] = statement.range;
  const text = statement.type === "ImportDeclaration" ? "import" : "export";
  return { range: [start, start + text.length], text };
}

/** Whether a name is written before the braces. `import type` allows either one such name, or braces. */
function standsAlone(statement: Statement, { node, name }: Choice, group: Group): boolean {
  if (name === undefined) return true;
  const wasWrittenOut = isInBraces(node) && nameTakenBy(node) === "default";
  if (name !== "default" || statement.type !== "ImportDeclaration" || wasWrittenOut || hasTypeKeyword(node))
    return false;
  return isTypeStatement(statement, group)
    ? group.length === 1
    : group.find((choice) => choice.name === "default")?.node === node;
}

export function inBraces(source: Source, { node, name = "", toType }: Choice): string {
  const alias = source.textOf(node.type === "ExportSpecifier" ? node.exported : node.local);
  const taken = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) ? name : JSON.stringify(name);
  return (hasTypeKeyword(node) && !toType ? "type " : "") + (taken === alias ? alias : `${taken} as ${alias}`);
}

function quoted(source: Source, statement: Statement, specifier: string): string {
  const written = source.textOf(statement.source);
  return specifier === statement.source.value ? written : written[0] + specifier + written[0];
}

export function rewrite(source: Source, statement: Statement, groups: NonEmpty<Group>): Edit {
  const [group] = groups;
  const names: readonly NameNode[] = statement.specifiers;
  const last = names.at(-1);
  // `import type Name, {}` is no valid statement.
  const hasEmptyBraces = last && !names.some(isInBraces) && source.characterAfter(last) === ",";
  const keepsShape =
    group.length === names.length &&
    !(hasEmptyBraces && group[0].toType) &&
    group.every((choice) => standsAlone(statement, choice, group) !== isInBraces(choice.node));
  const text = keepsShape ? inPlace(source, statement, group) : rebuild(source, statement, groups);
  return { range: statement.range, text };
}

function inPlace(source: Source, statement: Statement, group: Group): string {
  const [{ specifier, toType }] = group;
  const keyword = keywordOf(statement);
  const typeKeyword = /\w/.test(source.text.charAt(keyword.range[1])) ? "import type " : "import type";
  const edits: Edit[] = [toType ? { ...keyword, text: typeKeyword } : keyword];
  for (const choice of group) {
    const { node, name } = choice;
    if (!isInBraces(node) || (name === nameTakenBy(node) && !(toType && hasTypeKeyword(node)))) continue;
    const comments = source
      .commentsIn(node.range)
      .map((comment) => source.textOf(comment) + (comment.type === "Line" ? "\n" : " "));
    edits.push({ range: node.range, text: comments.join("") + inBraces(source, choice) });
  }
  edits.push({ range: statement.source.range, text: quoted(source, statement, specifier) });
  return source.merge([...edits, insertion(statement.range[1], "")]).text;
}

function rebuild(source: Source, statement: Statement, groups: readonly Group[]): string {
  const newline = source.lineBreakAt(statement);
  const braced = (statement.specifiers as NameNode[]).filter(isInBraces);
  const [first, last] = [braced.at(0), braced.at(-1)];
  const afterBrace = first ? source.endOfPrevious(first.range[0]) : 0;
  const isMultiline = first !== undefined && !source.isOneLine(afterBrace, first.range[0]);
  const separator = isMultiline ? source.lineBreakAt(first) : " ";
  const padding = first && !/\s/.test(source.text.charAt(afterBrace)) ? "" : " ";
  const lastComma = isMultiline && last && source.characterAfter(last) === "," ? "," : "";
  const ending = source.text.slice(statement.source.range[1], statement.range[1]);

  // A comment goes with the name on its line, else with the next name. What has no place in braces goes above.
  const unplaced = new Set(source.commentsIn([statement.range[0], statement.source.range[0]]));
  const ownerOf = ({ range: [start] }: Comment): NameNode | undefined =>
    braced.findLast(({ range }) => range[0] < start && source.isOneLine(range[1], start)) ??
    braced.find(({ range }) => range[0] > start);
  const withComments = (choice: Choice, comma: string): string => {
    const own = [...unplaced].filter((each) => ownerOf(each) === choice.node && (isMultiline || each.type === "Block"));
    for (const comment of own) unplaced.delete(comment);
    const textsOf = (isBefore: boolean): string[] =>
      own.filter(({ range }) => range[0] < choice.node.range[0] === isBefore).map((comment) => source.textOf(comment));
    const after = ["", ...textsOf(false)].join(" ");
    return [...textsOf(true), inBraces(source, choice) + (isMultiline ? comma + after : after + comma)].join(separator);
  };

  const statements = groups.map((group) => {
    const alone = group.filter((choice) => standsAlone(statement, choice, group));
    const named = group.filter((choice) => !alone.includes(choice));
    const list = named
      .map((choice, index) => withComments(choice, index < named.length - 1 ? "," : lastComma))
      .join(separator);
    const clauses = alone.map(({ node, name }) => (name === undefined ? "* as " : "") + source.textOf(node.local));
    if (named.length > 0)
      clauses.push(isMultiline ? `{${separator}${list}${newline}}` : `{${padding}${list}${padding}}`);
    const keyword = keywordOf(statement).text + (isTypeStatement(statement, group) ? " type" : "");
    return `${keyword} ${clauses.join(", ")} from ${quoted(source, statement, group[0].specifier)}${ending}`;
  });
  return [...[...unplaced].map((comment) => source.textOf(comment)), ...statements].join(newline);
}

/** Takes a statement out, with its line if that is left empty. Its comments stay. */
export function remove(source: Source, statement: Node, leavesModule: boolean): Edit {
  const { range } = statement;
  const [start, end] = range;
  const comments = source.commentsIn(range).map((comment) => source.textOf(comment) + source.lineBreakAt(statement));
  const semicolon = source.text[end - 1] === ";" ? ";" : "";
  // Without semicolons, the statements on either side could run into each other.
  const before = source.text[source.endOfPrevious(start) - 1] ?? ";";
  const mayJoin = /[([`+\-/]/.test(source.characterAfter(statement)) && before !== ";";
  const text = comments.join("") + (leavesModule ? `export {}${semicolon}` : mayJoin ? ";" : "");
  if (text !== "") return { range, text };
  const [rest = "", lineBreak] = /^[ \t]*(\r?\n|$)?/.exec(source.text.slice(end, end + 200)) ?? [];
  if (lineBreak === undefined) return { range: [start, end + rest.length], text };
  const lineStart = source.startOfLine(start);
  const startsLine = lineStart + source.indentOf(statement).length === start;
  return { range: startsLine ? [lineStart, end + rest.length] : range, text };
}
