// Files that a project may get one day. With only one feature on disk, they show that features are closed to each other.
import { isAsset, isSource } from "../../base/file-kinds.js";
import type { Selection } from "../patterns/selection.js";
import { isNegated } from "../patterns/text.js";
import { fileAt, type TreeFile } from "../tree.js";

const NAMES = ["zqa", "zqb"];
const MAX_VARIED_WILDCARDS = 3;

export function isMadeUp({ absolute }: TreeFile): boolean {
  return absolute === "";
}

/** For each pattern without braces, files that it selects: one for each way to give its wildcards two names. */
export function madeUpFiles(selection: Selection, patterns: readonly string[]): TreeFile[] {
  const extension = selection.files.findLast((file) => file.isSource)?.path.replace(/.*\./s, "") ?? "js";
  const paths = new Set<string>();
  const inProjects: TreeFile[] = [];
  for (const pattern of new Set(patterns.filter((each) => !isNegated(each)))) {
    if (pattern.startsWith("tag:")) {
      inProjects.push(...besideProject([...selection.of([pattern])][0], extension));
      continue;
    }
    const texts = pattern
      .replace(/(?<=^|\/)(?:\*\*|\.)(?:\/|$)/g, "")
      .replace(/\.\*$/, `.${extension}`)
      .split(/\*+|<[^<>]+>/);
    let filled = texts.slice(0, 1);
    for (const [index, text] of texts.slice(1).entries()) {
      const names = index < MAX_VARIED_WILDCARDS ? NAMES : NAMES.slice(0, 1);
      filled = filled.flatMap((start) => names.map((name) => start + name + text));
    }
    for (const path of filled) {
      // Two files in a folder show what may be imported within one module.
      const inside = NAMES.map((name) => `${path.replace(/([^/])$/, "$1/")}zq/${name}.${extension}`);
      for (const each of isSource(path) || isAsset(path) ? [path] : inside) paths.add(each);
    }
  }
  for (const { path } of selection.files) paths.delete(path);
  return [...[...paths].map((path) => fileAt(path, "")), ...inProjects];
}

/** A file of a second project, with the same tags as that of `example` and next to it. */
function besideProject(example: TreeFile | undefined, extension: string): TreeFile[] {
  if (!example?.project) return [];
  const { folder, depth } = example.project;
  const path = `${example.segments.slice(0, depth).join("/")}-zq/zq.${extension}`;
  return [{ ...fileAt(path, ""), project: { ...example.project, folder: `${folder}-zq` } }];
}
