import { parentOf, relativePath } from "../base/paths.js";
import type { Architecture } from "../architecture/architecture.js";
import { isJudged } from "../architecture/bans.js";
import { needsLayer } from "../architecture/needs-layer.js";
import type { Host } from "./host.js";
import type { Run } from "./lint/index.js";

/**
 * The ESLint configs that leave out an architecture of another config, which judges files that they govern. `valid-config`
 * reads that from their code, which can mislead. A command knows it for sure.
 */
export function configsWithoutLayers({ project, cwd, namedConfig }: Host, { files, setUps }: Run): string[] {
  if (namedConfig !== undefined) return [];
  const { disk, eslintConfigs } = project;
  const keyOf = ({ root, policy: { config } }: Architecture): string =>
    root + JSON.stringify(config.layers.length > 0 ? config.layers : [config.forbid, Boolean(config.checkPackages)]);
  const configs = new Set<string>();
  for (const { path, toCheck } of files) {
    const config = eslintConfigs.nearest(parentOf(path));
    if (config === undefined || configs.has(config)) continue;
    const others = setUps.filter(({ definitions }) => definitions.configFolder !== disk.realFolder(parentOf(config)));
    if (others.length === 0) continue;
    const real = disk.realPath(path);
    const isLeftOut = (other: Architecture): boolean => {
      const file = other.file(real);
      if (!file.isChecked || !file.isSource || !isJudged(other, file)) return false;
      return !toCheck?.architectures.applyingTo(real).some((own) => keyOf(own) === keyOf(other));
    };
    if (needsLayer(disk, real) && others.some((each) => each.applyingTo(real).some(isLeftOut))) configs.add(config);
  }
  return [...configs].map((config) => relativePath(cwd, config));
}
