import { ESLINT_CONFIGS } from "../base/file-kinds.js";
import { childOf, parentOf } from "../base/paths.js";
import type { Memo } from "./cache.js";
import type { Disk } from "./disk.js";

/** Finds `eslint.config.*` files as ESLint does. */
export class EslintConfigs {
  /** The nearest one, from a folder upward. */
  readonly nearest: Memo<string | undefined>;
  readonly #disk: Disk;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.nearest = disk.searchUpward((folder) => this.in(folder));
  }

  /** The one that ESLint takes in a folder. */
  in(folder: string): string | undefined {
    const { children } = this.#disk.list(folder);
    return ESLINT_CONFIGS.filter((name) => children.has(name))
      .map((name) => childOf(folder, name))
      .find((path) => this.#disk.isFile(path));
  }

  /** The folder of the nearest one. */
  nearestFolder(folder: string): string | undefined {
    const path = this.nearest(folder);
    return path && parentOf(path);
  }
}
