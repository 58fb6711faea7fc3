import { recordIn, strings } from "../config/json-values.js";
import { resolvePath } from "../layers/paths.js";
import type { Manifest } from "./manifests.js";
import { mapTargets } from "./package-map.js";
import { bestMatch, fillStar } from "./star-map.js";

/** The paths that a project package offers for a subpath, best first. They may be build output. */
export function entryPaths(
  home: string,
  manifest: Manifest | undefined,
  subpath: string,
  conditions: ReadonlySet<string>,
): string[] {
  const { exports, source, typings, types, main, module, typesVersions } = manifest?.json ?? {};
  const absolute = (targets: readonly string[]): string[] => targets.map((target) => resolvePath(home, target));
  const rest = subpath.replace(/^\/+|\/+$/g, "");
  const declaredSource = rest === "" ? strings(source) : [];
  if (exports !== undefined && exports !== null) {
    return absolute([...mapTargets(exports, rest === "" ? "." : `./${rest}`, conditions), ...declaredSource]);
  }
  if (rest === "") {
    const declared = [...strings([typings, types, main, module]), ...declaredSource];
    return absolute(declared.length > 0 ? declared : ["index"]);
  }
  const versioned = bestMatch(Object.entries(recordIn(recordIn(typesVersions)["*"])), rest);
  return absolute([...strings(versioned?.value).map((target) => fillStar(target, versioned!.star)), rest]);
}
