// Divides a project into the parts that may become layers.
import { isInside, nameOf } from "../../base/paths.js";
import type { SurveyedFile } from "./survey.js";

/** Folders whose name says that their subfolders are peers. */
const PEER_FOLDERS = /^(?:features?|modules|formats?|plugins|adapters|slices|domains|integrations|providers|apps)$/;
const SIDE_FOLDERS = /^(?:scripts|docs|examples?|public|static|vendor|bench(?:marks?)?|fixtures)$/;
const MAX_SIBLING_SHARE = 0.1;
const MOST_FILES = 0.9;
const MIN_SRC_SHARE = 0.7;

export interface Part {
  /** From the root. */
  readonly path: string;
  /** "peers" stands for the subfolders of `path`, closed to each other. */
  readonly kind: "file" | "folder" | "package" | "peers";
  readonly name: string;
}

function below(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** The files directly in a folder, and the files of each subfolder. */
function divide(
  folder: string,
  files: readonly SurveyedFile[],
): { loose: SurveyedFile[]; folders: Map<string, SurveyedFile[]> } {
  const loose: SurveyedFile[] = [];
  const folders = new Map<string, SurveyedFile[]>();
  for (const file of files) {
    const [first, second] = file.path.slice(below(folder, "").length).split("/");
    const path = below(folder, first!);
    if (second === undefined) loose.push(file);
    else if (!folders.get(path)?.push(file)) folders.set(path, [file]);
  }
  return { loose, folders };
}

function filePart({ path }: SurveyedFile): Part {
  return { path, kind: "file", name: nameOf(path).replace(/\.[^.]+$/, "") };
}

function areNearlyIsolated(folder: string, folders: ReadonlyMap<string, readonly SurveyedFile[]>): boolean {
  let [all, sideways] = [0, 0];
  for (const [own, files] of folders) {
    for (const path of files.flatMap(({ imports }) => imports)) {
      all++;
      const other = isInside(folder, path) ? below(folder, path.slice(folder.length + 1).split("/")[0]!) : undefined;
      if (other !== undefined && other !== own && folders.has(other)) sideways++;
    }
  }
  const enough = PEER_FOLDERS.test(nameOf(folder)) ? 2 : 3;
  return folders.size >= enough && sideways <= Math.max(folders.size > 2 ? 1 : 0, all * MAX_SIBLING_SHARE);
}

function folderParts(folder: string, files: readonly SurveyedFile[]): Part[] {
  const { loose, folders } = divide(folder, files);
  // Many loose files make it an ordinary folder that happens to have subfolders.
  if (loose.length > folders.size || !areNearlyIsolated(folder, folders))
    return [{ path: folder, kind: "folder", name: nameOf(folder) }];
  return [{ path: folder, kind: "peers", name: nameOf(folder) }, ...loose.map(filePart)];
}

function sourceParts(start: string, files: readonly SurveyedFile[], isTop: boolean): Part[] {
  const { loose, folders } = divide(start, files);
  if (isTop) {
    const main = [...folders].filter(([path]) => !SIDE_FOLDERS.test(nameOf(path)));
    const total = main.reduce((sum, [, each]) => sum + each.length, 0);
    const source = main.find(([path, each]) => nameOf(path) === "src" && each.length >= total * MIN_SRC_SHARE);
    if (source) return sourceParts(...source, false);
    for (const path of folders.keys()) if (main.length > 0 && SIDE_FOLDERS.test(nameOf(path))) folders.delete(path);
  }
  if (folders.size === 0 && start !== "") return [{ path: start, kind: "folder", name: nameOf(start) }];
  const parts = [...folders].flatMap(([path, each]) => {
    const own = folderParts(path, each);
    // One folder that holds nearly everything is no layer yet.
    const holdsAll =
      (folders.size === 1 || each.length >= files.length * MOST_FILES) &&
      own[0]!.kind === "folder" &&
      divide(path, each).folders.size > 0;
    return holdsAll ? sourceParts(path, each, false) : own;
  });
  return [...loose.map(filePart), ...parts];
}

/** `packages` maps the folder of each workspace package to its name. */
export function partsOf(start: string, files: readonly SurveyedFile[], packages: ReadonlyMap<string, string>): Part[] {
  const inUse = [...packages].filter(
    ([folder]) => folder !== start && files.some(({ path }) => isInside(folder, path)),
  );
  if (inUse.length === 0) return sourceParts(start, files, true);
  const rest = files.filter(
    ({ path }) => isInside(below(start, "src"), path) && !inUse.some(([folder]) => isInside(folder, path)),
  );
  return [
    ...inUse.map(([path, name]): Part => ({ path, kind: "package", name: nameOf(name) })),
    ...(rest.length > 0 ? sourceParts(start, rest, true) : []),
  ];
}
