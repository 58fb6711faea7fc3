// What an import starts from and what it leads to, as one call of `defineLayers` sees them.
import type { Layer } from "../config/policy.js";
import type { Place } from "../layers/placement.js";
import type { NamedResolution, Unresolved } from "../resolve/resolution.js";
import type { WorkspaceProject } from "../resolve/workspace-projects.js";

/** A project, and how many segments of a path from the root lead to its folder. */
export type PlacedProject = WorkspaceProject & { readonly depth: number };

/** A file, with its place among the layers. It need not be on disk. */
export interface PlacedFile {
  readonly absolute: string;
  /** From the root, as in "src/cart/model.ts". */
  readonly path: string;
  readonly segments: readonly string[];
  readonly folder: Folder;
  /** The nearest one. It is looked up only for a call with tags or `checkPackages`. */
  readonly project: PlacedProject | undefined;
  /** Undefined for a file in no layer. */
  readonly place: Place<Layer> | undefined;
  readonly isSource: boolean;
  /** A test, story or mock, while `checkTests` is off. */
  readonly isUncheckedTest: boolean;
  /** Whether its name makes it a file of test cases, as opposed to a helper, story or mock. */
  readonly hasTestCases: boolean;
  /** False if the file gets no reports: `ignore` covers it, or it is an unchecked test. */
  readonly isChecked: boolean;
  readonly isIgnored: boolean;
  /** Whether `database.files` counts it as a driver. */
  readonly isDriver: boolean;
}

export interface LayeredFile extends PlacedFile {
  readonly place: Place<Layer>;
}

/** What the files of one folder have in common, so that it is worked out once for all of them. */
export interface Folder {
  readonly absolute: string;
  /** Undefined at the top of the file system. */
  readonly parent: Folder | undefined;
  readonly project: PlacedProject | undefined;
  /** The place of every file in it, or "by name" where a pattern such as "src/*.dto.ts" tells them apart. */
  readonly place: Place<Layer> | undefined | "by name";
  /** The folders in its path that mark tests in the built-in set, each from the root. */
  readonly testFolders: readonly string[];
}

export interface FileTarget {
  readonly kind: "file";
  readonly file: PlacedFile;
  readonly exists: boolean;
  /** Its path as messages show it. For a missing file, that is the path that was written. */
  readonly name: string;
  /** Set where it lies in another package of the project. */
  readonly packageName: string | undefined;
  /** Set where the name of a package with `exports` led here: whether they offer that subpath, or leave it out. */
  readonly byExports?: "offered" | "withheld";
  /** Set if only the compiler sees it, beside the file that runs. */
  readonly loadsNothing?: boolean;
  /** Set for missing code in no layer, which might have passed on anything. */
  readonly isMissingCode?: boolean;
  /** Set if a condition of `exports` or `imports` leads to another file. */
  readonly isConditional?: boolean;
  /**
   * The file that the compiler sees in its place: `a.d.ts` for `a.js`, or `a.ts` for `a.ios.ts`. An entry, an exception
   * or a baseline may name either.
   */
  readonly twin?: FileTarget;
}

export interface UnresolvedTarget extends Unresolved {
  /** Set if it is one of these files, but it is unknown which. */
  readonly candidates?: readonly Target[];
}

/** A project file, a package, a built-in, a virtual module, or a specifier that leads nowhere. */
export type Target = (FileTarget | NamedResolution | UnresolvedTarget) & {
  /** Whether it is a database driver, by its package's name or by `database.files`. */
  readonly isDriver: boolean;
  /** Set if only the condition "react-server" leads here, so that no client component loads it. */
  readonly isReactServer?: boolean;
};

export function isBelowRoot({ segments }: PlacedFile): boolean {
  return segments[0] !== "..";
}

export function isLayered(file: PlacedFile): file is LayeredFile {
  return file.place !== undefined;
}

export function layeredFileOf(target: Target): LayeredFile | undefined {
  return target.kind === "file" && isLayered(target.file) ? target.file : undefined;
}

/** The file that a target is, if that holds code and is on disk. */
export function sourceFileOf(target: Target): PlacedFile | undefined {
  return target.kind === "file" && target.exists && target.file.isSource ? target.file : undefined;
}

/** The files that a target may be, where it is unknown which. Else the target itself. */
export function possibleTargets(target: Target): readonly Target[] {
  return (target.kind === "unresolved" && target.candidates) || [target];
}

/** The name that package lists such as `packages.deny` know a target by. */
export function packageNameOf(target: Target): string | undefined {
  return target.kind === "file" ? target.packageName : target.name;
}

/** Whether it cannot be told what an import of a target reaches. */
export function isUnknown(target: Target): boolean {
  return target.kind === "unresolved" || (target.kind === "file" && target.isMissingCode === true);
}

export function loadsNothing(target: Target): boolean {
  return target.kind === "file" && target.loadsNothing === true;
}
