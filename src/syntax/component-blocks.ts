// Finds the scripts, templates and styles of a Vue, Svelte or Astro file.
import type { Span } from "./reference.js";

interface Attribute {
  readonly value: string;
  /** The place of the value, quotes included. */
  readonly span: Span;
  /** Where the value starts, after any quote. */
  readonly start: number;
  readonly nameStart: number;
}

export interface ComponentBlock {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, Attribute>;
  readonly content: Span;
}

const FRONTMATTER = /^\s*---[^\S\n]*\n([^]*?\n)?---/d;
const COMMENT_EXPRESSION_OR_TAG = /<!--[^]*?(?:-->|$)|\{|<([a-z][\w:.-]*)(?=[\s>/])/gi;
const IN_TAG = /"[^"]*"|'[^']*'|[{<>]/g;
const IN_EXPRESSION =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`|\/\*[^]*?(?:\*\/|$)|[{}]|<(?=[A-Za-z>])/g;
const ATTRIBUTE = /([^\s=/>]+)(?:\s*=\s*("[^"]*"|'[^']*'|(?:[^\s>/]|\/(?!>))+))?/g;
/** The values of a script's `type` that mean data and not code, such as "application/ld+json". */
const DATA_TYPE = /json|importmap|speculationrules|template|html|plain|markdown|shader|handlebars/i;

export function frontmatterOf(path: string, text: string): Span | undefined {
  return path.endsWith(".astro") ? FRONTMATTER.exec(text)?.indices?.[1] : undefined;
}

/**
 * In Vue, every block at the top level. In Svelte and Astro, the scripts, styles and templates anywhere in the markup.
 */
export function blocksIn(path: string, text: string): ComponentBlock[] {
  const isVue = path.endsWith(".vue");
  const blocks: ComponentBlock[] = [];
  let position = frontmatterOf(path, text)?.[1] ?? 0;
  for (let match; (match = matchAt(COMMENT_EXPRESSION_OR_TAG, text, position));) {
    const name = match[1];
    position = match.index + match[0].length;
    if (match[0] === "{" && !isVue) position = endOfExpression(text, position);
    if (name === undefined) continue;
    const rest = restOfTag(text, position, { hasExpressions: !isVue });
    if (rest === undefined) continue;
    // The contents of these are skipped. A script in `<svelte:head>` goes into the page as it is, and is not the
    // component's.
    const isBlock = isVue || name === "script" || name === "style" || name === "svelte:head";
    const start = position + rest.length;
    const end = rest.endsWith("/>") || !isBlock ? start : closingTagOf(name, text, start);
    const attributes = attributesIn(rest, position);
    const isCode = name === "script" && !DATA_TYPE.test(attributes.get("type")?.value ?? "");
    if (isVue || isCode || name === "template" || name === "style")
      blocks.push({ name, attributes, content: [start, end ?? text.length] });
    if (end === undefined && name === "script") break;
    position = end ?? start;
  }
  return blocks;
}

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/**
 * Where an `{expression}` in the markup ends, or where a tag starts in it. Its strings and comments are skipped, as in
 * `{"<!--"}`.
 */
function endOfExpression(text: string, start: number): number {
  let depth = 1;
  for (let match = matchAt(IN_EXPRESSION, text, start); match; match = IN_EXPRESSION.exec(text)) {
    const [token] = match;
    depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (depth === 0 || token === "<") return match.index;
  }
  return start;
}

/** The text from a tag's name to its ">", with each expression such as `{(a) => a.id}` blanked out. */
function restOfTag(text: string, start: number, { hasExpressions }: { hasExpressions: boolean }): string | undefined {
  let rest = "";
  let depth = 0;
  for (let match; (match = matchAt(depth > 0 ? IN_EXPRESSION : IN_TAG, text, start + rest.length));) {
    const [token] = match;
    const piece = text.slice(start + rest.length, match.index) + token;
    rest += depth > 0 ? "_".repeat(piece.length) : piece;
    // A second "<" shows that this was not a tag, as with `<b` in `a <b && <script>`.
    if (depth === 0 && (token === "<" || token === ">")) return token === ">" ? rest : undefined;
    if (hasExpressions) depth += token === "{" ? 1 : token === "}" ? -1 : 0;
  }
  return undefined;
}

/** Where an element's closing tag starts. Among the blocks, only Vue's `<template>` can be nested in itself. */
function closingTagOf(name: string, text: string, start: number): number | undefined {
  const tag =
    name === "template"
      ? /<!--[^]*?-->|\{\{[^]*?\}\}|<[A-Za-z](?:"[^"]*"|'[^']*'|[^"'<>])*>|<\/template\s*>/g
      : new RegExp(`</${name}\\s*>`, "g");
  let depth = 1;
  for (let match = matchAt(tag, text, start); match; match = tag.exec(text)) {
    const [found] = match;
    depth += found.startsWith("</") ? -1 : /^<template[\s>]/.test(found) && !found.endsWith("/>") ? 1 : 0;
    if (depth === 0) return match.index;
  }
  return undefined;
}

/** `rest` is a tag's text after its name, which starts at `offset`. */
export function attributesIn(rest: string, offset: number): ComponentBlock["attributes"] {
  const attributes = new Map<string, Attribute>();
  for (const { 0: whole, 1: name, 2: written, index } of rest.matchAll(ATTRIBUTE)) {
    if (name === undefined) continue;
    // The value ends the match. An attribute without one has the place of its name.
    const end = offset + index + whole.length;
    const value = written?.replace(/^(["'])([^]*)\1$/, "$2") ?? "";
    const start = end - value.length - (written === undefined || written === value ? 0 : 1);
    attributes.set(name, { value, span: [end - (written ?? name).length, end], start, nameStart: offset + index });
  }
  return attributes;
}
