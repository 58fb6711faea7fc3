import { braceExpand } from "minimatch";
import { lastOf, type NonEmpty } from "../base/lists.js";
import { isAbsolute, withSlashes } from "../base/paths.js";
import { compileExpression, fillExpression, type Expression, type ExpressionKind } from "./expression.js";

const MAX_LENGTH = 2000;
const MAX_ALTERNATIVES = 1000;

const EXPRESSION = /^(!?)(regex|glob):\s*(.*)$/s;
const LABEL = /^(tag|directive):\s*(["']?)(.*)\2$/s;

export const ANY_FOLDERS = "**";

/**
 * One name in a pattern: literal texts with a gap between each two. A gap is a placeholder's name, or undefined for
 * `*`. "use-<name>.*.ts" has the texts ["use-", ".", ".ts"] and the gaps ["name", undefined].
 */
export interface Segment {
  readonly texts: NonEmpty<string>;
  readonly gaps: readonly (string | undefined)[];
}

/** One alternative of a pattern, after its braces are expanded. */
export interface Pattern {
  /** What it is matched against. Each tag or directive is one segment, in which a slash is plain text. */
  readonly kind: "path" | "tag" | "directive";
  /** Set for `regex:` and `glob:`. Their segments only say in which folder the matches lie. */
  readonly expression?: Expression;
  /** The whole pattern, as it was typed. */
  readonly source: string;
  readonly text: string;
  readonly negated: boolean;
  readonly segments: readonly (Segment | typeof ANY_FOLDERS)[];
  /**
   * Set if the pattern ended in `**`, maybe followed by `*.ts`. `segments` must then match a folder, and the file's
   * name must end in this: "" or ".ts".
   */
  readonly ending: string | undefined;
  /** The leading segments that have no wildcard. */
  readonly fixed: readonly string[];
  readonly literalLength: number;
}

type WrittenPattern = Pick<Pattern, "kind" | "source" | "text" | "negated" | "ending" | "expression">;

/** Covers the files of every project, with tags or without. */
export const ANY_PROJECT: Pattern = parseAlternative("tag:**", "tag:**", false);

/** Its message completes a sentence that starts with the pattern. */
export class PatternError extends Error {}

export function parsePattern(source: string): Pattern[] {
  if (source.length > MAX_LENGTH) throw new PatternError(`is longer than ${MAX_LENGTH} characters`);
  const [, not, kind, text = ""] = EXPRESSION.exec(source.trim()) ?? [];
  if (kind === "regex" || kind === "glob") return [parseExpression(source, kind, text, not === "!")];
  const trimmed = withSlashes(source.trim());
  const negated = trimmed.startsWith("!");
  const body = negated ? trimmed.slice(1) : trimmed;
  if (body === "") throw new PatternError("is empty");
  if (isAbsolute(body)) throw new PatternError("is an absolute path: write it relative to the root");
  return expandBraces(body).map((text) => parseAlternative(source, text, negated));
}

function parseExpression(source: string, kind: ExpressionKind, typed: string, negated: boolean): Pattern {
  const text = kind === "glob" ? typed.replace(/^(!?)\.\//, "$1") : typed;
  if (text === "") throw new PatternError("is empty");
  if (kind === "glob") checkGlob(text);
  try {
    const expression = compileExpression(kind, text);
    const folders = expression.fixed.map((name): Segment => ({ texts: [name], gaps: [] }));
    const written = { kind: "path", source, text: `${kind}:${text}`, negated, ending: undefined, expression } as const;
    return patternOf(written, [...folders, ANY_FOLDERS]);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new PatternError(`is not a valid regular expression: ${error.message.replace(/^.*: /s, "").toLowerCase()}`);
  }
}

/** minimatch takes a broken group for plain text, which would then match nothing. */
function checkGlob(glob: string): void {
  if (isAbsolute(glob)) throw new PatternError("is an absolute path: write it relative to the root");
  const bare = glob.replace(/\\.|\[[^\]]+\]/gs, "");
  if (bare.split("(").length !== bare.split(")").length || bare.split("{").length !== bare.split("}").length)
    throw new PatternError("has an unmatched parenthesis or brace");
  if (braceExpand(glob, { braceExpandMax: MAX_ALTERNATIVES + 1 }).length > MAX_ALTERNATIVES)
    throw new PatternError(`expands to more than ${MAX_ALTERNATIVES} alternatives: use *`);
}

function expandBraces(body: string): string[] {
  if (body.split("{").length !== body.split("}").length) throw new PatternError("has an unmatched brace");
  // A space after a comma is habit, not part of a folder's name.
  const tight = body.replace(/\{[^{}]*\}/g, (group) => group.replace(/\s*([{,}])\s*/g, "$1"));
  // Shells leave "{a}" alone, but nobody means a folder with braces in its name.
  const alternatives = braceExpand(tight.replace(/\{([^{},]+)\}/g, "{$1,$1}"), {
    braceExpandMax: MAX_ALTERNATIVES + 1,
  });
  if (alternatives.length > MAX_ALTERNATIVES) {
    throw new PatternError(`expands to more than ${MAX_ALTERNATIVES} alternatives: use * or a <placeholder>`);
  }
  if (alternatives.some((text) => /[{}]/.test(text)))
    throw new PatternError("has braces without a comma: write a list, as in {a,b}");
  if (alternatives.length === 0) throw new PatternError("is empty");
  return [...new Set(alternatives)];
}

function parseAlternative(source: string, text: string, negated: boolean): Pattern {
  const [, kind, , label] = LABEL.exec(text) ?? [];
  if (kind === "tag" || kind === "directive") {
    if (!label) throw new PatternError(`names no ${kind}`);
    // A project must have each tag of "tag:a&b", and none for "tag:**".
    const labels = kind === "tag" ? label.split("&").filter((each) => each !== ANY_FOLDERS) : [label];
    return patternOf(
      { kind, source, text, negated, ending: undefined },
      labels.map((each) => parseSegment(each.trim())),
    );
  }
  const names = plainSegments(text);
  const ending = dropTrailingGlobstar(names);
  const segments = names.map((name) => (name === ANY_FOLDERS ? ANY_FOLDERS : parseSegment(name)));
  return patternOf({ kind: "path", source, text, negated, ending }, segments);
}

function patternOf(written: WrittenPattern, segments: Pattern["segments"]): Pattern {
  const { kind, source, text, negated, ending, expression } = written;
  const fixed: string[] = [];
  for (const segment of kind === "path" ? segments : []) {
    if (segment === ANY_FOLDERS || segment.gaps.length > 0) break;
    fixed.push(segment.texts[0]);
  }
  const literalLength = segments.reduce<number>(
    (sum, segment) => sum + (segment === ANY_FOLDERS ? 0 : segment.texts.join("").length),
    ending?.length ?? 0,
  );
  return { kind, expression, source, text, negated, segments, ending, fixed, literalLength };
}

function plainSegments(text: string): string[] {
  const names: string[] = [];
  for (const name of text.split("/")) {
    const previous = names.at(-1);
    if (name === "" || name === "." || (name === ANY_FOLDERS && previous === ANY_FOLDERS)) continue;
    if (name === ".." && previous !== undefined && previous !== "..") names.pop();
    else names.push(name);
  }
  return names;
}

function dropTrailingGlobstar(names: string[]): string | undefined {
  const everyFile = names.at(-2) === ANY_FOLDERS ? /^\*(\.[^.*<>]+)?$/.exec(names.at(-1) ?? "") : null;
  if (everyFile) names.pop();
  if (names.at(-1) !== ANY_FOLDERS) return undefined;
  names.pop();
  return everyFile?.[1] ?? "";
}

function parseSegment(name: string): Segment {
  // The text before the first gap, and then each gap and the text after it in turn.
  const [first = "", ...rest] = name.split(/\*+|<([\p{L}\p{N}_$-]+)>/u);
  const texts: NonEmpty<string> = [first, ...rest.filter((_, index) => index % 2 === 1)];
  if (texts.some((text) => /[<>]/.test(text))) {
    throw new PatternError("has a malformed placeholder: write a word between < and >, as in <feature>");
  }
  return { texts, gaps: rest.filter((_, index) => index % 2 === 0) };
}

/** The pattern with each placeholder that has a value replaced by that, as plain text. A value may span folders. */
export function fillPattern(pattern: Pattern, values: ReadonlyMap<string, string>): Pattern {
  if (pattern.expression) return { ...pattern, expression: fillExpression(pattern.expression, values) };
  const segments = pattern.segments.flatMap((segment): Pattern["segments"] =>
    segment === ANY_FOLDERS ? [segment] : fillSegment(segment, values, pattern.kind),
  );
  return patternOf(pattern, segments);
}

function fillSegment({ texts, gaps }: Segment, values: ReadonlyMap<string, string>, kind: Pattern["kind"]): Segment[] {
  let last: { texts: [string, ...string[]]; gaps: (string | undefined)[] } = { texts: [texts[0]], gaps: [] };
  const filled = [last];
  for (const [index, after] of texts.slice(1).entries()) {
    const gap = gaps[index];
    const value = gap === undefined ? undefined : values.get(gap);
    if (value === undefined) {
      last.gaps.push(gap);
      last.texts.push(after);
      continue;
    }
    const [first, ...below] = kind === "path" ? (value + after).split("/") : [value + after];
    last.texts[last.texts.length - 1] = lastOf(last.texts) + first;
    for (const name of below) {
      last = { texts: [name], gaps: [] };
      filled.push(last);
    }
  }
  return filled;
}

/** Undefined for a tag or directive, and for the pattern of the root. */
export function lastSegmentOf({ kind, segments }: Pattern): Segment | undefined {
  const last = segments.at(-1);
  return kind === "path" && last !== ANY_FOLDERS ? last : undefined;
}

export function placeholdersOf({ segments, expression }: Pattern): readonly string[] {
  if (expression) return expression.placeholders;
  return segments.flatMap((segment) =>
    segment === ANY_FOLDERS ? [] : segment.gaps.filter((gap) => gap !== undefined),
  );
}

/** Whether filling in a value can make it match more, as it can if the named group is in a negative lookahead. */
export function needsValues({ expression }: Pattern): boolean {
  return Boolean(expression?.placeholders.length) && /\(\?<?!/.test(expression?.text ?? "");
}

export function isFixed(pattern: Pattern): boolean {
  return pattern.fixed.length === pattern.segments.length;
}
