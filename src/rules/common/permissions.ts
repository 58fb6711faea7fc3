// The settings of a layer that free an import from several rules at once.
import type { Layer } from "../../config/policy.js";
import { importedTarget, type Dependency } from "../../graph/dependencies.js";
import { isLayered, layeredFileOf, packageNameOf } from "../../graph/target.js";
import { siblingsOf } from "../../layers/siblings.js";

/** Whether the dependency is type-only, and the `mayImportTypes` of the importer's layer lets it cross. */
export function isFreeType({ from, to, typeOnly }: Dependency): boolean {
  if (!typeOnly || !isLayered(from)) return false;
  const { mayImportTypes, name } = from.place.layer;
  if (mayImportTypes.has("*")) return true;
  const file = layeredFileOf(to);
  if (!file) return false;
  return (
    mayImportTypes.has(file.place.layer.name) || (mayImportTypes.has(name) && siblingsOf(from, file) !== undefined)
  );
}

/** Whether `packages.allow` or `packages.own` lists the package. Listing a workspace package covers what that uses. */
export function isListedPackage({ packages: { allow, own } }: Layer, dependency: Dependency): boolean {
  return [dependency.to, importedTarget(dependency)]
    .map(packageNameOf)
    .some((name) => name !== undefined && (allow?.find(name) ?? own.find(name)));
}
