// What a layer's settings set free.
import type { Exception, Policy } from "../config/policy.js";
import { siblingsOf } from "../layers/placement.js";
import { packageNameOf, placeOf, type Dependency, type LayeredFile, type PlacedFile, type Target } from "./finding.js";

/** Whether `mayImportTypes` lets this dependency cross. */
export function isFreeType({ from, to, typeOnly }: Dependency<LayeredFile>): boolean {
  if (!typeOnly) return false;
  const { mayImportTypes, name } = from.place.layer;
  if (mayImportTypes.has("*")) return true;
  const place = placeOf(to);
  if (!place) return false;
  return (
    mayImportTypes.has(place.layer.name) || (mayImportTypes.has(name) && siblingsOf(from.place, place) !== undefined)
  );
}

export function isListedPackage({ from, to }: Dependency<LayeredFile>): boolean {
  const name = packageNameOf(to);
  return name !== undefined && from.place.layer.packages.allow?.find(name) !== undefined;
}

export function exceptionsFor({ exceptions }: Policy, from: PlacedFile, to: Target): Exception[] {
  const name = packageNameOf(to);
  const coversTarget = ({ toFiles, toPackages }: Exception): boolean =>
    (to.kind === "file" && (toFiles.covers(to.file.segments) || toFiles.covers(to.name.split("/")))) ||
    (name !== undefined && toPackages.find(name) !== undefined);
  return exceptions.filter((exception) => exception.from.covers(from.segments) && coversTarget(exception));
}
