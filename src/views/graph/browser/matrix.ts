// The dependency matrix as a grid that scrolls, and responds to the mouse and the keyboard.
import type { View } from "./address.js";
import {
  canOpen,
  isModule,
  type PageArchitecture,
  type PageLayer,
  type PagePart,
  type PageSelection,
} from "./architecture.js";
import { make } from "./elements.js";
import { MatrixCells } from "./matrix-cells.js";
import { sizesFor, type Sizes } from "./matrix-sizes.js";
import { cellAt, drawTable, HEADER, positionAround, TOGGLE, type CellPosition, type Range } from "./matrix-table.js";
import { Minimap } from "./minimap.js";

/** How many rows and columns are drawn beyond each edge of the view. The drawn area moves in steps of this size. */
const OVERSCAN = 4;
/** Up to this many rows or columns are all drawn, which lets the browser search and copy them. */
const MAX_DRAWN_WHOLE = 40;
const PAGE_STEP = 15;

interface MatrixActions {
  select(selection: PageSelection): void;
  toggle(layer: PageLayer): void;
}

export class Matrix {
  readonly element: HTMLElement = make("div", "matrix");
  /** The element around it, whose width it may fill. */
  readonly #frame: HTMLElement;
  readonly #actions: MatrixActions;
  #cells!: MatrixCells;
  #sizes!: Sizes;
  #minimap: Minimap | undefined;
  #selected: CellPosition | undefined;
  /** The one cell that Tab stops at. */
  #cursor: CellPosition = [0, HEADER];
  /** The ranges of rows and columns that are drawn, as text. */
  #drawn: string = "";

  constructor(frame: HTMLElement, actions: MatrixActions) {
    this.#frame = frame;
    this.#actions = actions;
    this.element.onscroll = (): void => this.#draw();
    this.element.onkeydown = (event): void => this.#onKey(event);
    this.element.onclick = ({ target }): void => this.#activate(positionAround(target as Element));
  }

