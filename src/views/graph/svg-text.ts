import { xmlText } from "./escape.js";
import { wrap } from "./text-width.js";

export const LINE_HEIGHT = 17;

export interface Line {
  readonly text: string;
  /** A class of the picture's style sheet. */
  readonly style: string;
}

export function linesOf(text: string, style: string, width: number, maxLines: number): Line[] {
  return wrap(text, style === "name" ? 17 : 12, width, maxLines).map((line) => ({ text: line, style }));
}

export function drawLines(lines: readonly Line[], x: number, top: number): string {
  return lines
    .map(
      ({ text, style }, row) =>
        `<text class="${style}" x="${x}" y="${top + 12 + row * LINE_HEIGHT}">${xmlText(text)}</text>`,
    )
    .join("\n");
}
