import type ignore from "ignore";
import { childOf, isInside, parentOf, relativePath } from "../base/paths.js";
import type { Disk } from "./disk.js";
import { lazyPackage } from "./load-package.js";

const loadIgnore = lazyPackage<typeof ignore>("ignore");

/** Tests a path against the .gitignore files between it and `root`. The path of a folder must end in a slash. */
export function gitIgnores(disk: Disk, root: string): (path: string) => boolean {
  const listIn = disk.cache.lasting((folder): ignore.Ignore => {
    const text = disk.readText(childOf(folder, ".gitignore"));
    return loadIgnore()({ allowRelativePaths: true }).add(typeof text === "string" ? text : "");
  });
  return (path) => {
    for (let folder = parentOf(path.slice(0, -1)); isInside(root, folder); folder = parentOf(folder)) {
      if (listIn(folder).ignores(relativePath(folder, path))) return true;
      if (folder === root) break;
    }
    return false;
  };
}
