import type { Architecture } from "../architecture/architecture.js";
import { isLayered, layeredFileOf, type LayeredFile } from "../architecture/placed.js";
import { isAsset } from "../base/file-kinds.js";
import { quote, quoteAll } from "../base/text.js";
import type { Layer } from "../config/policy.js";
import { isFreeType } from "../dependencies/permissions.js";
import { closedSiblings, isOpenSibling, type Siblings } from "../layers/siblings.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule } from "./rule.js";

const messages = {
  sibling: "{{source}} imports its sibling {{sibling}} ({{targetName}}){{through}}. {{advice}}{{hints}}",
} as const;

export const formatIsolation: ImportRule<typeof messages> = {
  name: "format-isolation",
  description: "Disallow imports between sibling modules of an isolated layer",
  messages,

  checkImport(dependency, file) {
    const { from } = dependency;
    const to = layeredFileOf(dependency.to);
    if (!to || !isLayered(from)) return undefined;
    const siblings = closedSiblings(from, to);
    if (!siblings || isFreeType(dependency)) return undefined;
    const twin = dependency.to.kind === "file" ? dependency.to.twin?.file : undefined;
    if (twin && isLayered(twin) && isOpenSibling(from, twin)) return undefined;
    return {
      messageId: "sibling",
      ...phrasesFor(dependency, file),
      ...siblingPhrases(file.architecture, from, to, siblings),
      hints: furtherHints(from, to, siblings),
    };
  },
};

/** `source` is such as `Format "oci"`, for the placeholder `<format>`. */
export function siblingPhrases(
  architecture: Architecture,
  from: LayeredFile,
  to: LayeredFile,
  { placeholder, own, other }: Siblings,
): Record<"source" | "sibling" | "advice", string> {
  return {
    source: `${capitalized(placeholder ?? "module")} ${quote(own)}`,
    sibling: quote(other),
    advice: adviceFor(architecture, from.place.layer, to.place.layer, placeholder),
  };
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Names the nearest layers in which two siblings could meet. */
function adviceFor(architecture: Architecture, own: Layer, other: Layer, placeholder: string | undefined): string {
  // A file that has a value for the placeholder belongs to one of the siblings, wherever its layer is.
  const isNeutral = (layer: Layer): boolean =>
    placeholder === undefined ||
    layer.files.included.some((pattern) => {
      const example = architecture.firstFileOf(pattern)?.place?.placeholders;
      return !pattern.text.includes(`<${placeholder}>`) && !example?.has(placeholder);
    });
  const layers = architecture.policy.layers.filter(
    (layer) => isNeutral(layer) && !layer.files.included.every(({ text }) => isAsset(text)),
  );
  const lower = layers.filter(({ name }) => own.mayImport.has(name) && other.mayImport.has(name));
  const below = lower.find(({ openToSiblings, database }) => !openToSiblings && !database) ?? lower[0];
  const above = layers.findLast(({ mayImport }) => mayImport.has(own.name) && mayImport.has(other.name));
  const ways = [
    below && `move what they share to ${quote(below.name)}`,
    above && `connect them in ${quote(above.name)}`,
    !(below && above) && "make them one module",
    !below && !above && "add a layer for what they share",
  ];
  return `${capitalized(ways.filter(Boolean).join(", or "))}.`;
}

/** Says what of the sibling may be imported, and why files of two different layers are siblings. */
function furtherHints({ place: own }: LayeredFile, { place: other }: LayeredFile, { placeholder }: Siblings): string {
  const fill = (text: string): string =>
    text.replace(/<(.+?)>/g, (whole, name: string) => own.placeholders.get(name) ?? whole);
  const open = other.layer.openToSiblings?.included.map(({ text }) => fill(text)) ?? [];
  const freesTypes = ["*", own.layer.name, other.layer.name].some((name) => own.layer.mayImportTypes.has(name));
  return [
    open.length > 0 ? ` It is open at ${quoteAll(open, "and")}.` : "",
    freesTypes ? " Its types may be imported." : "",
    own.layer === other.layer
      ? ""
      : ` They are siblings because layers ${quoteAll([own.layer.name, other.layer.name], "and")} share <${placeholder}>.`,
  ].join("");
}
