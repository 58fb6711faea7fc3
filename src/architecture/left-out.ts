// A sparse checkout or an empty submodule leaves files out. They are not deleted, so a record or a pattern that names
// one must not be reported as unused.
import { isInside, nameOf, parentOf, resolvePath } from "../base/paths.js";
import { pathsInRecord, type BaselineRecord } from "../config/baseline-format.js";
import { judgedPatternsOf } from "../config/policy.js";
import { isUnreadable } from "../disk/disk.js";
import type { Architecture } from "./architecture.js";
import { sourceFileOf, type PlacedFile, type PlacedTarget } from "./placed.js";
import { matchPattern } from "../layers/match.js";
import type { Pattern } from "../layers/pattern.js";

/** The files, and the folders of submodules. */
function leftOutOf({ disk, root }: Architecture): string[] {
  return [...disk.leftOut(root)];
}

export function isPartialCheckout({ disk, root }: Architecture): boolean {
  return disk.leftOut(root).size > 0;
}

function isLeftOut({ disk, root }: Architecture, path: string): boolean {
  const leftOut = disk.leftOut(root);
  for (let each = path; parentOf(each) !== each; each = parentOf(each)) if (leftOut.has(each)) return true;
  return false;
}

export function matchesLeftOut(architecture: Architecture, pattern: Pattern): boolean {
  const start = architecture.startOf(pattern);
  return leftOutOf(architecture).some((path) =>
    // The files of a submodule are unknown, and so are the tags of a project.
    pattern.kind === "tag" || architecture.disk.isFolder(path)
      ? isInside(path, start) || isInside(start, path)
      : matchPattern(pattern, architecture.file(path)),
  );
}

/** Whether an import that leads to no file here may lead to one in a full checkout. */
export function mayBeLeftOut(architecture: Architecture, target: PlacedTarget): boolean {
  // The specifier may need a package.json or a tsconfig that is left out.
  if (target.kind === "unresolved")
    return leftOutOf(architecture).some((path) => nameOf(path).endsWith(".json") || isNearPatterns(architecture, path));
  if (target.kind !== "file" || target.exists) return false;
  // The import may leave out the extension, or have another.
  const stem = target.absolute.replace(/\.[cm]?jsx?$/, "");
  return isLeftOut(architecture, stem) || leftOutOf(architecture).some((path) => path.startsWith(stem));
}

/** Whether a record's breach may be missing only because files are left out. */
export function mayRestOnLeftOut(architecture: Architecture, record: BaselineRecord): boolean {
  const { disk, root } = architecture;
  if (!isPartialCheckout(architecture)) return false;
  if (pathsInRecord(record).some((path) => isLeftOut(architecture, resolvePath(root, path)))) return true;
  const path = resolvePath(root, record.file);
  if (!disk.isFile(path)) return false;
  // Any file of two modules may close a cycle between them.
  if (record.rule === "no-cycle" && leftOutOf(architecture).some((each) => isNearPatterns(architecture, each)))
    return true;
  return leadsToLeftOut(architecture, architecture.file(path));
}

/** Whether a file may import a left-out file, directly or not. A template or glob import always may. */
export function leadsToLeftOut(architecture: Architecture, start: PlacedFile): boolean {
  const reached = new Set([start.absolute]);
  for (const path of reached) {
    const references = architecture.sources.references(path);
    if (isUnreadable(references) || references.some(({ fileSet }) => fileSet)) return true;
    for (const target of architecture.targetsOfFile(path)) {
      if (mayBeLeftOut(architecture, target)) return true;
      reached.add(sourceFileOf(target)?.absolute ?? path);
    }
  }
  return false;
}

function isNearPatterns(architecture: Architecture, path: string): boolean {
  const starts = judgedPatternsOf(architecture.policy).map((pattern) => architecture.startOf(pattern));
  return starts.some((start) => isInside(start, path) || isInside(path, start));
}
