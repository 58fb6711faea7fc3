// Reads one tsconfig with all that it extends. oxc-resolver's reader leaves out `rootDir`, skips a missing `extends`
// in silence, and fails on backslashes and on a "#" in the project's path.
import { objectIn, strings, type Json } from "../base/json-values.js";
import { childOf, isAbsolute, nameOf, parentOf, resolvePath, withSlashes } from "../base/paths.js";
import { quote } from "../base/text.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { readJson } from "../disk/json.js";
import { mapTargets } from "./package-map.js";
import { isRelative, splitPackage } from "./specifier.js";

const MAX_EXTENDS = 100;

/** Every path in it is absolute. */
export interface Tsconfig {
  readonly path: string;
  readonly baseUrl: string | undefined;
  readonly paths: readonly (readonly [key: string, targets: readonly string[]])[];
  readonly rootDirs: readonly string[];
  readonly rootDir: string | undefined;
  readonly outDirs: readonly string[];
  readonly moduleSuffixes: readonly string[];
  readonly customConditions: readonly string[];
  /** Whether it resolves as Node does, rather than as a bundler. */
  readonly followsNode: boolean;
  /** Whether an import stays in the output even if nothing of it is used as a value. */
  readonly keepsImports: boolean;
  readonly inlinesConstEnums: boolean;
  readonly emitsDecoratorMetadata: boolean;
  readonly checksNulls: boolean;
  readonly allowJs: boolean;
  /** Whether it says which files are its own, by `files` or `include`. */
  readonly listsFiles: boolean;
  /** Undefined where it leaves the choice of `@types` packages to the compiler. */
  readonly types: readonly string[] | undefined;
  readonly files: readonly string[];
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly references: readonly string[];
  /** What it builds on that is not there, such as `extends "./.nuxt/tsconfig.json"`. */
  readonly missing: readonly string[];
  readonly unreadable: readonly Unreadable[];
}

/** A value, and the folder of the file that set it. */
type Setting = { readonly value: unknown; readonly folder: string };

/** A tsconfig, laid over all that it extends. */
interface Merged {
  readonly own: Json;
  readonly settings: ReadonlyMap<string, Setting>;
  readonly missingBases: readonly string[];
  readonly unreadable: readonly Unreadable[];
}

/** Finds a package's folder, as seen from another folder. */
export type FindPackage = (folder: string, name: string) => string | undefined;

export function readTsconfig(disk: Disk, path: string, findPackage: FindPackage): Tsconfig {
  const { own, settings, missingBases, unreadable } = mergeBases(disk, findPackage, path);
  const home = parentOf(path);
  const valueOf = (key: string): unknown => settings.get(key)?.value;
  const absolute = (folder: string, typed: string): string => {
    const filled = typed.replace("${configDir}", () => home);
    return resolvePath(folder, filled);
  };
  const pathsOf = (key: string): string[] => {
    const setting = settings.get(key);
    return setting ? strings(setting.value).map((typed) => absolute(setting.folder, typed)) : [];
  };

  const [baseUrl] = pathsOf("baseUrl");
  const aliasBase = baseUrl ?? settings.get("paths")?.folder ?? home;
  const outDirs = [...pathsOf("outDir"), ...pathsOf("declarationDir")];
  const listsFiles = Boolean(valueOf("include") ?? valueOf("files"));
  const references = strings([own.references].flat().map((reference) => objectIn(reference).path))
    .map((typed) => resolvePath(home, typed))
    .map((target) => (target.endsWith(".json") ? target : childOf(target, "tsconfig.json")));
  return {
    path,
    unreadable,
    baseUrl,
    paths: Object.entries(objectIn(valueOf("paths"))).map(([key, targets]) => [
      key,
      strings(targets).map((target) => absolute(aliasBase, target)),
    ]),
    rootDirs: pathsOf("rootDirs"),
    rootDir: pathsOf("rootDir")[0],
    outDirs,
    moduleSuffixes: strings(valueOf("moduleSuffixes")),
    customConditions: strings(valueOf("customConditions")),
    followsNode: /^node(?:next|1[68]|2\d)$/i.test(strings(valueOf("moduleResolution") ?? valueOf("module"))[0] ?? ""),
    allowJs: Boolean(valueOf("allowJs") ?? valueOf("checkJs") ?? nameOf(path) === "jsconfig.json"),
    keepsImports:
      Boolean(valueOf("verbatimModuleSyntax") ?? valueOf("preserveValueImports")) ||
      (valueOf("importsNotUsedAsValues") ?? "remove") !== "remove",
    inlinesConstEnums: !valueOf("isolatedModules") && !valueOf("verbatimModuleSyntax"),
    emitsDecoratorMetadata: Boolean(valueOf("emitDecoratorMetadata")),
    checksNulls: Boolean(valueOf("strictNullChecks") ?? valueOf("strict")),
    types: valueOf("types") ? strings(valueOf("types")) : undefined,
    listsFiles,
    files: pathsOf("files"),
    include: listsFiles ? pathsOf("include") : [childOf(home, "**/*")],
    exclude: valueOf("exclude") ? pathsOf("exclude") : outDirs,
    references,
    missing: [
      ...missingBases.map((typed) => `extends ${quote(typed)}`),
      ...references.filter((target) => !disk.isFile(target)).map((target) => `references ${quote(target)}`),
    ],
  };
}

