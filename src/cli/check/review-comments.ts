// ESLint's messages, in the terms that the formats for code review share.
import type { ESLint, Linter } from "eslint";
import { getOrAdd } from "../../base/maps.js";
import { normalizePath, parentOf, relativePath } from "../../base/paths.js";
import { NAMESPACE } from "../../config/settings.js";
import type { Host } from "../host.js";

const BYTE_ORDER_MARK = "\uFEFF";
const ESLINT_LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

export type Span = readonly [start: number, end: number];

/** A line and a column, both from 1. The column counts UTF-16 units, and no byte order mark. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface SuggestedEdit {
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

/** A file's text. ESLint ends a line at "\r" and U+2028 too, and a diff only at "\n", so places go by way of offsets. */
export class SourceText {
  /** Without a byte order mark, which ESLint's offsets leave out. */
  readonly text: string;
  readonly #mark: string;
  readonly #eslintLineStarts: readonly number[];
  readonly #lineStarts: readonly number[];

  constructor(whole: string) {
    this.#mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = whole.slice(this.#mark.length);
    const startsAfter = (lineBreak: RegExp): number[] => [
      0,
      ...[...this.text.matchAll(lineBreak)].map((match) => match.index + match[0].length),
    ];
    this.#eslintLineStarts = startsAfter(ESLINT_LINE_BREAK);
    this.#lineStarts = startsAfter(/\n/g);
  }

  /** A parser may give no place for its error, or one past the end. */
  offsetOf(eslintLine: number = 1, column: number = 1): number {
    const start = this.#eslintLineStarts[Math.max(eslintLine, 1) - 1] ?? this.text.length;
    return Math.min(start + Math.max(column, 1) - 1, this.text.length);
  }

  positionAt(offset: number): Position {
    const index = this.#lineStarts.findLastIndex((start) => start <= offset);
    return { line: index + 1, column: offset - this.#lineStarts[index]! + 1 };
  }

  /** As `positionAt`, with the column in the UTF-8 bytes that are on disk. */
  bytePositionAt(offset: number): Position {
    const { line, column } = this.positionAt(offset);
    const before = (line === 1 ? this.#mark : "") + this.text.slice(offset - column + 1, offset);
    return { line, column: Buffer.byteLength(before) + 1 };
  }
}

/** Messages that a comment or a bulk suppression disables are left out. */
export function reviewCommentsOf(results: readonly ESLint.LintResult[]): ReviewComment[] {
  const sources = new Map<string, SourceText>();
  return results.flatMap((result) =>
    result.messages.map((message): ReviewComment => {
      const path = normalizePath(result.filePath);
      const source = getOrAdd(sources, path, () => new SourceText(result.output ?? result.source ?? ""));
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
    }),
  );
}

/** The fix of a breach is one of its suggestions. That of an unused disable comment stands alone. */
function editsOf({ suggestions = [], fix }: Linter.LintMessage): SuggestedEdit[] {
  const all = suggestions.length === 0 && fix ? [{ desc: "Remove the directive.", fix }] : suggestions;
  return all.map(({ desc, fix: { range, text } }) => ({ description: desc, span: range, text }));
}

/** GitHub takes paths from the top of the repository, wherever the command ran. */
export function pathInRepository({ project, folder }: Host, path: string): string {
  let top = folder;
  while (!project.disk.list(top).entries.has(".git") && parentOf(top) !== top) top = parentOf(top);
  return relativePath(parentOf(top) === top ? folder : top, path);
}
