// Which of a config's `exceptions` permit a breach.
import type { PlacedFile, PlacedTarget } from "../architecture/placed.js";
import type { Exception, Policy } from "../config/policy.js";
import { packageNameOf } from "../graph/target.js";
import { importedTarget, type Dependency } from "./dependency.js";

/** Those that permit a breach of the named rule. An exception's `to` may name what is imported, or what that reaches. */
export function exceptionsForDependency({ exceptions }: Policy, rule: string, dependency: Dependency): Exception[] {
  const { from, to } = dependency;
  return exceptions.filter(
    (each) => appliesTo(each, rule) && (permits(each, from, to) || permits(each, from, importedTarget(dependency))),
  );
}

export function exceptionsForGlobal({ exceptions }: Policy, rule: string, from: PlacedFile, name: string): Exception[] {
  return exceptions.filter((each) => appliesTo(each, rule) && each.from.covers(from) && each.toGlobals.find(name));
}

export function appliesTo({ rules }: Exception, rule: string): boolean {
  return rules?.includes(rule) ?? true;
}

function permits({ from: fromFiles, toFiles, toPackages }: Exception, from: PlacedFile, to: PlacedTarget): boolean {
  const matches = fromFiles.matches(from);
  if (matches.length === 0) return false;
  const targets = to.kind === "file" ? [to, to.twin ?? []].flat() : [];
  const files = targets.flatMap(({ file, name }) => [file, { segments: name.split("/"), project: file.project }]);
  // The first pattern that matches fills the placeholders. A `tag:` pattern may match once for each tag.
  for (const { captures } of matches.filter(({ pattern }) => pattern === matches[0]?.pattern))
    if (files.some((file) => toFiles.filled(new Map(captures)).covers(file))) return true;
  const name = packageNameOf(to);
  return name !== undefined && toPackages.find(name) !== undefined;
}
