// Guesses what a user meant by a path that is not on disk.
import { isSource } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf, relativePath } from "../base/paths.js";
import { quote, closestName } from "../base/text.js";
import type { Disk } from "../disk/disk.js";
import type { Host } from "../host/host.js";

/** The path itself if it is a folder, or else the nearest above it that exists. */
export function nearestFolderOnDisk(disk: Disk, path: string): string {
  return disk.isFolder(path) || parentOf(path) === path ? path : nearestFolderOnDisk(disk, parentOf(path));
}

function stemOf(name: string): string {
  return isSource(name) ? name.slice(0, name.lastIndexOf(".")) : name;
}

/** "src/a.ts" for "src/a". */
export function withItsExtension(disk: Disk, path: string): string | undefined {
  const found = [...disk.list(parentOf(path)).children.keys()].find((name) => stemOf(name) === nameOf(path));
  return found && childOf(parentOf(path), found);
}

/** `Did you mean "src/cart/a.ts"?` for "src/crat/a.ts". It corrects the first name in the path that is not on disk. */
export function guessAtPath({ project: { disk }, cwd }: Host, path: string): string | undefined {
  const folder = nearestFolderOnDisk(disk, parentOf(path));
  const [missing = "", ...rest] = relativePath(folder, path).split("/");
  const names = new Map([...disk.list(folder).children.keys()].map((name) => [stemOf(name), name]));
  // Any two short names are close.
  const slip = stemOf(missing).length > 2 ? closestName(stemOf(missing), names.keys()) : undefined;
  const meant = (slip && names.get(slip)) || missing;
  return meant === missing
    ? undefined
    : `Did you mean ${quote(relativePath(cwd, childOf(folder, [meant, ...rest].join("/"))))}?`;
}
