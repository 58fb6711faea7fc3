// What the files of npm, Yarn, pnpm, Bun, Lerna and Rush say about the workspace that a folder is the root of.
import type * as Yaml from "yaml";
import { isObject, objectIn, strings, type Json } from "../base/json-values.js";
import { childOf } from "../base/paths.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { readJson, type JsonFile } from "../disk/json.js";
import { lazyPackage } from "../disk/load-package.js";
import type { Manifest } from "./manifests.js";

const loadYaml = lazyPackage<typeof Yaml>("yaml");

/** Beside package.json: each file, with the globs of the packages that it lists. */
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

export function readWorkspace(disk: Disk, folder: string, manifest: Manifest | undefined): Workspace | undefined {
  const { workspaces: field } = manifest?.json ?? {};
  const globs = strings(Array.isArray(field) ? field : objectIn(field).packages);
  const settings = [manifest?.json ?? {}, objectIn(field), objectIn(manifest?.json.pnpm)];
  const unreadable: Unreadable[] = [];
  const names = WORKSPACE_FILES.filter((name) => disk.isFile(childOf(folder, name)));
  for (const name of names) {
    const path = childOf(folder, name);
    const file = name.endsWith(".json")
      ? readJson(disk, path, { comments: true, mayBeEmpty: true })
      : readYaml(disk, path);
    globs.push(...strings(GLOBS_IN[name]!(file.json)));
    settings.push(file.json);
    if (file.unreadable) unreadable.push(file.unreadable);
  }
  // Lerna's default.
  if (globs.length === 0 && names.includes("lerna.json")) globs.push("packages/*");
  const catalogs = new Map<string, Json>();
  for (const { catalog, catalogs: named } of settings)
    for (const [name, versions] of Object.entries({ default: catalog, ...objectIn(named) }))
      if (isObject(versions)) catalogs.set(name, versions);
  const overrides = Object.assign(
    {},
    ...settings.flatMap((each) => [each.overrides, each.resolutions].map(objectIn)),
  ) as Json;
  return globs.length + catalogs.size + unreadable.length > 0
    ? { folder, globs, catalogs, overrides, unreadable }
    : undefined;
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
