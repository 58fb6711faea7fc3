import { getOrAdd } from "../base/maps.js";
import { isInside, resolvePath } from "../base/paths.js";
import type { Policy } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import type { Memo } from "../disk/cache.js";
import { Disk } from "../disk/disk.js";
import { EslintConfigs } from "../disk/eslint-configs.js";
import { ImportGraph } from "../graph/import-graph.js";
import { Sources } from "../graph/sources.js";
import { Resolver } from "../resolve/resolver.js";
import type { Architecture, Architectures, Definitions, Shared } from "./architecture.js";
import { ArchitecturesByFolder } from "./architectures.js";
import { Baseline } from "./baseline.js";

/** Each edit of the ESLint config adds one, and an editor may stay open for days. */
const MAX_CONFIGS_KEPT = 64;

/** Owns every cache. The plugin has one for its process, and each command has one. */
export class Project implements Shared {
  readonly disk: Disk = new Disk();
  readonly resolver: Resolver = new Resolver(this.disk);
  readonly sources: Sources = new Sources(this.disk, this.resolver);
  readonly eslintConfigs: EslintConfigs = new EslintConfigs(this.disk);
  readonly baselineAt: Memo<Baseline> = this.disk.cache.lasting((root) => new Baseline(this.disk, root));
  /** See `Shared`. A command must set it before it places any file. */
  planned: string | undefined;
  readonly #architectures: Map<string, Architectures> = new Map();
  readonly #graphs: Map<string, ImportGraph> = new Map();

  architecturesOf(definitions: Definitions): Architectures {
    return getOrAddBounded(this.#architectures, definitions, () => new ArchitecturesByFolder(this, definitions));
  }

  /** One rule set alone, as if an ESLint config in `configFolder` declared it. */
  architectureOf(config: LayersConfig, configFolder: string): Architecture {
    return this.architecturesOf({ all: [{ config }], configFolder }).all[0];
  }

  /** Architectures share one graph, unless their `aliases` or `virtualModules` differ. */
  graphFor({ aliases: relative, virtualModules, config }: Policy, ownRoot: string, configFolder: string): ImportGraph {
    const root = isInside(configFolder, ownRoot) ? configFolder : ownRoot;
    const aliases = relative.map(([prefix, path]) => [prefix, resolvePath(ownRoot, path)] as const);
    const create = (): ImportGraph => new ImportGraph(this, { root, aliases, virtualModules });
    return getOrAddBounded(this.#graphs, [root, aliases, config.virtualModules], create);
  }
}

function getOrAddBounded<Value>(kept: Map<string, Value>, key: unknown, create: () => Value): Value {
  const [oldest] = kept.keys();
  if (oldest !== undefined && kept.size > MAX_CONFIGS_KEPT) kept.delete(oldest);
  return getOrAdd(kept, JSON.stringify(key), create);
}
