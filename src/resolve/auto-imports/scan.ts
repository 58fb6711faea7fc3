// The names that a tool would find in the folders that it scans. Its list lacks those that were added since it ran.
import { minimatch } from "minimatch";
import type * as Scule from "scule";
import { isDeclaration, isTestName, SCRIPT_ENDING, SCRIPT_EXTENSIONS } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Memo } from "../../disk/cache.js";
import type { Disk } from "../../disk/disk.js";
import type { AutoImportList, ListedExport } from "../../syntax/auto-imports/list.js";
import { lazyPackage } from "../../disk/load-package.js";
import { parseExportedNames, type ExportedNames } from "../../syntax/parse.js";
import { scriptOf } from "../../syntax/script.js";
import { isRelative, relativeSpecifier } from "../specifier.js";

const loadScule = lazyPackage<typeof Scule>("scule");

/** Where a tool looks for names. The paths are absolute, and of two folders that give a name, the first counts. */
export interface ScannedFolders {
  readonly scripts: readonly ScannedScripts[];
  readonly components: readonly ScannedComponents[];
}

/** The scripts below a folder that match a glob, or lie in a folder that does. */
export interface ScannedScripts {
  readonly folder: string;
  readonly glob: string;
}

export interface ScannedComponents {
  readonly folder: string;
  readonly prefix: string;
  /** Whether the folders below it are part of a component's name. */
  readonly withPath: boolean;
}

/** A tool's folders, and the path of its list, at which the specifiers start. */
export interface Scan {
  readonly folders: ScannedFolders;
  readonly path: string;
}

type FoundName = readonly [part: keyof AutoImportList, name: string, file: string, exported: string];

/** `written` is a file, a folder or a glob, as in a tool's option `dirs`. */
export function scannedScriptsAt(from: string, written: string): ScannedScripts {
  const parts = written.split(/[/\\]/);
  const index = parts.findIndex((part) => /[*{]/.test(part) || SCRIPT_ENDING.test(part));
  if (index < 0) return { folder: resolvePath(from, written), glob: "*" };
  return { folder: resolvePath(from, parts.slice(0, index).join("/") || "."), glob: parts.slice(index).join("/") };
}

/** Gives the list that a tool would write now, as far as the project's own files go. */
export function scanner(disk: Disk): Memo<AutoImportList, Scan> {
  const exportedBy: Memo<ExportedNames | undefined> = disk.cache.lasting((file) => {
    const text = disk.readSource(file);
    const names = typeof text === "string" ? parseExportedNames(scriptOf(file, text)) : "";
    return typeof names === "string" ? undefined : names;
  });
  // It returns a string because the cache compares those by value. Most edits change no name, and then what depends on
  // the names stays cached.
  const namesAsJson: Memo<string, ScannedFolders> = disk.cache.lasting(
    ({ scripts, components }) =>
      JSON.stringify([...namesInScripts(disk, scripts, exportedBy), ...namesOfComponents(disk, components)]),
    JSON.stringify,
  );
  return disk.cache.lasting(({ folders, path }: Scan) => {
    const list = { values: new Map<string, ListedExport[]>(), types: new Map(), components: new Map() };
    for (const [part, name, file, exported] of JSON.parse(namesAsJson(folders)) as FoundName[])
      getOrAdd(list[part], name, () => [{ specifier: relativeSpecifier(path, file), exported }]);
    return list;
  }, JSON.stringify);
}

function namesInScripts(
  disk: Disk,
  scripts: ScannedFolders["scripts"],
  exportedBy: Memo<ExportedNames | undefined>,
): FoundName[] {
  const files = new Set(scripts.flatMap((each) => filesOf(disk, each)));
  const found: FoundName[] = [];
  // The loop goes on through the files that `export *` adds.
  for (const file of files) {
    const { names = [], stars = [] } = exportedBy(file) ?? {};
    for (const { name, isType } of names)
      found.push([isType ? "types" : "values", name === "default" ? nameOfDefault(file) : name, file, name]);
    for (const star of stars.filter(isRelative)) {
      const path = resolvePath(parentOf(file), star).replace(SCRIPT_ENDING, "");
      const candidates = [path, `${path}/index`].flatMap((start) => SCRIPT_EXTENSIONS.map((end) => `${start}.${end}`));
      const target = candidates.find((each) => disk.isFile(each));
      if (target) files.add(target);
    }
  }
  return found;
}

function filesOf(disk: Disk, { folder, glob }: ScannedScripts): string[] {
  const isDeep = /\/|\*\*/.test(glob);
  const globs = nameOf(glob) === "*" ? [glob] : [glob, `${glob}/*`];
  return [...disk.walk(folder, () => isDeep)].filter(
    (file) =>
      SCRIPT_ENDING.test(file) &&
      !isTestName(nameOf(file)) &&
      globs.some((each) => minimatch(relativePath(folder, file), each)),
  );
}

function nameOfDefault(file: string): string {
  const stem = nameOf(file).replace(SCRIPT_ENDING, "");
  const name = stem === "index" ? nameOf(parentOf(file)) : stem;
  return /[-_.]/.test(name) ? loadScule().camelCase(name) : name;
}

function namesOfComponents(disk: Disk, components: ScannedFolders["components"]): FoundName[] {
  return components.flatMap((scanned) => {
    // A folder inside it that is scanned too names its own components.
    const enters = (folder: string): boolean => !components.some((other) => other.folder === folder);
    return [...disk.walk(scanned.folder, enters)]
      .filter((file) => /\.(?:vue|[jt]sx?)$/.test(file) && !isDeclaration(file) && !isTestName(nameOf(file)))
      .map((file) => [nameOfComponent(scanned, file), file] as const)
      .flatMap(([name, file]) => [name, `Lazy${name}`].map((each): FoundName => ["components", each, file, "default"]));
  });
}

/** "CartLineItem" for `cart/line/Item.vue`, and for `cart/line/LineItem.vue`, which repeats the end of its path. */
function nameOfComponent({ folder, prefix, withPath }: ScannedComponents, file: string): string {
  const { pascalCase, splitByCase } = loadScule();
  const wordsOf = (text: string): string[] => splitByCase(text).filter(Boolean);
  const stem = nameOf(file).replace(/(?:\.(?:client|server|global|island))*\.\w+$/, "");
  const own = wordsOf(stem.toLowerCase() !== "index" ? stem : withPath ? "" : nameOf(parentOf(file)));
  // A folder in parentheses only groups components.
  const path = withPath ? relativePath(folder, parentOf(file)).replace(/(?<=^|\/)\([^/]*\)(?=\/|$)/g, "") : "";
  const before = [...wordsOf(prefix), ...wordsOf(path)];
  const repeatsFrom = before.findIndex((_, start) =>
    before.slice(start).every((word, index) => word.toLowerCase() === own[index]?.toLowerCase()),
  );
  return pascalCase([...(repeatsFrom < 0 ? before : before.slice(0, repeatsFrom)), ...own]);
}
