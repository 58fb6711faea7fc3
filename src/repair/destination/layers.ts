// Chooses among the layers that could legally hold a file. The next one down is often a poor home: it may be tiny, or
// for another kind of code.
import type { Architecture } from "../../architecture/architecture.js";
import type { LayeredFile, PlacedFile } from "../../architecture/placed.js";
import { isComponent } from "../../base/file-kinds.js";
import type { Layer } from "../../config/policy.js";
import { siblingsOf } from "../../layers/siblings.js";
import { surveyOf } from "./survey.js";

/** A layer with this many files, not counting the importers, and no component among them, is not for components. */
const FILES_THAT_SHOW_A_KIND = 5;

function isView(path: string): boolean {
  return isComponent(path) || /\.[jt]sx$/.test(path);
}

/** Keeps the layers that measure at least about a third of the best. */
function withoutMinor(layers: readonly Layer[], measure: (layer: Layer) => number): Layer[] {
  const best = Math.max(...layers.map(measure));
  return layers.filter((layer) => 3 * measure(layer) + 1 >= best);
}

/**
 * The best of `layers` for a file: those that the files of the `needing` layers lie in or import most. An empty or
 * database layer comes last.
 */
export function layersFitFor(
  architecture: Architecture,
  file: PlacedFile,
  layers: readonly Layer[],
  needing: ReadonlySet<Layer>,
  importers: ReadonlySet<string>,
): Layer[] {
  const { filesIn, reliance } = surveyOf(architecture)();
  const filesOf = (layer: Layer): readonly string[] => filesIn.get(layer) ?? [];
  const relianceOn = (layer: Layer): number =>
    [...needing].reduce((sum, each) => sum + (reliance.get(each)?.get(layer) ?? 0), 0);
  const lacksViews = (layer: Layer): boolean =>
    !filesOf(layer).some(isView) &&
    filesOf(layer).filter((path) => !importers.has(path)).length >= FILES_THAT_SHOW_A_KIND;
  const ofItsKind = isView(file.path) ? layers.filter((layer) => !lacksViews(layer)) : layers;
  const relied = withoutMinor(ofItsKind, relianceOn);
  const large = withoutMinor(relied, (layer) => filesOf(layer).length);
  const reluctanceTo = (layer: Layer): number =>
    needing.has(layer) ? 0 : 2 * Number(layer.database) + Number(filesOf(layer).length === 0);
  return relied
    .filter((layer) => relianceOn(layer) > 0 || large.includes(layer))
    .sort((a, b) => reluctanceTo(a) - reluctanceTo(b));
}

/**
 * The layer for code that combines two siblings: the lowest of those that may import both, and often import the second
 * one's layer.
 */
export function meetingLayerOf(architecture: Architecture, first: LayeredFile, second: LayeredFile): Layer | undefined {
  const { filesIn, reliance } = surveyOf(architecture)();
  const [own, other] = [first.place.layer, second.place.layer];
  const placeholder = siblingsOf(first, second)?.placeholder ?? "";
  // A file that has a value for the placeholder belongs to one of the siblings, wherever its layer is.
  const isNeutral = (layer: Layer): boolean =>
    filesIn.get(layer)?.some((path) => !architecture.file(path).place?.placeholders.has(placeholder)) ??
    !layer.files.placeholders.includes(placeholder);
  const above = architecture.policy.layers.filter(
    (layer) => layer.mayImport.has(own.name) && layer.mayImport.has(other.name) && isNeutral(layer),
  );
  return withoutMinor(above, (layer) => reliance.get(layer)?.get(other) ?? 0).at(-1);
}
