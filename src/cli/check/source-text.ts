const BYTE_ORDER_MARK = "\uFEFF";
const ESLINT_LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

export type Span = readonly [start: number, end: number];

/** A line and a column, both from 1. The column counts UTF-16 units, and no byte order mark. */
export interface Position {
  readonly line: number;
  readonly column: number;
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
