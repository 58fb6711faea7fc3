// Tells from the text alone that an imported name is in use, so that most files with a report need no syntax tree.
const MAY_BE_IN_COMMENT_OR_STRING = /^\s*\*|\/[/*]|["'`]/;
const MAX_LINE = 300;

/** False means that only the tree can tell. */
export function isPlainlyUsedIn(code: string, name: string): boolean {
  const word = name.replaceAll("$", "\\$");
  const mention = String.raw`${word}(?<![\w$.#]${word})(?![\w$])(?=\s*(.?))`;
  // A local variable may shadow the import. That is unlikely for a capitalised name. Any other counts only if every
  // mention is a call or reads a member, as in `name(` and `name.`.
  const isCapitalised = /^[A-Z]/.test(name);
  let isUsed = false;
  for (const { index, 1: after } of code.matchAll(new RegExp(mention, "g"))) {
    const before =
      code
        .slice(Math.max(index - MAX_LINE, 0), index)
        .split("\n")
        .at(-1) ?? "";
    if (after === undefined || MAY_BE_IN_COMMENT_OR_STRING.test(before)) continue;
    if (/\b(?:class|const|enum|function|let|var)\s+$/.test(before)) return false;
    if (isCapitalised && !/[:?=]/.test(after)) return true;
    if (!/[(.]/.test(after)) return false;
    isUsed = true;
  }
  return isUsed;
}
