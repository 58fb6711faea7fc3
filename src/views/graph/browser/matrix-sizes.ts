import { labelOf, type MatrixCells } from "./matrix-cells.js";

/** A generous guess at the width of a character in a header. */
const CHARACTER_WIDTH = 7.8;
/** The width of a cell that holds three digits. */
const MIN_CELL_WIDTH = 30;
/** The least that the names of the rows need. */
const MIN_HEAD_WIDTH = 120;
export const TOGGLE_WIDTH = 24;

/** In pixels. All cells are alike, so that the place of any is known without drawing it. */
export interface Sizes {
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** Of the row headers, with their toggles. */
  readonly headWidth: number;
  readonly headHeight: number;
  /** Whether the column headers have room to lie flat. */
  readonly isFlat: boolean;
  readonly hasMinimap: boolean;
}

/** Cells grow to fill `width` and the window's height, and shrink no further than their numbers allow. Past that the matrix scrolls. */
export function sizesFor({ rows, columns }: MatrixCells, width: number): Sizes {
  const clamp = (least: number, value: number, most: number): number =>
    Math.floor(Math.max(least, Math.min(value, most)));
  const longest = columns.reduce((most, part) => Math.max(most, labelOf(part).length), 0) * CHARACTER_WIDTH + 20;
  // The row headers get narrower if all columns then fit. If not, the minimap shows that there are more.
  const spare = width - columns.length * MIN_CELL_WIDTH - 2;
  const hasMinimap = spare < MIN_HEAD_WIDTH;
  const widest = Math.min(width * 0.4, hasMinimap ? Infinity : spare, 230);
  const headWidth = clamp(MIN_HEAD_WIDTH, Math.max(longest + TOGGLE_WIDTH + 12, hasMinimap ? 190 : 0), widest);
  const room = (width - headWidth - 2) / columns.length;
  const isFlat = room >= longest - 8;
  return {
    cellWidth: clamp(MIN_CELL_WIDTH, room, isFlat ? Math.max(longest, 84) : 60),
    cellHeight: clamp(27, (innerHeight - 380) / rows.length, 48),
    headWidth,
    headHeight: isFlat ? 44 : clamp(hasMinimap ? 110 : 60, longest, rows.length > 16 ? 130 : 170),
    isFlat,
    hasMinimap,
  };
}
