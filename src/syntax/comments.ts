// References in comments: JSDoc imports and triple-slash paths.
import type { Reference, Span } from "./reference.js";

export interface Comment {
  readonly type: string;
  readonly value: string;
  readonly range: Span;
}

const TRIPLE_SLASH =
  /^\/\s*<reference\s+(?:[\w-]+\s*=\s*["'][^"']*["']\s+)*(?:path|types(?=\s*=\s*["']\.))\s*=\s*(?<quoted>["'].+?["'])/d;
const IMPORT_TAG = /(?<=^|[\s*])@import\s(?<clause>[^@"']{0,2000}?)\bfrom[\s*]*(?<quoted>["'][^"'\n]+["'])/dg;
const TYPED_TAG =
  /(?<=^|[\s*])@(?!example\b|see\b|deprecated\b|description\b|remarks\b)\w+(?:[ \t]+[\w$.[\]]+)?[\s*]*\{(?!@)/g;
const IMPORT_TYPE = /\bimport\s*\(\s*(?<quoted>["'][^"'\n]+["'])[^()]{0,200}\)(?:\.(?<name>[\w$]+))?/dg;

export function commentReferences({ type, value, range }: Comment): Reference[] {
  if (type !== "Line" && !value.startsWith("*")) return [];
  // The comment's value starts after its two opening characters.
  const start = range[0] + 2;
  if (type === "Line") {
    const match = TRIPLE_SLASH.exec(value);
    const references = match ? referencesOfMatch(match, start, "none") : [];
    return references.map((each) => ({ ...each, specifier: each.specifier.replace(/^(?![./\\])/, "./") }));
  }
  const references: Reference[] = [];
  for (const match of value.matchAll(IMPORT_TAG)) {
    const clause = match.groups?.clause;
    if (clause !== undefined) references.push(...referencesOfMatch(match, start, namesInClause(clause)));
  }
  let endOfType = 0;
  for (const tag of value.matchAll(TYPED_TAG)) {
    const open = tag.index + tag[0].length;
    if (open < endOfType) continue;
    endOfType = closingBrace(value, open);
    for (const match of value.slice(open, endOfType).matchAll(IMPORT_TYPE)) {
      const name = match.groups?.name;
      references.push(...referencesOfMatch(match, start + open, name ? [{ name, typeOnly: true }] : "all"));
    }
  }
  return references;
}

/** The reference for the group `quoted` of a match. `offset` is where in the file the searched text starts. */
function referencesOfMatch(
  { groups, indices }: RegExpExecArray,
  offset: number,
  names: Reference["names"],
): Reference[] {
  const specifier = groups?.quoted?.slice(1, -1);
  const place = indices?.groups?.quoted;
  if (specifier === undefined || !place) return [];
  const span: Span = [offset + place[0], offset + place[1]];
  return [{ specifier, span, names, typeOnly: true, eager: false, loader: "static" }];
}

function closingBrace(text: string, from: number): number {
  let depth = 1;
  let index = from;
  for (; index < text.length && depth > 0; index++) depth += text[index] === "{" ? 1 : text[index] === "}" ? -1 : 0;
  return index;
}

function namesInClause(clause: string): Reference["names"] {
  if (/\*\s*as\s/.test(clause.replace(/\n\s*\*(?!\s*as\s)/g, " "))) return "all";
  const [before = "", inside = ""] = clause.replaceAll("*", " ").split(/[{}]/);
  const named = inside.split(",").flatMap((part) => /[\p{ID_Continue}$]+/u.exec(part)?.[0] ?? []);
  const names = [...(/\w/.test(before) ? ["default"] : []), ...named].map((name) => ({ name, typeOnly: true }));
  return names.length > 0 ? names : "none";
}
