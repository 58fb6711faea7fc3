// Makes the picture of arrows, which the command has drawn, respond to the selection, the mouse and the keyboard.
import { itemAt } from "../../../base/lists.js";
import { layerOf, type PageArchitecture, type PageLayer, type PageSelection } from "./architecture.js";
import { make } from "./elements.js";

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export class Arrows {
  readonly element: HTMLElement = make("div", "arrows");
  #layers: readonly PageLayer[] = [];
  #template: HTMLTemplateElement | undefined;
  /** The layers and then the arrows. Tab stops at one of them, and the arrow keys lead to the others. */
  #buttons: SVGElement[] = [];

  constructor(select: (selection: PageSelection) => void) {
    const activate = (target: EventTarget | null): void => {
      const { from, to } = (target as Element).closest<SVGElement>("[data-from]")?.dataset ?? {};
      const layerAt = (rank: string): PageLayer => itemAt(this.#layers, Number(rank));
      if (from) select({ from: layerAt(from), to: to ? layerAt(to) : undefined });
    };
    this.element.onclick = ({ target }): void => activate(target);
    this.element.onkeydown = (event): void => {
      const step = event.altKey || event.metaKey ? undefined : STEPS[event.key];
      if (step) this.#setTabStop(this.#buttons[this.#buttons.indexOf(event.target as SVGElement) + step])?.focus();
      else if (event.key === "Enter" || event.key === " ") activate(event.target);
      else return;
      event.preventDefault();
    };
  }

  /** `shown` has only the imports that pass the filter. The arrows with none of those, or off the selection, fade. */
  show(shown: PageArchitecture, selection: PageSelection | undefined): void {
    this.#layers = shown.layers;
    if (shown.arrows !== this.#template) this.#load(shown.arrows);
    const [from, to] = [selection?.from, selection?.to].map((part) => part && String(layerOf(part).rank));
    const withImports = new Set(shown.imports.map((each) => `${each.from.layer.rank} ${each.to.layer.rank}`));
    for (const element of this.element.querySelectorAll<SVGElement>("[data-to]")) {
      const ends = [element.dataset.from, element.dataset.to];
      const isChosen = to ? ends[0] === from && ends[1] === to : ends.includes(from);
      const passesFilter = withImports.has(ends.join(" "));
      element.classList.toggle("chosen", isChosen && passesFilter);
      element.classList.toggle("faded", (from !== undefined && !isChosen) || !passesFilter);
    }
    const selected = this.#buttons.find(({ dataset }) => dataset.from === from && dataset.to === to);
    for (const each of this.#buttons) each.ariaPressed = String(each === selected);
    this.#setTabStop(selected);
  }

  focus(): void {
    this.#buttons.find(({ tabIndex }) => tabIndex === 0)?.focus();
  }

  #load(template: HTMLTemplateElement): void {
    this.#template = template;
    this.element.replaceChildren(template.content.cloneNode(true));
    this.#buttons = [...this.element.querySelectorAll<SVGElement>(".layer, .edge")];
    for (const each of this.#buttons) each.role = "button";
    for (const label of this.element.querySelectorAll(".label")) label.ariaHidden = "true";
    this.#setTabStop(this.#buttons[0]);
  }

  #setTabStop(stop: SVGElement | undefined): SVGElement | undefined {
    if (stop) for (const each of this.#buttons) each.tabIndex = each === stop ? 0 : -1;
    return stop;
  }
}
