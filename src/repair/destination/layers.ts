// Which layers are fit for a file. Many that may legally hold it are no place for it, such as one of five files that
// only stands next in the order.
import type { Architecture } from "../../architecture/architecture.js";
import type { LayeredFile, PlacedFile } from "../../architecture/placed.js";
import { isComponent } from "../../base/file-kinds.js";
import type { Layer } from "../../config/policy.js";
import { siblingsOf } from "../../layers/siblings.js";
import { surveyOf } from "./survey.js";

/** So many files of a layer, beside the importers, show what kind of code it is for. */
const FILES_THAT_SHOW_A_KIND = 5;

function isView(path: string): boolean {
  return isComponent(path) || /\.[jt]sx$/.test(path);
}

/** Leaves out each layer that has less than about a third of what the best has. */
function withoutMinor(layers: readonly Layer[], measure: (layer: Layer) => number): Layer[] {
  const best = Math.max(...layers.map(measure));
  return layers.filter((layer) => 3 * measure(layer) + 1 >= best);
}

/** Of some layers that could serve, those that the files of `needing` lie in or import most, highest first. */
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

/** Of the layers that may import two siblings, and that import theirs most, the lowest. */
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
