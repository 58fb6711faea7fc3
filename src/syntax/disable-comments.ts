// ESLint's disable comments, for the reports that do not pass through ESLint.
import { parseComments } from "./parse.js";
import type { Script } from "./script.js";

const DIRECTIVE =
  /^\s*eslint-(disable-next-line|disable-line|disable|enable)(?:\s+(?!--)([^]*?))?\s*(?:(?<=\s)--[^]*)?$/;

/** `ruleIds` are the ways to spell one rule. A comment that names no rule, as generated files have, turns them all off. */
export function isDisabled(script: Script, ruleIds: readonly string[], offset: number): boolean {
  const comments = script.code.includes("eslint-disable") ? parseComments(script) : [];
  const lineOf = (position: number): number => script.code.slice(0, position).split("\n").length;
  let isOff = false;
  for (const { type, value, range } of typeof comments === "string" ? [] : comments) {
    const [, kind, names] = DIRECTIVE.exec(value) ?? [];
    if (kind === undefined || (names && !ruleIds.some((id) => names.includes(id)))) continue;
    if (kind.endsWith("line") && lineOf(range[1]) + Number(kind === "disable-next-line") === lineOf(offset))
      return true;
    if (!kind.endsWith("line") && type === "Block" && range[0] <= offset) isOff = kind === "disable";
  }
  return isOff;
}
