// Two ESLint configs may share a root, and so a baseline. Each removes only its own entries.
import { parentOf, resolvePath } from "../../base/paths.js";
import type { BaselineEntry } from "../../config/baseline-format.js";
import type { Architecture } from "../../graph/architecture.js";
import type { ProjectQueries } from "../rule.js";
import { readConfigCode } from "./config-code.js";

/**
 * The config that gives a file this call, unless that is the nearest. ESLint does not say which it has loaded, so there
 * the file that has made the call stands for it.
 */
export function namedConfigOf(project: ProjectQueries, architecture: Architecture, path: string): string | undefined {
  const { caller, namedConfig } = architecture;
  const nearest = nearestConfig(project, architecture, path);
  const config = namedConfig ?? caller;
  if (config === undefined || config === nearest) return undefined;
  return namedConfig === undefined && isPartOf(architecture, nearest, config) ? undefined : config;
}

/** Whether an entry is that of a config that is not running. `architecture` is any running call with its root. */
export function isOfOtherConfig(project: ProjectQueries, architecture: Architecture, entry: BaselineEntry): boolean {
  const { peers, root, disk } = architecture;
  const path = resolvePath(root, entry.file);
  const nearest = nearestConfig(project, architecture, path);
  const running = [...new Set(peers.all.map((each) => namedConfigOf(project, each, path) ?? nearest))];
  if (entry.config === undefined)
    return (
      nearest !== undefined && !running.includes(nearest) && readConfigCode(architecture, nearest).declarers.length > 0
    );
  const owner = resolvePath(root, entry.config);
  return disk.isFile(owner) && !running.some((config) => isPartOf(architecture, config, owner));
}

/** A shared config in the workspace may run from its build output. */
function isPartOf(architecture: Architecture, config: string | undefined, file: string): boolean {
  if (config === undefined || config === file) return config === file;
  const { files } = readConfigCode(architecture, config);
  return files.includes(file) || files.includes(architecture.resolver.sourceOf(file));
}

function nearestConfig(project: ProjectQueries, { disk }: Architecture, path: string): string | undefined {
  const folder = project.configFolderAbove(parentOf(path));
  const file = folder && project.configFileIn(folder);
  return file && disk.realPath(file);
}
