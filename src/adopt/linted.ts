// The files that ESLint will lint once the layers are added.
import { isSource, isTypeScript, SCRIPT_ENDING } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { parentOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { NAMESPACE } from "../config/settings.js";
import { Host } from "../host/host.js";
import type { Tree } from "./tree.js";

export interface Linted {
  readonly sources: readonly string[];
  /** The ESLint configs that cannot be loaded yet, whose `ignores` are therefore unknown. */
  readonly unloaded: readonly string[];
  /** The ESLint configs that use `defineLayers` already. */
  readonly withLayers: readonly string[];
  /** Whether the configs have a parser for TypeScript, or may have one. */
  readonly readsTypeScript: boolean;
}

/** With `obeysConfigs` false, the new config will be the only one, and it ignores just the generated folders. */
export async function findLinted(
  { project, root, paths }: Tree,
  { obeysConfigs }: { obeysConfigs: boolean },
): Promise<Linted> {
  const notGenerated = new Set(paths);
  const hosts = new Map<string, Host>();
  const [unloaded, withLayers] = [new Set<string>(), new Set<string>()];
  let readsTypeScript = false;
  const isLinted = async (file: string): Promise<boolean> => {
    const path = obeysConfigs ? project.eslintConfigs.nearest(parentOf(file)) : undefined;
    if (path === undefined || unloaded.has(path)) return notGenerated.has(file);
    try {
      const host = getOrAdd(hosts, path, () => new Host({ cwd: parentOf(path) }, project));
      // The layers will make ESLint lint every extension, so ask about a .js file of the same name as well.
      const config = (await host.configFor(file)) ?? (await host.configFor(file.replace(SCRIPT_ENDING, ".js")));
      if (config?.settings[NAMESPACE] !== undefined) withLayers.add(path);
      readsTypeScript ||= isTypeScript(file) && config?.parser === "own";
      return config !== undefined;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      unloaded.add(path);
      return notGenerated.has(file);
    }
  };
  const sources: string[] = [];
  const all = obeysConfigs && project.eslintConfigs.in(root) !== undefined ? project.disk.walk(root) : paths;
  for (const file of all) if (isSource(file) && (await isLinted(file))) sources.push(file);
  return {
    sources,
    unloaded: [...unloaded],
    withLayers: [...withLayers],
    readsTypeScript: readsTypeScript || unloaded.size > 0,
  };
}
