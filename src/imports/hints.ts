// A glance at a file's text, to tell which imports it may pass on. It errs towards too many, and spares most files the parser.

const IMPORT = /\b(import|export)\s([^"';]{0,4000}?)\bfrom\s*["']([^"'\n]+)["']/g;
const REQUIRE = /\b(?:require|import)\s*\(\s*["']([^"'\n]+)["']/g;
/** Where a name stands that is exported, or that an exported value starts with. */
const EXPORTED =
  /\bexport\s*(?:type\s*)?\{([^}]*)\}|\bexport\s+(?:default|=|(?:const|let|var)\s[^=;]{1,200}=)\s*(?:await\s+|new\s+)?([\w$]+)|\bextends\s+([\w$]+)|(?:\breturn|=>)\s*([\w$]+)\s*(?:[;}]|$)/gm;
const WORDS = /[\w$]+/g;

export interface Hints {
  readonly imported: readonly string[];
  readonly relayed: readonly string[];
}

export function hintsIn(code: string): Hints {
  const exported = new Set<string>();
  for (const [, list, ...single] of code.matchAll(EXPORTED)) {
    for (const name of list?.match(WORDS) ?? single) if (name !== undefined) exported.add(name);
  }
  const required = Array.from(code.matchAll(REQUIRE), (match) => match[1]!);
  const [imported, relayed] = [
    [...required],
    code.includes("exports") || code.includes("export =") ? [...required] : [],
  ];
  for (const [, keyword, clause, specifier] of code.matchAll(IMPORT)) {
    imported.push(specifier!);
    if (keyword === "export" || clause!.includes("export") || clause!.match(WORDS)?.some((name) => exported.has(name)))
      relayed.push(specifier!);
  }
  return { imported, relayed };
}
