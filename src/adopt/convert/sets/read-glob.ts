import { braceExpand, escape } from "minimatch";
import { below, literalPattern } from "../../pattern-text.js";
import { ALL, type Glob } from "./globs.js";

/** `@(a|b)`, `?(a)`, `(a|b)` and `[ab]` say no more than braces. */
const CHOICE = /(?<![\\!+*])(?:([@?])\(([^()]*)\)|\(([^()]*\|[^()]*)\)|\[([a-z\d]+)\])/gi;
/** A bracket or parenthesis that is part of a name, as in the route `\[id\]`. */
const ESCAPED = /\\([[\]()])/g;
/** What only minimatch can read. */
const NOT_PLAIN = /[?[{<\\]|[!+*@]\(/;

/** Reads a glob of another tool, which starts at `folder`. It stays a `glob:` unless plain globs say the same. */
export function readGlob(typed: string, folder: string = ""): Glob[] {
  const text = typed.replace(/^(?:\.\/)+/, "").replace(/(^|\/)\*\*\/?$/, `$1${ALL}`);
  const globs = braceExpand(text.replace(CHOICE, asBraces)).map(withSingleStars);
  if (globs.some((each) => NOT_PLAIN.test(each.replace(ESCAPED, "")))) return [`glob:${below(escape(folder), text)}`];
  return [...new Set(globs)].map((each) => below(literalPattern(folder), each.replace(ESCAPED, "$1")));
}

/** The text before the first name with a wildcard: "src/" for "src/a*.ts". */
export function plainStartOf(typed: string): string {
  return typed.replace(/[^/]*[*{([].*/s, "");
}

/** `!(a)` is a group, and no negation. */
export function isNegatedGlob(typed: string): boolean {
  return /^!(?!\()/.test(typed);
}

function asBraces(_: string, sign?: string, group?: string, plain?: string, letters?: string): string {
  const choices = [...(letters ?? (group ?? plain ?? "").split("|")), ...(sign === "?" ? [""] : [])];
  return choices.length > 1 ? `{${choices.join()}}` : choices.join();
}

/** Within a name, `**` means no more than `*`. */
function withSingleStars(glob: string): string {
  return glob.replace(/[^/]+/g, (name) => (name === "**" ? name : name.replace(/\*+/g, "*")));
}
