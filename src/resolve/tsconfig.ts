// Reads one tsconfig with all that it extends. oxc-resolver's reader leaves out `rootDir`, skips a missing `extends`
// in silence, and fails on backslashes and on a "#" in the project's path.
import { objectIn, strings } from "../base/json-values.js";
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
  /** Itself and the files that it extends. */
  readonly sources: readonly string[];
  /** What it builds on that is not there, such as `extends "./.nuxt/tsconfig.json"`. */
  readonly missing: readonly string[];
  readonly unreadable: readonly Unreadable[];
}

/** A value, and the folder of the file that set it. */
type Setting = readonly [value: unknown, folder: string];

interface Merged {
  readonly settings: Map<string, Setting>;
  readonly sources: string[];
  readonly missingBases: string[];
  readonly unreadable: Unreadable[];
}

/** Finds a package's folder, as seen from another folder. */
export type FindPackage = (folder: string, name: string) => string | undefined;

export function readTsconfig(disk: Disk, path: string, findPackage: FindPackage): Tsconfig {
  const merged: Merged = { settings: new Map(), sources: [], missingBases: [], unreadable: [] };
  const own = merge(disk, findPackage, [path], merged);
  const { settings, missingBases, ...origins } = merged;
  const home = parentOf(path);
  const valueOf = (key: string): unknown => settings.get(key)?.[0];
  const absolute = (folder: string, typed: string): string =>
    resolvePath(
      folder,
      typed.replace("${configDir}", () => home),
    );
  const pathsOf = (key: string): string[] =>
    strings(valueOf(key)).map((typed) => absolute(settings.get(key)![1], typed));

  const [baseUrl] = pathsOf("baseUrl");
  const aliasBase = baseUrl ?? settings.get("paths")?.[1] ?? home;
  const outDirs = [...pathsOf("outDir"), ...pathsOf("declarationDir")];
  const listsFiles = Boolean(valueOf("include") ?? valueOf("files"));
  const references = strings([own.references].flat().map((reference) => objectIn(reference).path))
    .map((typed) => resolvePath(home, typed))
    .map((target) => (target.endsWith(".json") ? target : childOf(target, "tsconfig.json")));
  return {
    ...origins,
    path,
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

/** Merges the last file of `trail` over its bases, and returns its own content. */
function merge(
  disk: Disk,
  findPackage: FindPackage,
  trail: readonly string[],
  merged: Merged,
): Record<string, unknown> {
  const path = trail.at(-1)!;
  const folder = parentOf(path);
  const { json, unreadable } = readJson(disk, path, { comments: true, mayBeEmpty: true });
  merged.sources.push(path);
  if (unreadable) merged.unreadable.push(unreadable);
  for (const typed of strings(json.extends)) {
    const base = findBase(disk, findPackage, folder, withSlashes(typed));
    if (base === undefined) merged.missingBases.push(typed);
    else if (trail.includes(base)) merged.unreadable.push({ path, problem: "extends itself, through a loop" });
    else if (merged.sources.length < MAX_EXTENDS) merge(disk, findPackage, [...trail, base], merged);
    else merged.unreadable.push({ path, problem: `extends more than ${MAX_EXTENDS} files` });
  }
  const { files, include, exclude, compilerOptions } = json;
  for (const [key, value] of Object.entries({ ...objectIn(compilerOptions), files, include, exclude })) {
    if (value !== undefined) merged.settings.set(key, [value, folder]);
  }
  return json;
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
