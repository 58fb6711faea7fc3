// The pane with the matrix or the arrows, its controls and its legend.
import type { View } from "./address.js";
import { Arrows } from "./arrows.js";
import { canOpen, type PageArchitecture, type PageSelection } from "./architecture.js";
import { button, make, present } from "./elements.js";
import { legendFor } from "./legend.js";
import { Matrix } from "./matrix.js";

interface PictureActions {
  currentView(): View;
  select(selection: PageSelection): void;
  change(change: Partial<View>): void;
}

export class Pictures {
  readonly element: HTMLElement;
  readonly #matrix: Matrix;
  readonly #arrows: Arrows;
  readonly #controls: Record<"matrix" | "arrows" | "clear" | "openAll" | "closeAll" | "zoom", HTMLButtonElement>;
  readonly #frame: HTMLElement = make("div", "frame");
  readonly #legend: HTMLElement = make("div", "legend soft");
  readonly #currentView: () => View;

  constructor({ currentView, select, change }: PictureActions) {
    this.#currentView = currentView;
    this.#arrows = new Arrows(select);
    this.#matrix = new Matrix(this.#frame, {
      select,
      toggle: (layer): void => {
        const { opened } = currentView();
        change({ opened: opened.includes(layer) ? opened.filter((each) => each !== layer) : [...opened, layer] });
      },
    });
    const zoom = (): void => {
      this.#controls.zoom.ariaPressed = String(this.#arrows.element.classList.toggle("actual-size"));
    };
    this.#controls = {
      matrix: button("", () => change({ picture: "matrix" }), "Matrix"),
      arrows: button("", () => change({ picture: "arrows" }), "Arrows"),
      clear: button("link", () => change({ filter: "" }), "Filtered: show all"),
      openAll: button("apart", () => change({ opened: currentView().architecture.layers.filter(canOpen) }), "Open all"),
      closeAll: button("", () => change({ opened: [] }), "Close all"),
      zoom: Object.assign(button("apart", zoom, "Actual size"), { ariaPressed: "false" }),
    };
    this.element = make(
      "div",
      "pictures",
      make("div", "controls", ...Object.values(this.#controls)),
      this.#frame,
      this.#legend,
    );
    this.#frame.onkeydown = ({ key }): void => {
      if (key === "Escape" && currentView().selection) change({ selection: undefined });
    };
  }

  /** `shown` is the view's architecture with only what passes the filter. */
  show(view: View, shown: PageArchitecture, revealsSelection: boolean): void {
    const { matrix, arrows, clear, openAll, closeAll, zoom } = this.#controls;
    const isMatrix = view.picture === "matrix";
    const isFiltered = shown !== view.architecture;
    matrix.ariaPressed = String(isMatrix);
    arrows.ariaPressed = String(!isMatrix);
    openAll.hidden = closeAll.hidden = !isMatrix || !shown.layers.some(canOpen);
    zoom.hidden = isMatrix;
    clear.hidden = !isFiltered;
    this.#legend.replaceChildren(...present(legendFor(view)));

    const isEmpty = isMatrix
      ? (isFiltered ? shown.imports : shown.layers).length === 0
      : shown.layers[0]?.kind !== "layer";
    const why =
      isMatrix && isFiltered
        ? "No import matches the filter."
        : `This rule set ${isMatrix ? "follows no import" : "has no layers"}, so there is nothing to draw.`;
    const { element } = isMatrix ? this.#matrix : this.#arrows;
    const isNew = !element.isConnected;
    if (isEmpty) return this.#frame.replaceChildren(make("p", "", why));
    if (isNew) this.#frame.replaceChildren(element);
    if (isMatrix) this.#matrix.show(shown, view, revealsSelection || isNew);
    else this.#arrows.show(shown, view.selection);
  }

  focus(): void {
    (this.#currentView().picture === "matrix" ? this.#matrix : this.#arrows).focus();
  }
}
