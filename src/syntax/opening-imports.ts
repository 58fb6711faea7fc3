// Most files have all their imports in plain statements at the top, and a regular expression reads those far quicker
// than oxc does. It goes statement by statement from the first character, so it never starts in a comment or a string.
import { detached } from "../base/text.js";
import { statementReference, type ImportedName, type Reference } from "./reference.js";

/** White space, an empty statement, a comment or a directive. */
const FILLER = /[\s;]+|(?:\/\/|^#!).*|\/\*[^]*?\*\/|"use \w+"|'use \w+'/y;
const NAME = String.raw`[\w$]+(?![\w$])`;
/** A whole run of white space. Trying each way to split one between two patterns would take quadratic time. */
const ALL_SPACE = String.raw`\s*(?!\s)`;
const TYPE = String.raw`(type(?![\w$])${ALL_SPACE})?`;
const CLAUSE = String.raw`(?:(${NAME})\s*(?:,\s*(?=[{*])|(?=from)))?(?:(\*)${ALL_SPACE}(?:as\s+${NAME})?|\{([\w$\s,]*)\})?`;
const WITH_FROM = String.raw`(?:import|export)(?![\w$])${ALL_SPACE}${TYPE}(?!\s*from\s*["'])${CLAUSE}\s*from`;
const WITH_REQUIRE = String.raw`import\s+${TYPE}${NAME}\s*(=)\s*require\s*\(`;
const STATEMENT = new RegExp(
  String.raw`(?:${WITH_FROM}|${WITH_REQUIRE}|import)\s*("[^"\\\n\r]*"|'[^'\\\n\r]*')(\s*\))?`,
  "y",
);
/** `name`, with or without `type` before it and `as other` after it. */
const LISTED_NAME = /(type\s+)?([\w$]+)(?:\s+as\s+[\w$]+)?\s*(?:,\s*|$)/y;

interface OpeningImports {
  readonly references: Reference[];
  /** Where the first statement of any other form starts. */
  readonly end: number;
}

export function openingImportsOf(code: string): OpeningImports {
  const references: Reference[] = [];
  for (let at = 0; ; at = STATEMENT.lastIndex) {
    for (FILLER.lastIndex = at; FILLER.test(code);) at = FILLER.lastIndex;
    STATEMENT.lastIndex = at;
    const match = STATEMENT.exec(code);
    const reference = match && referenceOf(match);
    // An array that has grown has spare capacity and its copy has none. These lists are kept for every file.
    if (!reference) return { references: references.slice(), end: at };
    references.push(reference);
  }
}

function referenceOf(match: RegExpExecArray): Reference | undefined {
  const [statement, typeBeforeClause, defaultName, star, list, typeBeforeName, equals, quoted, closing = ""] = match;
  if (quoted === undefined) return undefined;
  const hasTypeKeyword = (typeBeforeClause ?? typeBeforeName) !== undefined;
  const names: ImportedName[] = defaultName ? [{ name: "default", typeOnly: hasTypeKeyword }] : [];
  const listed = detached(list?.trim() ?? "");
  for (LISTED_NAME.lastIndex = 0; LISTED_NAME.lastIndex < listed.length;) {
    const [, typeKeyword, name] = LISTED_NAME.exec(listed) ?? [];
    if (name === undefined) return undefined;
    names.push({ name, typeOnly: hasTypeKeyword || typeKeyword !== undefined });
  }
  const end = match.index + statement.length - closing.length;
  const clause = { names: names.slice(), isWhole: (star ?? equals) !== undefined, hasTypeKeyword };
  const reference = statementReference(detached(quoted.slice(1, -1)), [end - quoted.length, end], clause);
  return equals ? { ...reference, loader: "require" } : reference;
}
