// Two ESLint configs may share a root, and so a baseline. Each removes only its own records.
import { parentOf, resolvePath } from "../base/paths.js";
import type { BaselineRecord } from "../config/baseline-format.js";
import type { Architecture } from "./architecture.js";
import { isMadeFrom, readConfigCode } from "./config-code.js";

/** The running ESLint config. Undefined if that is simply the nearest one above `path`. */
export function namedConfigOf(architecture: Architecture, path: string): string | undefined {
  const nearest = nearestConfig(architecture, path);
  const config = runningConfig(architecture, nearest);
  return config === nearest ? undefined : config;
}

/** Whether a record belongs to an ESLint config that is not running. `architecture` must have the baseline's root. */
export function isOfOtherConfig(architecture: Architecture, record: BaselineRecord): boolean {
  const { peers, root, disk, graph } = architecture;
  const nearest = nearestConfig(architecture, resolvePath(root, record.file));
  const running = [...new Set(peers.all.map((each) => runningConfig(each, nearest)))];
  if (record.config === undefined)
    return nearest !== undefined && !running.includes(nearest) && readConfigCode(graph, nearest).declarers.length > 0;
  const owner = resolvePath(root, record.config);
  return disk.isFile(owner) && !running.some((config) => isMadeFrom(graph, config, owner));
}

/** Only a command knows what `--config` names. In ESLint, the file that called `defineLayers` stands for it. */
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
