// ESLint's messages, in the terms that the formats for code review share.
import type { ESLint, Linter } from "eslint";
import { normalizePath } from "../../base/paths.js";
import { NAMESPACE } from "../../config/settings.js";
import type { Span } from "../../syntax/reference.js";
import { SourceText } from "../../syntax/source-text.js";

interface SuggestedEdit {
  readonly description: string;
  readonly span: Span;
  readonly text: string;
}

export interface ReviewComment {
  readonly path: string;
  readonly source: SourceText;
  readonly rule: string;
  readonly level: "error" | "warning";
  readonly message: string;
  readonly span: Span;
  /** Alternatives, the best first. */
  readonly edits: readonly SuggestedEdit[];
}

/** Messages that a comment or a bulk suppression disables are left out. */
export function reviewCommentsOf(results: readonly ESLint.LintResult[]): ReviewComment[] {
  return results.flatMap((result) => {
    const path = normalizePath(result.filePath);
    const source = new SourceText(result.output ?? result.source ?? "");
    return result.messages.map((message): ReviewComment => {
      const { line, column, endLine = line, endColumn = column } = message;
      return {
        path,
        source,
        rule: message.ruleId ?? `${NAMESPACE}/${message.fatal ? "parse-error" : "unused-directive"}`,
        level: message.severity === 2 ? "error" : "warning",
        message: message.message,
        span: [source.offsetOf(line, column), source.offsetOf(endLine, endColumn)],
        edits: editsOf(message),
      };
    });
  });
}

/** `fix` is not read, since a report that has one offers it as a suggestion too. */
function editsOf({ suggestions = [] }: Linter.LintMessage): SuggestedEdit[] {
  return suggestions.map(({ desc, fix: { range, text } }) => ({ description: desc, span: range, text }));
}
