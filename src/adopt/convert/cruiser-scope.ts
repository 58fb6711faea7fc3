// The files that dependency-cruiser looks at, by its options and by how it is run.
import { isObject, objectIn, strings, type Json } from "../../base/json-values.js";
import { isInside, relativePath, resolvePath } from "../../base/paths.js";
import type { Selection } from "../patterns/selection.js";
import { firstNameOf, literalPattern } from "../patterns/text.js";
import type { Tree, TreeFile } from "../tree.js";
import { CruiserPaths, expressionOf, type Scope } from "./cruiser-paths.js";

/** The paths that the scripts of package.json give to the command, as in `depcruise src`. */
function foldersCruised({ project: { disk, resolver } }: Tree, base: string): string[] {
  const scripts = strings(Object.values(objectIn(resolver.manifests.in(base)?.json.scripts)));
  const runs = scripts.flatMap((script) => [...script.matchAll(/\b(?:depcruise|dependency-cruiser?) +[^|&;>]*/g)]);
  const lists = runs.map(([command]) =>
    command
      .split(/\s+/)
      .slice(1)
      .map((word) => resolvePath(base, word.replace(/["']/g, "").replace(/\/?\*.*/, "") || "\0"))
      .filter((path) => isInside(base, path) && disk.isFolder(path))
      .map((path) => relativePath(base, path)),
  );
  return lists.some((list) => list.length === 0 || list.includes("")) ? [] : [...new Set(lists.flat())];
}

export function scopeOf(tree: Tree, base: string, selection: Selection, options: Json): Scope {
  const [exclude, includeOnly, doNotFollow] = [options.exclude, options.includeOnly, options.doNotFollow].map((value) =>
    expressionOf(isObject(value) ? value.path : value),
  );
  const open: Scope = { starts: ["**"], skipHints: [], judges: () => true, sees: () => true, seesPath: () => true };
  const pathsOf = (path: string | undefined, pathNot?: string): CruiserPaths =>
    new CruiserPaths(selection, open, { from: { path, pathNot } });
  const [visible, followed] = [pathsOf(includeOnly, exclude), pathsOf(undefined, doNotFollow)];
  const isFollowed = (file: TreeFile): boolean => visible.holdsFor(file) && followed.holdsFor(file);
  const folders = withReached(tree, base, foldersCruised(tree, base), selection.files.filter(isFollowed));
  const isCruised = ({ path }: TreeFile): boolean =>
    folders.length === 0 || folders.some((each) => isInside(each, path));
  const included = includeOnly === undefined ? [] : pathsOf(includeOnly).hints().from;
  return {
    starts: [folders.map(literalPattern), included].find((list) => list.length > 0) ?? open.starts,
    skipHints: [exclude, doNotFollow].flatMap((each) => (each === undefined ? [] : pathsOf(each).hints().from)),
    judges: (file) => isCruised(file) && isFollowed(file),
    sees: (file) => visible.holdsFor(file),
    seesPath: (path) => visible.holdsForPath(path),
  };
}

/** It follows imports out of the folders that it is given, so the top-level folders that those lead to count too. */
function withReached(tree: Tree, base: string, folders: readonly string[], followed: readonly TreeFile[]): string[] {
  const architecture = tree.architectureOf({ layers: [] }, base);
  const sources = new Map(followed.filter(({ isSource }) => isSource).map((file) => [file.absolute, file]));
  const isGiven = ({ path }: TreeFile): boolean => folders.some((folder) => isInside(folder, path));
  const reached = new Set([...sources.values()].filter(isGiven));
  for (const { absolute } of reached) {
    for (const target of architecture.targetsOfFile(absolute)) {
      const next = target.kind === "file" && sources.get(target.file.absolute);
      if (next) reached.add(next);
    }
  }
  const others = [...reached].filter((file) => !isGiven(file));
  return [...new Set([...folders, ...others.map(({ path }) => firstNameOf(path))])];
}
