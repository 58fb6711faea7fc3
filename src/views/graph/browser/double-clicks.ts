/** A click may redraw the page. The second click of a double click then lands on something else, and is dropped. */
export function dropStraySecondClicks(): void {
  let first: EventTarget | null = null;
  const dropIfStray = (event: MouseEvent): void => {
    if (event.detail <= 1) first = event.target;
    if (event.target === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) addEventListener(type, dropIfStray, { capture: true });
}
