// The lists of auto-imports that Nuxt and its server, Nitro, write.
import { childOf, isInside, resolvePath } from "../../base/paths.js";
import type { Disk } from "../../disk/disk.js";
import { isFalse, elementsOf, pathSpeltBy, propertyOf } from "../../syntax/literals.js";
import type { ConfigFolders } from "../config-folders.js";
import type { Manifests } from "../manifests.js";
import { sideOf, type NuxtProjects } from "../nuxt.js";
import { readToolConfig } from "../tool-config.js";
import { foldersScannedFor, type NuxtBuild } from "./nuxt-folders.js";
import { scannedScriptsAt } from "./scan.js";
import type { Tool } from "./tool.js";

const OF_APP = ["types/imports.d.ts", "components.d.ts", "types/components.d.ts"];
const OF_SERVER = ["types/nitro-imports.d.ts"];
const LISTS = { app: OF_APP, server: OF_SERVER, shared: [...OF_APP, ...OF_SERVER] };
const NITRO_FOLDERS = [".nitro", "node_modules/.nitro"];

/** Gives Nuxt for the folders of an app or of one of its layers. */
export function nuxtFinder(
  disk: Disk,
  configFolders: ConfigFolders,
  nuxt: NuxtProjects,
): (folder: string) => Tool | undefined {
  const foldersOf = disk.cache.lasting((build: NuxtBuild) => foldersScannedFor(disk, nuxt, build), JSON.stringify);
  return (folder) => {
    const projects = nuxt.around(configFolders.nearest(folder));
    const [own] = projects;
    if (!own) return undefined;
    const listsOf = (names: readonly string[]): string[] =>
      projects.flatMap(({ build }) => names.map((name) => childOf(build, name))).filter((path) => disk.isFile(path));
    const app = projects.at(-1) ?? own;
    const side = sideOf(own, folder);
    const lists = listsOf(LISTS[side]);
    return {
      name: "Nuxt",
      folder: app.folder,
      lists,
      isFramework: true,
      advice: "Run `nuxt prepare` there before the lint.",
      importsProjectFiles: () => app.needsLists && listsOf(LISTS.shared).length === 0,
      scannedFolders: () => foldersOf({ app: app.folder, side, lists }),
    };
  };
}

/** Gives Nitro for the folders of a package that runs it without Nuxt. */
export function nitroFinder(
  disk: Disk,
  configFolders: ConfigFolders,
  manifests: Manifests,
): (folder: string) => Tool[] {
  const above = configFolders.upward((folder): Tool | undefined => {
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
    const dirs = elementsOf(propertyOf(imports, "dirs")).flatMap((item) => pathSpeltBy(item) ?? []);
    return {
      name: "Nitro",
      folder,
      lists: paths.filter((path) => disk.isFile(path)),
      isFramework: true,
      advice: "Run `nitro prepare` there before the lint.",
      importsProjectFiles: () =>
        isOn && (disk.isFolder(childOf(source, "utils")) || propertyOf(imports, "dirs") !== undefined),
      scannedFolders: () => ({
        scripts: isOn
          ? [scannedScriptsAt(source, "utils/**"), ...dirs.map((each) => scannedScriptsAt(folder, each))]
          : [],
        components: [],
      }),
    };
  });
  return (folder) =>
    above(folder)
      .slice(0, 1)
      .filter((tool) => isInside(manifests.packagesAbove(folder)[0]?.folder ?? tool.folder, tool.folder));
}
