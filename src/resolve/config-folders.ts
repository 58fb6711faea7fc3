import { isTsconfigName } from "../base/file-kinds.js";
import { parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { DENO_CONFIGS } from "./import-map.js";
import { WORKSPACE_FILES } from "./workspace-files.js";

const NAMES: ReadonlySet<string> = new Set([
  "package.json",
  "project.json",
  "node_modules",
  ".nuxt",
  ".nitro",
  ...DENO_CONFIGS,
  ...WORKSPACE_FILES,
]);

function steersResolution(name: string): boolean {
  return NAMES.has(name) || isTsconfigName(name) || name.startsWith("nuxt.config.") || name.startsWith("nitro.config.");
}

/**
 * A config folder holds something that affects resolution, such as a package.json, a tsconfig or node_modules. Folders
 * without any resolve bare names as the nearest config folder above them does, so results are cached by that.
 */
export class ConfigFolders {
  /** The nearest one, or else the top of the file system. */
  readonly nearest: Memo<string>;
  readonly #disk: Disk;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.nearest = disk.cache.brief((folder) => {
      for (const name of disk.list(folder).children.keys()) if (steersResolution(name)) return folder;
      return parentOf(folder) === folder ? folder : this.nearest(parentOf(folder));
    });
  }

  /**
   * Returns a cached search that runs `find` in each config folder from a folder upward, and lists the results, nearest
   * first.
   */
  upward<Found>(find: (folder: string) => Found | undefined): Memo<readonly Found[]> {
    const from: Memo<readonly Found[]> = this.#disk.cache.brief((configFolder) => {
      const found = find(configFolder);
      const rest = parentOf(configFolder) === configFolder ? [] : from(this.nearest(parentOf(configFolder)));
      return found === undefined ? rest : [found, ...rest];
    });
    return (folder) => from(this.nearest(folder));
  }
}
