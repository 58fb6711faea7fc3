import { childOf, isInside, relativePath, resolvePath } from "../base/paths.js";
import type { Unreadable } from "../disk/disk.js";
import type { Loader } from "../syntax/reference.js";
import type { ImportMap } from "./import-map.js";
import type { NuxtProject } from "./nuxt.js";
import type { Manifest } from "./manifests.js";
import type { Tsconfig } from "./tsconfig.js";

const GENERATOR_FOLDER = /(?:^|\/)(?:\.\w|_*gen(?:erated)?_*(?:\/|$))/;

/** All that resolution needs to know of an importing file. Files for which it is the same share one object. */
export interface Importer {
  /** The nearest folder above the file that holds a package.json, a tsconfig or the like. */
  readonly folder: string;
  readonly extension: string;
  readonly tsconfig: Tsconfig | undefined;
  /** Nearest first. */
  readonly manifests: readonly Manifest[];
  /** The folder of its package. */
  readonly home: string | undefined;
  /** Whether its bundler picks among files such as `menu.ios.ts` and `menu.android.ts`. */
  readonly hasPlatforms: boolean;
  /** Those of Deno, nearest first. */
  readonly importMaps: readonly ImportMap[];
  /** The Nuxt project that it lies in, and then those that extend it. */
  readonly nuxt: readonly NuxtProject[];
  /** The files among these that cannot be read. */
  readonly unreadable: readonly Unreadable[];
}

/** As `resolvePath`, but "./a/", "." and ".." keep a trailing slash, since they can only name a folder. */
export function joinSpecifier(folder: string, specifier: string): string {
  const path = resolvePath(folder, specifier);
  return /(?:^|\/)\.{0,2}$/.test(specifier.slice(-3)) ? childOf(path, "") : path;
}

/** `rootDirs` merges folders: a relative path may lie under any of them. */
export function underOtherRoots({ tsconfig }: Importer, path: string): string[] {
  const roots = tsconfig?.rootDirs ?? [];
  const [own] = roots.filter((root) => isInside(root, path)).sort((a, b) => b.length - a.length);
  if (own === undefined) return [];
  return roots.filter((root) => root !== own).map((root) => childOf(root, relativePath(own, path)));
}

/** Whether a file lies in a folder that a tool writes, such as `.react-router` or `generated`. */
export function isInGeneratorFolder({ folder }: Importer, path: string): boolean {
  return GENERATOR_FOLDER.test(relativePath(folder, path));
}

/** Whether the compiler knows Node's built-ins by name, so that "http" is not a folder of that name. */
export function hasNodeTypes({ tsconfig, manifests }: Importer): boolean {
  if (tsconfig?.types) return tsconfig.types.some((name) => /^(?:@types\/)?(?:node|bun)\b/.test(name));
  return manifests.some(({ dependencies }) => dependencies.has("@types/node") || dependencies.has("@types/bun"));
}

export function conditionsFor({ extension, tsconfig, manifests }: Importer, loader: Loader): Set<string> {
  const followsNode = tsconfig?.followsNode ?? true;
  const compilesToRequire =
    /\.c[jt]s$/.test(extension) ||
    (tsconfig?.followsNode === true && !/\.m[jt]s$/.test(extension) && manifests[0]?.json.type !== "module");
  const format = loader === "require" || (loader === "static" && compilesToRequire) ? "require" : "import";
  return new Set(["types", format, ...(followsNode ? ["node"] : []), ...(tsconfig?.customConditions ?? [])]);
}
