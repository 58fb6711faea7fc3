// Writes the `packages` of an item, from the old rule's verdict on each name.
import { builtinModules } from "node:module";
import { oncePer } from "../../base/maps.js";
import { NameFilter } from "../../config/name-filter.js";
import { packageKey } from "../../config/name-list.js";
import { NotConvertible, type Refusal } from "./old-rules.js";

/** A name that a wildcard covers, and that no rule names. */
function sampleOf(name: string): string {
  return name.replaceAll("*", "zqx");
}

/** Names of which a rule with these hints refuses at least one, if it refuses any package. */
export function probesFor(hints: readonly string[]): string[] {
  return ["*", "node:*", ...hints.map(packageKey)].map(sampleOf);
}

export interface KnownPackages {
  /** What the project lists or imports, subpaths too. */
  readonly installed: readonly string[];
  /** The workspace's own. The old tools judge those by their files, so a list must leave them out. */
  readonly members: readonly string[];
}

/** Gives the `packages` that refuse what a refusal does. It may throw `NotConvertible`. */
export function packageLists(
  { installed, members }: KnownPackages,
  hints: readonly string[] = [],
): (refusal: Refusal) => string[] {
  const builtIns = builtinModules.filter((name) => !name.startsWith("_"));
  const known = [...hints, ...members, ...installed, ...builtIns].map(packageKey).filter(Boolean);
  // General names come first, so that each later one only corrects those before it.
  const rankOf = (name: string): number => (name.includes("*") ? name.length : 1000 * name.split("/").length);
  const names = [...new Set(["*", "node:*", ...known.sort((a, b) => rankOf(a) - rankOf(b))])];
  const samples = names.map(sampleOf);
  return oncePer((refusal: Refusal) => {
    const refused = new Set(refusal.packagesAmong(samples));
    for (const member of members) refused.delete(member);
    return listThatRefuses(refused, names);
  });
}

function listThatRefuses(refused: ReadonlySet<string>, names: readonly string[]): string[] {
  const list: string[] = [];
  let filter = NameFilter.ofPackages(list);
  const isWrong = (sample: string): boolean => (filter.find(sample) !== undefined) !== refused.has(sample);
  for (const name of names) {
    const sample = sampleOf(name);
    if (!isWrong(sample)) continue;
    list.push(refused.has(sample) ? name : `!${name}`);
    filter = NameFilter.ofPackages(list);
  }
  const wrong = names.map(sampleOf).find(isWrong);
  if (wrong !== undefined) throw new NotConvertible(`no list of packages treats ${wrong} as it does`);
  return list;
}
