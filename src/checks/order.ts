import { quote, quoteAll } from "../config/wording.js";
import { placeOf, type Check } from "./finding.js";
import { isFreeType, isListedPackage } from "./permissions.js";
import { subjectOf, through } from "./phrases.js";

export const checkOrder: Check = (dependency) => {
  const { policy, from, to } = dependency;
  const own = from.place.layer;
  const other = placeOf(to)?.layer;
  if (!other || other === own || own.mayImport.has(other.name) || isFreeType(dependency)) return undefined;
  if (other.rank < own.rank) {
    const advice = `Move what it needs to ${quote(own.name)} or below, or have ${quote(other.name)} pass it in.`;
    return `${subjectOf(from)} imports the higher layer ${quote(other.name)} (${to.name})${through(dependency)}. ${advice}`;
  }
  if (own.leaf && isListedPackage(dependency)) return undefined;
  const ways = policy.layers
    .filter(({ name, mayImport }) => own.mayImport.has(name) && mayImport.has(other.name))
    .map(({ name }) => name);
  const advice = ways.length > 0 ? `Go through ${quoteAll(ways, "or")}` : "Take it as an argument";
  return `${subjectOf(from)} imports layer ${quote(other.name)} (${to.name})${through(dependency)}, which its mayImport leaves out. ${advice}, or add ${quote(other.name)} to mayImport.`;
};
