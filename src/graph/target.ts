// What an import leads to.
import { isSource } from "../base/file-kinds.js";
import type { NamedResolution, Unresolved } from "../resolve/resolution.js";
import type { Reference } from "../syntax/reference.js";

export interface FileTarget {
  readonly kind: "file";
  /** Its real path. For a missing file, the path that was written. */
  readonly absolute: string;
  readonly exists: boolean;
  /** Set where it lies in another package of the project. */
  readonly packageName: string | undefined;
  /** Set where the name of a package with `exports` led here: whether they offer that subpath, or leave it out. */
  readonly byExports?: "offered" | "withheld";
  /** Set if a condition of `exports` or `imports` leads to another file. */
  readonly isConditional?: boolean;
  /** Set if only the compiler sees it, beside the file that runs. */
  readonly loadsNothing?: boolean;
  /** For `a.d.ts`: the `a.js` that the same import leads to. */
  readonly script?: string;
  /**
   * The file that the compiler sees in its place: `a.d.ts` for `a.js`, or `a.ts` for `a.ios.ts`. A layer's `entry`, an
   * exception or the baseline may name either.
   */
  readonly twin?: FileTarget;
  /** For a missing file: the paths that it would most likely have. */
  readonly likelyPaths?: readonly string[];
  /** For a missing file: whether a framework or a build is known to write it. */
  readonly isGenerated?: boolean;
  /** For a generated file that the tsconfig's `rootDirs` leads to: the missing file that the import names. */
  readonly asWritten?: FileTarget;
}

export interface UnresolvedTarget extends Omit<Unresolved, "withheld"> {
  /** The file of another package that it would be, if that package's `exports` did not leave it out. */
  readonly withheld?: FileTarget;
}

/** A project file, a package, a built-in, a virtual module, or a specifier that leads nowhere. */
export type Target = (FileTarget | NamedResolution | UnresolvedTarget) & {
  /** Set if only the condition "react-server" leads here, so that no client component loads it. */
  readonly isReactServer?: boolean;
};

/** An edge of the graph. A reference with several targets makes several. */
export interface Import {
  /** The real path of the file that has the reference. */
  readonly importer: string;
  readonly reference: Reference;
  readonly target: Target;
}

/** The real path of a target that holds code and is on disk. */
export function sourcePathOf(target: Target): string | undefined {
  return target.kind === "file" && target.exists && isSource(target.absolute) ? target.absolute : undefined;
}

/** The one source file that an import leads to. There is none if that depends on the platform or the bundler. */
export function solePathOf(targets: readonly Target[]): string | undefined {
  const [target, other] = targets.filter((each) => each.kind !== "file" || each.script === undefined);
  return target?.kind === "file" && !other && !target.isConditional ? sourcePathOf(target) : undefined;
}

/** The name that package lists such as `packages.deny` know a target by. */
export function packageNameOf(target: Target): string | undefined {
  return target.kind === "file" ? target.packageName : target.name;
}

export function loadsNothing(target: Target): boolean {
  return target.kind === "file" && target.loadsNothing === true;
}

/** The same for targets that are one file or package. */
export function keyOfTarget(target: Target): string {
  return target.kind === "file" ? target.absolute : target.name;
}
