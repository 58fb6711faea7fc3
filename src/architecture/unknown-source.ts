// An import of a workspace package may lead to a bundler's output, with no way back to one source file. It can still
// be judged if every file that it could be gives the same verdict.
import { isAsset, isOutputName } from "../base/file-kinds.js";
import { childOf, nameOf, relativePath } from "../base/paths.js";
import { isEntry } from "../layers/placement.js";
import type { SourcePackage } from "../resolve/resolution.js";
import { splitPackage } from "../resolve/specifier.js";
import { needsLayer } from "./needs-layer.js";
import type { PlacedFile, PlacedFileTarget, PolicyOnDisk } from "./placed.js";

type Context = PolicyOnDisk & { readonly file: (path: string) => PlacedFile };

/**
 * The files that an import of `specifier` could be, with one for each group that the rules would treat alike. Empty if
 * the import cannot be judged without knowing the file.
 */
export function candidateFilesIn(
  context: Context,
  { folder, packageName, isByName }: SourcePackage,
  specifier: string,
): PlacedFileTarget[] {
  const sources = sourcesOf(context, folder);
  // The bare name of a package leads to its entry. An asset that it builds, such as a style sheet, is public too.
  const isPublic = isAsset(specifier) || specifier === splitPackage(specifier)[0];
  const files = isPublic && sources.some(isEntry) ? sources.filter(isEntry) : sources;
  const { layers, forbid } = context.policy;
  // The imports of a file in no layer have to be followed, which takes the exact file.
  if (layers.length > 0 && !isAsset(specifier) && files.some(({ place }) => !place)) return [];
  const name = relativePath(context.root, folder) || ".";
  const byExports = isByName ? "offered" : undefined;
  const byKind = new Map<string, PlacedFileTarget>();
  for (const file of files) {
    const { place, path, isDriver } = file;
    // Any file of a database layer may be the one that exports a connection, so each of those is looked into.
    // An item of `forbid` may tell any two files apart.
    const exists = Boolean(place?.layer.database) || (forbid.length > 0 && !isAsset(specifier));
    const kind = exists ? path : JSON.stringify([place?.layer.name, place?.module, isEntry(file), isDriver]);
    if (!byKind.has(kind))
      byKind.set(kind, { kind: "file", absolute: file.absolute, file, exists, name, packageName, byExports });
  }
  return [...byKind.values()];
}

function sourcesOf(context: Context, home: string): PlacedFile[] {
  const { disk, policy, resolver } = context;
  const start = disk.isFolder(childOf(home, "src")) ? childOf(home, "src") : home;
  const enters = (folder: string): boolean => {
    const name = nameOf(folder);
    if (name.startsWith(".") || policy.internalFolders.has(name) || (start === home && isOutputName(name)))
      return false;
    return !resolver.workspaces.isPackage(folder);
  };
  const files = [...disk.walk(start, enters)]
    .map((path) => context.file(path))
    .filter(({ absolute, isSource, isUncheckedTest }) => isSource && !isUncheckedTest && needsLayer(disk, absolute));
  // All of a package's code may be generated.
  return files.length > 0 ? files : [context.file(childOf(start, "index.js"))];
}
