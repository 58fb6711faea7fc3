import { quote, quoteAll } from "../base/text.js";
import type { Policy } from "../config/policy.js";
import { isLayered, layeredFileOf, type LayeredFile } from "../graph/target.js";
import { closedSiblings, type Siblings } from "../layers/siblings.js";
import type { Rule } from "./rule.js";
import { isFreeType } from "./common/permissions.js";
import { through } from "./common/phrases.js";

export const formatIsolation: Rule = {
  name: "format-isolation",
  description: "Disallow imports between sibling modules of an isolated layer",
  isSameForLayer: (target) => !layeredFileOf(target)?.place.layer.openToSiblings,

  checkImports({ architecture: { policy }, layer }) {
    if (!layer || !policy.layers.some(({ openToSiblings }) => openToSiblings)) return undefined;
    return (dependency) => {
      const { from } = dependency;
      const to = layeredFileOf(dependency.to);
      if (!to || !isLayered(from)) return undefined;
      const siblings = closedSiblings(from, to);
      if (!siblings || isFreeType(dependency)) return undefined;
      const what = `${siblingSubject(siblings)} imports its sibling ${quote(siblings.other)} (${dependency.to.name})`;
      return `${what}${through(dependency)}. ${siblingAdvice(policy, from, to)}${furtherHints(from, to, siblings)}`;
    };
  },

  describeForGraph({ declaration: { isolated } }, list) {
    const except = typeof isolated === "object" ? isolated.except : undefined;
    return [isolated && (except ? `isolated except ${list(except)}` : "isolated")];
  },
  describeForExplain({ declaration: { isolated } }, list) {
    const except = typeof isolated === "object" ? list(isolated.except) : "";
    return { Siblings: isolated ? `closed${except && `, except ${except}`}` : "" };
  },
};

/** The start of a message, such as `Format "oci"` for the placeholder `<format>`. */
export function siblingSubject({ placeholder = "module", own }: Siblings): string {
  return `${placeholder.charAt(0).toUpperCase()}${placeholder.slice(1)} ${quote(own)}`;
}

/** Names the nearest layers in which the two siblings could meet. */
export function siblingAdvice({ layers }: Policy, from: LayeredFile, to: LayeredFile): string {
  const [own, other] = [from.place.layer, to.place.layer];
  const unisolated = layers.filter((layer) => !layer.openToSiblings);
  const below = unisolated.find(({ name }) => own.mayImport.has(name) && other.mayImport.has(name));
  const above = unisolated.findLast(({ mayImport }) => mayImport.has(own.name) && mayImport.has(other.name));
  return `Move what they share to ${below ? quote(below.name) : "a layer below both"}, or connect them in ${above ? quote(above.name) : "a higher layer"}.`;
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
