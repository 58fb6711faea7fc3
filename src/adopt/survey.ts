// Reads the imports of a project that has no layers yet.
import { isDeclaration } from "../base/file-kinds.js";
import { isInside } from "../base/paths.js";
import { needsLayer } from "../architecture/needs-layer.js";
import { withProgress } from "../host/progress.js";
import type { Tree } from "./tree.js";

export interface SurveyedFile {
  /** From the root. */
  readonly path: string;
  /** The path of each import that leads to a project file. */
  readonly imports: readonly string[];
  readonly usesPackages: boolean;
  readonly usesDriver: boolean;
}

/**
 * The code that layers are for: no tests, tool configs, build output or dot folders. `sources` are absolute paths, of
 * which those below `start` may get a layer.
 */
export function survey(tree: Tree, start: string, sources: readonly string[]): SurveyedFile[] {
  const { disk } = tree.project;
  const architecture = tree.architectureOf({ layers: [{ name: "all", files: "." }] });
  const files: SurveyedFile[] = [];
  for (const absolute of withProgress("Reading", sources)) {
    const file = architecture.file(absolute);
    const targets = architecture.targetsOfFile(absolute);
    const isHidden = file.segments.some((name) => name.startsWith("."));
    const isOutput = tree.trackedOutput.some((folder) => isInside(folder, absolute));
    // A declaration file needs no layer, but in one its imports are judged.
    const counts = needsLayer(disk, absolute) || (isDeclaration(absolute) && targets.length > 0);
    if (!isInside(start, absolute) || isHidden || isOutput || file.isUncheckedTest || !counts) continue;
    files.push({
      path: file.path,
      imports: targets.flatMap((target) => (target.kind === "file" ? target.file.path : [])),
      usesPackages: targets.some(({ kind }) => kind !== "file" && kind !== "builtin"),
      usesDriver: targets.some(({ isDriver }) => isDriver),
    });
  }
  return files;
}
