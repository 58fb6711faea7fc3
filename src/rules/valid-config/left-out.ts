// A file that a sparse checkout leaves out is not gone, so nothing that names it is stale or dead.
import { resolvePath } from "../../base/paths.js";
import { pathsInEntry, type BaselineEntry } from "../../config/baseline-format.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { sourceFileOf, type PlacedFile, type Target } from "../../graph/target.js";
import { matchPattern } from "../../layers/match.js";
import type { Pattern } from "../../layers/pattern.js";
import { noCycle } from "../no-cycle/index.js";

export function isSparse({ disk, root }: Architecture): boolean {
  return disk.leftOut(root).size > 0;
}

export function matchesLeftOut(architecture: Architecture, pattern: Pattern): boolean {
  // The tags of a project that is left out cannot be read.
  if (pattern.kind === "tag") return isSparse(architecture);
  return [...architecture.disk.leftOut(architecture.root)].some((path) =>
    matchPattern(pattern, architecture.file(path)),
  );
}

/** Whether a full checkout may have the breach of an entry, although this one has not. */
export function mayRestOnLeftOut(architecture: Architecture, entry: BaselineEntry): boolean {
  const { disk, root } = architecture;
  if (!isSparse(architecture)) return false;
  if (pathsInEntry(entry).some((path) => disk.leftOut(root).has(resolvePath(root, path)))) return true;
  const path = resolvePath(root, entry.file);
  // Any file of two modules may close a cycle between them.
  return disk.isFile(path) && (entry.rule === noCycle.name || leadsToMissing(architecture, architecture.file(path)));
}

export function isMissing(target: Target): boolean {
  return target.kind === "unresolved" || (target.kind === "file" && !target.exists);
}

/** Whether a file's imports, or theirs in turn, name a file that is not there, or a set of files. */
export function leadsToMissing(architecture: Architecture, start: PlacedFile): boolean {
  const reached = new Set([start.absolute]);
  for (const path of reached) {
    const references = architecture.sources.skimmed(path);
    if (isUnreadable(references) || references.some(({ fileSet }) => fileSet)) return true;
    for (const target of architecture.targetsOfFile(path)) {
      if (isMissing(target)) return true;
      reached.add(sourceFileOf(target)?.absolute ?? path);
    }
  }
  return false;
}