function mergeBases(disk: Disk, findPackage: FindPackage, start: string): Merged {
  const settings = new Map<string, Setting>();
  const missingBases: string[] = [];
  const unreadable: Unreadable[] = [];
  let filesRead = 0;
  /** `trail` has the files that extend `path`. */
  const merge = (path: string, trail: readonly string[]): Json => {
    const folder = parentOf(path);
    const file = readJson(disk, path, { comments: true, mayBeEmpty: true });
    filesRead++;
    if (file.unreadable) unreadable.push(file.unreadable);
    for (const typed of strings(file.json.extends)) {
      const base = findBase(disk, findPackage, folder, withSlashes(typed));
      if (base === undefined) missingBases.push(typed);
      else if (base === path || trail.includes(base))
        unreadable.push({ path, problem: "extends itself, through a loop" });
      else if (filesRead < MAX_EXTENDS) merge(base, [...trail, path]);
      else unreadable.push({ path, problem: `extends more than ${MAX_EXTENDS} files` });
    }
    const { files, include, exclude, compilerOptions } = file.json;
    for (const [key, value] of Object.entries({ ...objectIn(compilerOptions), files, include, exclude }))
      if (value !== undefined) settings.set(key, { value, folder });
    return file.json;
  };
  return { own: merge(start, []), settings, missingBases, unreadable };
}

function findBase(disk: Disk, findPackage: FindPackage, folder: string, specifier: string): string | undefined {
  const candidates =
    isRelative(specifier) || isAbsolute(specifier)
      ? [resolvePath(folder, specifier)]
      : inPackage(disk, findPackage, folder, specifier);
  const found = candidates
    .flatMap((path) => [path, `${path}.json`, childOf(path, "tsconfig.json")])
    .find((path) => disk.isFile(path));
  return found && disk.realPath(found);
}

function inPackage(disk: Disk, findPackage: FindPackage, folder: string, specifier: string): string[] {
  const [name, subpath] = splitPackage(specifier);
  const home = findPackage(folder, name);
  if (home === undefined) return [];
  const { exports, tsconfig } = readJson(disk, childOf(home, "package.json")).json;
  const declared = [
    ...mapTargets(exports, `.${subpath}`, new Set(["require", "types", "node"])).flat(),
    ...strings(subpath ? [] : tsconfig),
  ];
  return [
    ...declared.filter((target) => target.endsWith(".json")).map((target) => resolvePath(home, target)),
    home + subpath,
  ];
}
