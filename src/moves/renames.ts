// Which files go where, given the arguments of `move`.
import { childOf, isInside, nameOf, parentOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import { companionsOf } from "../repair/companions.js";

/** From old real paths to new ones. */
export class Renames {
  /** The files and folders that were named, and the companions of those files. */
  readonly named: ReadonlyMap<string, string>;
  /** Every file in those. A link, an empty folder and a node_modules folder each count as one. */
  readonly files: ReadonlyMap<string, string>;
  /** The old paths of those that are symbolic links. */
  readonly symlinks: ReadonlySet<string>;
  readonly #folders: readonly (readonly [from: string, to: string])[];
  readonly #old: ReadonlyMap<string, string>;

  constructor(disk: Disk, paths: readonly string[], folder: string) {
    const named = new Map(paths.map((path) => [path, childOf(folder, nameOf(path))]));
    for (const path of paths) {
      for (const each of disk.isFile(path) ? companionsOf(disk, path) : []) {
        const companion = childOf(parentOf(path), each);
        if (!paths.some((other) => isInside(other, companion))) named.set(companion, childOf(folder, each));
      }
    }
    this.named = named;
    this.files = new Map(
      [...named].flatMap(([from, to]) => filesAt(disk, from).map((path) => [path, to + path.slice(from.length)])),
    );
    this.#folders = [...named].filter(([from]) => !this.files.has(from));
    this.symlinks = new Set(
      [...this.files.keys()].filter((path) => disk.list(parentOf(path)).children.get(nameOf(path)) === "link"),
    );
    this.#old = new Map([...this.files].map(([from, to]) => [to, from]));
  }

  /** It takes any path, also that of a folder or of a missing file. One that does not move stays as it is. */
  newPathOf(path: string): string {
    const folder = this.#folders.find(([from]) => isInside(from, path));
    return folder ? folder[1] + path.slice(folder[0].length) : (this.files.get(path) ?? path);
  }

  oldPathOf(file: string): string {
    return this.#old.get(file) ?? file;
  }

  hasMovedTo(file: string): boolean {
    return this.#old.has(file);
  }
}

function filesAt(disk: Disk, path: string): string[] {
  const name = nameOf(path);
  const isEntered =
    disk.list(parentOf(path)).children.get(name) === "folder" && !["node_modules", ".git"].includes(name);
  const children = isEntered ? [...disk.list(path).children.keys()] : [];
  return children.length > 0 ? children.flatMap((child) => filesAt(disk, childOf(path, child))) : [path];
}
