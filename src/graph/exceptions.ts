// Which entries of a config's `exceptions` permit a breach.
import type { Exception, Policy } from "../config/policy.js";
import { importedTarget, type Dependency } from "./dependencies.js";
import { packageNameOf, type PlacedFile, type Target } from "./target.js";

/** An exception's `to` may name what is imported, or what that reaches. */
export function exceptionsForDependency({ exceptions }: Policy, dependency: Dependency): Exception[] {
  const { from, to } = dependency;
  return exceptions.filter((each) => permits(each, from, to) || permits(each, from, importedTarget(dependency)));
}

export function exceptionsForGlobal({ exceptions }: Policy, from: PlacedFile, name: string): Exception[] {
  return exceptions.filter((each) => each.from.covers(from.segments) && each.toGlobals.find(name));
}

function permits({ from: fromFiles, toFiles, toPackages }: Exception, from: PlacedFile, to: Target): boolean {
  const [own] = fromFiles.matches(from.segments);
  if (!own) return false;
  const values = new Map(own.captures);
  const files = to.kind === "file" ? [to, to.twin ?? []].flat() : [];
  const paths = files.flatMap(({ file, name }) => [file.segments, name.split("/")]);
  if (paths.some((path) => toFiles.coversWith(path, values))) return true;
  const name = packageNameOf(to);
  return name !== undefined && toPackages.find(name) !== undefined;
}
