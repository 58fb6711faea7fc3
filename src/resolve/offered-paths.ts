import { objectIn, strings } from "../base/json-values.js";
import { resolvePath } from "../base/paths.js";
import type { Manifest } from "./manifests.js";
import { branchesOf, mapTargets, type Branch } from "./package-map.js";
import { bestMatch, fillStar } from "./star-map.js";

/** The paths that a project package offers for a subpath. They may be build output. */
export interface OfferedPaths {
  /** Best first. */
  readonly tiers: readonly (readonly string[])[];
  readonly areExports: boolean;
}

export function offeredPaths(
  home: string,
  manifest: Manifest | undefined,
  subpath: string,
  conditions: ReadonlySet<string>,
): OfferedPaths {
  const json = manifest?.json ?? {};
  const rest = subpath.replace(/^\/+|\/+$/g, "");
  const areExports = json.exports !== undefined && json.exports !== null;
  const declared = areExports
    ? mapTargets(json.exports, rest === "" ? "." : `./${rest}`, conditions)
    : withoutExports(conditions.has("types") ? json : { main: json.main, module: json.module }, rest);
  const tiers = [...declared, rest === "" ? strings(json.source) : []];
  return { tiers: tiers.map((tier) => tier.map((target) => resolvePath(home, target))), areExports };
}

/** Every path that a runtime or bundler may load for a subpath, from the package's folder. */
export function branchesFor({ json }: Manifest, subpath: string, conditions: ReadonlySet<string>): Branch[] {
  if (json.exports) return branchesOf(json.exports, `.${subpath.replace(/\/+$/, "")}`, conditions);
  const fields = subpath === "" ? [json.main, json.module, json.browser, json["react-native"]] : [];
  return strings(fields).map((target) => ({ target, isReactServer: false }));
}

function withoutExports({ typings, types, main, module, typesVersions }: Manifest["json"], rest: string): string[][] {
  if (rest === "") {
    const declared = strings([typings, types, main, module]);
    return (declared.length > 0 ? declared : ["index"]).map((target) => [target]);
  }
  const versioned = bestMatch(Object.entries(objectIn(objectIn(typesVersions)["*"])), rest);
  const mapped = versioned ? strings(versioned.value).map((target) => fillStar(target, versioned.star)) : [];
  return [mapped, [rest]];
}
