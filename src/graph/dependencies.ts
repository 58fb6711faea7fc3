import { namesOrWhole, type Reference } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import type { Ban } from "./bans.js";
import { fileToFollow } from "./legs.js";
import { stepsOf, type Arrival, type Trail } from "./reexport-walk.js";
import type { PlacedFile, Target } from "./target.js";

/** One file's use of a file or package. An import makes several if it goes through a barrel. Rules judge these. */
export interface Dependency {
  readonly from: PlacedFile;
  readonly to: Target;
  /** The import in `from` that makes it. */
  readonly reference: Reference;
  /** The names that are taken from `to`. */
  readonly names: Reference["names"];
  /** Set if `names` is final, whatever members the code reads of them. */
  readonly hasExactNames?: boolean;
  readonly typeOnly: boolean;
  /** Set if `to` is not imported directly: the dependency on the file behind which it was found. */
  readonly behind: Dependency | undefined;
  /** The files from `behind.to` up to the one that imports `to`. */
  readonly trail: Trail | undefined;
  /** Set if one rule's own search found it: the names of the only rules that judge it. */
  readonly onlyFor: readonly string[] | undefined;
  /** Set if the search for an entry of `forbid` found it. No other entry judges it. */
  readonly ban?: Ban;
}

export function directDependency(from: PlacedFile, reference: Reference, to: Target): Dependency {
  const { names, typeOnly } = reference;
  return { from, to, reference, names, typeOnly, behind: undefined, trail: undefined, onlyFor: undefined };
}

/** Where the target is one of several files, and it is unknown which: the same dependency on each of them. */
export function candidatesOf(dependency: Dependency): Dependency[] | undefined {
  const { to } = dependency;
  return to.kind === "unresolved" ? to.candidates?.map((each) => ({ ...dependency, to: each })) : undefined;
}

/** A dependency for each target that `search` finds behind a name that `behind` takes. */
export function dependenciesBehind(
  behind: Dependency,
  search: (name: string | undefined) => readonly Arrival[],
  onlyFor?: readonly string[],
): Dependency[] {
  const { from, reference } = behind;
  const dependencies: Dependency[] = [];
  for (const taken of namesOrWhole(behind)) {
    for (const { to, names, trail, typeOnly } of search(taken.name)) {
      const isType = behind.typeOnly || taken.typeOnly || typeOnly;
      dependencies.push({ from, to, reference, names, typeOnly: isType, behind, trail, onlyFor });
    }
  }
  return dependencies;
}

/** The dependencies that an import makes: on its `targets`, and on what lies behind those that are in no layer. */
export function dependenciesOf(
  { policy, indirect }: Architecture,
  from: PlacedFile,
  reference: Reference,
  targets: readonly Target[],
): Dependency[] {
  const dependencies: Dependency[] = [];
  for (const to of reference.typeOnly && !policy.checkTypeImports ? [] : targets) {
    if (isTestByAccident(reference, to)) continue;
    const direct = directDependency(from, reference, to);
    dependencies.push(direct);
    const barrel = from.place && policy.checkIndirect ? fileToFollow(to) : undefined;
    if (!barrel) continue;
    const search = from.place?.layer.leaf ? indirect.behindForLeaf : indirect.behind;
    for (const found of dependenciesBehind(direct, (name) => search(barrel, name)))
      if (policy.checkTypeImports || !found.typeOnly) dependencies.push(found);
  }
  return dependencies;
}

/** A template can match the tests beside its real targets, but does not mean them. */
export function isTestByAccident({ fileSet }: Reference, to: Target): boolean {
  return fileSet !== undefined && to.kind === "file" && to.file.isUncheckedTest && to.file.hasTestCases;
}

/** What the import itself names. It differs from `to` where that lies behind other files. */
export function importedTarget({ to, behind }: Dependency): Target {
  return behind ? importedTarget(behind) : to;
}

/** The files between the importer and the target, in order. */
export function chainOf({ behind, trail }: Dependency): PlacedFile[] {
  return behind ? [...chainOf(behind), ...stepsOf(trail).map(({ file }) => file)] : [];
}

/** Whether it exists only under the condition "react-server". */
export function isReactServer({ to, behind }: Dependency): boolean {
  return to.isReactServer === true || (behind !== undefined && isReactServer(behind));
}
