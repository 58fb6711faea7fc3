// The `allow`, `deny` and `own` lists, of packages and of globals.
import { quoteAll } from "../base/text.js";
import type { ListedName } from "../config/name-list.js";
import type { Layer, Policy } from "../config/policy.js";

type Kind = "packages" | "globals";

function specificityOf(listed: ListedName | undefined): number {
  return listed?.specificity ?? -1;
}

/** Why a layer may not use a name, and the way out. The most specific name decides, and `deny` wins a tie. */
export function whyRestricted({ layers }: Policy, layer: Layer, kind: Kind, name: string): string | undefined {
  const { allow, deny, own } = layer[kind];
  const denied = deny.find(name);
  if (denied && denied.specificity >= Math.max(specificityOf(allow?.find(name)), specificityOf(own.find(name)))) {
    return `which its ${kind}.deny forbids. ${denied.advice?.trim() || "Move this code to a layer that may use it, or take it as an argument."}`;
  }
  let best = 0;
  let owners: Layer[] = [];
  for (const each of layers) {
    const specificity = specificityOf(each[kind].own.find(name));
    if (specificity > best) [best, owners] = [specificity, []];
    if (specificity === best) owners.push(each);
  }
  if (owners.length === 0 || owners.includes(layer)) return undefined;
  const names = owners.map((owner) => owner.name);
  const reachable = names.filter((owner) => layer.mayImport.has(owner));
  const advice =
    reachable.length > 0
      ? `Call a function of ${quoteAll(reachable, "or")} instead.`
      : `Leave that to ${quoteAll(names, "or")}, or take it as an argument.`;
  return `which only ${quoteAll(names, "and")} may use. ${advice}`;
}
