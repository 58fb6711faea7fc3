// Tells from the text alone that an imported name is in use, which spares most files with a report a syntax tree.
const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`/.source;

/** False means that only the tree can tell. */
export function isPlainlyUsedIn(code: string, name: string): boolean {
  const mention = String.raw`(\w+\s+)?(?<![\w$.#])${name.replaceAll("$", "\\$")}(?![\w$])(?=\s*(.?))`;
  // A variable or parameter is seldom capitalised. Any other name may be one, unless all its mentions are calls or reads.
  const isCapitalised = /^[A-Z]/.test(name);
  let isUsed = false;
  for (const [, before = "", after] of code.matchAll(new RegExp(`${COMMENT_OR_STRING}|\\b${mention}`, "g"))) {
    if (after === undefined) continue;
    if (/^(?:class|const|enum|function|let|var)\s/.test(before)) return false;
    if (isCapitalised && !/[:?=]/.test(after)) return true;
    if (!/[(.]/.test(after)) return false;
    isUsed = true;
  }
  return isUsed;
}
