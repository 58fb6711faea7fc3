// Two ESLint configs may share a root, and so a baseline. Each removes only its own records.
import { parentOf, resolvePath } from "../base/paths.js";
import type { BaselineRecord } from "../config/baseline-format.js";
import type { Architecture } from "./architecture.js";
import { isMadeFrom, readConfigCode } from "./config-code.js";

/** The ESLint config that gives a file this architecture, unless that is the nearest. */
export function namedConfigOf(architecture: Architecture, path: string): string | undefined {
  const nearest = nearestConfig(architecture, path);
  const config = runningConfig(architecture, nearest);
  return config === nearest ? undefined : config;
}

/** Whether a record is that of a config that is not running. `architecture` is any running one with its root. */
export function isOfOtherConfig(architecture: Architecture, record: BaselineRecord): boolean {
  const { peers, root, disk, graph } = architecture;
  const nearest = nearestConfig(architecture, resolvePath(root, record.file));
  const running = [...new Set(peers.all.map((each) => runningConfig(each, nearest)))];
  if (record.config === undefined)
    return nearest !== undefined && !running.includes(nearest) && readConfigCode(graph, nearest).declarers.length > 0;
  const owner = resolvePath(root, record.config);
  return disk.isFile(owner) && !running.some((config) => isMadeFrom(graph, config, owner));
}

/** ESLint does not say which config it has loaded, so there the file that has called `defineLayers` stands for it. */
function runningConfig(architecture: Architecture, nearest: string | undefined): string | undefined {
  const { peers, graph } = architecture;
  const { all, namedConfig } = peers.definitions;
  if (namedConfig !== undefined) return namedConfig ?? nearest;
  const caller = all[peers.all.indexOf(architecture)]?.caller;
  return caller === undefined || isMadeFrom(graph, nearest, caller) ? nearest : caller;
}

function nearestConfig({ disk, eslintConfigs }: Architecture, path: string): string | undefined {
  const file = eslintConfigs.nearest(parentOf(path));
  return file && disk.realPath(file);
}
