// Reads `eslint-disable` comments. A fault in the ESLint config may be reported on another file, and ESLint does not
// apply the config's own comments to such a report.
import { lineAt } from "../base/text.js";
import { isUnreadable, type Unreadable } from "../disk/disk.js";
import { parseComments } from "./parse.js";
import type { Span } from "./reference.js";
import type { Script } from "./script.js";

const DIRECTIVE =
  /^\s*eslint-(disable-next-line|disable-line|disable|enable)(?:\s+(?!--)([^]*?))?\s*(?:(?<=\s)--[^]*)?$/;

/** Where the code first spells out a string, outside its comments. */
export function spanOfString(script: Script, value: string): Span | undefined {
  const { code } = script;
  const comments = parseComments(script);
  const isInComment = (at: number): boolean =>
    typeof comments !== "string" && comments.some(({ range }) => range[0] <= at && at < range[1]);
  for (const { index, 0: mark } of code.matchAll(/["'`]/g))
    if (code.startsWith(value + mark, index + 1) && !isInComment(index)) return [index, index + value.length + 2];
  return undefined;
}

/**
 * Whether a comment turns `valid-config` off where the string `about` is written or, without that, at the file's start.
 */
export function isValidConfigDisabled(script: Script | Unreadable, about: string | undefined): boolean {
  if (isUnreadable(script) || !script.code.includes("eslint-disable")) return false;
  const comments = parseComments(script);
  const [offset = 0] = (about === undefined ? undefined : spanOfString(script, about)) ?? [];
  const lineOf = (position: number): number => lineAt(script.code, position);
  let isOff = false;
  for (const { type, value, range } of typeof comments === "string" ? [] : comments) {
    const [, kind, names] = DIRECTIVE.exec(value) ?? [];
    // A comment that names no rule turns them all off. The plugin may be registered under any prefix.
    if (kind === undefined || (names && !names.includes("/valid-config"))) continue;
    if (kind.endsWith("line") && lineOf(range[1]) + Number(kind === "disable-next-line") === lineOf(offset))
      return true;
    if (!kind.endsWith("line") && type === "Block" && range[0] <= offset) isOff = kind === "disable";
  }
  return isOff;
}
