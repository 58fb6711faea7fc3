// Draws a part of the matrix as a table. Empty space stands in for the rest, since 300 modules make 90,000 cells.
import type { PagePart } from "./architecture.js";
import { make, type Child } from "./elements.js";
import type { MatrixCells } from "./matrix-cells.js";
import { TOGGLE_WIDTH, type Sizes } from "./matrix-sizes.js";

/** Cells count from 0. This is the index of the row, and of the column, that has the names. */
export const HEADER = -1;
/** The index of the column with the buttons that open a layer. */
export const TOGGLE = -2;

export type CellPosition = readonly [row: number, column: number];
export type Range = readonly [start: number, end: number];

interface VisibleArea {
  readonly rows: Range;
  readonly columns: Range;
  readonly selected: CellPosition | undefined;
  readonly inCorner: Child;
}

export function drawTable(cells: MatrixCells, sizes: Sizes, area: VisibleArea): HTMLElement {
  const { cellWidth, cellHeight, headWidth, headHeight, isFlat } = sizes;
  const [[top, bottom], [left, right]] = [area.rows, area.columns];
  const line = (row: number, heads: HTMLElement[], draw: (to: PagePart) => HTMLElement): HTMLElement => {
    const drawn = cells.columns
      .slice(left, right)
      .map((to, index) => withPosition(draw(to), [row, left + index], area));
    const element = make("tr", "", ...heads, spacer("td", 0), ...drawn, spacer("td", 0));
    return Object.assign(element, { ariaRowIndex: row - HEADER + 1 });
  };
  const corner = make(
    "td",
    "corner soft",
    make("div", "", area.inCorner, make("span", "", "Each row imports the columns →")),
  );
  const head = line(HEADER, [Object.assign(corner, { colSpan: 2 })], (to) => cells.drawHeader(to, "col"));
  const body = cells.rows.slice(top, bottom).map((from, index) => {
    const row = top + index;
    const heads = [
      withPosition(cells.drawToggle(from), [row, TOGGLE], area),
      withPosition(cells.drawHeader(from, "row"), [row, HEADER], area),
    ];
    return line(row, heads, (to) => cells.drawCell(from, to, cellWidth));
  });
  const widths = [
    TOGGLE_WIDTH,
    headWidth - TOGGLE_WIDTH,
    left * cellWidth,
    ...Array<number>(right - left).fill(cellWidth),
  ];
  const table = make(
    "table",
    isFlat ? "flat" : "upright",
    make("colgroup", "", ...widths.map((width) => Object.assign(make("col", ""), { style: `width:${width}px` }))),
    make("thead", "", head),
    make("tbody", "", spacer("tr", top * cellHeight), ...body, spacer("tr", (cells.rows.length - bottom) * cellHeight)),
  );
  return Object.assign(table, {
    role: "grid",
    ariaLabel: "Dependency matrix",
    ariaRowCount: cells.rows.length - HEADER,
    ariaColCount: cells.columns.length - TOGGLE,
    style: `width:${headWidth + cells.columns.length * cellWidth}px;--row:${cellHeight}px;--head:${headHeight}px;--toggle:${TOGGLE_WIDTH}px`,
  });
}

export function cellAt(container: HTMLElement, position: CellPosition): HTMLElement | null {
  return container.querySelector(`[data-at="${position.join()}"]`);
}

export function positionAround(element: Element): CellPosition | undefined {
  const [row, column] = element.closest<HTMLElement>("[data-at]")?.dataset.at?.split(",") ?? [];
  return row === undefined ? undefined : [Number(row), Number(column)];
}

function withPosition(cell: HTMLElement, [row, column]: CellPosition, { selected }: VisibleArea): HTMLElement {
  cell.dataset.at = `${row},${column}`;
  if (selected) {
    // A selected name has both a row and a column.
    const [ownRow, ownColumn] = selected.includes(HEADER) ? [Math.max(...selected), Math.max(...selected)] : selected;
    cell.classList.toggle("in-line", row === ownRow || column === ownColumn);
  }
  const isSelected = row === selected?.[0] && column === selected[1];
  return Object.assign(cell, { tabIndex: -1, ariaColIndex: column - TOGGLE + 1, ariaSelected: isSelected });
}

function spacer(tag: "td" | "tr", height: number): HTMLElement {
  return Object.assign(make(tag, "spacer"), { style: `height:${height}px`, ariaHidden: "true" });
}
