import { isDeclaration, isSource } from "../base/file-kinds.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { isOutputFolder } from "./build-output.js";
import { starIn } from "./star-map.js";

const COMMENT_OR_STRING = /\/\*[^]*?\*\/|\/\/.*|("[^"\n]*"|'[^'\n]*')/g;

function ambientNamesIn(text: string): string[] {
  let topLevel = "";
  let depth = 0;
  for (const piece of text.replace(COMMENT_OR_STRING, "$1").split(/([{}])/)) {
    if (piece === "{" || piece === "}") depth += piece === "{" ? 1 : -1;
    else if (depth === 0) topLevel += `${piece}\n`;
  }
  // In a module, `declare module` adds to a module that has to exist already.
  if (/^\s*(?:export|import(?!\s*\())\b/m.test(topLevel)) return [];
  return [...topLevel.matchAll(/\bdeclare\s+module\s+(["'])(.+?)\1/g)].flatMap(([, , name]) => name ?? []);
}

/** Returns a test of whether a declaration file below `root` has `declare module "name"` for a specifier. */
export function ambientModules(disk: Disk): (root: string, specifier: string) => boolean {
  const namesIn: Memo<readonly string[]> = disk.cache.lasting((file) => {
    const text = disk.readText(file);
    return typeof text === "string" && text.includes("declare module") ? ambientNamesIn(text) : [];
  });
  // `declare module "*"` would let every misspelt name pass, and "*.vue" every component behind an unknown alias.
  const namesUnder: Memo<readonly string[]> = disk.cache.lasting((root) =>
    [...disk.walk(root, (folder) => !isOutputFolder(disk, folder))]
      .filter(isDeclaration)
      .flatMap((path) => namesIn(path))
      .filter((name) => name !== "*" && !(name.startsWith("*") && isSource(name))),
  );
  return (root, specifier) => namesUnder(root).some((name) => starIn(name, specifier) !== undefined);
}
