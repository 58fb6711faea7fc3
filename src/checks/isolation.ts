import type { Layer, Policy } from "../config/policy.js";
import { quote, quoteAll } from "../config/wording.js";
import type { PatternList } from "../layers/pattern-list.js";
import { siblingsOf, type Place, type Siblings } from "../layers/placement.js";
import { isLayered, type Check, type LayeredFile } from "./finding.js";
import { isFreeType } from "./permissions.js";
import { through } from "./phrases.js";

/** Whether patterns that are relative to a module cover a file. A placeholder in them must have its value in `values`. */
export function coversInModule(
  patterns: PatternList,
  { segments, place }: LayeredFile,
  values: Place<Layer>["placeholders"],
): boolean {
  return patterns.coversWith(segments.slice(Math.min(place.depth, segments.length - 1)), values);
}

export function isOpenToSibling(from: LayeredFile, to: LayeredFile): boolean {
  const open = to.place.layer.openToSiblings;
  return (
    open !== undefined &&
    siblingsOf(from.place, to.place) !== undefined &&
    coversInModule(open, to, from.place.placeholders)
  );
}

/** What tells the two files apart, if `to` is closed to `from` as its sibling. */
export function closedSibling(from: LayeredFile, to: LayeredFile): Siblings | undefined {
  const siblings = to.place.layer.openToSiblings && siblingsOf(from.place, to.place);
  return siblings && !isOpenToSibling(from, to) ? siblings : undefined;
}

export function siblingSubject({ placeholder = "module", own }: Siblings): string {
  return `${placeholder.charAt(0).toUpperCase()}${placeholder.slice(1)} ${quote(own)}`;
}

export const checkIsolation: Check = (dependency) => {
  const { policy, from, to } = dependency;
  const siblings = to.kind === "file" && isLayered(to.file) && closedSibling(from, to.file);
  if (!siblings || to.kind !== "file" || isFreeType(dependency)) return undefined;
  const advice = siblingAdvice(policy, from.place.layer, to.file.place!.layer);
  const doors = doorsOf(from, to.file as LayeredFile, siblings);
  return `${siblingSubject(siblings)} imports its sibling ${quote(siblings.other)} (${to.name})${through(dependency)}. ${advice}${doors}`;
};

/** What the config already leaves open, and the cause where it is easy to miss. */
function doorsOf({ place: own }: LayeredFile, { place: other }: LayeredFile, { placeholder }: Siblings): string {
  const fill = (text: string): string =>
    text.replace(/<(.+?)>/g, (whole, name: string) => own.placeholders.get(name) ?? whole);
  const open = other.layer.openToSiblings!.included.map(({ text }) => fill(text));
  const freesTypes = ["*", own.layer.name, other.layer.name].some((name) => own.layer.mayImportTypes.has(name));
  return [
    open.length > 0 ? ` It is open at ${quoteAll(open, "and")}.` : "",
    freesTypes ? " Its types may be imported." : "",
    own.layer === other.layer
      ? ""
      : ` They are siblings because layers ${quoteAll([own.layer.name, other.layer.name], "and")} share <${placeholder}>.`,
  ].join("");
}

export function siblingAdvice({ layers }: Policy, own: Layer, other: Layer): string {
  const open = layers.filter((layer) => !layer.openToSiblings);
  const below = open.find(({ name }) => own.mayImport.has(name) && other.mayImport.has(name));
  const above = open.findLast(({ mayImport }) => mayImport.has(own.name) && mayImport.has(other.name));
  return `Move what they share to ${below ? quote(below.name) : "a layer below both"}, or connect them in ${above ? quote(above.name) : "a higher layer"}.`;
}
