import { mayReadFileName, type Match } from "./match.js";
import type { Pattern } from "./pattern.js";
import type { PatternList } from "./pattern-list.js";

export interface HasFiles {
  readonly files: PatternList;
}

interface MayHaveEntry extends HasFiles {
  readonly entry: PatternList | undefined;
}

/** A layer whose pattern covers a file. */
export interface Candidate<Layer extends HasFiles> extends Match {
  readonly layer: Layer;
}

/** Where a file stands in the declared architecture. */
export interface Place<Layer extends HasFiles> extends Candidate<Layer> {
  /** The folder or file that the pattern matched, relative to the root. */
  readonly module: string;
  readonly placeholders: ReadonlyMap<string, string>;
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

/** The place that all files directly in a folder share, or "by name" if some pattern can tell them apart. */
export function placeFolder<Layer extends HasFiles>(
  layers: readonly Layer[],
  folder: readonly string[],
): Place<Layer> | undefined | "by name" {
  const readsName = (pattern: Pattern): boolean => mayReadFileName(pattern, folder);
  if (layers.some(({ files }) => files.included.some(readsName) || files.excluded.some(readsName))) return "by name";
  return placeFile(layers, [...folder, "any name"]);
}

/** A file's path from its module, as `entry` and `isolated.except` give it. A module that is one file has its name. */
export function pathInModule({ segments, place }: { segments: readonly string[]; place: Match }): readonly string[] {
  return segments.slice(Math.min(place.depth, segments.length - 1));
}

/** Whether the `entry` of a file's layer, if it has one, lets other modules import the file. */
export function isEntry({
  segments,
  place,
}: {
  segments: readonly string[];
  place: Place<MayHaveEntry> | undefined;
}): boolean {
  if (!place?.layer.entry || place.depth === segments.length) return true;
  return place.layer.entry.coversWith(pathInModule({ segments, place }), place.placeholders);
}
