// With `checkPackages`, a project is imported by its name or an alias, and only at the files that it makes public.
import { isSource } from "../../base/file-kinds.js";
import { relativePath } from "../../base/paths.js";
import { quote, quoteAll } from "../../base/text.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Dependency } from "../../graph/dependencies.js";
import { isBelowRoot, type FileTarget, type PlacedFile, type PlacedProject } from "../../graph/target.js";
import { cleanSpecifier, isRelative } from "../../resolve/specifier.js";

/** The project that a file belongs to, if that is not the importer's and the call has `checkPackages`. */
export function otherProjectOf(
  { policy }: Architecture,
  from: PlacedFile,
  { project }: PlacedFile,
): PlacedProject | undefined {
  return policy.checkPackages && project?.folder !== from.project?.folder ? project : undefined;
}

/** Why an import may not reach into another project as it does, and the way out. It completes a sentence. */
export function whyPrivateToProject(
  architecture: Architecture,
  { from, reference, behind }: Dependency,
  to: FileTarget,
): string | undefined {
  const { publicFiles, root } = architecture;
  const project = behind ? undefined : otherProjectOf(architecture, from, to.file);
  if (!project || to.byExports === "offered" || !(isBelowRoot(from) || to.byExports === "withheld")) return undefined;
  const { isClosed, entrances } = publicFiles.surfaceOf(from, project);
  const isByPath = isRelative(cleanSpecifier(reference.specifier));
  if (!isClosed && !isByPath) return undefined;
  const entrance = publicFiles.entranceTo(from, to.file) ?? (to.twin && publicFiles.entranceTo(from, to.twin.file));
  if (entrance && !isByPath && to.byExports !== "withheld") return undefined;

  const { packageName } = project;
  const name = quote(packageName ?? relativePath(root, project.folder));
  const how = isByPath
    ? `which is in the project ${name}, by a relative path`
    : entrance
      ? `by a subpath that ${name} does not export`
      : `which ${name} does not make public`;
  if (entrance?.specifier !== undefined) return `${how}. Import it as ${quote(entrance.specifier)}.`;
  if (!isClosed && packageName !== undefined) return `${how}. Import it by that name, with a subpath if need be.`;
  const alike = entrances.filter(({ path }) => isSource(path) === to.file.isSource);
  const specifiers = [...new Set(alike.flatMap(({ specifier }) => specifier ?? []))];
  if (specifiers.length > 0)
    return `${how}. Import it from ${quoteAll(specifiers, "or")}, and export it there if need be.`;
  return packageName === undefined
    ? `${how}. Give that project an alias in the tsconfig's "paths", and import it by that.`
    : `${how}. Add it to that package's "exports", and import it by that name.`;
}
