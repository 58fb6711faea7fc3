// Turns a regular expression into globs, where globs can say the same.
import { RegExpParser, type AST } from "@eslint-community/regexpp";
import { SetupError } from "../../../base/setup-error.js";
import { ALL, type Glob } from "./globs.js";

const MAX_SPELLINGS = 64;

/** In a spelling, it stands for any text, slashes too. A `*` stands for any text within one name. */
export const ANY_TEXT = "\0";
/** It stands for `[^/]+`, until that is known to mean the same as `*`. */
const SOME_TEXT = "\n";
const WILDCARDS = new RegExp(`[*${ANY_TEXT}]+`, "g");
const INNER_ANCHOR = /.\^|\$./s;
/** A path has no empty name. */
const NO_PATH = /^\/|\/\/|\/$|^$/;

export function parseRegex(source: string): AST.Pattern {
  try {
    return new RegExpParser().parsePattern(source, 0, source.length, { unicode: false });
  } catch (error) {
    throw new SetupError(`${(error as Error).message}. Correct it.`);
  }
}

/** Splits an expression at its outermost bars: "a|(b|c)" gives "a" and "(b|c)". */
export function alternativesOf(source: string): string[] {
  return parseRegex(source).alternatives.map(({ raw }) => raw);
}

/**
 * The spellings of an expression: the whole texts that it matches, with wildcards. "^a/(b|c)$" gives "a/b" and "a/c".
 * Undefined if wildcards cannot express it. With `takesDots`, an unescaped "." is read as a plain dot, which is what
 * people mean by it.
 */
export function spellingsOf(source: string, takesDots: boolean = false): string[] | undefined {
  const spellings = expand(parseRegex(source), takesDots);
  // `[^/]+` is `*` only where an empty match could not be a name.
  const isExact = (text: string): boolean =>
    text
      .split(SOME_TEXT)
      .slice(0, -1)
      .every((before) => /(?:^|[/.^])$/.test(before));
  if (!spellings?.every((text) => isExact(text) && !INNER_ANCHOR.test(text))) return undefined;
  return spellings.map((text) => {
    const whole = `${text.startsWith("^") ? "" : ANY_TEXT}${text}${text.endsWith("$") ? "" : ANY_TEXT}`;
    const withStars = whole.replace(/^\^|\$$/g, "").replaceAll(SOME_TEXT, "*");
    return withStars.replace(WILDCARDS, (run) => (run.includes(ANY_TEXT) ? ANY_TEXT : "*"));
  });
}

/** Undefined if no globs say the same as the spellings. */
export function globsOfSpellings(spellings: readonly string[] | undefined): Glob[] | undefined {
  const globs = spellings?.filter((text) => !NO_PATH.test(text)).flatMap(globsOfSpelling);
  if (!globs || globs.some((glob) => glob.includes(ANY_TEXT))) return undefined;
  // "(^|/)a" is "a" at any depth.
  const isAtAnyDepth = (glob: Glob): boolean => globs.includes(`${ALL}/${glob}`);
  const rest = globs.filter((glob) => !glob.startsWith(`${ALL}/`) || !globs.includes(glob.slice(ALL.length + 1)));
  return rest.map((glob) => (isAtAnyDepth(glob) ? `**/${glob}` : glob));
}

/** A glob can express `ANY_TEXT` only beside a slash or at either end. Elsewhere it is left for the caller. */
function globsOfSpelling(spelling: string): string[] {
  const text = `/${spelling}`
    .replaceAll(`/${ANY_TEXT}/${ANY_TEXT}`, `/*/${ANY_TEXT}`)
    .replaceAll(`/${ANY_TEXT}`, `/${ALL}`)
    .replaceAll(`${ANY_TEXT}/`, "*/**/")
    .slice(1);
  return text.endsWith(ANY_TEXT) ? [`${text.slice(0, -1)}*`, `${text.slice(0, -1)}*/${ALL}`] : [text];
}

/** The spellings of one part of an expression, still with their "^" and "$". */
function expand(node: AST.Node, takesDots: boolean): string[] | undefined {
  const all = (nodes: readonly AST.Node[]): string[][] | undefined => {
    const lists = nodes.map((each) => expand(each, takesDots));
    return lists.every((list) => list !== undefined) ? lists : undefined;
  };
  switch (node.type) {
    case "Pattern":
    case "Group":
      return all(node.alternatives)?.flat();
    case "CapturingGroup":
      if (node.name === null) return all(node.alternatives)?.flat();
      return node.raw === `(?<${node.name}>[^/]+)` ? [`<${node.name}>`] : undefined;
    case "Alternative": {
      const lists = all(node.elements);
      if (!lists || lists.reduce((size, list) => size * list.length, 1) > MAX_SPELLINGS) return undefined;
      return lists.reduce((starts, list) => starts.flatMap((start) => list.map((next) => start + next)), [""]);
    }
    case "Assertion":
      return node.kind === "start" || node.kind === "end" ? [node.raw] : undefined;
    case "Character": {
      const letter = String.fromCodePoint(node.value);
      return /[\p{Control}*{}<>^$\\]/u.test(letter) ? undefined : [letter];
    }
    case "CharacterClass":
      return node.negate ? undefined : all(node.elements)?.flat();
    case "CharacterSet":
      return takesDots && node.kind === "any" ? ["."] : undefined;
    case "Quantifier": {
      const { min, max, element } = node;
      if (min === 0 && max === 1) return all([element])?.flat().concat("");
      if (min > 1 || max !== Infinity) return undefined;
      if (element.raw === ".") return [ANY_TEXT];
      return /^\[\^\\?\/\]$/.test(element.raw) ? [min === 0 ? "*" : SOME_TEXT] : undefined;
    }
    default:
      return undefined;
  }
}
