// References in comments: JSDoc imports and triple-slash paths.
import type { Reference, Span } from "./reference.js";

export interface Comment {
  readonly type: string;
  readonly value: string;
  readonly range: Span;
}

const TRIPLE_SLASH =
  /^\/\s*<reference\s+(?:[\w-]+\s*=\s*["'][^"']*["']\s+)*(?:path|types(?=\s*=\s*["']\.))\s*=\s*(["'].+?["'])/d;
const IMPORT_TAG = /(?<=^|[\s*])@import\s([^@"']{0,2000}?)\bfrom[\s*]*(["'][^"'\n]+["'])/dg;
const TYPED_TAG =
  /(?<=^|[\s*])@(?!example\b|see\b|deprecated\b|description\b|remarks\b)\w+(?:[ \t]+[\w$.[\]]+)?[\s*]*\{(?!@)/g;
const IMPORT_TYPE = /\bimport\s*\(\s*(["'][^"'\n]+["'])[^()]{0,200}\)(?:\.([\w$]+))?/dg;

export function commentReferences({ type, value, range }: Comment): Reference[] {
  if (type !== "Line" && !value.startsWith("*")) return [];
  /** `group` is the match's group that has the quoted specifier, and `skip` where in the comment the match was tried. */
  const referenceAt = (match: RegExpExecArray, group: number, names: Reference["names"], skip = 0): Reference => {
    // The comment's value starts after its two opening characters.
    const span = match.indices![group]!.map((index) => range[0] + 2 + skip + index) as [number, number];
    return { specifier: match[group]!.slice(1, -1), span, names, typeOnly: true, eager: false, loader: "static" };
  };
  if (type === "Line") {
    const match = TRIPLE_SLASH.exec(value);
    const reference = match && referenceAt(match, 1, "none");
    return reference ? [{ ...reference, specifier: reference.specifier.replace(/^(?![./\\])/, "./") }] : [];
  }
  const references = [...value.matchAll(IMPORT_TAG)].map((match) => referenceAt(match, 2, namesInClause(match[1]!)));
  let covered = 0;
  for (const tag of value.matchAll(TYPED_TAG)) {
    const open = tag.index + tag[0].length;
    if (open < covered) continue;
    covered = closingBrace(value, open);
    for (const match of value.slice(open, covered).matchAll(IMPORT_TYPE)) {
      references.push(referenceAt(match, 1, match[2] ? [{ name: match[2], typeOnly: true }] : "all", open));
    }
  }
  return references;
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
