// From the candidates that pass to the places that `where` lists: each module once, and the lowest layers first.
import { getOrAdd } from "../../base/maps.js";
import { parentOf } from "../../base/paths.js";
import { nameOfConfig } from "../../config/settings.js";
import type { Candidate } from "./candidates.js";

/** Part of the JSON output, so the keys must not change. */
export interface PlaceView {
  /** A folder, or a file where the name decides the layer. `<new>` stands for a name of the user's choice. */
  readonly path: string;
  readonly kind: Candidate["kind"];
  /** One for each architecture that has a layer for it. */
  readonly layers: readonly { readonly config: string; readonly layer: string; readonly module: string | null }[];
  /** The folders in it from which the imports are not allowed. */
  readonly except: readonly string[];
}

/** Sorts the lowest layers first. A file in no layer may import every layer, so it counts as the highest. */
export function lowestFirst(a: Candidate, b: Candidate): number {
  const depthOf = ({ layered }: Candidate): number =>
    layered.reduce((sum, [, { place }]) => sum + place.layer.rank + 1, 0);
  return depthOf(b) - depthOf(a) || Number(a.kind === "new module") - Number(b.kind === "new module");
}

/** `candidates` has each folder before those in it. A folder that passes stands for those in it that pass too. */
export function placesAmong(candidates: readonly Candidate[], passes: (candidate: Candidate) => boolean): PlaceView[] {
  const found: { candidate: Candidate; except: string[] }[] = [];
  // For each module, its folders so far. One that passes has the `except` of the place that stands for it.
  const modules = new Map<string, Map<string, string[] | undefined>>();
  for (const candidate of candidates) {
    const seen = getOrAdd(modules, candidate.moduleKey, () => new Map());
    const around = seen.get(parentOf(candidate.folder));
    const except = passes(candidate) ? (around ?? []) : undefined;
    if (except && !around) found.push({ candidate, except });
    if (around && !except) around.push(candidate.path);
    seen.set(candidate.folder, except);
  }
  return found
    .sort((a, b) => lowestFirst(a.candidate, b.candidate))
    .map(({ candidate, except }) => placeOf(candidate, except));
}

export function placeOf({ path, kind, layered }: Candidate, except: readonly string[] = []): PlaceView {
  const layers = layered.map(([{ policy }, { place }]) => ({
    config: nameOfConfig(policy.config),
    layer: place.layer.name,
    module: kind === "new module" ? null : place.module,
  }));
  return { path, kind, layers, except };
}
