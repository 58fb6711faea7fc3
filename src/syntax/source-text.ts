import { once } from "../base/maps.js";

const BYTE_ORDER_MARK = "\uFEFF";
const ESLINT_LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

/** A line and a column, both from 1. The column counts UTF-16 units, and no byte order mark. */
interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/**
 * Converts between offsets and positions in a file. ESLint also ends a line at "\r" and U+2028, and a diff only at
 * "\n", so the two may number the same line differently.
 */
export class SourceText {
  /** Without a byte order mark, which ESLint's offsets leave out. */
  readonly text: string;
  readonly #mark: string;
  readonly #eslintLineStarts: () => readonly number[] = once(() => lineStartsIn(this.text, ESLINT_LINE_BREAK));
  readonly #diffLineStarts: () => readonly number[] = once(() => lineStartsIn(this.text, /\n/g));

  constructor(whole: string) {
    this.#mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = whole.slice(this.#mark.length);
  }

  /** A parser may give no place for its error, or one past the end. */
  offsetOf(eslintLine: number = 1, column: number = 1): number {
    const start = this.#eslintLineStarts()[Math.max(eslintLine, 1) - 1] ?? this.text.length;
    return Math.min(start + Math.max(column, 1) - 1, this.text.length);
  }

  eslintPositionAt(offset: number): TextPosition {
    return positionAmong(this.#eslintLineStarts(), offset);
  }

  positionAt(offset: number): TextPosition {
    return positionAmong(this.#diffLineStarts(), offset);
  }

  /** As `positionAt`, with the column in the UTF-8 bytes that are on disk. */
  bytePositionAt(offset: number): TextPosition {
    const { line, column } = this.positionAt(offset);
    const before = (line === 1 ? this.#mark : "") + this.text.slice(offset - column + 1, offset);
    return { line, column: Buffer.byteLength(before) + 1 };
  }
}

function lineStartsIn(text: string, lineBreak: RegExp): number[] {
  return [0, ...Array.from(text.matchAll(lineBreak), (match) => match.index + match[0].length)];
}

function positionAmong(lineStarts: readonly number[], offset: number): TextPosition {
  let line = 0;
  let lineStart = 0;
  for (const start of lineStarts) {
    if (start > offset) break;
    line++;
    lineStart = start;
  }
  return { line, column: offset - lineStart + 1 };
}
