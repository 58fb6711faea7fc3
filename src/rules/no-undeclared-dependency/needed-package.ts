// Which package an import needs its package.json to list, if any.
import { isAbsolute } from "../../base/paths.js";
import type { Architecture } from "../../architecture/architecture.js";
import type { Dependency } from "../../dependencies/dependency.js";
import type { PlacedFileTarget } from "../../architecture/placed.js";
import { mapSpecifier } from "../../resolve/import-map.js";
import type { Importer } from "../../resolve/importer.js";
import { cleanSpecifier, hasScheme, isWellKnownVirtual, splitPackage } from "../../resolve/specifier.js";

export interface NeededPackage {
  /** The package's own name first. It may also be listed under the name that the import gives it. */
  readonly names: readonly [string, string];
  readonly isWorkspacePackage: boolean;
}

export function neededPackage(
  architecture: Architecture,
  importer: Importer,
  { from, to, reference }: Dependency,
): NeededPackage | undefined {
  if (reference.declares || (reference.autoImport?.isSupplied && to.kind === "package")) return undefined;
  const specifier = cleanSpecifier(reference.specifier);
  // No package.json has a say on "npm:zod", on a path from the top of the file system, or on a name in an import map.
  if (isAbsolute(specifier) || hasScheme(specifier)) return undefined;
  if (to.kind === "package" && mapSpecifier(importer.importMaps, from.folder.absolute, specifier)) return undefined;
  const [written] = splitPackage(specifier);
  if (to.kind === "file") return neededForProjectCode(architecture, importer, to, written);
  // A framework or host supplies these, whether or not a package of that name is installed too.
  if (to.kind !== "package" || isWellKnownVirtual(to.name) || architecture.policy.virtualModules.find(to.name))
    return undefined;
  return { names: [splitPackage(to.name)[0], written], isWorkspacePackage: false };
}

function neededForProjectCode(
  { resolver: { workspaces } }: Architecture,
  { manifests }: Importer,
  { file: { project }, packageName }: PlacedFileTarget,
  written: string,
): NeededPackage | undefined {
  if (packageName === undefined) return undefined;
  const names = [project?.manifest?.name ?? splitPackage(packageName)[0], written] as const;
  // Code in no project is a package where a version such as "file:../kit" makes it one.
  if (!project)
    return manifests.some(({ dependencies }) => dependencies.has(written))
      ? { names, isWorkspacePackage: false }
      : undefined;
  if (project.packageName === undefined) return undefined;
  // The root of a workspace need not list its own packages.
  const member = manifests.find(({ folder }) => workspaces.isMember(folder));
  const isOwn = !member || workspaces.above(project.folder).some(({ folder }) => folder === member.folder);
  return isOwn ? undefined : { names, isWorkspacePackage: true };
}
