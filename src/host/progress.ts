const QUIET_MS = 1000;
const REDRAW_MS = 100;

/** Goes through items and, on a terminal, shows how far a long run has come. */
export function* withProgress<Item>(label: string, items: readonly Item[]): Generator<Item> {
  if (!process.stderr.isTTY) return yield* items;
  let shown = "";
  let shownAt = 0;
  try {
    for (const [index, item] of items.entries()) {
      const now = performance.now();
      if (now > QUIET_MS && now - shownAt > REDRAW_MS) {
        [shown, shownAt] = [`${label} ${Math.floor((index * 100) / items.length)}%`, now];
        process.stderr.write(`\r${shown}`);
      }
      yield item;
    }
  } finally {
    if (shown !== "") process.stderr.write(`\r${" ".repeat(shown.length)}\r`);
  }
}
