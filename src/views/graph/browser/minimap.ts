// A thumbnail of a matrix that is too large for the screen. It shows where the imports and breaches lie, and which part is in view.
import { getOrAdd } from "../../../base/maps.js";
import { STATES } from "../page-format.js";
import { make } from "./elements.js";
import type { MatrixCells } from "./matrix-cells.js";
import { statesIn } from "./totals.js";

/** The most dots that the thumbnail has on each side. */
const DOTS = 50;

export class Minimap {
  readonly element: HTMLElement;
  readonly #inView: HTMLElement = make("div", "in-view");

  /** A click calls `showAround` with its place, as shares of the whole width and height. */
  constructor(cells: MatrixCells, showAround: (x: number, y: number) => void) {
    const width = Math.min(cells.columns.length, DOTS);
    const height = Math.min(cells.rows.length, DOTS);
    // The worst come last, so that they lie on top.
    const dots = new Map(["imports", ...STATES.toReversed()].map((kind) => [kind, new Set<string>()]));
    for (const [row, column, totals] of cells.filled()) {
      const x = Math.floor((column * width) / cells.columns.length);
      const y = Math.floor((row * height) / cells.rows.length);
      getOrAdd(dots, statesIn(totals)[0] ?? "imports", () => new Set()).add(`M${x} ${y}h1v1h-1z`);
    }
    const picture = svgElement("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" });
    for (const [kind, own] of dots) picture.append(svgElement("path", { class: `of-${kind}`, d: [...own].join("") }));

    this.element = Object.assign(make("div", "minimap", picture, this.#inView), {
      title: "The whole matrix. Click to go to a part of it.",
    });
    this.element.onclick = ({ clientX, clientY }): void => {
      const box = this.element.getBoundingClientRect();
      showAround((clientX - box.left) / box.width, (clientY - box.top) / box.height);
    };
  }

  /** All four are shares of the whole. */
  markInView(left: number, top: number, width: number, height: number): void {
    const percent = (share: number): string => `${Math.min(share, 1) * 100}%`;
    Object.assign(this.#inView.style, {
      left: percent(left),
      top: percent(top),
      width: percent(width),
      height: percent(height),
    });
  }
}

function svgElement(tag: string, attributes: Readonly<Record<string, string>>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
