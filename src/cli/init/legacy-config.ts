import { childOf, nameOf, parentOf } from "../../base/paths.js";
import type { Project } from "../../engine/project.js";

const ESLINTRC = /^\.eslintrc(?:\.(?:c?js|json|ya?ml))?$/;

/** An `.eslintrc*` or `eslintConfig` for any file below `root`. ESLint stops reading those once it finds a flat config. */
export function findLegacyConfig({ disk, resolver }: Project, root: string): string | undefined {
  const isLegacy = (path: string): boolean =>
    ESLINTRC.test(nameOf(path)) ||
    (nameOf(path) === "package.json" && resolver.manifests.in(parentOf(path))?.json.eslintConfig !== undefined);
  for (const path of disk.walk(root, (folder) => !nameOf(folder).startsWith("."))) if (isLegacy(path)) return path;
  for (let folder = root; parentOf(folder) !== folder; folder = parentOf(folder)) {
    const outer = parentOf(folder);
    const found = [...disk.list(outer).entries.keys()].map((name) => childOf(outer, name)).find(isLegacy);
    if (found !== undefined) return found;
  }
  return undefined;
}
