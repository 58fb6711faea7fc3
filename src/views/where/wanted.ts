// What the arguments of `where` name, and how a file could spell an import of each.
import { childOf, relativePath, resolvePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { didYouMean, quote } from "../../base/text.js";
import { packageKey } from "../../config/name-list.js";
import type { FileToCheck } from "../../check/file-to-check.js";
import { aliasedSpecifiers, spellingsOf } from "../../repair/specifiers.js";
import type { Architecture } from "../../architecture/architecture.js";
import type { PlacedTarget } from "../../architecture/placed.js";
import { isRelative, relativeSpecifier } from "../../resolve/specifier.js";
import { otherProjectOf, publicFilesOf } from "../../architecture/public-files.js";
import type { NonEmpty } from "../../base/lists.js";
import { wholeFile } from "../../syntax/reference.js";
import type { Host } from "../../host/host.js";
import { guessAtPath } from "../missing-path.js";

export interface WantedImport {
  readonly typed: string;
  /** The real path of a file in the project. Undefined for a package, which is imported as it was typed. */
  readonly path: string | undefined;
}

/** An argument is tried as a path from the working folder, and then as a specifier in each of the `importers`. */
export function findWanted(host: Host, typed: string, importers: readonly FileToCheck[]): WantedImport {
  const { disk } = host.project;
  const named = resolvePath(host.cwd, typed);
  const inWorkingFolder = importers
    .slice(0, 1)
    .map((each) => ({ ...each, path: childOf(disk.realFolder(host.cwd), "index.ts") }));
  // As in an import, the extension or "/index" may be left out.
  const [asPath] = inWorkingFolder.flatMap((each) =>
    targetsOf(each, relativeSpecifier(childOf(host.cwd, "index.ts"), named)),
  );
  const path = asPath && pathOf(asPath);
  if (path !== undefined) return { typed, path };

  const targets = isRelative(typed) ? [] : importers.flatMap((importer) => targetsOf(importer, typed));
  const paths = new Set(targets.flatMap((target) => pathOf(target) ?? []));
  const isPackage = targets.some((target) =>
    target.kind === "file" ? target.byExports : target.kind !== "unresolved",
  );
  if (paths.size === 1) return { typed, path: [...paths][0] };
  if (isPackage || importers.some(({ architectures }) => architectures.all.some((each) => listsPackage(each, typed))))
    return { typed, path: undefined };

  // A broken tsconfig hides its aliases.
  for (const target of targets)
    if (target.kind === "unresolved" && target.isFault)
      throw new SetupError(`${quote(typed)} cannot be resolved. ${target.reason}`);
  if (paths.size > 1)
    throw new SetupError(`${quote(typed)} leads to different files from different folders. Give the path.`);
  if (disk.isFolder(named))
    throw new SetupError(`${quote(typed)} is a folder without an index file. Name a file in it.`);
  const listed = host.project.resolver.manifests
    .above(host.cwd)
    .flatMap(({ dependencies }) => [...dependencies.keys()]);
  const advice =
    didYouMean(typed, listed).trim() ||
    (guessAtPath(host, named) ?? `A path starts at ${host.cwd}, and a package must be in a package.json.`);
  throw new SetupError(`${quote(typed)} is not a file, or a package of this project. ${advice}`);
}

/**
 * The specifiers by which a file could import it. Another project's file may be allowed by package name, and refused by
 * path.
 */
export function specifiersFor({ typed, path }: WantedImport, importer: FileToCheck): NonEmpty<string> {
  if (path === undefined) return [typed];
  const byName = importer.architectures.applyingTo(importer.path).flatMap((architecture) => {
    const [from, to] = [architecture.file(importer.path), architecture.file(path)];
    const project = otherProjectOf(architecture, from, to);
    if (!project) return [];
    return [
      publicFilesOf(architecture).find(from, to)?.specifier,
      project.packageName && `${project.packageName}/${relativePath(project.folder, path)}`,
      ...aliasedSpecifiers(
        architecture,
        architecture.resolver.importerOf(importer.path),
        spellingsOf(path, typed),
        typed,
      ),
    ];
  });
  const leadsThere = (specifier: string | undefined): specifier is string =>
    specifier !== undefined && targetsOf(importer, specifier).some((target) => pathOf(target) === path);
  const relative = relativeSpecifier(importer.path, path);
  const [first, ...rest] = new Set([...byName, isRelative(typed) ? undefined : typed].filter(leadsThere));
  return first === undefined ? [relative] : [first, ...rest, relative];
}

function targetsOf({ path, architectures }: FileToCheck, specifier: string): PlacedTarget[] {
  return architectures.applyingTo(path).flatMap((each) => each.targetsFrom(path)(wholeFile(specifier)).slice(0, 1));
}

function pathOf(target: PlacedTarget): string | undefined {
  return target.kind === "file" && target.exists ? target.file.absolute : undefined;
}

/** People ask about a package before they install it. So its name is not a typo if the config mentions it. */
function listsPackage({ policy: { layers, forbid, drivers } }: Architecture, typed: string): boolean {
  const lists = [
    drivers.packages,
    ...forbid.map(({ packages }) => packages),
    ...layers.flatMap(({ packages: { allow, deny, own } }) => [allow, deny, own]),
  ];
  return lists.some((list) => list?.find(packageKey(typed))?.specificity);
}
