// Reads the root of a workspace, as npm, Yarn, pnpm, Bun, Lerna or Rush declares it.
import type * as Yaml from "yaml";
import { isObject, objectIn, strings, type Json } from "../base/json-values.js";
import { childOf } from "../base/paths.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { readJson, type JsonFile } from "../disk/json.js";
import { lazyPackage } from "../disk/load-package.js";

const loadYaml = lazyPackage<typeof Yaml>("yaml");

/** The files other than package.json that describe a workspace, each with a reader for its globs of packages. */
const GLOBS_IN: Readonly<Record<string, (json: Json) => unknown>> = {
  "pnpm-workspace.yaml": ({ packages }) => packages,
  ".yarnrc.yml": () => [],
  "lerna.json": ({ packages }) => packages,
  "rush.json": ({ projects }) => [projects].flat().map((project) => objectIn(project).projectFolder),
};
export const WORKSPACE_FILES: readonly string[] = Object.keys(GLOBS_IN);

export interface Workspace {
  readonly folder: string;
  readonly globs: readonly string[];
  /** By their names, each from a package's name to its version. `catalog:` alone means the one named "default". */
  readonly catalogs: ReadonlyMap<string, Json>;
  /** The versions that the root puts in place of those that its packages ask for. */
  readonly overrides: Json;
  readonly unreadable: readonly Unreadable[];
}

/** `manifest` is the content of the folder's package.json, if it has one. */
export function readWorkspace(disk: Disk, folder: string, manifest: Json = {}): Workspace | undefined {
  const field = manifest.workspaces;
  const globs = strings(Array.isArray(field) ? field : objectIn(field).packages);
  const settings = [manifest, objectIn(field), objectIn(manifest.pnpm)];
  const unreadable: Unreadable[] = [];
  for (const [name, globsIn] of Object.entries(GLOBS_IN)) {
    const path = childOf(folder, name);
    if (!disk.isFile(path)) continue;
    const file = name.endsWith(".json")
      ? readJson(disk, path, { comments: true, mayBeEmpty: true })
      : readYaml(disk, path);
    globs.push(...strings(globsIn(file.json)));
    settings.push(file.json);
    if (file.unreadable) unreadable.push(file.unreadable);
  }
  // Lerna's default.
  if (globs.length === 0 && disk.isFile(childOf(folder, "lerna.json"))) globs.push("packages/*");
  const catalogs = new Map<string, Json>();
  for (const { catalog, catalogs: named } of settings)
    for (const [name, versions] of Object.entries({ default: catalog, ...objectIn(named) }))
      if (isObject(versions)) catalogs.set(name, versions);
  if (globs.length + catalogs.size + unreadable.length === 0) return undefined;
  const overrides: Json = {};
  for (const each of settings) Object.assign(overrides, objectIn(each.overrides), objectIn(each.resolutions));
  return { folder, globs, catalogs, overrides, unreadable };
}

function readYaml(disk: Disk, path: string): JsonFile {
  const text = disk.readText(path);
  if (typeof text !== "string") return { json: {}, unreadable: text };
  const { parse } = loadYaml();
  try {
    const value: unknown = parse(text, { logLevel: "error", merge: true }) ?? {};
    const unreadable = isObject(value) ? undefined : { path, problem: "holds no YAML mapping" };
    return { json: objectIn(value), unreadable };
  } catch (error) {
    const problem = `is not valid YAML (${(error as Error).message.split(/:?\n/)[0]})`;
    return { json: {}, unreadable: { path, problem } };
  }
}
