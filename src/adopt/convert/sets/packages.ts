// Lists of names, as the `packages` of an item of `forbid` has them.
import { NameFilter, NPM_PREFIX, REGEX_PREFIX } from "../../../config/name-filter.js";
import { isNegated } from "../../pattern-text.js";

export const EVERY_PACKAGE = "npm:*";
export const EVERY_BUILT_IN = "node:*";

/** Whether a list covers a name. For a name with `*`, it must cover all that the name stands for. */
export function hasName(list: readonly string[], name: string): boolean {
  return NameFilter.ofPackages(list).find(name.replace(/^npm:/, ""), !name.startsWith("node:")) !== undefined;
}

/** A list without the names that `cut` covers. Empty if nothing is left. */
export function withoutNames(names: readonly string[], cut: readonly string[]): string[] {
  const [cuts, spared] = [cut.filter((name) => !isNegated(name)), cut.filter(isNegated).map((name) => name.slice(1))];
  const kept = names.filter((name) => !hasName(cuts, name.replace(/^!/, "")));
  const isInside = (name: string): boolean =>
    name.startsWith("*") ||
    REGEX_PREFIX.test(name) ||
    hasName(kept, name) ||
    (hasName(spared, name) && hasName(cut, name));
  const all = [
    ...kept,
    ...cuts.filter(isInside).map((name) => `!${name}`),
    ...spared.filter((name) => hasName(names, name)),
  ];
  return all.every(isNegated) ? [] : [...new Set(all)];
}

/** One list for the names of several. */
export function joinNames(lists: readonly (readonly string[])[]): string[] {
  const inOthers = (name: string, own: readonly string[]): boolean =>
    lists.some((list) => list !== own && hasName(list, name));
  // A name can take back only what an earlier `!` has taken out, so the lists with one come first.
  const sorted = lists.toSorted((a, b) => Number(b.some(isNegated)) - Number(a.some(isNegated)));
  const names = [
    ...new Set(sorted.flatMap((list) => list.filter((name) => !isNegated(name) || !inOthers(name.slice(1), list)))),
  ];
  // A plain name may be a package of the workspace, which "npm:*" does not cover.
  const mayCover = (other: string, name: string): boolean =>
    other !== name && (other !== EVERY_PACKAGE || NPM_PREFIX.test(name));
  const isNeedless = (name: string): boolean =>
    hasName(
      names.filter((other) => mayCover(other, name)),
      name,
    );
  return names.filter((name) => isNegated(name) || !isNeedless(name));
}
