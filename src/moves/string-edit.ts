import type { Edit } from "../repair/source.js";
import type { Reference } from "../syntax/reference.js";

/**
 * Replaces the path `old` with `next` in the string literal of a reference. Undefined if no string there starts with
 * `old`, as when the path is in a variable. Angular and `path.join` may leave out the "./".
 */
export function replaceInString(text: string, { span }: Reference, old: string, next: string): Edit | undefined {
  const code = text.slice(...span);
  // An attribute needs no quotes, and a path may follow a loader's "!".
  const starts = code === old && /[./]/.test(old) ? [0] : [...code.matchAll(/["'`!]/g)].map(({ index }) => index + 1);
  const bare = (path: string): string => path.replace(/^\.\//, "");
  const spellings = [(path: string): string => path, bare, (path: string): string => `/${bare(path)}`];
  for (const spell of spellings) {
    const spelt = spell(old);
    const start = starts.find(
      (at) => code.startsWith(spelt, at) && /^(?:$|["'`?/])/.test(code.slice(at + spelt.length)),
    );
    if (start === undefined) continue;
    const range = [span[0] + start, span[0] + start + spelt.length] as const;
    return { range, text: escaped(spell(next), code.charAt(start - 1)) };
  }
  return undefined;
}

/** A folder may have an apostrophe in its name. */
function escaped(path: string, quoteMark: string): string {
  return /["'`]/.test(quoteMark) ? path.replaceAll(quoteMark, `\\${quoteMark}`) : path;
}
