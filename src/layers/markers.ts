// With `markers`, a folder that a pattern matches may be a group of modules. Under "src/<feature>", the modules may be
// src/cart/add-item and src/cart/checkout, if each of them holds a marker and src/cart holds none.
import type { Capture, Match } from "./match.js";
import { lastSegmentOf } from "./pattern.js";
import type { PatternList } from "./pattern-list.js";

/** Whether a folder, given as its path from the root, holds one of a layer's `markers`. */
export type IsMarked<Layer> = (layer: Layer, folder: readonly string[]) => boolean;

/** Moves a match down to the first folder on the file's path that holds a marker. Without one, it stays. */
export function descendToMarker<Layer extends { readonly markers?: PatternList }>(
  layer: Layer,
  match: Match,
  path: readonly string[],
  isMarked: IsMarked<Layer>,
): Match {
  const { markers } = layer;
  for (let depth = match.depth; markers && depth < path.length; depth++) {
    // The file's own folders count even if they are not on disk yet.
    const leadsThroughMarker = depth < path.length - 1 && markers.covers({ segments: path.slice(depth, depth + 1) });
    if (leadsThroughMarker || isMarked(layer, path.slice(0, depth)))
      return { ...match, depth, captures: extendedCaptures(match, path.slice(match.depth, depth)) };
  }
  return match;
}

/** Adds the folders below the match to the last placeholder: "cart" becomes "cart/checkout". */
function extendedCaptures({ pattern, captures }: Match, below: readonly string[]): readonly Capture[] {
  const placeholder = lastSegmentOf(pattern)?.gaps.findLast((gap) => gap !== undefined);
  return captures.map(([name, value]) => [name, name === placeholder ? [value, ...below].join("/") : value]);
}
