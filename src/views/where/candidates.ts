// The new files that `where` tries: in each folder of each module, and in a new module of each layer.
import { isAsset, isSource } from "../../base/file-kinds.js";
import { lastOf } from "../../base/lists.js";
import { getOrAdd } from "../../base/maps.js";
import { childOf, extensionOf, isInside, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { compareText } from "../../base/text.js";
import { isChecked, type FileToCheck } from "../../check/file-to-check.js";
import type { Architecture } from "../../architecture/architecture.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { isLayered, type LayeredFile } from "../../architecture/placed.js";
import { ANY_FOLDERS, type Pattern, type Segment } from "../../layers/pattern.js";
import { architecturesOf, type LintedFile } from "../../host/files.js";
import type { Host } from "../../host/host.js";
import { nearestFolderOnDisk } from "../missing-path.js";
import { lintedFileAt, NEW_FILE, newFilesIn, type PlannedFile } from "../../host/planned-file.js";

/** Stands for each `*` and placeholder in the folders of a module that does not exist yet. */
const NEW_MODULE = "new-module";

export interface Candidate {
  /** The new files to try. They differ only in their extensions, and all must pass. */
  readonly files: PlannedFile[];
  /** The real path of their folder. */
  readonly folder: string;
  /** Each architecture that has a layer for the first file, with the file as it is placed there. */
  readonly layered: readonly (readonly [Architecture, LayeredFile])[];
  /** Equal for candidates in the same modules and the same project. */
  readonly moduleKey: string;
  /** What to show, from the ESLint config's folder: the folder or, where the name decides the layer, the file. */
  readonly path: string;
  /** An "existing file" is a module that is one file, so no new file can join it. */
  readonly kind: "folder" | "new module" | "existing file";
}

/** A folder comes before those in it. */
export async function candidatesIn(host: Host, linted: readonly LintedFile[]): Promise<Candidate[]> {
  const architectures = architecturesOf(linted).flatMap(({ all }) => all);
  const code = linted.flatMap(({ toCheck: file }) =>
    file && isChecked(file) && needsLayer(host.project.disk, file.path) ? file : [],
  );
  // Only modules that have code count. A folder that only groups modules, or holds a package.json, would pass merely
  // because few rules apply to it.
  const withCode = new Set(code.map(moduleKeyOf));
  const inModules = (await candidatesAt(host, foldersHolding(code))).filter(({ moduleKey }) => withCode.has(moduleKey));
  const byPattern = await candidatesAt(host, new Set(architectures.flatMap(pathsByPattern)));
  const byName = await candidatesAt(host, new Set(code.flatMap(filesBeside)));
  // "packages/<new>" is no place for code, if another architecture has layers such as "packages/*/src/node".
  const holdsFinerLayers = ({ path, layered }: Candidate): boolean =>
    byPattern.some((other) => other.layered.length > layered.length && isInside(path, other.path));

  const hasLayers = architectures.some(({ policy }) => policy.layers.length > 0);
  const all = [...inModules, ...byName, ...byPattern.filter((each) => !holdsFinerLayers(each))];
  return [...new Map(all.map((each) => [each.path, each])).values()]
    .filter(({ layered }) => layered.length > 0 || !hasLayers)
    .sort((a, b) => compareText(a.folder, b.folder));
}

/** Each path is a folder, or else the file to try. */
async function candidatesAt(host: Host, paths: ReadonlySet<string>): Promise<Candidate[]> {
  const byPath = new Map<string, Candidate>();
  for (const path of paths) {
    const isFile = isSource(path) && !host.project.disk.isFolder(path);
    for (const file of isFile ? [await lintedFileAt(host, path)] : await newFilesIn(host, path)) {
      if (!file || !isChecked(file)) continue;
      const candidate = emptyCandidateFor(host, file);
      getOrAdd(byPath, candidate.path, () => candidate).files.push(file);
    }
  }
  return [...byPath.values()];
}

function layeredAs({ path, architectures }: FileToCheck): Candidate["layered"] {
  return architectures.applyingTo(path).flatMap((architecture) => {
    const file = architecture.file(path);
    return isLayered(file) ? [[architecture, file] as const] : [];
  });
}

function moduleKeyOf(file: FileToCheck): string {
  const project = file.architectures
    .applyingTo(file.path)
    .map((architecture) => architecture.file(file.path).project)
    .find(Boolean);
  const modules = layeredAs(file).map(([each, { place }]) => [
    each.peers.all.indexOf(each),
    place.layer.rank,
    place.module,
  ]);
  return JSON.stringify([project?.folder, modules]);
}

function isModuleOfItsOwn({ place, segments }: LayeredFile): boolean {
  return place.pattern.kind === "path" && place.depth === segments.length;
}

function emptyCandidateFor({ project: { disk }, folder: top }: Host, file: FileToCheck): Candidate {
  const [layered, folder] = [layeredAs(file), parentOf(file.path)];
  const isModule = layered.some(([, each]) => isModuleOfItsOwn(each));
  const shown = isModule || layered.some(([, { place }]) => place.pattern.ending) ? file.path : folder;
  const kind = disk.isFile(shown) ? "existing file" : isModule || !disk.isFolder(folder) ? "new module" : "folder";
  const start = disk.isFile(shown) ? shown : nearestFolderOnDisk(disk, shown);
  const withNewMarked = start + shown.slice(start.length).replaceAll(NEW_MODULE, "<new>").replaceAll(NEW_FILE, "<new>");
  const path = relativePath(disk.realFolder(top), withNewMarked) || ".";
  return { files: [], folder, layered, moduleKey: moduleKeyOf(file), path, kind };
}

function foldersHolding(files: readonly FileToCheck[]): Set<string> {
  const folders = new Set<string>();
  for (const { path, architectures } of files) {
    const { configFolder } = architectures.definitions;
    for (let folder = parentOf(path); isInside(configFolder, folder) && !folders.has(folder); folder = parentOf(folder))
      folders.add(folder);
  }
  return folders;
}

/**
 * For a file that is a module of its own: a new name that its pattern matches, such as "new-file.dto.ts" for
 * "*.dto.ts". For a pattern without `*`, the file itself.
 */
function filesBeside(file: FileToCheck): string[] {
  return layeredAs(file)
    .filter(([, each]) => isModuleOfItsOwn(each))
    .map(([, { place }]) => {
      const { texts } = place.pattern.segments.at(-1) as Segment;
      const name = texts.join(NEW_FILE);
      // The last `*` may be the extension, as in "*.dto.*", or include it, as in "use-*".
      const stem = name.endsWith(`.${NEW_FILE}`) ? name.slice(0, name.lastIndexOf(".")) : name;
      return childOf(parentOf(file.path), isSource(name) ? name : stem + extensionOf(file.path));
    });
}

/** For each pattern of the layers, a path that it would match. Tags and patterns with `**` give none. */
function pathsByPattern(architecture: Architecture): string[] {
  const { policy, root } = architecture;
  const isPlain = ({ kind, segments }: Pattern): boolean => kind === "path" && !segments.includes(ANY_FOLDERS);
  const fill = ({ texts }: Segment): string => texts.join(isSource(lastOf(texts)) ? NEW_FILE : NEW_MODULE);
  const namesFolders = (pattern: Pattern): boolean => {
    const first = architecture.firstFileOf(pattern);
    return first !== undefined && isLayered(first) && !isModuleOfItsOwn(first);
  };
  return policy.layers
    .flatMap(({ files }) => files.included.filter(isPlain))
    .flatMap((pattern) => {
      const path = resolvePath(root, (pattern.segments as Segment[]).map(fill).join("/") || ".");
      // After the dot of "*.*" comes an extension, and `filesBeside` finds a real one. "plugin.<name>" may name folders.
      const hasOpenExtension = path.endsWith(`.${NEW_MODULE}`) && !namesFolders(pattern);
      return isAsset(path) || hasOpenExtension ? [] : path;
    });
}
