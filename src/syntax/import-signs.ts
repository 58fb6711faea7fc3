// Tells from a file's text, without a parse, where it may import something. A sign is a piece of text that a form of
// import always has. Every form needs one here. A false match, in a comment or a string, costs only time.

/**
 * A plain search is far quicker than a pattern, so `pattern` is tried only where `text` starts. A rare first letter is
 * quickest, hence "quire" for `require` and "mport" for `import`.
 */
interface Sign {
  readonly text: string;
  readonly pattern: RegExp;
  /** What else the code must have, anywhere. */
  readonly alongside?: RegExp;
}

function sign(text: string, pattern: string = "", alongside?: RegExp): Sign {
  return { text, pattern: new RegExp(text + pattern, "y"), alongside };
}

/** One plain string in brackets, as in `require("a")`. No other code is needed to understand it. */
const PLAIN_ARGUMENT = String.raw`\s*\(\s*(?:"[^"\\\n]*"|'[^'\\\n]*')\s*\)`;
const REQUIRE = String.raw`(?<=\brequire)\b(?! +(?!as\b|satisfies\b)\w)`;
const IMPORT = String.raw`(?<=\bimport)\b`;

const PLAIN_REQUIRE = sign("quire", REQUIRE + PLAIN_ARGUMENT);
/** Calls whose meaning may depend on code anywhere in the file, such as a constant or another name for `require`. */
const OTHER_CALLS: readonly Sign[] = [
  sign("quire", String.raw`(?:${REQUIRE}(?:(?!${PLAIN_ARGUMENT})|(?<=\.\s*require))|(?<=createRequire))`),
  sign("meta", String.raw`\b(?<=[./\s]meta)`, /\bimport\s*(?:\.\s*(?:meta\b|\/)|\/)/),
  sign("Worker", "", /\b__(?:dir|file)name\b/),
  sign("BuiltinModule", "(?<=getBuiltinModule)"),
  sign("Url", "(?<=templateUrl|styleUrl)", /\bComponent\b/),
  sign("jest", String.raw`\b(?<=\bjest)`),
  ...["mock", "Mock", "Actual"].map((text) => sign(text, "", /\bvi(?:test)?\b/)),
];
const AS_A_CALL = String.raw`\s*(?:[(/]|\.\s*(?:defer\b|source\b|meta\b|\/))`;
const COMPUTED_IMPORT = sign("mport", `${IMPORT}(?!${PLAIN_ARGUMENT})${AS_A_CALL}`);
const IN_COMMENTS: readonly Sign[] = [sign("mport", String.raw`(?:(?<=@import)|\s*\()`), sign("<reference")];
/** What follows `export` in a statement with a specifier. A list that ends its statement has none. */
const STAR_OR_LIST = String.raw`\s*(?:type\s*)?(?:[*/]|(?=\{)(?!\{[\w$\s,]*\}[ \t]*(?:[;\r\n]|$)))`;
/** As in Babel's `export name from "x"`. oxc refuses it, which leaves the file to ESLint's parser. */
const DEFAULT_NAME = String.raw`\s+[\w$]+(?:\s*,|\s+from\s*["'/])`;
/** A keyword that comes after another word on its line is prose, as in "an import from 'x'". */
const IN_CODE: readonly Sign[] = [
  sign("mport", String.raw`${IMPORT}(?:(?<!\w[ \t]+import)|${AS_A_CALL})`),
  // `from` after a word is prose too, unless it is the third word of its line, as in the misspelt `improt a from "a"`.
  sign("from", String.raw`(?:(?<![\w."'][ \t]*from)|(?<=(?<![^\n])\w+ [\w$]+ from))\s*["'/]`),
  sign("xport", `(?:${STAR_OR_LIST}|${DEFAULT_NAME})`),
  sign("module", String.raw`(?<![\w."'-]module)\s*(?:(?:"[^"\n]*"|'[^'\n]*')\s*\{|["'/])`),
  sign("<reference"),
  PLAIN_REQUIRE,
];
const STATEMENT_SPECIFIER = /\b(?:import|from)\s*["']/;
/** In formatted code, a line that is not indented starts a statement of the top level. */
const NEXT_STATEMENT = /\n(?=[A-Za-z@])/g;

/** Where the next sign ends, or 0 if there is none. */
function endOfNext(code: string, { text, pattern, alongside }: Sign, from: number): number {
  for (let at = code.indexOf(text, from); at >= 0; at = code.indexOf(text, at + 1)) {
    pattern.lastIndex = at;
    if (pattern.test(code)) return alongside?.test(code) === false ? 0 : pattern.lastIndex;
  }
  return 0;
}

function showsAny(code: string, signs: readonly Sign[]): boolean {
  return signs.some((each) => endOfNext(code, each, 0) > 0);
}

/** False if no call in the code can import anything. The calls of most files then need no visit. */
export function mayImportByCall(code: string): boolean {
  return showsAny(code, [PLAIN_REQUIRE]) || showsAny(code, OTHER_CALLS);
}

/** False if no comment in the text can hold a reference. The comments of most files then need no reading. */
export function mayImportByComment(text: string): boolean {
  return showsAny(text, IN_COMMENTS);
}

/** Whether the markup of a component may hold an import: in an expression, a comment, or a script that was taken for markup. */
export function mayImportInMarkup(markup: string): boolean {
  return (
    mayImportByCall(markup) || showsAny(markup, [...IN_COMMENTS, COMPUTED_IMPORT]) || STATEMENT_SPECIFIER.test(markup)
  );
}

/**
 * The code from its start to the end of its last import, or all of it in doubt. Undefined if there is no import after
 * `openingEnd`, where the plain import statements at the top end. A cut inside a statement does not parse, so the
 * caller notices a wrong guess.
 */
export function partWithImports(code: string, openingEnd: number): string | undefined {
  if (showsAny(code, OTHER_CALLS)) return code;
  let last = mayImportByComment(code.slice(0, openingEnd)) ? openingEnd : 0;
  for (const each of IN_CODE)
    for (let end = endOfNext(code, each, openingEnd); end > 0; end = endOfNext(code, each, end))
      last = Math.max(last, end);
  if (last === 0) return undefined;
  if (showsAny(code, [COMPUTED_IMPORT])) return code;
  // The body of `declare module` may be most of a long file.
  if (code[last - 1] === "{") return `${code.slice(0, last)}}`;
  NEXT_STATEMENT.lastIndex = last;
  return NEXT_STATEMENT.test(code) ? code.slice(0, NEXT_STATEMENT.lastIndex) : code;
}
