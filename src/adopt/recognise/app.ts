// One app's files, and the ways in which the recognisers look at them.
import { countEach, groupBy } from "../../base/maps.js";
import { nameOf, resolvePath } from "../../base/paths.js";
import { below, firstNameOf } from "../pattern-text.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";

const SIDE_FOLDERS =
  /^(?:scripts|docs?|examples?|playgrounds?|demos?|public|static|vendor|bench(?:marks?)?|fixtures|e2e)$/;
const MIN_SRC_SHARE = 0.7;

/** A folder, with the files below it that are its own. */
export interface App {
  readonly tree: Tree;
  /** Its path from the root. Empty for the root itself. */
  readonly folder: string;
  readonly files: readonly SurveyedFile[];
}

export function absolutePathOf({ tree, folder }: App): string {
  return resolvePath(tree.root, `./${folder}`);
}

export function partOf(app: App, folder: string): App {
  return { ...app, folder, files: app.files.filter(({ path }) => pathIn(folder, path) !== undefined) };
}

/** "ui/a.ts" for the folder "src" and the path "src/ui/a.ts". Undefined for a path that is not below the folder. */
export function pathIn(folder: string, path: string): string | undefined {
  const start = below(folder, "");
  return path.startsWith(start) && !path.startsWith("../") ? path.slice(start.length) : undefined;
}

/** "ui" for "src/ui/a.ts" in the app "src". Empty for a path outside the app. */
export function firstNameIn({ folder }: App, path: string): string {
  return firstNameOf(pathIn(folder, path) ?? "");
}

/** Whether a folder's name says that it holds scripts, docs or examples, and not the app's own code. */
export function isSideFolder(path: string): boolean {
  return SIDE_FOLDERS.test(nameOf(path));
}

export function isInSideFolder(app: App, path: string): boolean {
  return isSideFolder(firstNameIn(app, path));
}

/** Splits an app into its loose files, which lie directly in its folder, and its subfolders. */
export function divide(app: App): { loose: SurveyedFile[]; folders: App[] } {
  const byFolder = groupBy(app.files, ({ path }) => {
    const inner = pathIn(app.folder, path) ?? "";
    return inner.includes("/") ? below(app.folder, firstNameOf(inner)) : undefined;
  });
  const folders = [...byFolder].flatMap(([folder, files]) => (folder === undefined ? [] : { ...app, folder, files }));
  return { loose: byFolder.get(undefined) ?? [], folders };
}

/** The part of an app that holds its own code: `src` if most files are there, and never scripts or docs. */
export function sourcesOf(app: App): App {
  const { loose, folders } = divide(app);
  const main = folders.filter(({ folder }) => !isSideFolder(folder));
  const inMain = main.flatMap(({ files }) => files);
  const source = main.find(
    ({ folder, files }) => nameOf(folder) === "src" && files.length >= inMain.length * MIN_SRC_SHARE,
  );
  return source ?? (main.length > 0 ? { ...app, files: [...loose, ...inMain] } : app);
}

/**
 * Gives a function that counts the imports from some of `parts` to others. No part may lie inside another, and imports
 * within one part do not count.
 */
export function importsAmong(parts: readonly App[]): (from: readonly App[], to: readonly App[]) => number {
  const ownerOf = (path: string): App | undefined => parts.find(({ folder }) => pathIn(folder, path) !== undefined);
  const counts = new Map(
    parts.map((part) => [part, countEach(part.files.flatMap(({ imports }) => imports.map(ownerOf)))]),
  );
  return (from, to) => {
    let sum = 0;
    for (const own of from) for (const other of to) sum += own === other ? 0 : (counts.get(own)?.get(other) ?? 0);
    return sum;
  };
}
