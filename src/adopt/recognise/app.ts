// One app's files, and the ways in which the recognisers look at them.
import { countEach, groupBy } from "../../base/maps.js";
import { nameOf, resolvePath } from "../../base/paths.js";
import { below, firstNameOf } from "../pattern-text.js";
import type { SurveyedFile } from "../survey.js";
import type { Tree } from "../tree.js";

export const SIDE_FOLDERS =
  /^(?:scripts|docs?|examples?|playgrounds?|demos?|public|static|vendor|bench(?:marks?)?|fixtures|e2e)$/;
const MIN_SRC_SHARE = 0.7;

/** A folder, with the files below it that are its own. */
export interface App {
  readonly tree: Tree;
  /** From the root, for which it is empty. */
  readonly folder: string;
  readonly files: readonly SurveyedFile[];
}

export function absolutePathOf({ tree, folder }: App): string {
  return resolvePath(tree.root, `./${folder}`);
}

export function partOf(app: App, folder: string): App {
  return { ...app, folder, files: app.files.filter(({ path }) => pathIn(folder, path) !== undefined) };
}

/** A path from a folder, if it lies below that. */
export function pathIn(folder: string, path: string): string | undefined {
  const start = below(folder, "");
  return path.startsWith(start) && !path.startsWith("../") ? path.slice(start.length) : undefined;
}

/** The files directly in its folder, and each subfolder. */
export function divide(app: App): { loose: SurveyedFile[]; folders: App[] } {
  const byFolder = groupBy(app.files, ({ path }) => {
    const inner = pathIn(app.folder, path) ?? "";
    return inner.includes("/") ? below(app.folder, firstNameOf(inner)) : undefined;
  });
  const folders = [...byFolder].flatMap(([folder, files]) => (folder === undefined ? [] : { ...app, folder, files }));
  return { loose: byFolder.get(undefined) ?? [], folders };
}

/** The part that holds its own code: `src` if most is there, and never scripts or docs. */
export function sourcesOf(app: App): App {
  const { loose, folders } = divide(app);
  const main = folders.filter(({ folder }) => !SIDE_FOLDERS.test(nameOf(folder)));
  const inMain = main.flatMap(({ files }) => files);
  const source = main.find(
    ({ folder, files }) => nameOf(folder) === "src" && files.length >= inMain.length * MIN_SRC_SHARE,
  );
  return source ?? (main.length > 0 ? { ...app, files: [...loose, ...inMain] } : app);
}

/** Counts the imports between folders, of which none lies in another. Those within one folder do not count. */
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
