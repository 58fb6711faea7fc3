import { routerPlaceOf } from "../architecture/routes.js";
import { isEslintConfig } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf } from "../base/paths.js";
import { BASELINE_FILE } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { Refusal } from "./refusal.js";
import type { Renames } from "./renames.js";
import type { Stage } from "./stage.js";

/** Refuses a move that would overwrite a file, add or remove a route, or move the ESLint config or the baseline. */
export function refuseLosses(stage: Stage, { files }: Renames): void {
  const { disk, show } = stage;
  const taken = new Map<string, string>();
  for (const [from, to] of files) {
    if (isEslintConfig(from) || nameOf(from) === BASELINE_FILE || from === stage.host.commandSettings.namedConfig)
      throw new Refusal(`${show(from)} is a config or a baseline, so the move could not be checked. Move it by hand.`);
    // On macOS and Windows, names that differ only in letter case are the same file.
    const rival = taken.get(to.toLowerCase());
    if (rival !== undefined) throw new Refusal(`${show(rival)} and ${show(from)} would both become ${show(to)}.`);
    taken.set(to.toLowerCase(), from);
    const obstacle = obstacleAt(disk, to);
    if (obstacle !== undefined) throw new Refusal(`${show(obstacle)} exists, and ${show(from)} would overwrite it.`);

    const [before, after] = [from, to].map((path) => routerPlaceOf(stage.architectureFor(from), path)?.route);
    if (before !== undefined && before !== after)
      throw new Refusal(`${show(from)} is a route, which would be gone. Move the code that it uses instead.`);
    if (after !== undefined && before !== after)
      throw new Refusal(`${show(to)} would be a new route, since a router reads that folder.`);
  }
}

/** What is in the way of a new file: something of the same name, or a file where one of its folders should be. */
function obstacleAt(disk: Disk, path: string): string | undefined {
  const folder = parentOf(path);
  if (!disk.isFolder(folder)) return obstacleAt(disk, folder);
  const name = [...disk.list(folder).children.keys()].find((each) => each.toLowerCase() === nameOf(path).toLowerCase());
  return name && childOf(folder, name);
}
