// What an import starts from and what it leads to, as one call of `defineLayers` sees them.
import type { Layer } from "../config/policy.js";
import type { Place } from "../layers/placement.js";
import type { NamedResolution, Unresolved } from "../resolve/resolution.js";

/** A file, with its place among the layers. It need not be on disk. */
export interface PlacedFile {
  readonly absolute: string;
  /** From the root, as in "src/cart/model.ts". */
  readonly path: string;
  readonly segments: readonly string[];
  readonly folder: Folder;
  /** Undefined for a file in no layer. */
  readonly place: Place<Layer> | undefined;
  readonly isSource: boolean;
  /** A test, story or mock, while `checkTests` is off. */
  readonly isUncheckedTest: boolean;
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
  /** The place of every file in it, or "by name" where a pattern such as "src/*.dto.ts" tells them apart. */
  readonly place: Place<Layer> | undefined | "by name";
  /** The names in its path that mark tests, while `checkTests` is off. */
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
};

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

/** The name that package lists such as `packages.deny` know a target by. */
export function packageNameOf(target: Target): string | undefined {
  return target.kind === "file" ? target.packageName : target.name;
}
