import { quote } from "../config/wording.js";
import { packageNameOf, placeOf, type Check } from "./finding.js";
import { isFreeType, isListedPackage } from "./permissions.js";
import { describeTarget, through } from "./phrases.js";

export const checkLeaf: Check = (dependency) => {
  const { layer } = dependency.from.place;
  const { to } = dependency;
  if (!layer.leaf || to.kind === "builtin" || placeOf(to)?.layer === layer) return undefined;
  if (isFreeType(dependency) || isListedPackage(dependency)) return undefined;
  const advice =
    packageNameOf(to) === undefined
      ? `Move what it needs into ${quote(layer.name)}, or take it as an argument.`
      : "Do without it, or list it in the layer's packages.allow.";
  return `Layer ${quote(layer.name)} is a leaf, but imports ${describeTarget(to)}${through(dependency)}. ${advice}`;
};
