import { layeredFileOf } from "../architecture/placed.js";
import { quote, quoteAll } from "../base/text.js";
import { isFreeType, isListedPackage, layersBetween } from "../dependencies/permissions.js";
import { phrasesFor } from "./phrases.js";
import type { ImportRule } from "./rule.js";

const messages = {
  // report/advice.ts adds what to do to these two.
  higherLayer: "{{source}} imports {{namesFrom}}the higher {{target}}{{through}}.",
  leaf: "{{source}} imports {{namesFrom}}{{target}}{{through}}, which a leaf may not.",
  notListed:
    "{{source}} imports {{namesFrom}}{{target}}{{through}}, which is not in its mayImport. {{advice}}, or add {{layer}} to {{key}}.",
} as const;

export const noReverseDependency: ImportRule<typeof messages> = {
  name: "no-reverse-dependency",
  description: "Disallow imports of a higher layer, or of one that is not in mayImport",
  messages,

  checkImport(dependency, file) {
    const own = dependency.from.place?.layer;
    const other = layeredFileOf(dependency.to)?.place.layer;
    if (!own || !other || other === own || own.mayImport.has(other.name) || isFreeType(dependency)) return undefined;
    const { policy } = file.architecture;
    const phrases = phrasesFor(dependency, file);
    if (other.rank < own.rank) return { messageId: "higherLayer", ...phrases };
    if (own.leaf) return isListedPackage(own, dependency) ? undefined : { messageId: "leaf", ...phrases };
    const between = layersBetween(policy, own, other, "mayImport");
    const alone = dependency.typeOnly ? "Declare the type here" : "Take it as an argument";
    const advice = between.length > 0 ? `Go through ${quoteAll(between, "or")}` : alone;
    const key = dependency.typeOnly ? "mayImportTypes" : "mayImport";
    return { messageId: "notListed", ...phrases, advice, layer: quote(other.name), key };
  },
};
