// Names and descriptions come from the project, and must stay text in every format.
import { unicodeEscape } from "../../base/text.js";

/** XML cannot hold most of these at all, and the bidirectional ones would reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** The text on one line, with what cannot be printed spelled out. */
export function printable(text: string): string {
  return text.replace(/[\t\r\n\u2028\u2029]+/g, " ").replace(UNPRINTABLE, unicodeEscape);
}

/** For the text and the attributes of HTML and SVG. */
export function xmlText(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON that cannot end the script element around it. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", unicodeEscape);
}

/** Mermaid finds directives, comments and `direction TB` even inside quotes, so little is left as it is. */
export function mermaidText(text: string): string {
  // Even when escaped, `$$` starts a formula and `fa:fa-` an icon. An invisible word joiner (U+2060) breaks them up.
  const line = printable(text).replace(/(?<=\$)(?=\$)|(?<=:)(?=fa-)/g, "\u2060");
  return line.replace(
    /[^\p{L}\p{N} ,./·✕△○-]|(?<=direction) |(?<=www)\./gu,
    (character) => `#${character.codePointAt(0)};`,
  );
}

export function markdownText(text: string): string {
  return printable(text).replace(/[\\`*_[\]<>|#&~$]|:(?=\/\/)|(?<=www)\./g, "\\$&");
}

/** Renderers disagree on pipes and backslashes in a table's code span, so such names go without one. */
export function markdownCode(text: string): string {
  const line = printable(text);
  return /[`|\\]/.test(line) || line.trim() === "" ? markdownText(text) : `\`${line}\``;
}

/** Gives a function that makes names printable and distinct: the second "ui" becomes "ui (2)". */
export function distinctNamer(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let free = printable(name);
    for (let number = 2; taken.has(free); number++) free = `${printable(name)} (${number})`;
    taken.add(free);
    return free;
  };
}
