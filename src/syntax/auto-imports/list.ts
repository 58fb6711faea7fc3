// Reads a file such as auto-imports.d.ts, in which a tool lists the names that it imports automatically. Regular
// expressions read it, not a parser, since these files have errors that only `@ts-nocheck` hides.
import { getOrAdd } from "../../base/maps.js";

/** The export that a listed name stands for. */
export interface ListedExport {
  /** As it is written in the list, so a relative one starts at the list's folder. */
  readonly specifier: string;
  /** Undefined for the whole file. */
  readonly exported: string | undefined;
}

/** A name may stand for several exports: a component may have one file for the client and one for the server. */
export type AutoImportList = Readonly<
  Record<"values" | "types" | "components", ReadonlyMap<string, readonly ListedExport[]>>
>;

const COMMENT_OR_STRING = /\/\*[^]*?\*\/|\/\/.*|("[^"\n]*"|'[^'\n]*')/g;
const NAME = String.raw`[\p{ID_Continue}$]+`;
const KEY = String.raw`(?:(?<![\p{ID_Continue}$])(?<name>${NAME})|["'](?<quoted>[^"'\n]+)["'])`;
/** As in `LazyComponent<(typeof import("./a"))["default"]>`. */
const IMPORT = String.raw`(?:\w+<\s*)*\(?\s*typeof\s+import\(\s*(?<mark>["'])(?<specifier>.+?)\k<mark>\s*\)\s*\)?`;
const MEMBER = String.raw`(?:\.(?<member>${NAME})|\[\s*["'](?<index>.+?)["']\s*\])?`;
const DECLARATION = new RegExp(
  String.raw`(?<keyword>\b(?:export const|const|readonly)\s+)?${KEY}:\s*${IMPORT}${MEMBER}`,
  "gu",
);
const TYPE_EXPORT = /\bexport type\s*\{([^{}]*)\}\s*from\s*(["'])(.+?)\2/g;

export function readAutoImportList(text: string): AutoImportList {
  const code = text.replace(COMMENT_OR_STRING, "$1");
  const values = new Map<string, ListedExport[]>();
  const types = new Map<string, ListedExport[]>();
  const components = new Map<string, ListedExport[]>();
  for (const { groups = {} } of code.matchAll(DECLARATION)) {
    const { keyword = "", quoted = "", name = quoted, specifier = "", index, member = index } = groups;
    // A global is a `const`, and a `readonly` member where templates see it too. Components are exports or plain members.
    const names = /^(?:const|readonly)/.test(keyword) ? values : components;
    getOrAdd(names, name, () => []).push({ specifier, exported: member });
  }
  for (const [, list = "", , specifier = ""] of code.includes("declare global") ? code.matchAll(TYPE_EXPORT) : []) {
    for (const element of list.split(",")) {
      const [exported = "", name = exported] = element.trim().split(/\s+as\s+/);
      getOrAdd(types, name, () => []).push({ specifier, exported });
    }
  }
  return { values, types, components };
}
