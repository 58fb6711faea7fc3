import { quote } from "../base/text.js";
import { layeredFileOf, packageNameOf } from "../graph/target.js";
import type { Rule } from "./rule.js";
import { isFreeType, isListedPackage } from "./common/permissions.js";
import { describeTarget, through } from "./common/phrases.js";

export const leafPackage: Rule = {
  name: "leaf-package",
  description: "Disallow imports in a leaf, other than its own files and built-ins",
  isSameForLayer: () => true,

  checkImports({ layer }) {
    if (!layer?.leaf) return undefined;
    return (dependency) => {
      const { to } = dependency;
      if (to.kind === "builtin" || layeredFileOf(to)?.place.layer === layer) return undefined;
      if (isFreeType(dependency) || isListedPackage(layer, dependency)) return undefined;
      const advice =
        packageNameOf(to) === undefined
          ? `Move what it needs into ${quote(layer.name)}, or take it as an argument.`
          : "Do without it, or list it in the layer's packages.allow.";
      return `Layer ${quote(layer.name)} is a leaf, but imports ${describeTarget(to)}${through(dependency)}. ${advice}`;
    };
  },

  describeForGraph: ({ declaration }) => [declaration.leaf && "leaf"],
};
