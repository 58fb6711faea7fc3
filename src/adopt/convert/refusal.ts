// The imports that an old rule refuses, as sets that a later permission can be cut from.
import { intersect, subtract, type FileSet } from "./sets/file-set.js";
import { withoutNames } from "./sets/packages.js";
import type { Item } from "./translation.js";

export interface Targets {
  readonly files: FileSet;
  /** As in the `packages` of an item. */
  readonly packages: readonly string[];
}

/** Some importers, and what they may not import. */
export interface Refusal<To = Targets> {
  readonly from: FileSet;
  readonly to: To;
}

/** What is left of a refusal once the files in `from` may import `allowed`. */
export function withPermission<Each extends Refusal>(refusal: Each, from: FileSet, allowed: Targets): Each[] {
  const to = {
    files: subtract(refusal.to.files, allowed.files),
    packages: withoutNames(refusal.to.packages, allowed.packages),
  };
  const inside = JSON.stringify(to) === JSON.stringify(refusal.to) ? [] : intersect(refusal.from, from);
  if (inside.length === 0) return [refusal];
  const parts = [
    { ...refusal, from: subtract(refusal.from, from) },
    { ...refusal, from: inside, to },
  ];
  return parts.filter((each) => each.from.length > 0 && each.to.files.length + each.to.packages.length > 0);
}

/** The items of `forbid` that refuse some targets to some files: one for each pair of parts of the two sets. */
export function itemsOf(
  from: FileSet,
  { files: [first, ...rest], packages }: Targets,
  settings: Omit<Item, "from">,
): Item[] {
  const targets = [{ to: first, packages: packages.length > 0 ? packages : undefined }, ...rest.map((to) => ({ to }))];
  return first || packages.length > 0
    ? from.flatMap((part) => targets.map((each) => ({ from: part, ...each, ...settings })))
    : [];
}
