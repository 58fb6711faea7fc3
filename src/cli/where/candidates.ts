// The new files that `where` tries: one in each folder of each module, and one in a new module of each layer.
import { isAsset, isSource } from "../../base/file-kinds.js";
import { childOf, isInside, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { compareText } from "../../base/text.js";
import type { FileToCheck } from "../../engine/check-file.js";
import type { Architecture } from "../../graph/architecture.js";
import { needsLayer } from "../../graph/needs-layer.js";
import { isLayered, type LayeredFile } from "../../graph/target.js";
import { ANY_FOLDERS, type Pattern, type Segment } from "../../layers/pattern.js";
import { peersOf, type LintedFile } from "../files.js";
import type { Host } from "../host.js";
import { lintedFileAt, NEW_FILE, newFileIn } from "../planned-file.js";

/** Stands for each `*` and placeholder in the folders of a module that does not exist yet. */
const NEW_MODULE = "new-module";

export interface Candidate {
  readonly file: FileToCheck;
  /** The file as each call sees it that has a layer for it. */
  readonly layered: readonly (readonly [Architecture, LayeredFile])[];
  /** The same for files that share their modules and their project. */
  readonly moduleKey: string;
  /** What to show, from the ESLint config's folder: the file's folder or, where its name decides its layer, that too. */
  readonly path: string;
  /** An "existing file" is a module that has room for no other. */
  readonly kind: "folder" | "new module" | "existing file";
}

/** A folder comes before those in it. */
export async function candidatesIn(host: Host, linted: readonly LintedFile[]): Promise<Candidate[]> {
  const calls = peersOf(linted).flatMap(({ all }) => all);
  const hasLayers = calls.some(({ policy }) => policy.layers.length > 0);
  const candidatesAt = async (paths: Iterable<string>): Promise<Candidate[]> => {
    const files: (FileToCheck | undefined)[] = [];
    for (const path of new Set(paths))
      files.push(await lintedFileAt(host, isSource(path) ? path : await newFileIn(host, path)));
    return files
      .flatMap((file) => (file && isChecked(file) ? toCandidate(host, file) : []))
      .filter(({ layered }) => layered.length > 0 || !hasLayers);
  };
  const code = linted.flatMap(({ toCheck: file }) =>
    file && isChecked(file) && needsLayer(host.project.disk, file.path) ? file : [],
  );
  // A folder that only groups modules, or holds a package's manifest, would pass because little holds for it.
  const withCode = new Set(code.map(moduleKeyOf));
  const inModules = (await candidatesAt(foldersAbove(code))).filter(({ moduleKey }) => withCode.has(moduleKey));
  const declared = await candidatesAt([...code.flatMap(filesBeside), ...calls.flatMap(pathsByPattern)]);
  // So would "packages/<new>", where another call has layers for the folders in a package.
  const isDivided = ({ path, layered }: Candidate): boolean =>
    declared.some((other) => other.layered.length > layered.length && isInside(path, other.path));
  const all = new Map([...inModules, ...declared.filter((each) => !isDivided(each))].map((each) => [each.path, each]));
  return [...all.values()].sort((a, b) => compareText(parentOf(a.file.path), parentOf(b.file.path)));
}

function isChecked({ path, architectures }: FileToCheck): boolean {
  return architectures.some((architecture) => architecture.file(path).isChecked);
}

function layeredAs({ path, architectures }: FileToCheck): Candidate["layered"] {
  return architectures.flatMap((architecture) => {
    const file = architecture.file(path);
    return isLayered(file) ? [[architecture, file] as const] : [];
  });
}

function moduleKeyOf(file: FileToCheck): string {
  const project = file.architectures.map((architecture) => architecture.file(file.path).project).find(Boolean);
  const modules = layeredAs(file).map(([{ index }, { place }]) => [index, place.layer.rank, place.module]);
  return JSON.stringify([project?.folder, modules]);
}

function isModuleOfItsOwn({ place, segments }: LayeredFile): boolean {
  return place.pattern.kind === "path" && place.depth === segments.length;
}

function toCandidate({ project: { disk }, folder }: Host, file: FileToCheck): Candidate {
  const layered = layeredAs(file);
  const shown = layered.some(([, each]) => isModuleOfItsOwn(each)) ? file.path : parentOf(file.path);
  const path = relativePath(disk.realFolder(folder), shown) || ".";
  const kind = disk.isFile(shown) ? "existing file" : disk.isFolder(shown) ? "folder" : "new module";
  const withBlanks = path.replaceAll(NEW_MODULE, "<new>").replaceAll(NEW_FILE, "<new>");
  return { file, layered, moduleKey: moduleKeyOf(file), path: kind === "new module" ? withBlanks : path, kind };
}

function foldersAbove(files: readonly FileToCheck[]): Set<string> {
  const folders = new Set<string>();
  for (const { path, architectures } of files) {
    const { configFolder } = architectures[0]!;
    for (let folder = parentOf(path); isInside(configFolder, folder) && !folders.has(folder); folder = parentOf(folder))
      folders.add(folder);
  }
  return folders;
}

/** Other names that the file's patterns match, such as "new-file.dto.ts" for "*.dto.ts". Without a `*`, the file itself. */
function filesBeside(file: FileToCheck): string[] {
  return layeredAs(file)
    .filter(([, each]) => isModuleOfItsOwn(each))
    .map(([, { place }]) => {
      const name = (place.pattern.segments.at(-1) as Segment).texts.join(NEW_FILE);
      // A `*` may stand for the extension too.
      const extension = isSource(name) ? "" : file.path.slice(file.path.lastIndexOf("."));
      return childOf(parentOf(file.path), name + extension);
    });
}

/** A path that each pattern of the layers would match. A tag tells none, and nor does `**`. */
function pathsByPattern({ policy, root }: Architecture): string[] {
  const isPlain = ({ kind, segments }: Pattern): boolean => kind === "path" && !segments.includes(ANY_FOLDERS);
  const fill = ({ texts }: Segment): string => texts.join(isSource(texts.at(-1)!) ? NEW_FILE : NEW_MODULE);
  return policy.layers
    .flatMap(({ files }) => files.included.filter(isPlain))
    .map(({ segments }) => resolvePath(root, (segments as Segment[]).map(fill).join("/") || "."))
    .filter((path) => !isAsset(path));
}
