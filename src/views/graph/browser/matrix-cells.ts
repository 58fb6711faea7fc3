// What the dependency matrix holds: its rows and columns, and a drawing of each cell. A row imports a column.
import { getOrAdd } from "../../../base/maps.js";
import { MARKS } from "../page-format.js";
import {
  canOpen,
  hasFiles,
  importEachOther,
  isModule,
  layerOf,
  selectionTitle,
  titleOf,
  whyClosed,
} from "./architecture.js";
import type { PageArchitecture, PageLayer, PagePart } from "./architecture.js";
import { make } from "./elements.js";
import { importCount, leftOutBetween, whyEmpty } from "./left-out.js";
import { counted, number } from "./text.js";
import { addTo, noTotals, statesIn, breachText, type Totals } from "./totals.js";

export class MatrixCells {
  /**
   * An open layer is a heading with no counts, and its modules follow it. `rows` is the start of `columns`: packages
   * and unresolved imports have no row.
   */
  readonly columns: readonly PagePart[];
  readonly rows: readonly PagePart[];
  readonly #opened: ReadonlySet<PagePart>;
  readonly #isFiltered: boolean;
  readonly #totals: Map<PagePart, Map<PagePart, Totals>> = new Map();
  /** The most that any cell has, which gets the strongest colour. */
  readonly #most: Totals = noTotals();

  /** Under a filter, the layers and modules that none of the imports touches are left out. */
  constructor(
    { layers, imports }: PageArchitecture,
    opened: readonly PageLayer[],
    { isFiltered }: { isFiltered: boolean },
  ) {
    this.#opened = new Set(opened);
    this.#isFiltered = isFiltered;
    const touched = new Set<PagePart>();
    for (const each of imports) {
      const row = getOrAdd(this.#totals, this.shownFor(each.from), () => new Map());
      const totals = addTo(getOrAdd(row, this.shownFor(each.to), noTotals), each);
      const key = each.state || "imports";
      this.#most[key] = Math.max(this.#most[key], totals[key]);
      touched.add(each.from).add(each.from.layer).add(each.to).add(each.to.layer);
    }
    this.columns = layers
      .flatMap((layer) => (this.isOpen(layer) ? [layer, ...layer.modules] : layer))
      .filter((part) => !isFiltered || touched.has(part));
    this.rows = this.columns.filter((part) => hasFiles(layerOf(part)));
  }

  /** The cells that have imports. */
  *filled(): Generator<readonly [row: number, column: number, totals: Totals]> {
    for (const [row, from] of this.rows.entries())
      for (const [to, totals] of this.#totals.get(from) ?? []) yield [row, this.columns.indexOf(to), totals];
  }

  isOpen(part: PagePart): boolean {
    return this.#opened.has(part);
  }

  /** The row or column that counts a part. */
  shownFor(part: PagePart): PagePart {
    return isModule(part) && !this.isOpen(part.layer) ? part.layer : part;
  }

  drawToggle(part: PagePart): HTMLElement {
    const cell = make("td", "toggle");
    if (isModule(part) || !canOpen(part)) return cell;
    const modules = counted(part.modules.length, "module");
    cell.append(this.isOpen(part) ? "▾" : "▸");
    return described(cell, `${this.isOpen(part) ? "Close" : "Open"} ${part.name}, ${modules}`);
  }

  drawHeader(part: PagePart, scope: "row" | "col"): HTMLElement {
    const kind = isModule(part) ? "module" : part.kind === "layer" ? "declared" : "pseudo-layer";
    const label = labelOf(part);
    // Long names often differ only at their ends, so one that does not fit is cut short in its middle.
    const [, start, end] = /^(.{8,})(.{7})$/u.exec(label) ?? ["", label];
    const header = make("th", kind, make("div", "", make("span", "", start), end && make("span", "end", end)));
    return Object.assign(header, { scope, ariaLabel: label, title: isModule(part) ? part.name : titleOf(part) });
  }

  drawCell(from: PagePart, to: PagePart, width: number): HTMLElement {
    const title = selectionTitle({ from, to });
    if (this.isOpen(from) || this.isOpen(to)) return described(make("td", "band"), title, false);
    const totals = this.#totals.get(from)?.get(to);
    const leftOut = leftOutBetween(from, to);
    if (!totals) {
      const closed = whyClosed(from, to);
      const cell = make("td", from === to ? "diagonal" : closed ? "closed" : "", leftOut && make("span", "soft", "?"));
      return described(
        cell,
        `${title}: ${whyEmpty(from, to, { isFiltered: this.#isFiltered })}${closed ? `. ${closed}` : ""}`,
      );
    }
    const states = statesIn(totals);
    const [worst] = states;
    const isMutual = importEachOther(from, to);
    const count = worst && totals[worst] === totals.imports ? "" : fitted(totals.imports, width);
    // A cell has two lines, and breaches take the second.
    const [first, second] = worst
      ? [`${isMutual ? "⇄" : ""}${count}`, `${MARKS[worst].symbol}\u200a${fitted(totals[worst], width)}`]
      : [count, isMutual && "⇄"];
    const lines = [first && make("span", "", first), second && make("b", "", second)];
    const cell = make("td", `filled of-${worst ?? "imports"}`, ...lines);
    const key = worst ?? "imports";
    cell.style.setProperty("--strength", (Math.log(totals[key]) / Math.log(Math.max(this.#most[key], 8))).toFixed(2));
    cell.classList.toggle("diagonal", from === to);
    cell.classList.toggle("mutual", isMutual);
    cell.classList.toggle("outside-order", layerOf(from).kind !== layerOf(to).kind);
    const notes = [importCount(totals.imports, leftOut), ...states.map((state) => breachText(totals, state))];
    return described(cell, `${title}: ${notes.join(", ")}${isMutual ? ", and they import each other" : ""}`);
  }
}

export function labelOf(part: PagePart): string {
  return isModule(part) ? part.label : part.name;
}

function described(cell: HTMLElement, text: string, withTooltip: boolean = true): HTMLElement {
  return Object.assign(cell, { ariaLabel: text }, withTooltip && { title: text });
}

/** A narrow cell has room for three characters. */
function fitted(amount: number, width: number): string {
  return amount < 1000 || width >= 56 ? number(amount) : `${Math.round(amount / 1000)}k`;
}
