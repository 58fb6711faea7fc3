import { parentOf, relativePath } from "../base/paths.js";
import type { Architecture } from "../graph/architecture.js";
import { needsLayer } from "../graph/needs-layer.js";
import type { LintedFile } from "./files.js";
import type { Host } from "./host.js";

/**
 * The ESLint configs that leave out a call of another config, whose layers have files that they govern. `valid-config`
 * reads that from their code, and only if the config with the call is linted. A command knows it for sure.
 */
export function configsWithoutLayers(host: Host, files: readonly LintedFile[]): string[] {
  const { project, cwd } = host;
  const keyOf = ({ root, policy }: Architecture): string => root + JSON.stringify(policy.config.layers);
  const allPeers = new Set(files.flatMap(({ toCheck }) => toCheck?.architectures[0]!.peers ?? []));
  const folders = new Set<string>();
  for (const { path, toCheck } of host.hasNamedConfig ? [] : files) {
    const folder = project.configFolderAbove(parentOf(path));
    for (const peers of allPeers) {
      if (folder === undefined || folders.has(folder) || peers.all[0]!.configFolder === project.disk.realFolder(folder))
        continue;
      const real = project.disk.realPath(path);
      const isLeftOut = (call: Architecture): boolean => {
        const { place, isChecked, isSource } = call.file(real);
        return (
          Boolean(place) && isChecked && isSource && !toCheck?.architectures.some((own) => keyOf(own) === keyOf(call))
        );
      };
      if (needsLayer(project.disk, real) && peers.near(real).some(isLeftOut)) folders.add(folder);
    }
  }
  return [...folders].map((folder) => relativePath(cwd, project.configFileIn(folder)!));
}
