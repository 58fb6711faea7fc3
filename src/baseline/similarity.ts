// How much of one file's text another has kept.

const IMPORT = /^import\b|\bfrom\s*["']|\brequire\(/;
const COMMENT = /^(?:\/[/*]|\*)/;
const SPECIFIER = /(["'])[^"'\s]*\1/g;
const FOLDERS_OF_SPECIFIER = /(?<=["'])[^"'\s]*\//g;

/** A file's lines, without comments (unrelated files may share a licence) or specifiers (a move rewrites them). */
export interface Lines {
  /** All but the imports. For a file of only imports: those, with just the last name of each specifier. */
  readonly body: ReadonlySet<string>;
  /** The body, and the imports without their specifiers. */
  readonly all: ReadonlySet<string>;
}

export function comparableLinesOf(text: string): Lines {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !COMMENT.test(line));
  const imports = lines.filter((line) => IMPORT.test(line));
  const body = lines.filter((line) => !IMPORT.test(line));
  return {
    body: new Set(body.length > 0 ? body : imports.map((line) => line.replace(FOLDERS_OF_SPECIFIER, ""))),
    all: new Set([...body, ...imports.map((line) => line.replace(SPECIFIER, ""))]),
  };
}

/** From 0 to 1. The lower share counts, so that neither the imports nor a short body alone make two files similar. */
export function similarity(a: Lines, b: Lines): number {
  return Math.min(shareOf(a.body, b.body), shareOf(a.all, b.all));
}

/** Long lines count for more, so that closing braces count for little. */
function shareOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let [shared, all] = [0, 0];
  for (const line of a) {
    all += line.length;
    if (b.has(line)) shared += 2 * line.length;
  }
  for (const line of b) all += line.length;
  return all === 0 ? 1 : shared / all;
}
