// The panel beside the picture: the filter, and the details of what is selected.
import type { PlanView } from "../../plan/format.js";
import type { Elsewhere } from "../page-format.js";
import type { View } from "./address.js";
import { isModule, layerOf, selectionTitle, type PageArchitecture, type PageSelection } from "./architecture.js";
import { button, make, present } from "./elements.js";
import { overview, type Topic } from "./overview.js";
import { selectionDetails } from "./selected.js";
import { counted, number } from "./text.js";

interface DetailsActions {
  select(selection: PageSelection | undefined): void;
  showElsewhere(place: Elsewhere): void;
  setFilter(filter: string): void;
  focusPicture(): void;
}

/** How many views keep their details for the reader's return. */
const MAX_KEPT = 100;

export class DetailsPane {
  readonly element: HTMLElement;
  readonly #plan: PlanView | undefined;
  readonly #actions: DetailsActions;
  readonly #filter: HTMLInputElement = make("input", "");
  readonly #status: HTMLElement = Object.assign(make("p", "soft"), { role: "status" });
  readonly #heading: HTMLElement = Object.assign(make("h2", ""), { tabIndex: -1 });
  readonly #back: HTMLElement;
  readonly #contents: HTMLElement = make("div", "");
  readonly #scroller: HTMLElement;
  /**
   * Details that were shown, oldest first. They come back as they were left, with their open groups and expanded lists.
   */
  readonly #kept: Map<string, HTMLElement> = new Map();

  constructor(plan: PlanView | undefined, actions: DetailsActions) {
    this.#plan = plan;
    this.#actions = actions;
    const filter = Object.assign(this.#filter, {
      type: "search",
      placeholder: "Filter by layer, path or name, or from -> to",
      ariaLabel: "Filter",
    });
    filter.oninput = (): void => actions.setFilter(filter.value);
    this.#back = button("link", () => actions.select(undefined), "← Overview");
    const toPicture = button("link narrow-only", actions.focusPicture, "↑ Picture");
    this.#scroller = make("div", "scroller", make("div", "top", this.#heading, this.#back, toPicture), this.#contents);
    this.element = make("aside", "details", make("div", "filter", filter, this.#status), this.#scroller);
    this.element.ariaLabel = "Details";
    this.element.onkeydown = ({ key, target }): void => {
      // In a filter with text, the browser takes Escape to empty it.
      if (key === "Escape" && (target !== filter || filter.value === "")) actions.focusPicture();
    };
  }

  /**
   * `shown` is the view's architecture after the filter. `missing` has the names in the address that the page lacks.
   */
  show(view: View, shown: PageArchitecture, missing: readonly string[]): void {
    const { architecture, selection, filter } = view;
    const hadFocus = this.#scroller.contains(document.activeElement);
    const isFiltered = shown !== architecture;
    if (this.#filter.value !== filter) this.#filter.value = filter;
    this.#status.textContent = isFiltered
      ? `${number(shown.imports.length)} of ${counted(architecture.imports.length, "import")} match. The matrix and the lists count only those.`
      : "";
    this.#heading.textContent = selection ? selectionTitle(selection) : "Overview";
    this.#back.hidden = !selection;
    this.#contents.replaceChildren(
      ...present([
        missing.length > 0 &&
          make("p", "notice", `The address names ${missing.join(" and ")}, which this page does not have.`),
        this.#detailsOf(view, shown),
      ]),
    );
    this.#scroller.scrollTop = 0;
    if (hadFocus) this.focus();
  }

  #detailsOf({ architecture, selection, filter }: View, shown: PageArchitecture): HTMLElement {
    const ends = [selection?.from, selection?.to].map(
      (part) => part && [layerOf(part).name, isModule(part) && part.name],
    );
    const key = JSON.stringify([architecture.name, ends, filter]);
    const { select, showElsewhere } = this.#actions;
    const options = { select, showElsewhere, isFiltered: shown !== architecture };
    const details =
      this.#kept.get(key) ??
      make(
        "div",
        "",
        ...(selection ? selectionDetails(shown, selection, options) : overview(shown, this.#plan, options)),
      );
    this.#kept.delete(key);
    this.#kept.set(key, details);
    for (const old of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#kept.delete(old);
    return details;
  }

  /** Focuses the heading of a topic in the overview or, without one, the panel's heading. */
  focus(topic?: Topic): void {
    const heading = this.#contents.querySelector<HTMLElement>(`[data-topic="${topic}"] h3`) ?? this.#heading;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }
}
