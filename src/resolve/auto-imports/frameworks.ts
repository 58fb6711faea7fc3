// The lists of auto-imports that Nuxt and its server, Nitro, write.
import { childOf, isInside, resolvePath } from "../../base/paths.js";
import type { Disk } from "../../disk/disk.js";
import { isFalse, pathSpeltBy, propertyOf } from "../../syntax/literals.js";
import type { Landmarks } from "../landmarks.js";
import type { Manifests } from "../manifests.js";
import { sideOf, type NuxtProject } from "../nuxt.js";
import { readToolConfig } from "../tool-config.js";
import type { Tool } from "./tool.js";

const OF_APP = ["types/imports.d.ts", "components.d.ts", "types/components.d.ts"];
const OF_SERVER = ["types/nitro-imports.d.ts"];
const LISTS = { app: OF_APP, server: OF_SERVER, shared: [...OF_APP, ...OF_SERVER] };
const NITRO_FOLDERS = [".nitro", "node_modules/.nitro"];

/** `projects` are the folder's own, and then those that extend it. */
export function nuxtTool(disk: Disk, projects: readonly NuxtProject[], folder: string): Tool | undefined {
  const [own] = projects;
  if (!own) return undefined;
  const listsOf = (names: readonly string[]): string[] =>
    projects.flatMap(({ build }) => names.map((name) => childOf(build, name))).filter((path) => disk.isFile(path));
  const app = projects.at(-1) ?? own;
  return {
    name: "Nuxt",
    folder: app.folder,
    lists: listsOf(LISTS[sideOf(own, folder)]),
    isFramework: true,
    advice: "Run `nuxt prepare` there before the lint.",
    importsProjectFiles: () => app.needsLists && listsOf(LISTS.shared).length === 0,
  };
}

/** Gives Nitro for the folders of a package that runs it without Nuxt. */
export function nitroFinder(disk: Disk, landmarks: Landmarks, manifests: Manifests): (folder: string) => Tool[] {
  const above = landmarks.upward((folder): Tool | undefined => {
    const config = readToolConfig(disk, folder, "nitro");
    const paths = NITRO_FOLDERS.flatMap((build) => OF_SERVER.map((name) => childOf(folder, `${build}/${name}`)));
    if (!config && !disk.list(folder).children.has(".nitro")) return undefined;
    const settings = config?.settings;
    const imports = propertyOf(settings, "imports");
    const source = resolvePath(
      folder,
      pathSpeltBy(propertyOf(settings, "srcDir") ?? propertyOf(settings, "serverDir")) ?? ".",
    );
    // From version 3 on, the package is named "nitro", and imports nothing unless it is asked to.
    const isOn = imports ? !isFalse(imports) : !manifests.in(folder)?.dependencies.has("nitro");
    return {
      name: "Nitro",
      folder,
      lists: paths.filter((path) => disk.isFile(path)),
      isFramework: true,
      advice: "Run `nitro prepare` there before the lint.",
      importsProjectFiles: () =>
        isOn && (disk.isFolder(childOf(source, "utils")) || propertyOf(imports, "dirs") !== undefined),
    };
  });
  return (folder) =>
    above(folder)
      .slice(0, 1)
      .filter((tool) => isInside(manifests.packagesAbove(folder)[0]?.folder ?? tool.folder, tool.folder));
}
