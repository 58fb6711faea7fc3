import { sep } from "node:path";
import type { ESLint, Linter } from "eslint";
import type { Messages } from "./eslint-pass.js";

export function nativePath(path: string): string {
  return path.replaceAll("/", sep);
}

/** A result as ESLint gives it, with the counts of its messages. */
export function resultOf(path: string, found: Messages | undefined): ESLint.LintResult {
  const messages = found?.messages ?? [];
  const countOf = (test: (message: Linter.LintMessage) => unknown): number => messages.filter(test).length;
  return {
    filePath: nativePath(path),
    messages,
    suppressedMessages: found?.suppressedMessages ?? [],
    errorCount: countOf(({ severity }) => severity === 2),
    fatalErrorCount: countOf(({ fatal }) => fatal),
    warningCount: countOf(({ severity }) => severity === 1),
    fixableErrorCount: countOf(({ severity, fix }) => severity === 2 && fix),
    fixableWarningCount: countOf(({ severity, fix }) => severity === 1 && fix),
    ...(found?.source !== undefined && { source: found.source }),
    ...(found?.output !== undefined && { output: found.output }),
    usedDeprecatedRules: [],
  };
}
