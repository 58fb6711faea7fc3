import type { Match } from "./match.js";
import { hasPlaceholder } from "./pattern.js";
import type { PatternList } from "./pattern-list.js";

export interface HasFiles {
  readonly files: PatternList;
}

export interface Candidate<Layer extends HasFiles> extends Match {
  readonly layer: Layer;
}

/** Where a file stands in the declared architecture. */
export interface Place<Layer extends HasFiles> extends Candidate<Layer> {
  /** The folder or file that the pattern matched, relative to the root. */
  readonly module: string;
  readonly placeholders: ReadonlyMap<string, string>;
}

/** What tells two sibling files apart: a placeholder's two values or, without one, their modules. */
export interface Siblings {
  readonly placeholder: string | undefined;
  readonly own: string;
  readonly other: string;
}

/** Every pattern that covers a path, the winner first. */
export function candidatesFor<Layer extends HasFiles>(
  layers: readonly Layer[],
  path: readonly string[],
): Candidate<Layer>[] {
  const candidates: Candidate<Layer>[] = [];
  for (const layer of layers) {
    for (const { pattern, depth, captures } of layer.files.matches(path))
      candidates.push({ layer, pattern, depth, captures });
  }
  return candidates.sort((a, b) => b.depth - a.depth || b.pattern.literalLength - a.pattern.literalLength);
}

/** The layer and module of a file, given as the segments of its path from the root. */
export function placeFile<Layer extends HasFiles>(
  layers: readonly Layer[],
  path: readonly string[],
): Place<Layer> | undefined {
  const candidates = candidatesFor(layers, path);
  const winner = candidates[0];
  if (!winner) return undefined;
  const { layer, pattern, depth, captures } = winner;
  const placeholders = new Map(captures);
  for (const candidate of candidates) {
    if (candidate === winner || candidate.captures.length === 0) continue;
    const above = candidate.layer.files.matchOne(candidate.pattern, path, depth - 1);
    for (const [name, value] of above?.captures ?? []) if (!placeholders.has(name)) placeholders.set(name, value);
  }
  return { layer, pattern, depth, captures, module: path.slice(0, depth).join("/"), placeholders };
}

export function siblingsOf<Layer extends HasFiles>(own: Place<Layer>, other: Place<Layer>): Siblings | undefined {
  for (const [placeholder, value] of own.placeholders) {
    const otherValue = other.placeholders.get(placeholder);
    if (otherValue !== undefined && otherValue !== value) return { placeholder, own: value, other: otherValue };
  }
  if (own.layer !== other.layer || own.module === other.module || own.layer.files.included.some(hasPlaceholder)) {
    return undefined;
  }
  return { placeholder: undefined, own: own.module, other: other.module };
}
