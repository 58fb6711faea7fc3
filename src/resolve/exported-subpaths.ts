// From a file back to the subpaths under which a package's `exports` may offer it. Each guess must be resolved to be sure.
import { relativePath } from "../base/paths.js";
import type { Manifest } from "./manifests.js";
import { entriesOf, targetsIn } from "./package-map.js";
import { fillStar, starIn } from "./star-map.js";

export const SCRIPT_EXTENSION = /(?:\.d)?\.([cm]?)[jt]sx?$/;

/** `spellings` are ways to write the file's path, such as with and without its extension. A subpath is "" or "/name". */
export function subpathsThatMayOffer({ folder, json }: Manifest, spellings: readonly string[]): string[] {
  // A target may name build output, which starts in another folder than the source.
  const tails = spellings.flatMap((path) =>
    relativePath(folder, path)
      .split("/")
      .map((_, index, names) => names.slice(index).join("/")),
  );
  const subpaths = entriesOf(json.exports).flatMap(([key, value]) => {
    if (!key.includes("*")) return key;
    const stars = targetsIn(value).flatMap((target) => {
      const names = SCRIPT_EXTENSION.test(target) ? tails.map((tail) => tail.replace(SCRIPT_EXTENSION, "")) : tails;
      // For "./dist/icons/icon-*.js", that is "icon-*".
      const shape = target.replace(/^[^*]*\//, "").replace(SCRIPT_EXTENSION, "");
      return [...names, ...names.flatMap((name) => starIn(shape, name) ?? [])];
    });
    return stars.map((star) => fillStar(key, star));
  });
  return [...new Set(subpaths)].map((key) => key.slice(1));
}
