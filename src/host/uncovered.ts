import { parentOf, relativePath } from "../base/paths.js";
import type { Architecture } from "../graph/architecture.js";
import { isJudged } from "../graph/bans.js";
import { needsLayer } from "../graph/needs-layer.js";
import type { Host } from "./host.js";
import type { Outcome } from "./lint/index.js";

/**
 * The ESLint configs that leave out a call of another config, which judges files that they govern. `valid-config`
 * reads that from their code, which can mislead. A command knows it for sure.
 */
export function configsWithoutLayers(host: Host, { files, allPeers }: Outcome): string[] {
  if (host.namedConfig !== undefined) return [];
  const { project, cwd } = host;
  const { disk } = project;
  const keyOf = ({ root, policy: { config } }: Architecture): string =>
    root + JSON.stringify(config.layers.length > 0 ? config.layers : [config.forbid, Boolean(config.checkPackages)]);
  const folders = new Set<string>();
  for (const { path, toCheck } of files) {
    const folder = project.configFolderAbove(parentOf(path));
    if (folder === undefined || folders.has(folder)) continue;
    const others = allPeers.filter(({ all }) => all[0]!.configFolder !== disk.realFolder(folder));
    if (others.length === 0) continue;
    const real = disk.realPath(path);
    const isLeftOut = (call: Architecture): boolean => {
      const file = call.file(real);
      if (!file.isChecked || !file.isSource || !isJudged(call, file)) return false;
      return !toCheck?.architectures.some((own) => keyOf(own) === keyOf(call));
    };
    if (needsLayer(disk, real) && others.some((peers) => peers.near(real).some(isLeftOut))) folders.add(folder);
  }
  return [...folders].map((folder) => relativePath(cwd, project.configFileIn(folder)!));
}
