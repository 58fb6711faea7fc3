import { isDeclaration, isToolFileName } from "../base/file-kinds.js";
import { childOf, nameOf, parentOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";

/** False for declaration files, dot files and the files of tools. */
export function needsLayer(disk: Disk, file: string): boolean {
  const name = nameOf(file);
  if (isDeclaration(name) || name.startsWith(".") || /^eslint\.(?:config|layers)\./.test(name)) return false;
  return !(isToolFileName(name) && disk.isFile(childOf(parentOf(file), "package.json")));
}
