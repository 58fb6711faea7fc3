import type { Unreadable } from "../disk/disk.js";
import type { Loader } from "../imports/reference.js";
import { childOf, isInside, relativePath, resolvePath } from "../layers/paths.js";
import type { Manifest } from "./manifests.js";
import type { ResolveOptions } from "./resolution.js";
import { bestMatch, fillStar } from "./star-map.js";
import type { Tsconfig } from "./tsconfig.js";

/** What steers a file's specifiers. Files that have the same share one object. */
export interface Importer {
  /** The nearest landmark above the file. */
  readonly folder: string;
  readonly extension: string;
  readonly tsconfig: Tsconfig | undefined;
  /** Nearest first. */
  readonly manifests: readonly Manifest[];
  /** The folder of its package. */
  readonly home: string | undefined;
  /** The tsconfigs and manifests among these that cannot be read. */
  readonly unreadable: readonly Unreadable[];
}

export interface Aliased {
  readonly path: string;
  /** False for `baseUrl` and `"*"`, which fit every name and so say nothing about one that is missing. */
  readonly byPrefix: boolean;
}

/** Joins as `resolvePath` does, but keeps the sign that only a folder will do. */
export function joinSpecifier(folder: string, specifier: string): string {
  const path = resolvePath(folder, specifier);
  return /(?:^|\/)\.{0,2}$/.test(specifier.slice(-3)) ? childOf(path, "") : path;
}

/** The paths that tsconfig `paths`, the config's `aliases` and `baseUrl` offer for a bare specifier, in that order. */
export function aliasedPaths({ tsconfig }: Importer, specifier: string, options: ResolveOptions): Aliased[] {
  const paths: Aliased[] = [];
  const match = bestMatch(tsconfig?.paths ?? [], specifier);
  for (const target of match?.value ?? []) {
    paths.push({ path: joinSpecifier("/", fillStar(target, match!.star)), byPrefix: !match!.key.startsWith("*") });
  }
  const [prefix, folder] = longestAlias(options, specifier) ?? [];
  if (prefix !== undefined)
    paths.push({ path: joinSpecifier(options.root, folder + specifier.slice(prefix.length)), byPrefix: true });
  if (tsconfig?.baseUrl !== undefined && !specifier.startsWith("/")) {
    paths.push({ path: joinSpecifier(tsconfig.baseUrl, specifier), byPrefix: false });
  }
  return paths;
}

function longestAlias({ aliases }: ResolveOptions, specifier: string): ResolveOptions["aliases"][number] | undefined {
  return aliases.filter(([prefix]) => isInside(prefix, specifier)).sort(([a], [b]) => b.length - a.length)[0];
}

/** `rootDirs` merges folders: a relative path may lie under any of them. */
export function underOtherRoots({ tsconfig }: Importer, path: string): string[] {
  const roots = tsconfig?.rootDirs ?? [];
  const own = roots.filter((root) => isInside(root, path)).sort((a, b) => b.length - a.length)[0];
  return roots
    .filter((root) => own !== undefined && root !== own)
    .map((root) => childOf(root, relativePath(own!, path)));
}

export function conditionsFor({ extension, tsconfig, manifests }: Importer, loader: Loader): ReadonlySet<string> {
  const followsNode = tsconfig?.followsNode ?? true;
  const compilesToRequire =
    /\.c[jt]s$/.test(extension) ||
    (tsconfig?.followsNode === true && !/\.m[jt]s$/.test(extension) && manifests[0]?.json.type !== "module");
  const format = loader === "require" || (loader === "static" && compilesToRequire) ? "require" : "import";
  return new Set(["types", format, ...(followsNode ? ["node"] : []), ...(tsconfig?.customConditions ?? [])]);
}
