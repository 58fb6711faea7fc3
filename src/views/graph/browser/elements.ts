// Builds elements from text nodes alone, so that no name from the project can become markup.
import { counted } from "./text.js";

const FIRST_PAGE = 20;
const LATER_PAGES = 200;

/** False, undefined and "" are left out, so that a child can be conditional. */
export type Child = Node | string | false | undefined;

export function present(children: readonly Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function button(className: string, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(make("button", className, ...children), { onclick });
}

/** Thousands of rows at once would freeze the page, so a list grows on request. */
export function list<Item>(className: string, items: readonly Item[], draw: (item: Item) => Child): HTMLElement {
  const rows = make("ul", className);
  const grow = (amount: number): HTMLElement[] => {
    const added = items
      .slice(rows.children.length, rows.children.length + amount)
      .map((item) => make("li", "", draw(item)));
    rows.append(...added);
    more.textContent = `Show more (${counted(items.length - rows.children.length, "row")} left)`;
    more.hidden = rows.children.length === items.length;
    return added;
  };
  const more = button("more", () => {
    // The button may be gone or far below now, so the first new row takes the focus.
    const [first] = grow(LATER_PAGES);
    if (first) Object.assign(first, { tabIndex: -1 }).focus();
  });
  grow(FIRST_PAGE);
  return make("div", "", rows, more);
}
