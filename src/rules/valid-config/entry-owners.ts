// Two ESLint configs may share a root, and so a baseline. Each removes only its own entries.
import { parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { BaselineEntry } from "../../config/baseline-format.js";
import type { Architecture } from "../../graph/architecture.js";
import type { ProjectQueries } from "../rule.js";
import { readConfigCode } from "./config-code.js";

/** The `config` of a call's entries for a file. Undefined if ESLint finds that call by itself. */
export function configKeyFor(project: ProjectQueries, architecture: Architecture, path: string): string | undefined {
  const { caller, root } = architecture;
  const nearest = nearestConfig(project, architecture, path);
  if (caller === undefined || caller === nearest) return undefined;
  if (nearest !== undefined && readConfigCode(architecture, nearest).files.includes(caller)) return undefined;
  return relativePath(root, caller);
}

/** Whether an entry is that of a config that is not running. `architecture` is any running call with its root. */
export function isOfOtherConfig(project: ProjectQueries, architecture: Architecture, entry: BaselineEntry): boolean {
  const { peers, root, disk } = architecture;
  if (entry.config !== undefined) {
    const owner = resolvePath(root, entry.config);
    return disk.isFile(owner) && !peers.all.some(({ caller }) => caller === owner);
  }
  const path = resolvePath(root, entry.file);
  if (peers.all.some((each) => configKeyFor(project, each, path) === undefined)) return false;
  const nearest = nearestConfig(project, architecture, path);
  return nearest !== undefined && readConfigCode(architecture, nearest).declarers.length > 0;
}

function nearestConfig(project: ProjectQueries, { disk }: Architecture, path: string): string | undefined {
  const folder = project.configFolderAbove(parentOf(path));
  const file = folder && project.configFileIn(folder);
  return file && disk.realPath(file);
}
