import { quote, quoteAll } from "../base/text.js";
import { layeredFileOf } from "../graph/target.js";
import type { Rule } from "./rule.js";
import { isFreeType, isListedPackage } from "./common/permissions.js";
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
        const advice = `Move what it needs to ${quote(own.name)} or below, or have ${quote(other.name)} pass it in.`;
        return `${subjectOf(from)} imports the higher ${what}. ${advice}`;
      }
      if (own.leaf && isListedPackage(own, dependency)) return undefined;
      const between = policy.layers
        .filter(({ name, mayImport }) => own.mayImport.has(name) && mayImport.has(other.name))
        .map(({ name }) => name);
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