  /** `shown` has only the imports that pass the filter. */
  show(shown: PageArchitecture, { opened, selection, architecture }: View, revealsSelection: boolean): void {
    const cells = new MatrixCells(shown, opened, { isFiltered: shown !== architecture });
    this.#cells = cells;
    this.#sizes = sizesFor(cells, this.#frame.clientWidth);
    this.#minimap = this.#sizes.hasMinimap
      ? new Minimap(cells, (x, y) => this.#centre([y * cells.rows.length, x * cells.columns.length]))
      : undefined;
    this.#selected = selection && this.#positionOf(selection);
    this.#drawn = "";
    this.#draw();
    if (!revealsSelection || !this.#selected) return;
    // What was clicked is in view. What was selected elsewhere may be far off.
    const [row, column] = this.#selected;
    if (this.#selected.join() !== this.#cursor.join())
      this.#centre([Math.max(row, 0), column === HEADER ? row : column]);
    this.#moveTo(this.#selected);
  }

  focus(): void {
    this.#moveTo(this.#selected ?? this.#cursor)?.focus();
  }

  /** Undefined if the filter has taken it out. */
  #positionOf({ from, to }: PageSelection): CellPosition | undefined {
    const { rows, columns } = this.#cells;
    const row = columns.indexOf(this.#cells.shownFor(from));
    const column = columns.indexOf(this.#cells.shownFor(to ?? from));
    if (row < 0 || column < 0) return undefined;
    if (row >= rows.length) return [HEADER, row];
    if (to) return [row, column];
    // A part that was selected by its column header stays selected there.
    return this.#cursor[0] === HEADER && this.#cursor[1] === row ? this.#cursor : [row, HEADER];
  }

  #activate(position: CellPosition | undefined): void {
    if (!position) return;
    this.#cursor = position;
    const [row, column] = position;
    const [from, to] = [this.#cells.rows[row], this.#cells.columns[column]];
    if (column === TOGGLE && from && !isModule(from) && canOpen(from)) {
      const { scrollLeft, scrollTop } = this.element;
      this.#actions.toggle(from);
      // Stay at the toggled layer and not at the selection, and scroll as many of its modules into view as fit.
      this.element.scrollTo(scrollLeft, scrollTop);
      const last = this.#cells.isOpen(from)
        ? this.#cells.rows.findLastIndex((part) => isModule(part) && part.layer === from)
        : row;
      for (const each of [last, row]) this.#moveTo([each, each]);
      this.#moveTo(position)?.focus({ preventScroll: true });
    } else if (from) this.#actions.select({ from, to });
    else if (to) this.#actions.select({ from: to });
  }

  #onKey(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey) return;
    const [row, column] = this.#cursor;
    const { rows, columns } = this.#cells;
    const moves: Partial<Record<string, CellPosition>> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE_STEP, column],
      PageDown: [row + PAGE_STEP, column],
      Home: [event.ctrlKey ? 0 : row, HEADER],
      End: [event.ctrlKey ? rows.length : row, columns.length],
    };
    const move = moves[event.key];
    if (move) {
      const nextRow = Math.max(HEADER, Math.min(move[0], rows.length - 1));
      this.#moveTo([
        nextRow,
        Math.max(nextRow === HEADER ? 0 : TOGGLE, Math.min(move[1], columns.length - 1)),
      ])?.focus();
    } else if (event.key === "Enter" || event.key === " ") this.#activate(this.#cursor);
    else return;
    event.preventDefault();
  }

  /** The pixels that the headers leave for cells. */
  get #room(): { width: number; height: number } {
    const { clientWidth, clientHeight } = this.element;
    return { width: clientWidth - this.#sizes.headWidth, height: clientHeight - this.#sizes.headHeight };
  }

  #centre([row, column]: CellPosition): void {
    const { width, height } = this.#room;
    this.element.scrollTo(column * this.#sizes.cellWidth - width / 2, row * this.#sizes.cellHeight - height / 2);
    this.#draw();
  }

  /** Scrolls as little as brings a position out from under the headers, and makes it the cursor. */
  #moveTo([row, column]: CellPosition): HTMLElement | null {
    const { element } = this;
    const { width, height } = this.#room;
    const reveal = (scrolled: number, index: number, size: number, room: number): number =>
      index < 0 ? scrolled : Math.min(index * size, Math.max(scrolled, (index + 1) * size - room));
    element.scrollTop = reveal(element.scrollTop, row, this.#sizes.cellHeight, height);
    element.scrollLeft = reveal(element.scrollLeft, column, this.#sizes.cellWidth, width);
    this.#draw();
    return this.#setCursor([row, column]);
  }

  #setCursor(position: CellPosition): HTMLElement | null {
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.#cursor = position;
    const cell = cellAt(this.element, position);
    cell?.setAttribute("tabindex", "0");
    return cell;
  }

  #draw(): void {
    const { element } = this;
    const { cellWidth, cellHeight, headWidth, headHeight } = this.#sizes;
    const near = (scrolled: number, room: number, size: number, { length }: readonly PagePart[]): Range => {
      if (length <= MAX_DRAWN_WHOLE) return [0, length];
      const first = Math.floor(Math.min(scrolled / size, length - 1) / OVERSCAN) * OVERSCAN;
      return [Math.max(first - OVERSCAN, 0), Math.min(first + Math.ceil(room / size) + 2 * OVERSCAN, length)];
    };
    const rows = near(element.scrollTop, innerHeight - headHeight, cellHeight, this.#cells.rows);
    const columns = near(element.scrollLeft, this.#frame.clientWidth - headWidth, cellWidth, this.#cells.columns);
    if (this.#drawn !== [rows, columns].join()) {
      this.#drawn = [rows, columns].join();
      const hadFocus = element.contains(document.activeElement);
      const area = { rows, columns, selected: this.#selected, inCorner: this.#minimap?.element };
      element.replaceChildren(drawTable(this.#cells, this.#sizes, area));
      // The cursor stays among the cells that are drawn, so that the keyboard always has one.
      const within = (index: number, [start, end]: Range): number =>
        index < 0 ? index : Math.max(start, Math.min(index, end - 1));
      const cursor = this.#setCursor([within(this.#cursor[0], rows), within(this.#cursor[1], columns)]);
      if (hadFocus) cursor?.focus({ preventScroll: true });
    }
    const [width, height] = [this.#cells.columns.length * cellWidth, this.#cells.rows.length * cellHeight];
    this.#minimap?.markInView(
      element.scrollLeft / width,
      element.scrollTop / height,
      this.#room.width / width,
      this.#room.height / height,
    );
  }
}
