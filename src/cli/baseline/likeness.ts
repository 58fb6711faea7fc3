// How much of one file's text another has kept.

/** Two unrelated files may share their imports and a licence header, and a move rewrites imports. */
const IMPORT_OR_COMMENT = /^(?:import\b|\/[/*]|\*)|\bfrom\s*["']|\brequire\(/;
const FOLDERS_OF_SPECIFIER = /(?<=["'])[^"'\s]*\//g;

/** The lines that tell a file from others. In a file of only imports, those are the imports without their folders. */
export function tellingLines(text: string): ReadonlySet<string> {
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const body = lines.filter((line) => !IMPORT_OR_COMMENT.test(line));
  return new Set(body.length > 0 ? body : lines.map((line) => line.replace(FOLDERS_OF_SPECIFIER, "")));
}

/** From 0 to 1. Long lines count for more, so that closing braces count for little. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let [shared, all] = [0, 0];
  for (const line of a) {
    all += line.length;
    if (b.has(line)) shared += 2 * line.length;
  }
  for (const line of b) all += line.length;
  return all === 0 ? 1 : shared / all;
}
