// The names that a tool would find in the folders that it scans. Its list lacks those that were added since it ran.
import { minimatch } from "minimatch";
import { camelCase, pascalCase, splitByCase } from "scule";
import { isDeclaration, isTestName, SCRIPT_ENDING, SCRIPT_EXTENSIONS } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Memo } from "../../disk/cache.js";
import type { Disk } from "../../disk/disk.js";
import type { AutoImportList, Listed } from "../../syntax/auto-imports/list.js";
import { parseExportedNames, type ExportedNames } from "../../syntax/parse.js";
import { scriptOf } from "../../syntax/script.js";
import { isRelative, relativeSpecifier } from "../specifier.js";

/** What a tool scans. Its paths are absolute, and of two that give a name, the first counts. */
export interface Scan {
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

type Found = readonly [part: keyof AutoImportList, name: string, file: string, exported: string];

/** `written` is a file, a folder or a glob, as in a tool's option `dirs`. */
export function scannedScriptsAt(from: string, written: string): ScannedScripts {
  const parts = written.split(/[/\\]/);
  const index = parts.findIndex((part) => /[*{]/.test(part) || SCRIPT_ENDING.test(part));
  if (index < 0) return { folder: resolvePath(from, written), glob: "*" };
  return { folder: resolvePath(from, parts.slice(0, index).join("/") || "."), glob: parts.slice(index).join("/") };
}

/** Gives the result of a scan as a list that lies at `path` would have it. */
export function scanner(disk: Disk): (scan: Scan, path: string) => AutoImportList {
  const exportsOf: Memo<ExportedNames | undefined> = disk.cache.lasting((file) => {
    const text = disk.readSource(file);
    const names = typeof text === "string" ? parseExportedNames(scriptOf(file, text)) : "";
    return typeof names === "string" ? undefined : names;
  });
  // A string that comes out the same undoes no other result, and most edits change no name.
  const found: Memo<string> = disk.cache.lasting((key) => {
    const { scripts, components } = JSON.parse(key) as Scan;
    return JSON.stringify([...namesInScripts(disk, scripts, exportsOf), ...namesOfComponents(disk, components)]);
  });
  const listed: Memo<AutoImportList> = disk.cache.lasting((key) => {
    const [path = "", scan = ""] = key.split("\0");
    const list = { values: new Map<string, Listed[]>(), types: new Map(), components: new Map() };
    for (const [part, name, file, exported] of JSON.parse(found(scan)) as Found[])
      getOrAdd(list[part], name, () => [{ specifier: relativeSpecifier(path, file), exported }]);
    return list;
  });
  return (scan, path) => listed(`${path}\0${JSON.stringify(scan)}`);
}

function namesInScripts(disk: Disk, scripts: Scan["scripts"], exportsOf: Memo<ExportedNames | undefined>): Found[] {
  const files = new Set(scripts.flatMap((each) => filesOf(disk, each)));
  const found: Found[] = [];
  // The loop goes on through the files that `export *` adds.
  for (const file of files) {
    const { names = [], stars = [] } = exportsOf(file) ?? {};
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
  return /[-_.]/.test(name) ? camelCase(name) : name;
}

function namesOfComponents(disk: Disk, components: Scan["components"]): Found[] {
  return components.flatMap((scanned) => {
    // A folder inside it that is scanned too names its own components.
    const enters = (folder: string): boolean => !components.some((other) => other.folder === folder);
    return [...disk.walk(scanned.folder, enters)]
      .filter((file) => /\.(?:vue|[jt]sx?)$/.test(file) && !isDeclaration(file) && !isTestName(nameOf(file)))
      .map((file) => [nameOfComponent(scanned, file), file] as const)
      .flatMap(([name, file]) => [name, `Lazy${name}`].map((each): Found => ["components", each, file, "default"]));
  });
}

/** "CartLineItem" for `cart/line/Item.vue`, and for `cart/line/LineItem.vue`, which repeats the end of its path. */
function nameOfComponent({ folder, prefix, withPath }: ScannedComponents, file: string): string {
  const wordsOf = (text: string): string[] => splitByCase(text).filter(Boolean);
  const stem = nameOf(file).replace(/(?:\.(?:client|server|global|island))*\.\w+$/, "");
  const own = wordsOf(stem.toLowerCase() !== "index" ? stem : withPath ? "" : nameOf(parentOf(file)));
  const path = withPath ? relativePath(folder, parentOf(file)).replace(/(?<=^|\/)\([^/]*\)(?=\/|$)/g, "") : "";
  const before = [...wordsOf(prefix), ...wordsOf(path)];
  const repeatsFrom = before.findIndex((_, start) =>
    before.slice(start).every((word, index) => word.toLowerCase() === own[index]?.toLowerCase()),
  );
  return pascalCase([...(repeatsFrom < 0 ? before : before.slice(0, repeatsFrom)), ...own]);
}
