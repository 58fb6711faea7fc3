// Divides a project into the parts that may become layers.
import { groupBy } from "../../base/maps.js";
import { isInside, nameOf } from "../../base/paths.js";
import type { LayerConfig } from "../../config/types.js";
import { below, firstNameOf } from "../patterns/text.js";
import type { SurveyedFile } from "../survey.js";

/** Folders whose name says that their subfolders are peers. */
const PEER_FOLDERS = /^(?:features?|modules|formats?|plugins|adapters|slices|domains|integrations|providers|apps)$/;
export const SIDE_FOLDERS = /^(?:scripts|docs|examples?|public|static|vendor|bench(?:marks?)?|fixtures)$/;
const MAX_SIBLING_SHARE = 0.1;
const MOST_FILES = 0.9;
const MIN_SRC_SHARE = 0.7;

export interface Part {
  /** From the root. */
  readonly path: string;
  /** "peers" stands for the subfolders of `path`, closed to each other. */
  readonly kind: "file" | "folder" | "peers";
  readonly name: string;
  /** Set for a part of a known architecture. One with a lower rank stands higher, whatever the imports say. */
  readonly rank?: number;
  /** For "peers" whose layer also has the files that lie between them. */
  readonly hasLooseFiles?: boolean;
  /** Takes the place of the settings that the imports suggest. */
  readonly settings?: Omit<LayerConfig, "name" | "files">;
}

/** The files directly in a folder, and the files of each subfolder. */
export function divide(
  folder: string,
  files: readonly SurveyedFile[],
): { loose: SurveyedFile[]; folders: Map<string, SurveyedFile[]> } {
  const pathInFolder = ({ path }: SurveyedFile): string => path.slice(below(folder, "").length);
  const loose = files.filter((file) => !pathInFolder(file).includes("/"));
  const deeper = files.filter((file) => pathInFolder(file).includes("/"));
  return { loose, folders: groupBy(deeper, (file) => below(folder, firstNameOf(pathInFolder(file)))) };
}

export function filePart({ path }: SurveyedFile): Part {
  return { path, kind: "file", name: nameOf(path).replace(/\.[^.]+$/, "") };
}

function areNearlyIsolated(folder: string, folders: ReadonlyMap<string, readonly SurveyedFile[]>): boolean {
  let [all, sideways] = [0, 0];
  for (const [own, files] of folders) {
    for (const path of files.flatMap(({ imports }) => imports)) {
      all++;
      const other = isInside(folder, path) ? below(folder, firstNameOf(path.slice(folder.length + 1))) : undefined;
      if (other !== undefined && other !== own && folders.has(other)) sideways++;
    }
  }
  const enough = PEER_FOLDERS.test(nameOf(folder)) ? 2 : 3;
  return folders.size >= enough && sideways <= Math.max(folders.size > 2 ? 1 : 0, all * MAX_SIBLING_SHARE);
}

export function folderParts(folder: string, files: readonly SurveyedFile[]): Part[] {
  const { loose, folders } = divide(folder, files);
  // Many loose files make it an ordinary folder that happens to have subfolders.
  if (loose.length > folders.size || !areNearlyIsolated(folder, folders))
    return [{ path: folder, kind: "folder", name: nameOf(folder) }];
  return [{ path: folder, kind: "peers", name: nameOf(folder) }, ...loose.map(filePart)];
}

/** The folder that holds a project's own code, with what lies in it: `src` if most is there, and never scripts or docs. */
export function sourceFolderOf(start: string, files: readonly SurveyedFile[]): { path: string; files: SurveyedFile[] } {
  const { loose, folders } = divide(start, files);
  const main = [...folders].filter(([path]) => !SIDE_FOLDERS.test(nameOf(path)));
  const inMain = main.flatMap(([, each]) => each);
  const source = main.find(([path, each]) => nameOf(path) === "src" && each.length >= inMain.length * MIN_SRC_SHARE);
  if (source) return { path: source[0], files: source[1] };
  return { path: start, files: main.length > 0 ? [...loose, ...inMain] : [...files] };
}

export function partsOf(start: string, files: readonly SurveyedFile[]): Part[] {
  const { loose, folders } = divide(start, files);
  if (folders.size === 0 && start !== "") return [{ path: start, kind: "folder", name: nameOf(start) }];
  const parts = [...folders].flatMap(([path, each]) => {
    const own = folderParts(path, each);
    // One folder that holds nearly everything is no layer yet.
    const holdsAll =
      (folders.size === 1 || each.length >= files.length * MOST_FILES) &&
      own.every(({ kind }) => kind === "folder") &&
      divide(path, each).folders.size > 0;
    return holdsAll ? partsOf(path, each) : own;
  });
  return [...loose.map(filePart), ...parts];
}
