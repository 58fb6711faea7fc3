import type { Span } from "./reference.js";

const BYTE_ORDER_MARK = "\uFEFF";
const ESLINT_LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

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
  readonly #eslintLines: Lines;
  readonly #diffLines: Lines;

  constructor(whole: string) {
    this.#mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = whole.slice(this.#mark.length);
    this.#eslintLines = new Lines(this.text, ESLINT_LINE_BREAK);
    this.#diffLines = new Lines(this.text, /\n/g);
  }

  get firstLine(): Span {
    return [0, /.*/.exec(this.text)![0].length];
  }

  /** A parser may give no place for its error, or one past the end. */
  offsetOf(eslintLine: number = 1, column: number = 1): number {
    const start = this.#eslintLines.startOf(Math.max(eslintLine, 1)) ?? this.text.length;
    return Math.min(start + Math.max(column, 1) - 1, this.text.length);
  }

  eslintPositionAt(offset: number): Position {
    return this.#eslintLines.positionAt(offset);
  }

  positionAt(offset: number): Position {
    return this.#diffLines.positionAt(offset);
  }

  /** As `positionAt`, with the column in the UTF-8 bytes that are on disk. */
  bytePositionAt(offset: number): Position {
    const { line, column } = this.positionAt(offset);
    const before = (line === 1 ? this.#mark : "") + this.text.slice(offset - column + 1, offset);
    return { line, column: Buffer.byteLength(before) + 1 };
  }
}

/** It looks for line breaks only as far as it is asked, which for imports is seldom far. */
class Lines {
  readonly #starts: number[] = [0];
  readonly #breaks: Iterator<RegExpExecArray, undefined>;

  constructor(text: string, lineBreak: RegExp) {
    this.#breaks = text.matchAll(lineBreak);
  }

  startOf(line: number): number | undefined {
    while (this.#starts.length < line && this.#findNext());
    return this.#starts[line - 1];
  }

  positionAt(offset: number): Position {
    while (this.#starts.at(-1)! <= offset && this.#findNext());
    const index = this.#starts.findLastIndex((start) => start <= offset);
    return { line: index + 1, column: offset - this.#starts[index]! + 1 };
  }

  #findNext(): boolean {
    const match = this.#breaks.next().value;
    if (match) this.#starts.push(match.index + match[0].length);
    return match !== undefined;
  }
}
