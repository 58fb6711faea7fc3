// Builds elements from text nodes alone, so that no name from the project can become markup.

const ROWS_AT_ONCE = 200;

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

export function button(onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(make("button", "", ...children), { onclick });
}

/** Thousands of rows at once would freeze the page, so a list grows on request. Its filter sees every row. */
export function list<Item>(
  className: string,
  items: readonly Item[],
  textOf: (item: Item) => string,
  draw: (item: Item) => Node,
): HTMLElement {
  const [rows, status, filter] = [make("ul", className), make("p", "soft"), make("input", "")];
  let matches = items;
  const grow = (): void => {
    rows.append(...matches.slice(rows.children.length, rows.children.length + ROWS_AT_ONCE).map(draw));
    status.textContent = `Showing ${rows.children.length} of ${matches.length}`;
    more.hidden = rows.children.length === matches.length;
  };
  const more = button(grow, "Show more");
  Object.assign(filter, { type: "search", placeholder: "Filter", ariaLabel: "Filter" });
  filter.oninput = (): void => {
    matches = items.filter((item) => textOf(item).toLowerCase().includes(filter.value.toLowerCase()));
    rows.replaceChildren();
    grow();
  };
  grow();
  status.role = "status";
  return items.length > 10 ? make("div", "", make("div", "bar", filter, status), rows, more) : rows;
}
