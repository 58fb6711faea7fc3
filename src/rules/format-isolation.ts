import { isAsset } from "../base/file-kinds.js";
import { quote, quoteAll } from "../base/text.js";
import type { Layer } from "../config/policy.js";
import type { Architecture } from "../graph/architecture.js";
import { isLayered, layeredFileOf, type LayeredFile } from "../graph/target.js";
import { closedSiblings, isOpenSibling, type Siblings } from "../layers/siblings.js";
import type { Rule } from "./rule.js";
import { isFreeType } from "./common/permissions.js";
import { through } from "./common/phrases.js";

export const formatIsolation: Rule = {
  name: "format-isolation",
  description: "Disallow imports between sibling modules of an isolated layer",
  isSameForLayer: (target) => !layeredFileOf(target)?.place.layer.openToSiblings,

  checkImports({ architecture, layer }) {
    if (!layer || !architecture.policy.layers.some(({ openToSiblings }) => openToSiblings)) return undefined;
    return (dependency) => {
      const { from } = dependency;
      const to = layeredFileOf(dependency.to);
      if (!to || !isLayered(from)) return undefined;
      const siblings = closedSiblings(from, to);
      if (!siblings || isFreeType(dependency)) return undefined;
      const twin = dependency.to.kind === "file" ? dependency.to.twin?.file : undefined;
      if (twin && isLayered(twin) && isOpenSibling(from, twin)) return undefined;
      const what = `${siblingSubject(siblings)} imports its sibling ${quote(siblings.other)} (${dependency.to.name})`;
      return `${what}${through(dependency)}. ${siblingAdvice(architecture, from, to, siblings)}${furtherHints(from, to, siblings)}`;
    };
  },

  describeForGraph({ declaration: { isolated, markers } }, list) {
    const except = typeof isolated === "object" ? isolated.except : undefined;
    return [
      isolated && (except ? `isolated except ${list(except)}` : "isolated"),
      markers && `markers ${list(markers)}`,
    ];
  },
  describeForExplain({ declaration: { isolated, markers } }, list) {
    const except = typeof isolated === "object" ? list(isolated.except) : "";
    return { Markers: list(markers), Siblings: isolated ? `closed${except && `, except ${except}`}` : "" };
  },
};

/** The start of a message, such as `Format "oci"` for the placeholder `<format>`. */
export function siblingSubject({ placeholder = "module", own }: Siblings): string {
  return `${placeholder.charAt(0).toUpperCase()}${placeholder.slice(1)} ${quote(own)}`;
}

/** Names the nearest layers in which the two siblings could meet. */
export function siblingAdvice(
  architecture: Architecture,
  from: LayeredFile,
  to: LayeredFile,
  { placeholder }: Siblings,
): string {
  const [own, other] = [from.place.layer, to.place.layer];
  // A file that has a value for the placeholder belongs to one of the siblings, wherever its layer is.
  const isNeutral = (layer: Layer): boolean =>
    placeholder === undefined ||
    layer.files.included.some(({ text }, index) => {
      const example = architecture.firstFileOf(layer, index)?.place?.placeholders;
      return !text.includes(`<${placeholder}>`) && !example?.has(placeholder);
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
  const advice = ways.filter(Boolean).join(", or ");
  return `${advice.charAt(0).toUpperCase()}${advice.slice(1)}.`;
}

/** Says what of the sibling may be imported, and why files of two different layers are siblings. */
function furtherHints({ place: own }: LayeredFile, { place: other }: LayeredFile, { placeholder }: Siblings): string {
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
