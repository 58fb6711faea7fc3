// Templates, `import.meta.glob` and `require.context` name many files at once.
import { Minimatch } from "minimatch";
import { childOf, isInside, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { wildcardOf } from "../config/name-list.js";
import type { Disk } from "../disk/disk.js";
import { matchSegment } from "../layers/match.js";
import type { FileSet } from "../syntax/reference.js";
import { aliasedPaths } from "./aliases.js";
import type { Resolution, ResolveOptions } from "./resolution.js";
import type { Resolver } from "./resolver.js";
import { splitPackage } from "./specifier.js";

const ANY_NAME = "__any__";
const GLOB_OPTIONS = { nocomment: true, nonegate: true, braceExpandMax: 1000 };

type SetReaders = { readonly disk: Disk; readonly resolver: Resolver };

export function resolveFileSet(readers: SetReaders, options: ResolveOptions, file: string, set: FileSet): Resolution[] {
  const { disk } = readers;
  const folderOf = (specifier: string): string | Resolution => resolveFolder(readers, options, file, specifier);
  const folder = folderOf(set.folder);
  // In `@scope/${name}` the package itself is computed, so no folder is fixed.
  if (typeof folder !== "string") return /^@[^/]+$/.test(set.folder) ? [] : [folder];
  const matches = matcherFor(set);
  const exclusions = (set.kind === "glob" ? set.exclusions : []).flatMap(([start, glob]) => {
    const base = start === "" ? folder : folderOf(start);
    return typeof base === "string" ? [{ base, matcher: new Minimatch(glob, GLOB_OPTIONS) }] : [];
  });
  const isExcluded = (path: string): boolean =>
    exclusions.some(({ base, matcher }) => isInside(base, path) && matcher.match(relativePath(base, path)));
  return [...disk.walk(folder, () => set.kind !== "context" || set.recursive)]
    .filter((path) => path !== file && matches(relativePath(folder, path)) && !isExcluded(path))
    .map((path) => ({ kind: "file", path: disk.realPath(path), exists: true }));
}

/**
 * The folder of the project that a specifier names. If it names none, as for a package, the resolution that stands for
 * all its files.
 */
function resolveFolder(
  { disk, resolver }: SetReaders,
  options: ResolveOptions,
  file: string,
  specifier: string,
): string | Resolution {
  const anyFile = childOf(specifier, ANY_NAME);
  const importer = resolver.importerOf(file);
  const request = { folder: parentOf(file), specifier: anyFile, loader: "import" } as const;
  const resolution = resolver.resolve(importer, request, options);
  if (resolution.kind === "file") return parentOf(resolution.path);
  const name = resolution.name.replace(`/${ANY_NAME}`, "");
  if (resolution.kind !== "unresolved") return { ...resolution, name };
  // Under `baseUrl` and in a workspace package, only what exists resolves.
  const [packageName, subpath] = splitPackage(specifier);
  const home = resolver.packages.homeOf(importer.folder, packageName);
  const folders = [
    ...aliasedPaths(importer, anyFile, options).map(({ path }) => parentOf(path)),
    ...(home?.kind === "project" ? ["src", "."].map((start) => resolvePath(home.folder, start + subpath)) : []),
  ];
  return folders.find((folder) => disk.isFolder(folder)) ?? { ...resolution, name };
}

function matcherFor(set: FileSet): (path: string) => boolean {
  if (set.kind === "glob") {
    const matcher = new Minimatch(set.glob, GLOB_OPTIONS);
    return (path) => matcher.match(path);
  }
  if (set.kind === "context") return (path) => set.test.test(`./${path}`);
  const wildcard = wildcardOf(set.texts.join("*").replace(/\?.*/s, ""));
  return (path) => waysToName(path).some((name) => matchSegment(wildcard, name));
}

/** A specifier may leave out the extension and `/index`, or write `.js` for `.ts`. */
function waysToName(path: string): string[] {
  const stem = path.replace(/\.(?:[cm]?[jt]sx?|json|vue|svelte|astro)$/, "");
  return [path, path.replace(/\.([cm]?)tsx?$/, ".$1js"), stem, stem.replace(/\/index$/, "")];
}
