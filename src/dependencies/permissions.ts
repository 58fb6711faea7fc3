// What the settings of a layer permit, as several rules need to know it.
import type { Layer, Policy } from "../config/policy.js";
import { importedTarget, type Dependency } from "./dependency.js";
import { isLayered, layeredFileOf } from "../architecture/placed.js";
import { packageNameOf } from "../graph/target.js";
import { siblingsOf } from "../layers/siblings.js";

/** Whether the dependency is type-only, and the `mayImportTypes` of the importer's layer lets it cross. */
export function isFreeType(dependency: Dependency): boolean {
  if (!dependency.typeOnly) return false;
  for (const name of dependency.from.place?.layer.mayImportTypes ?? []) if (freesType(name, dependency)) return true;
  return false;
}

/** The same for one name in `mayImportTypes`. The layer's own name allows types from siblings, in whichever layer. */
export function freesType(name: string, { from, to, typeOnly }: Dependency): boolean {
  if (!typeOnly || !isLayered(from)) return false;
  if (name === "*") return true;
  const file = layeredFileOf(to);
  if (!file) return false;
  return name === file.place.layer.name || (name === from.place.layer.name && siblingsOf(from, file) !== undefined);
}

/** Whether `packages.allow` or `packages.own` lists the package. Listing a workspace package covers what that uses. */
export function isListedPackage({ packages: { allow, own } }: Layer, dependency: Dependency): boolean {
  return [dependency.to, importedTarget(dependency)]
    .map(packageNameOf)
    .some((name) => name !== undefined && (allow?.find(name) ?? own.find(name)));
}

/** The names of the layers that `from` may use and that lead on to `to`, directly or through further layers. */
export function layersBetween({ layers }: Policy, from: Layer, to: Layer, by: "mayImport" | "mayCall"): string[] {
  const usable = layers.filter((layer) => layer !== from && layer !== to && from[by].has(layer.name));
  const direct = usable.filter((layer) => layer[by].has(to.name));
  if (direct.length > 0) return direct.map(({ name }) => name);
  const leadOn = new Set([to]);
  for (const { name } of leadOn) for (const layer of layers) if (layer[by].has(name)) leadOn.add(layer);
  return usable.filter((layer) => leadOn.has(layer)).map(({ name }) => name);
}
