import { parentOf } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";

const NAMES = [
  "package.json",
  "tsconfig.json",
  "jsconfig.json",
  "tsconfig.base.json",
  "pnpm-workspace.yaml",
  "node_modules",
];

/** The folders that hold something that steers resolution. All folders below one resolve bare names as it does. */
export class Landmarks {
  /** The nearest one, or else the top of the file system. */
  readonly nearest: Memo<string>;
  readonly #disk: Disk;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.nearest = disk.cache.brief((folder) => {
      const { entries } = disk.list(folder);
      return parentOf(folder) === folder || NAMES.some((name) => entries.has(name))
        ? folder
        : this.nearest(parentOf(folder));
    });
  }

  /** A memo of all that `find` gives in the landmarks from a folder upward, nearest first. */
  upward<Found>(find: (folder: string) => Found | undefined): Memo<readonly Found[]> {
    const from: Memo<readonly Found[]> = this.#disk.cache.brief((landmark) => {
      const found = find(landmark);
      const rest = parentOf(landmark) === landmark ? [] : from(this.nearest(parentOf(landmark)));
      return found === undefined ? rest : [found, ...rest];
    });
    return (folder) => from(this.nearest(folder));
  }
}
