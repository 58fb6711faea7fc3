import { childOf, nameOf, parentOf } from "../base/paths.js";
import type { Project } from "../architecture/project.js";
import type { Tree } from "./tree.js";

const ESLINTRC = /^\.eslintrc(?:\.(?:c?js|json|ya?ml))?$/;

/** An `.eslintrc*`, or a package.json with `eslintConfig`. */
export function isLegacyConfig({ resolver }: Project, path: string): boolean {
  return (
    ESLINTRC.test(nameOf(path)) ||
    (nameOf(path) === "package.json" && resolver.manifests.in(parentOf(path))?.json.eslintConfig !== undefined)
  );
}

/** Finds one in, below or above the root. ESLint stops reading such configs once it finds a flat one. */
export function findLegacyConfig({ project, root, paths }: Tree): string | undefined {
  const above: string[] = [];
  for (let folder = root; parentOf(folder) !== folder; folder = parentOf(folder))
    for (const name of project.disk.list(parentOf(folder)).children.keys()) above.push(childOf(parentOf(folder), name));
  return [...paths, ...above].find((path) => isLegacyConfig(project, path));
}
