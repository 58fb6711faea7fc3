// SVG does not wrap text, and the reader's font is unknown: these widths are on the generous side.
import { printable } from "./escape.js";

function emsOf(character: string): number {
  if (character > "\u2000" || "mwMW@%".includes(character)) return 1;
  if (" .,:;'|/()[]·ijlftr".includes(character)) return 0.38;
  return character === character.toLowerCase() ? 0.63 : 0.72;
}

export function textWidth(text: string, size: number): number {
  return Math.ceil([...text].reduce((sum, character) => sum + emsOf(character), 0) * size);
}

/** Breaks after a space or a slash where it can, and ends with "…" where `maxLines` do not hold the text. */
export function wrap(text: string, size: number, width: number, maxLines: number): string[] {
  const pieces = printable(text)
    .split(/(?<=[ /])/)
    .flatMap((word) => (textWidth(word, size) > width ? [...word] : [word]));
  const lines: string[] = [];
  for (const piece of pieces.filter(Boolean)) {
    const last = lines.at(-1);
    if (last !== undefined && textWidth(last + piece.trimEnd(), size) <= width) lines[lines.length - 1] += piece;
    else if (lines.length < maxLines) lines.push(piece);
    else return [...lines.slice(0, -1), `${last?.trimEnd()}…`];
  }
  return lines.map((line) => line.trimEnd());
}
