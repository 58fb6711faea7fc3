// Two ESLint configs may share a root, and so a baseline. Each removes only its own entries.
import { parentOf, resolvePath } from "../../base/paths.js";
import type { BaselineEntry } from "../../config/baseline-format.js";
import type { Architecture } from "../../graph/architecture.js";
import type { ProjectQueries } from "../rule.js";
import { readConfigCode } from "./config-code.js";

/** The config that gives a file this call, unless that is the nearest. */
export function namedConfigOf(project: ProjectQueries, architecture: Architecture, path: string): string | undefined {
  const nearest = nearestConfig(project, architecture, path);
  const config = runningConfig(architecture, architecture, nearest);
  return config === nearest ? undefined : config;
}

/** ESLint does not say which config it has loaded, so there the file that has made the call stands for it. */
function runningConfig(
  architecture: Architecture,
  { caller, namedConfig }: Pick<Architecture, "caller" | "namedConfig">,
  nearest: string | undefined,
): string | undefined {
  return namedConfig ?? (caller === undefined || isPartOf(architecture, nearest, caller) ? nearest : caller);
}

/** Whether an entry is that of a config that is not running. `architecture` is any running call with its root. */
export function isOfOtherConfig(project: ProjectQueries, architecture: Architecture, entry: BaselineEntry): boolean {
  const { peers, root, disk } = architecture;
  const path = resolvePath(root, entry.file);
  const nearest = nearestConfig(project, architecture, path);
  const running = [...new Set(peers.all.map((each) => runningConfig(architecture, each, nearest)))];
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
