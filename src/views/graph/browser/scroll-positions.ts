// The browser restores only the window's position, and may do so before the page has drawn what the address says.

export class ScrollPositions {
  readonly #byAddress: Map<string, readonly (readonly [element: Element, left: number, top: number])[]> = new Map();

  constructor() {
    history.scrollRestoration = "manual";
  }

  save(address: string): void {
    const elements = [...document.querySelectorAll("html, .scroller, .matrix, .arrows")];
    this.#byAddress.set(
      address,
      elements.map((element) => [element, element.scrollLeft, element.scrollTop]),
    );
  }

  restore(address: string): void {
    for (const [element, left, top] of this.#byAddress.get(address) ?? []) element.scrollTo(left, top);
  }
}
