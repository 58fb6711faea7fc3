// Finds the tags and expressions in a component's markup. It reads the text, so that no parser has to be installed.
import type * as VueShared from "@vue/shared";
import { lazyPackage } from "../../disk/load-package.js";
import { attributesIn, blocksIn, frontmatterOf, type ComponentBlock } from "../component-blocks.js";
import type { FreeName } from "./free-names.js";

export const loadVueShared = lazyPackage<typeof VueShared>("@vue/shared");

export interface Expression {
  readonly code: string;
  readonly start: number;
  /** The names that the markup around it declares, as lists of parameters: "item, index" for a `v-for`. */
  readonly parameters: readonly string[];
}

interface Markup {
  /** The tags that are not HTML, and the directives, as they are written. */
  readonly tags: FreeName[];
  readonly expressions: Expression[];
}

interface Element {
  readonly name: string;
  readonly parameters: readonly string[];
  /** Set inside `v-pre`, where Vue compiles nothing. */
  readonly isVerbatim: boolean;
}

const VUE_TOKEN =
  /<!--[^]*?(?:-->|$)|\{\{(?<mustache>[^]*?)(?:\}\}|$)|<\/(?<closed>[^\s<>]+)|<(?<name>[A-Za-z][^\s<>/]*)(?<rest>(?:"[^"]*"|'[^']*'|[^"'<>])*)>/g;
const DIRECTIVE = /^(?:v-[\w-]+|[:@#.])/;
const SLOT = /^(?:#|v-slot\b|slot-scope$)/;
const LOOP = /^(?<head>\s*\(?(?<parameters>[^]*?)\)?\s+(?:in|of)\s+)/;
const BRACES = String.raw`\{(?:[#:@](?:else )?\w+|\.\.\.)?(?<code>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`;

/**
 * For Pug, and for the braces of Svelte and Astro. Nesting is not tracked, so a name declared anywhere holds
 * everywhere.
 */
const FLAT_MARKUP = {
  pug: {
    token:
      /\/\/-?.*|(?<=^[ \t]*|: )(?<name>[A-Za-z][\w-]*)|(?:\{\{|(?<=[\s(,](?:v-|[:@])[^\s=]+)=")(?<code>.*?)(?:\}\}|")/dgm,
    declaration: /v-for="\(?([^"]*?)\)?\s+(?:in|of)\s|(?:#|v-slot)[^\s="]*="([^"]*)"/g,
  },
  braces: {
    token: new RegExp(String.raw`<!--[^]*?(?:-->|$)|<(?<name>[A-Z][\w$]*)|${BRACES}`, "dg"),
    declaration:
      /\{#each\s.*?\sas\s+(\{.*?\}|[^(}]*)|\{[#:](?:await\s.*?\s)?(?:then|catch)\s+(\w+)|(?:\{@const\s+|\slet:)(\w+)|\{#snippet\s+\w+\((.*?)\)/g,
  },
};

export function markupOf(path: string, text: string): Markup {
  const blocks = blocksIn(path, text);
  if (!path.endsWith(".vue")) return flatMarkup(withoutCode(path, text, blocks), 0, FLAT_MARKUP.braces);
  const template = blocks.find(({ name }) => name === "template");
  const [start, end] = template?.content ?? [0, 0];
  const content = text.slice(start, end);
  const isHtml = (template?.attributes.get("lang")?.value ?? "html") === "html";
  return isHtml ? vueMarkup(content, start) : flatMarkup(content, start, FLAT_MARKUP.pug);
}

function vueMarkup(template: string, offset: number): Markup {
  const markup: Markup = { tags: [], expressions: [] };
  const open: Element[] = [];
  for (const { index, groups = {} } of template.matchAll(VUE_TOKEN)) {
    const { mustache, closed, name, rest = "" } = groups;
    const start = offset + index;
    const { parameters = [], isVerbatim = false } = open.at(-1) ?? {};
    if (mustache !== undefined && !isVerbatim)
      markup.expressions.push({ code: mustache, start: start + 2, parameters });
    const depth = open.findLastIndex((element) => element.name === closed);
    if (depth >= 0) open.length = depth;
    if (name === undefined) continue;
    const attributes = attributesIn(rest, start + 1 + name.length);
    const element = { name, parameters, isVerbatim: isVerbatim || attributes.has("v-pre") };
    if (!element.isVerbatim) {
      addTag(markup, name, start + 1);
      element.parameters = addAttributes(markup, attributes, parameters);
      const named = /^component$/i.test(name) ? attributes.get("is") : undefined;
      if (named) addTag(markup, named.value, named.start);
    }
    if (!rest.endsWith("/") && !loadVueShared().isVoidTag(name)) open.push(element);
  }
  return markup;
}

function addTag({ tags }: Markup, name: string, start: number, kind: FreeName["kind"] = "component"): void {
  const { isHTMLTag, isSVGTag, isMathMLTag } = loadVueShared();
  if (!isHTMLTag(name) && !isSVGTag(name) && !isMathMLTag(name))
    tags.push({ name, kind, span: [start, start + name.length] });
}

/**
 * Adds an element's directives and expressions to `markup`. It returns the parameters that the element's children see.
 */
function addAttributes(markup: Markup, attributes: ComponentBlock["attributes"], outer: readonly string[]): string[] {
  const { head = "", parameters: ofLoop } = LOOP.exec(attributes.get("v-for")?.value ?? "")?.groups ?? {};
  const own = ofLoop === undefined ? outer : [...outer, ofLoop];
  const ofSlot: string[] = [];
  const add = (code: string, start: number, parameters: readonly string[] = own): unknown =>
    markup.expressions.push({ code, start, parameters });
  for (const [name, { value, start, nameStart }] of attributes) {
    const directive = DIRECTIVE.exec(name)?.[0];
    const computedName = /\[(.+)\]/.exec(name);
    if (directive?.startsWith("v-")) addTag(markup, directive, nameStart, "directive");
    if (directive && computedName) add(computedName[0].slice(1, -1), nameStart + computedName.index + 1);
    if (SLOT.test(name)) ofSlot.push(value);
    else if (name === "v-for") add(value.slice(head.length), start + head.length, outer);
    else if (directive && value !== "") add(value, start);
    // `:total` is short for `:total="total"`.
    else if (directive === ":" && !computedName) add(loadVueShared().camelize(name.slice(1)), nameStart + 1);
  }
  return [...own, ...ofSlot];
}

function flatMarkup(text: string, offset: number, { token, declaration }: typeof FLAT_MARKUP.pug): Markup {
  const markup: Markup = { tags: [], expressions: [] };
  const parameters = Array.from(text.matchAll(declaration), (match) => match.slice(1).join(""));
  for (const { 0: whole, groups: { name, code } = {}, indices } of text.matchAll(token)) {
    const start = offset + ((indices?.groups?.name ?? indices?.groups?.code)?.[0] ?? 0);
    if (name !== undefined) addTag(markup, name, start);
    // In `{#each items as item}`, only the start is an expression.
    if (code !== undefined)
      markup.expressions.push({
        code: whole.startsWith("{#") ? code.replace(/\s(?:as|then)\s[^]*/, "") : code,
        start,
        parameters,
      });
  }
  return markup;
}

/** A Svelte or Astro file with its scripts and styles blanked out. */
function withoutCode(path: string, text: string, blocks: readonly ComponentBlock[]): string {
  const spans = [frontmatterOf(path, text) ?? [0, 0], ...blocks.map(({ content }) => content)];
  return spans.reduce((all, [start, end]) => all.slice(0, start) + " ".repeat(end - start) + all.slice(end), text);
}
