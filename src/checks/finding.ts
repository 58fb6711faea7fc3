import type { Layer, Policy } from "../config/policy.js";
import type { Place } from "../layers/placement.js";
import type { NamedResolution, Unresolved } from "../resolve/resolution.js";

/** The rules, in the order in which they claim an import. */
export const RULE_ORDER = [
  "no-direct-db",
  "leaf-package",
  "no-reverse-dependency",
  "format-isolation",
  "no-private-import",
  "no-cycle",
  "no-restricted-package",
  "no-unresolved-import",
  "no-restricted-global",
  "no-layer-bypass",
  "no-unassigned-file",
  "valid-config",
] as const;

export type RuleName = (typeof RULE_ORDER)[number];

/** A file as one config sees it. */
export interface PlacedFile {
  readonly absolute: string;
  /** From the root. */
  readonly path: string;
  readonly segments: readonly string[];
  readonly place: Place<Layer> | undefined;
  /** A test, story or mock, while those are not checked. */
  readonly isUncheckedTest: boolean;
  readonly isSource: boolean;
  readonly isIgnored: boolean;
  /** Whether `database.files` counts it as a driver. */
  readonly isDriver: boolean;
}

export interface LayeredFile extends PlacedFile {
  readonly place: Place<Layer>;
}

export interface FileTarget {
  readonly kind: "file";
  readonly file: PlacedFile;
  readonly exists: boolean;
  /** Its path as messages show it, which for a missing file is the path that was written. */
  readonly name: string;
  /** Set where it lies in another package of the project. */
  readonly packageName: string | undefined;
}

export type Target = FileTarget | NamedResolution | Unresolved;

/** One file's use of a file or package. */
export interface Dependency<From extends PlacedFile = PlacedFile> {
  readonly policy: Policy;
  readonly from: From;
  readonly to: Target;
  /** What the import names. It differs from `to` where that lies behind other files. */
  readonly first: Target;
  /** The files between the two. */
  readonly chain: readonly PlacedFile[];
  /** Set where a file exports the driver in `to`, or a connection made with it. */
  readonly isPassedOn: boolean;
  readonly typeOnly: boolean;
  /** Whether any config lets the importing file use the database. */
  readonly mayUseDatabase: boolean;
}

export interface Finding {
  readonly rule: RuleName;
  /** What was used: a path from the root, a package or a global. */
  readonly target: string;
  readonly message: string;
}

/** A check of one dependency. It gives the message, if there is a breach. */
export type Check<From extends PlacedFile = LayeredFile> = (dependency: Dependency<From>) => string | undefined;

export function byRuleOrder(a: Finding, b: Finding): number {
  return RULE_ORDER.indexOf(a.rule) - RULE_ORDER.indexOf(b.rule);
}

export function isLayered(file: PlacedFile): file is LayeredFile {
  return file.place !== undefined;
}

export function placeOf(target: Target): Place<Layer> | undefined {
  return target.kind === "file" ? target.file.place : undefined;
}

/** The name under which a target answers to package lists. */
export function packageNameOf(target: Target): string | undefined {
  return target.kind === "file" ? target.packageName : target.name;
}
