// Turns a regular expression on paths into patterns. It may guess, since the result is proven on the project's files.
import { RegExpParser, type AST } from "@eslint-community/regexpp";
import { quote } from "../../base/text.js";
import type { Selection } from "../patterns/selection.js";
import { placeholderFor, placeholdersIn, uniqueName } from "../patterns/text.js";
import { NotConvertible } from "./old-rules.js";

// In the text of a way, these stand for any text with slashes in it too, and for the anchors `^` and `$`.
const ANY_TEXT = "…";
const START = "⟦";
const END = "⟧";
/** A character for private use. `$1` is the one after it. */
const GROUP_ZERO = 0xe010;
const MAX_WAYS = 300;
const MAX_CHARACTERS_IN_CLASS = 4;

/** One way through the alternatives of an expression. Its text has `*` and `<placeholder>` as a pattern does. */
export interface Way {
  readonly text: string;
  /** The text of each capturing group that took part, in their order. */
  readonly groups: readonly string[];
  /** What its negative lookaheads rule out. */
  readonly ruledOut: readonly string[];
}

interface Options {
  /** Turns the wildcards of capturing groups into placeholders. */
  readonly names?: boolean;
  /** What `$1` and so on stand for. */
  readonly groups?: readonly string[];
}

export function waysOf(source: string, { names = false, groups = [] }: Options = {}): Way[] {
  const cannotSay = (node: AST.Node): NotConvertible =>
    new NotConvertible(`no pattern can say ${quote(node.raw)} in the expression ${quote(source)}`);
  const through = (alternatives: readonly AST.Alternative[], way: Way): Way[] =>
    alternatives.flatMap(({ elements }) =>
      elements.reduce(
        (ways, element) => {
          const next = ways.flatMap((each) => step(element, each));
          if (next.length > MAX_WAYS) throw new NotConvertible(`${quote(source)} has over ${MAX_WAYS} alternatives`);
          return next;
        },
        [way],
      ),
    );
  const step = (node: AST.Element, way: Way): Way[] => {
    const add = (text: string): Way => ({ ...way, text: way.text + text });
    switch (node.type) {
      case "Character":
        return [add(groups[node.value - GROUP_ZERO - 1]?.replace(/[⟦⟧]/g, "") ?? literal(node))];
      case "CharacterSet":
        // A dot on its own is nearly always a dot that nobody escaped.
        return [add(node.kind === "any" ? "." : "*")];
      case "CharacterClass": {
        const characters = node.negate
          ? []
          : node.elements.flatMap((each) => (each.type === "Character" ? literal(each) : []));
        const isList = characters.length === node.elements.length && characters.length <= MAX_CHARACTERS_IN_CLASS;
        return isList ? [...new Set(characters)].map(add) : [add("*")];
      }
      case "Group":
        return through(node.alternatives, way);
      case "CapturingGroup":
        return through(node.alternatives, { ...way, groups: [...way.groups, ""] }).map((each) => {
          const text = names ? withPlaceholders(each.text, way.text.length) : each.text;
          return { ...each, text, groups: each.groups.with(way.groups.length, text.slice(way.text.length)) };
        });
      case "Quantifier": {
        const { element, min, max } = node;
        if (max === 1) return [...step(element, way), ...(min === 0 ? [way] : [])];
        if (element.type === "CharacterSet" || element.type === "CharacterClass")
          return [add(new RegExp(element.raw).test("/") && !element.raw.startsWith("[^.") ? ANY_TEXT : "*")];
        // As in "([^/]+/)*": any number of folders.
        const [once, ...others] = step(element, { ...way, text: "" });
        if (!once || others.length > 0 || !/^\/?[*…]\/?$/.test(once.text)) throw cannotSay(node);
        return [add(once.text.replace("*", ANY_TEXT)), ...(min === 0 ? [way] : [])];
      }
      case "Assertion":
        if (node.kind === "start" || node.kind === "end") return [add(node.kind === "start" ? START : END)];
        if (node.kind === "word") return [way];
        if (node.kind !== "lookahead" || !node.negate) throw cannotSay(node);
        return [{ ...way, ruledOut: [...way.ruledOut, ...through(node.alternatives, way).map(({ text }) => text)] }];
      default:
        throw cannotSay(node);
    }
  };
  const marked = source.replace(/\$([1-9])/g, (whole, digit: string) =>
    groups.length >= Number(digit) ? String.fromCharCode(GROUP_ZERO + Number(digit)) : whole,
  );
  const { alternatives } = new RegExpParser().parsePattern(marked);
  // An anchor in the middle of a text matches nothing.
  return through(alternatives, { text: "", groups: [], ruledOut: [] }).filter(
    ({ text }) => !/[^…⟦]⟦|⟧[^…⟧]/.test(text),
  );
}

