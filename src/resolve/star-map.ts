// tsconfig `paths` and package.json `exports` and `imports` all map keys that may hold one `*`.

interface StarMatch<Value> {
  readonly key: string;
  readonly value: Value;
  /** What the key's `*` stood for. */
  readonly star: string;
}

export function starIn(key: string, text: string): string | undefined {
  const star = key.indexOf("*");
  if (star < 0) return key === text ? "" : undefined;
  // A tsconfig may have hundreds of keys, and nearly all fail this.
  if (star > 1 && text[star - 2] !== key[star - 2]) return undefined;
  const suffix = key.slice(star + 1);
  const fits = text.length >= key.length - 1 && text.startsWith(key.slice(0, star)) && text.endsWith(suffix);
  return fits ? text.slice(star, text.length - suffix.length) : undefined;
}

/** An exact key wins, then the one with the longest text before its `*`, then the first. */
export function bestMatch<Value>(map: Iterable<readonly [string, Value]>, text: string): StarMatch<Value> | undefined {
  let best: StarMatch<Value> | undefined;
  for (const [key, value] of map) {
    const star = starIn(key, text);
    if (star === undefined) continue;
    if (!key.includes("*")) return { key, value, star };
    if (!best || key.indexOf("*") > best.key.indexOf("*")) best = { key, value, star };
  }
  return best;
}

export function fillStar(target: string, star: string): string {
  return target.split("*").join(star);
}
