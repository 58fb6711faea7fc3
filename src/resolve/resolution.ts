import type { NameList } from "../config/name-list.js";
import type { Loader } from "../syntax/reference.js";

/** A specifier as it is written, and the folder from which a relative one starts. */
export interface Request {
  readonly folder: string;
  readonly specifier: string;
  readonly loader: Loader;
}

/** Where a specifier leads under some conditions of `exports` or `imports`. */
export interface BranchResolution {
  readonly resolution: Resolution;
  /** Set if only React's server components get it. */
  readonly isReactServer: boolean;
}

/** Where a specifier leads. */
export type Resolution = FileResolution | NamedResolution | Unresolved;

export interface FileResolution {
  readonly kind: "file";
  readonly path: string;
  readonly exists: boolean;
  /** Set where a workspace package's name led here: that name, with its subpath. */
  readonly packageName?: string;
  /** Set where that package has `exports`, which then led here. */
  readonly isExported?: boolean;
  /** Set if a condition of `exports` or `imports`, such as "browser", leads to another source. */
  readonly isConditional?: boolean;
  /** Set for a generator's file that `rootDirs` puts at this path. */
  readonly generatedFor?: string;
  /** The declaration file that the compiler takes in its place. */
  readonly declaration?: string;
  /** The files that a bundler takes in its place on some platform, such as `menu.ios.ts`. */
  readonly platformTwins?: readonly string[];
}

export interface NamedResolution {
  readonly kind: "package" | "builtin" | "virtual";
  /** The real name, with its subpath. A built-in has its scheme. */
  readonly name: string;
}

export interface Unresolved {
  readonly kind: "unresolved";
  readonly name: string;
  /** The cause and the way out, in whole sentences. Paths in it are absolute. */
  readonly reason: string;
  /** Set if the cause is a file that is broken or missing for now, and not the specifier. */
  readonly isFault?: boolean;
  /** Set if it is known to lead to some source file of this package, but not to which. */
  readonly inPackage?: SourcePackage;
  /** Set for a subpath that the `exports` of another package leave out, but that is the path of this file in it. */
  readonly withheld?: FileResolution;
}

export interface SourcePackage {
  readonly folder: string;
  /** With the subpath that is imported. */
  readonly packageName?: string;
  /** Set if the package's name led to it, and not a path. */
  readonly isByName?: true;
}

/** What a config adds to resolution. */
export interface ResolveOptions {
  /** Where the project starts, for files that no package.json governs. */
  readonly root: string;
  /** Each with the absolute path that it stands for. */
  readonly aliases: readonly (readonly [prefix: string, path: string])[];
  readonly virtualModules: NameList;
}
