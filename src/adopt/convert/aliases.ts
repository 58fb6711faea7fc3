// Turns globs for specifiers, such as "@/ui/*", into globs for the files that they resolve to.
import { isAsset, isSource, SCRIPT_ENDING } from "../../base/file-kinds.js";
import { objectIn, strings } from "../../base/json-values.js";
import { groupBy } from "../../base/maps.js";
import { childOf, isInside, nameOf, relativePath, resolvePath } from "../../base/paths.js";
import { wholeFile } from "../../syntax/reference.js";
import type { Tree } from "../tree.js";
import { fileSet, type FileSet } from "./sets/file-set.js";
import { ALL, allBelow, BELOW, contains, intersectGlobs, type Glob } from "./sets/globs.js";

/** As in a tsconfig's `paths`: a `*` at the end of `key` stands for the same text in `to`, whose paths start at the root. */
export interface Alias {
  readonly key: string;
  readonly to: readonly string[];
  readonly isByBaseUrl?: true;
}

/** Files that have the same aliases. */
export interface Importers {
  readonly tree: Tree;
  readonly root: string;
  readonly files: FileSet;
  readonly aliases: readonly Alias[];
}

/** Groups the source files below `root` by the folder and tsconfig that their aliases come from. */
export function importersBelow(tree: Tree, root: string): Importers[] {
  const { resolver } = tree.project;
  const sources = tree.paths.filter((path) => isSource(path) && isInside(root, path));
  const folderOf = (path: string): string =>
    relativePath(root, resolver.importerOf(path).folder).replace(/^\.\..*/s, "");
  const groups = [
    ...groupBy(sources, (path) => [folderOf(path), resolver.importerOf(path).tsconfig?.path].join("\0")).values(),
  ];
  const folders = groups.map(([path]) => allBelow(folderOf(path)));
  return groups.map(([path]) => {
    const own = allBelow(folderOf(path));
    const inner = folders.filter((other) => other !== own && contains(own, other));
    return { tree, root, files: fileSet([own], inner), aliases: aliasesAt(tree, root, path) };
  });
}

/** The aliases that a file has: by `paths`, by the `imports` of its package.json, and by `baseUrl`. */
export function aliasesAt({ project: { disk, resolver } }: Tree, root: string, file: string): Alias[] {
  const { tsconfig, manifests } = resolver.importerOf(file);
  const aliases: Alias[] = [];
  const add = (key: string, paths: readonly string[], isByBaseUrl?: true): void => {
    const to = paths.map((path) => relativePath(root, path)).filter((path) => !path.includes("node_modules"));
    if (/^[^*]+\*?$/.test(key)) aliases.push({ key, to, isByBaseUrl });
  };
  for (const [key, paths] of tsconfig?.paths ?? []) add(key, paths);
  for (const { folder, json } of manifests.slice(0, 1))
    for (const [key, to] of Object.entries(objectIn(json.imports)))
      if (typeof to === "string" && to.startsWith(".")) add(key, [resolvePath(folder, to)]);
  for (const baseUrl of strings(tsconfig?.baseUrl))
    for (const [name, kind] of disk.list(baseUrl).children) {
      if (kind === "folder") add(`${name}/*`, [childOf(baseUrl, `${name}/*`)], true);
      else if (isSource(name)) add(name.replace(SCRIPT_ENDING, ""), [childOf(baseUrl, name)], true);
    }
  return aliases;
}

export function filesBehind(importers: Omit<Importers, "files">, specifiers: readonly Glob[]): Glob[] {
  const paths = importers.aliases.flatMap(({ key, to, isByBaseUrl }) => {
    const start = key.replace(/\*$/, "");
    if (start === key) return specifiers.some((glob) => contains(glob, key)) ? to : [];
    // Under `baseUrl`, a folder's own name leads there too.
    const own = specifiers.flatMap((glob) =>
      isByBaseUrl && `${glob}/` === start ? start : intersectGlobs(glob, start + ALL),
    );
    return to.flatMap((path) =>
      own.map((glob) => path.replace(/\*.*/s, () => glob.slice(start.length)).replace(/\/$/, "")),
    );
  });
  return paths.flatMap((path) => filesAt(importers, path, paths));
}

/**
 * Globs for the files that a path in a specifier may mean, since it may leave out the extension or name a folder for
 * its index. The index is left out if `all` has everything in that folder anyway.
 */
export function filesAt({ tree, root }: Pick<Importers, "tree" | "root">, path: Glob, all: readonly Glob[]): Glob[] {
  if (path.endsWith("*") || isAsset(path)) return [path];
  const hasFolder = all.includes(path + BELOW);
  if (!path.includes("*")) {
    if (hasFolder && tree.project.disk.isFolder(resolvePath(root, path))) return [];
    const targetsOf = tree.architectureOf({ layers: [] }, root).targetsFrom(childOf(root, "index.ts"));
    const [found] = targetsOf(wholeFile(`./${path}`));
    if (found?.kind === "file" && found.exists) return [found.file.path];
  }
  const index = hasFolder || nameOf(path).includes(".") ? [] : [`${path}/index.*`];
  return [`${path.replace(SCRIPT_ENDING, "")}.*`, ...index];
}