function literal({ value }: AST.Character): string {
  return String.fromCharCode(value).replace(/[*{}<>\\!…⟦⟧]/, "*");
}

/** Each wildcard from `start` on is named after the folder before it. */
function withPlaceholders(text: string, start: number): string {
  const taken = new Set(placeholdersIn(text));
  return text.replace(/[*…]+/g, (wildcard, index: number) =>
    index < start
      ? wildcard
      : `<${uniqueName(placeholderFor(/([\w-]+)\/$/.exec(text.slice(0, index))?.[1]?.replace(/^src$/, "") ?? ""), taken)}>`,
  );
}

/** The patterns for the text of a way, which unless it is anchored may lie anywhere in a path. */
export function patternsOfText(text: string): string[] {
  const whole = `${ANY_TEXT}${text}${ANY_TEXT}`
    .replace(/^[…⟦]*⟦(?:\.\/)?|⟧[…⟧]*$/g, "")
    .replace(/[*…]+/g, (run) => (run.includes(ANY_TEXT) ? ANY_TEXT : "*"));
  const pattern = whole
    .replace(/^…(?=\/|$)/, "**") // …/a
    .replace(/\/…$/, "/**") // a/…
    .replace(/…$/, "*") // a…
    .replace(/\/…(?=\/)/g, "/*/**") // a/…/b
    .replace(/(?<=^|\/)…/g, "**/*") // a/…b
    .replace(/…(?=\/)/g, "*/**") // a…/b
    .replace(/(?<=(?:^|\/)(?:[^/*]+))\/\*\*$/, ""); // "a/**" is "a"
  if (pattern === "" || pattern.startsWith("/")) return [];
  // Between two pieces of a name, any text stays in one segment or spans several.
  const ways = pattern.includes(ANY_TEXT)
    ? ["*", "*/**/*"].map((text) => pattern.replaceAll(ANY_TEXT, text))
    : [pattern];
  return ways.map((each) => each.replace(/(?:\*\*\/)+/g, "**/").replace(/^(?=tag:|directive:|[a-z]:\/)/i, "./"));
}

/** Drops the wildcards that an author did not mean, as after "src/ui" for `^src/ui`, if the same files are selected. */
export function plainer(pattern: string, selection: Selection): string {
  const { size } = selection.of([pattern]);
  const steps: ((text: string) => string)[] = [
    (text): string => text.replace(/^\*\*\/\*?(?=[^*/]+\/[^*])/, ""),
    (text): string => (text.startsWith("**") ? text : text.replace(/(?<=[^/*.])\*$/, "")),
    (text): string => text.replaceAll("/*/**/", "/**/"),
  ];
  return steps.reduce(
    (text, step) => (size > 0 && selection.of([step(text)]).size === size ? step(text) : text),
    pattern,
  );
}

/** The package that the text of a way names: by `node_modules`, by a scope, or as a whole path with no folder. */
export function packageOfText(text: string): string | undefined {
  const name = /node_modules\/(.*)/.exec(text)?.[1] ?? /^⟦(@[^/]+(?:\/.*)?|[^/.]+⟧)$/.exec(text)?.[1];
  return name && `${name}*`.replace(/⟧.*|\/[*…]+$/, "").replace(/[*…]+/g, "*");
}
