import { mayReadFileName, type FileFacts, type Match } from "./match.js";
import { descendToMarker, type IsMarked } from "./markers.js";
import type { Pattern } from "./pattern.js";
import type { PatternList } from "./pattern-list.js";

export interface HasFiles {
  readonly files: PatternList;
  readonly markers?: PatternList;
}

interface MayHaveEntry extends HasFiles {
  readonly entry: PatternList | undefined;
}

/** A layer whose pattern covers a file. */
interface LayerMatch<Layer extends HasFiles> extends Match {
  readonly layer: Layer;
}

/** Where a file stands in the declared architecture. */
export interface Place<Layer extends HasFiles> extends LayerMatch<Layer> {
  /** The folder or file that the pattern matched, or the marked folder below that, relative to the root. */
  readonly module: string;
  /**
   * The values from its own pattern, and from any other that matches a folder above its module. With "src/<feature>"
   * and "src/cart/ui", src/cart/ui/a.ts has the feature "cart".
   */
  readonly placeholders: ReadonlyMap<string, string>;
}

/** Every pattern that covers a file, the winner first. */
export function candidatesFor<Layer extends HasFiles>(layers: readonly Layer[], file: FileFacts): LayerMatch<Layer>[] {
  const candidates: LayerMatch<Layer>[] = [];
  for (const layer of layers) {
    for (const { pattern, depth, captures } of layer.files.matches(file))
      candidates.push({ layer, pattern, depth, captures });
  }
  return candidates.sort((a, b) => b.depth - a.depth || b.pattern.literalLength - a.pattern.literalLength);
}

/** The layer and module of a file. */
export function placeFile<Layer extends HasFiles>(
  layers: readonly Layer[],
  file: FileFacts,
  isMarked: IsMarked<Layer>,
): Place<Layer> | undefined {
  const [winner, ...others] = candidatesFor(layers, file);
  if (!winner) return undefined;
  const { layer, pattern } = winner;
  const { depth, captures } = descendToMarker(layer, winner, file.segments, isMarked);
  const placeholders = new Map(captures);
  for (const other of others) {
    const above = other.captures.length > 0 && other.layer.files.matchOne(other.pattern, file, winner.depth - 1);
    for (const [name, value] of above ? descendToMarker(other.layer, above, file.segments, isMarked).captures : [])
      if (!placeholders.has(name)) placeholders.set(name, value);
  }
  return { layer, pattern, depth, captures, module: file.segments.slice(0, depth).join("/"), placeholders };
}

/** The place that all files directly in a folder share, or "by name" if some pattern can tell them apart. */
export function placeFolder<Layer extends HasFiles>(
  layers: readonly Layer[],
  { segments, project }: FileFacts,
  isMarked: IsMarked<Layer>,
): Place<Layer> | undefined | "by name" {
  const readsName = (pattern: Pattern): boolean => mayReadFileName(pattern, segments);
  if (layers.some(({ files }) => files.included.some(readsName) || files.excluded.some(readsName))) return "by name";
  return placeFile(layers, { segments: [...segments, "any name"], project }, isMarked);
}

/**
 * A file with its path from its module, as `entry` and `isolated.except` match it. A one-file module keeps its name.
 */
export function inModule({ segments, project }: FileFacts, { depth }: Match): FileFacts {
  return {
    segments: segments.slice(Math.min(depth, segments.length - 1)),
    project: project && { ...project, depth: Math.max(project.depth - depth, 0) },
  };
}

/** Whether the `entry` of a file's layer, if it has one, lets other modules import the file. */
export function isEntry(file: FileFacts & { readonly place: Place<MayHaveEntry> | undefined }): boolean {
  const { segments, place } = file;
  if (!place?.layer.entry || place.depth === segments.length) return true;
  return place.layer.entry.filled(place.placeholders).covers(inModule(file, place));
}
