import { quote, quoteAll } from "../base/text.js";
import { layeredFileOf } from "../graph/target.js";
import type { Rule } from "./rule.js";
import { isFreeType, isListedPackage, layersBetween } from "./common/permissions.js";
import { describeTarget, subjectOf, through } from "./common/phrases.js";

export const noReverseDependency: Rule = {
  name: "no-reverse-dependency",
  description: "Disallow imports of a higher layer, or of one that mayImport leaves out",
  isSameForLayer: () => true,

  checkImports({ architecture: { policy }, layer: own }) {
    if (!own) return undefined;
    return (dependency) => {
      const { from, to } = dependency;
      const other = layeredFileOf(to)?.place.layer;
      if (!other || other === own || own.mayImport.has(other.name) || isFreeType(dependency)) return undefined;
      const what = `${describeTarget(to)}${through(dependency)}`;
      if (other.rank < own.rank) {
        const canPassIn = other.mayImport.has(own.name) || layersBetween(policy, other, own, "mayImport").length > 0;
        const passing = canPassIn ? `have ${quote(other.name)} pass it in` : "take it as an argument";
        const mayUseAllBelow = own.mayImport.size > 0 && own.mayImport.size === policy.layers.length - own.rank - 1;
        const homes = mayUseAllBelow ? `${quote(own.name)} or below` : quoteAll([own.name, ...own.mayImport], "or");
        const advice = `Move what it needs to ${homes}, or ${passing}.`;
        return `${subjectOf(from)} imports the higher ${what}. ${advice}`;
      }
      if (own.leaf && isListedPackage(own, dependency)) return undefined;
      if (own.leaf) return `${subjectOf(from)} imports ${what}, which a leaf may not. Take it as an argument.`;
      const between = layersBetween(policy, own, other, "mayImport");
      const advice = between.length > 0 ? `Go through ${quoteAll(between, "or")}` : "Take it as an argument";
      return `${subjectOf(from)} imports ${what}, which its mayImport leaves out. ${advice}, or add ${quote(other.name)} to mayImport.`;
    };
  },

  describeForGraph: ({ declaration, mayImport }, list) => [
    declaration.mayImport !== undefined && `may import ${list(mayImport)}`,
    declaration.mayImportTypes && `may import types of ${list(declaration.mayImportTypes)}`,
  ],
  describeForExplain: ({ declaration, mayImport }, list) => ({
    "May import": ["its own layer", declaration.leaf && "a leaf", list(mayImport)].filter(Boolean).join(", "),
    "Types of": list(declaration.mayImportTypes),
  }),
};
