// From a file back to the subpaths under which a package's `exports` may offer it. Another key may override one, as
// `"./private/*": null` does, so each must be resolved to be sure.
import { relativePath, resolvePath } from "../base/paths.js";
import type { Manifest } from "./manifests.js";
import { subpathsOf, targetsIn } from "./package-map.js";
import type { Resolver } from "./resolver.js";
import { fillStar, starIn } from "./star-map.js";

export const SCRIPT_OR_DECLARATION_ENDING = /(?:\.d)?\.([cm]?)[jt]sx?$/;

/** `spellings` are ways to write the file's path where a target leaves the extension open. A subpath is "" or "/name". */
export function subpathsThatMayOffer(
  resolver: Resolver,
  { folder, json }: Manifest,
  file: string,
  spellings: readonly string[],
): string[] {
  const starsFor = (target: string): string[] => {
    const stem = file.replace(SCRIPT_OR_DECLARATION_ENDING, "");
    // For "./dist/icons/icon-*.js", that is "icon-*".
    const shape = target.replace(/^[^*]*\//, "").replace(SCRIPT_OR_DECLARATION_ENDING, "");
    const leadsToFile = (star: string): boolean =>
      resolver.sourceIn(folder, resolvePath(folder, fillStar(target, star))) === file;
    // Build output starts in another folder than its source. The shortest end of the path that leads there is meant.
    return (SCRIPT_OR_DECLARATION_ENDING.test(target) ? [stem, stem.replace(/\/index$/, "")] : spellings).flatMap(
      (path) => {
        const names = relativePath(folder, path).split("/");
        const ends = names.map((_, index) => names.slice(-index - 1).join("/"));
        return ends.flatMap((end) => starIn(shape, end) ?? []).find(leadsToFile) ?? [];
      },
    );
  };
  const keys = subpathsOf(json.exports).flatMap(([key, value]) =>
    key.includes("*")
      ? targetsIn(value)
          .flatMap(starsFor)
          .map((star) => fillStar(key, star))
      : key,
  );
  return [...new Set(keys)].map((key) => key.slice(1));
}
