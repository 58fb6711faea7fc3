import { quote, quoteAll } from "../config/wording.js";
import { placeOf, type Check } from "./finding.js";
import { isFreeType, isListedPackage } from "./permissions.js";
import { layerSubject } from "./phrases.js";

export const checkOrder: Check = (dependency) => {
  const { from, to } = dependency;
  const own = from.place.layer;
  const other = placeOf(to)?.layer;
  if (!other || other === own || own.mayImport.has(other.name) || isFreeType(dependency)) return undefined;
  if (other.rank < own.rank) {
    const advice = `Move what it needs to ${quote(own.name)} or below, or have ${quote(other.name)} pass it in.`;
    return `${layerSubject(from)} imports the higher layer ${quote(other.name)} (${to.name}). ${advice}`;
  }
  if (own.leaf && isListedPackage(dependency)) return undefined;
  const advice = own.mayImport.size > 0 ? `Go through ${quoteAll([...own.mayImport], "or")}` : "Take it as an argument";
  return `${layerSubject(from)} imports layer ${quote(other.name)} (${to.name}), which its mayImport leaves out. ${advice}, or add ${quote(other.name)} to mayImport.`;
};
