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

/** Whether the layer lists the package. Listing a workspace package takes in what that package uses. */
export function isListedPackage({ from, to, first }: Dependency<LayeredFile>): boolean {
  const { allow, own } = from.place.layer.packages;
  return [packageNameOf(to), packageNameOf(first)].some(
    (name) => name !== undefined && (allow?.find(name) ?? own.find(name)),
  );
}

function permits({ from: fromFiles, toFiles, toPackages }: Exception, from: PlacedFile, to: Target): boolean {
  const [own] = fromFiles.matches(from.segments);
  if (!own) return false;
  const values = new Map(own.captures);
  if (to.kind === "file" && [to.file.segments, to.name.split("/")].some((path) => toFiles.coversWith(path, values)))
    return true;
  const name = packageNameOf(to);
  return name !== undefined && toPackages.find(name) !== undefined;
}

/** An exception may name what an import names, or what it reaches. */
export function exceptionsFor({ policy, from, to, first }: Dependency): Exception[] {
  return policy.exceptions.filter((each) => permits(each, from, to) || permits(each, from, first));
}

export function exceptionsForGlobal({ exceptions }: Policy, from: PlacedFile, name: string): Exception[] {
  return exceptions.filter((each) => each.from.covers(from.segments) && each.toGlobals.find(name));
}
