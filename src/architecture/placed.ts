// Files and targets as one architecture sees them.
import type { Layer, Policy } from "../config/policy.js";
import type { Readers } from "../graph/import-graph.js";
import type { FileTarget, Target, UnresolvedTarget } from "../graph/target.js";
import type { Place } from "../layers/placement.js";
import type { NamedResolution } from "../resolve/resolution.js";
import type { WorkspaceProject } from "../resolve/workspace-projects.js";

/** What it takes to place a file. */
export interface PolicyOnDisk extends Readers {
  readonly policy: Policy;
  /** The folder that patterns start from. */
  readonly root: string;
}

/** A project, and how many segments of a path from the root lead to its folder. */
export type PlacedProject = WorkspaceProject & { readonly depth: number };

/** A file, with its place among the layers. It need not be on disk. */
export interface PlacedFile {
  readonly absolute: string;
  /** From the root, as in "src/cart/model.ts". */
  readonly path: string;
  readonly segments: readonly string[];
  readonly folder: Folder;
  /** The nearest project around it. Undefined unless the rule set has tags or `checkPackages`. */
  readonly project: PlacedProject | undefined;
  /** Undefined for a file in no layer. */
  readonly place: Place<Layer> | undefined;
  readonly isSource: boolean;
  /** A test, story or mock, while `checkTests` is off. */
  readonly isUncheckedTest: boolean;
  /** Whether it holds test cases, as opposed to test utilities, stories or mocks. */
  readonly hasTestCases: boolean;
  /** False if the file gets no reports: `ignore` covers it, or it is an unchecked test. */
  readonly isChecked: boolean;
  readonly isIgnored: boolean;
  /** Whether it counts as a driver: `database.files` covers it, or it is a generated Prisma client. */
  readonly isDriver: boolean;
}

export interface LayeredFile extends PlacedFile {
  readonly place: Place<Layer>;
}

/** What the files of one folder have in common, so that it is worked out once for all of them. */
export interface Folder {
  readonly absolute: string;
  readonly project: PlacedProject | undefined;
  /** The place that all its files share, or "by name" where a pattern such as "src/*.dto.ts" tells them apart. */
  readonly place: Place<Layer> | undefined | "by name";
  /**
   * The test folders in its path, such as "src/__tests__". Only the built-in names count, not `tests` of the config.
   */
  readonly testFolders: readonly string[];
}

export interface PlacedFileTarget extends Omit<FileTarget, "script" | "likelyPaths" | "asWritten"> {
  readonly file: PlacedFile;
  /** Its path as messages show it. For a missing file, that is the path that was written. */
  readonly name: string;
  readonly twin?: PlacedFileTarget;
  /** Set for a missing source file in no layer. It might be a barrel, so what the import reaches is unknown. */
  readonly isMissingCode?: boolean;
}

interface PlacedUnresolvedTarget extends UnresolvedTarget {
  /** Set if it is one of these files, but it is unknown which. */
  readonly candidates?: readonly PlacedTarget[];
}

export type PlacedTarget = (PlacedFileTarget | NamedResolution | PlacedUnresolvedTarget) &
  Pick<Target, "isReactServer"> & {
    /** Whether it is a database driver, by its package's name or by `database.files`. */
    readonly isDriver: boolean;
  };

export function isBelowRoot({ segments }: PlacedFile): boolean {
  return segments[0] !== "..";
}

/** The index of the last of `internalFolders` in a file's path: 2 for src/cart/internal/sum.ts. */
export function internalDepthOf({ internalFolders }: Policy, { segments }: PlacedFile): number | undefined {
  const depth = segments.findLastIndex((name, index) => index < segments.length - 1 && internalFolders.has(name));
  return depth < 0 ? undefined : depth;
}

export function isLayered(file: PlacedFile): file is LayeredFile {
  return file.place !== undefined;
}

export function layeredFileOf(target: PlacedTarget): LayeredFile | undefined {
  return target.kind === "file" && isLayered(target.file) ? target.file : undefined;
}

/** The file that a target is, if that holds code and is on disk. */
export function sourceFileOf(target: PlacedTarget): PlacedFile | undefined {
  return target.kind === "file" && target.exists && target.file.isSource ? target.file : undefined;
}

/**
 * The target's file, if its imports count as those of its importers. That is so for a file in no layer, and for a mock
 * or test utility, which gets no reports. Any other file in a layer is checked itself, and an import of test cases is a
 * breach already.
 */
export function barrelOf(target: PlacedTarget): PlacedFile | undefined {
  if (target.kind !== "file" || target.isDriver) return undefined;
  const { place, isUncheckedTest, hasTestCases } = target.file;
  return !place || (isUncheckedTest && !hasTestCases) ? sourceFileOf(target) : undefined;
}

/** The candidates of an unresolved target that has some, or else the target itself. */
export function possibleTargets(target: PlacedTarget): readonly PlacedTarget[] {
  return (target.kind === "unresolved" && target.candidates) || [target];
}

/** Whether it cannot be told what an import of a target reaches. */
export function isUnknown(target: PlacedTarget): boolean {
  return target.kind === "unresolved" || (target.kind === "file" && target.isMissingCode === true);
}
