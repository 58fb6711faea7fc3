// Deno's import maps: the `imports` and `scopes` of a deno.json, or of the file that its `importMap` names.
import { objectIn, strings } from "../base/json-values.js";
import { childOf, isInside, parentOf, resolvePath } from "../base/paths.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { readJson } from "../disk/json.js";
import { hasScheme, isRelative } from "./specifier.js";

export const DENO_CONFIGS: readonly string[] = ["deno.json", "deno.jsonc"];

/** From a name to an absolute path, or to a specifier such as "npm:zod@4". A name that ends in a slash is a prefix. */
type Imports = ReadonlyMap<string, string>;

export interface ImportMap {
  /** By the path below which they hold, the longest first. */
  readonly scopes: readonly (readonly [path: string, imports: Imports])[];
  readonly unreadable: Unreadable | undefined;
}

export function readImportMap(disk: Disk, folder: string): ImportMap | undefined {
  const config = configIn(disk, folder);
  if (!config) return undefined;
  const { importMap, workspace } = config.json;
  const other = typeof importMap === "string" && !config.json.imports ? resolvePath(folder, importMap) : undefined;
  const { json, unreadable } = other === undefined ? config : readJson(disk, other, { comments: true });
  const base = other === undefined ? folder : parentOf(other);
  const members = membersOf(disk, folder, strings(objectIn(workspace).members ?? workspace));
  const scopes = Object.entries(objectIn(json.scopes)).map(
    ([path, imports]) => [resolvePath(base, path), importsIn(imports, base)] as const,
  );
  // A member comes before a release of the same name.
  const own = new Map([
    ...importsIn(json.imports, base),
    ...[folder, ...members].flatMap((each) => exportsOf(disk, each)),
  ]);
  return { scopes: [...scopes.sort(([a], [b]) => b.length - a.length), [folder, own]], unreadable };
}

/** What a specifier in a folder's files stands for. `maps` are those above it, nearest first. */
export function mapSpecifier(maps: readonly ImportMap[], folder: string, specifier: string): string | undefined {
  for (const [path, imports] of maps.flatMap(({ scopes }) => scopes)) {
    if (!isInside(path, folder)) continue;
    // The name of a package also stands for the files in it.
    const fits = ([name, target]: readonly [string, string]): boolean =>
      name === specifier || ((name.endsWith("/") || /^(?:npm|jsr):/.test(target)) && isInside(name, specifier));
    const [best] = [...imports].filter(fits).sort(([a], [b]) => b.length - a.length);
    if (best) return best[1] + specifier.slice(best[0].length);
  }
  return undefined;
}

function configIn(disk: Disk, folder: string): ReturnType<typeof readJson> | undefined {
  const name = DENO_CONFIGS.find((each) => disk.list(folder).children.has(each));
  return name === undefined ? undefined : readJson(disk, childOf(folder, name), { comments: true, mayBeEmpty: true });
}

function importsIn(imports: unknown, base: string): Imports {
  const absolute = (path: string): string => resolvePath(base, path) + (/[\\/]$/.test(path) ? "/" : "");
  return new Map(
    Object.entries(objectIn(imports)).flatMap(([name, target]) =>
      typeof target === "string" && !isRelative(name) ? [[name, hasScheme(target) ? target : absolute(target)]] : [],
    ),
  );
}

/** The folders that `workspace` lists, as in "./cart" or "packages/*". */
function membersOf(disk: Disk, root: string, patterns: readonly string[]): string[] {
  const inFolder = (folder: string, name: string): string[] =>
    (name === "*" ? [...disk.list(folder).children.keys()] : [name]).map((each) => resolvePath(folder, each));
  return patterns.flatMap((pattern) =>
    pattern.split("/").reduce((folders, name) => folders.flatMap((folder) => inFolder(folder, name)), [root]),
  );
}

/** The names under which a member of the workspace offers its files. */
function exportsOf(disk: Disk, folder: string): [string, string][] {
  const { name, exports } = configIn(disk, folder)?.json ?? {};
  const subpaths = Object.entries(typeof exports === "string" ? { ".": exports } : objectIn(exports));
  return typeof name === "string"
    ? subpaths.map(([subpath, path]) => [name + subpath.slice(1), resolvePath(folder, String(path))])
    : [];
}
