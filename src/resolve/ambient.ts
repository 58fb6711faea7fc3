import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { isDeclaration } from "../layers/file-kinds.js";
import { starIn } from "./star-map.js";

const DECLARATION = /^[ \t]*declare\s+module\s+(["'])(.+?)\1/gm;

/** A test for the names that a project's declaration files give as `declare module "name"`. */
export function ambientModules(disk: Disk): (root: string, specifier: string) => boolean {
  const namesIn: Memo<readonly string[]> = disk.cache.lasting((file) => {
    const text = disk.readText(file);
    return typeof text === "string" ? [...text.matchAll(DECLARATION)].map((match) => match[2]!) : [];
  });
  // `declare module "*"` would let every misspelt name pass.
  const namesUnder: Memo<readonly string[]> = disk.cache.lasting((root) =>
    [...disk.walk(root)]
      .filter(isDeclaration)
      .flatMap(namesIn)
      .filter((name) => name !== "*"),
  );
  return (root, specifier) => namesUnder(root).some((name) => starIn(name, specifier) !== undefined);
}
