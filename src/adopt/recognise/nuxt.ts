// Nuxt: one rule set for the app, its server and what they share, and one that treats Nuxt's layers as features.
import { nameOf, parentOf, relativePath } from "../../base/paths.js";
import type { NuxtProject } from "../../resolve/nuxt.js";
import { below } from "../pattern-text.js";
import { absolutePathOf, divide, firstNameIn, importsAmong, isInSideFolder, partOf, type App } from "./app.js";
import { patternFor, type Draft } from "./draft.js";

/** The folders that Nuxt builds into the app. */
const OF_APP = /^(?:app|assets|components|composables|layouts|middleware|pages|plugins|stores?)$/;
const BASE_LAYER = /^(?:\d+\W)?_?(?:shared|base|core|common|ui|design-system|theme)$/;

export function nuxt(app: App): Draft[] {
  const project = nuxtProjectOf(app);
  if (!project) return [];
  const fromRoot = (path: string): string => relativePath(app.tree.root, path);
  const layers = project.extends.map((folder) => partOf(app, fromRoot(folder))).filter(({ files }) => files.length > 0);
  // A folder of layers gets one pattern, so that a new one needs no edit.
  const eachLayer = (name: string): string[] =>
    layers.map(({ folder }) =>
      parentOf(folder) === app.folder ? patternFor(app, folder) : `${patternFor(app, parentOf(folder))}/${name}`,
    );
  const source = patternFor(app, fromRoot(project.source));
  const server = patternFor(app, fromRoot(project.server));
  const shared = ["shared", ...(source === "." ? usedByServer(app, fromRoot(project.server)) : [])];
  const own = app.files.filter(({ path }) => !isInSideFolder(app, path) && firstNameIn(app, path) !== "modules");
  const inApp = source === "." ? { takesRest: true as const, files: [] } : { files: [source] };
  const common = { app: { ...app, files: own }, decidesDatabase: true } as const;
  const sides: Draft = {
    ...common,
    why: `${app.folder || "The root folder"} uses Nuxt, so its app and its server may not import each other. Both may use shared code, and the app may use the server's types.`,
    layers: [
      { name: "app", ...inApp, ifPresent: eachLayer("*"), mayImport: "shared", mayImportTypes: "server" },
      { name: "server", files: [server, ...eachLayer("*").map((each) => below(each, "server"))], database: true },
      { name: "shared", files: [...shared, ...eachLayer("*").map((each) => below(each, "shared"))] },
    ],
  };
  if (layers.length === 0) return [sides];

  const base = baseLayersAmong(layers).map(({ folder }) => patternFor(app, folder));
  const features: Draft = {
    ...common,
    name: "layers",
    why: "Each Nuxt layer is treated as a feature, and features may not import each other. A Nuxt layer that others build on goes below them.",
    layers: [
      { name: "root", ...inApp, files: [...inApp.files, server] },
      { name: "feature", files: eachLayer("<feature>").filter((each) => !base.includes(each)), isolated: true },
      { name: "base", files: base, ifPresent: shared },
    ],
  };
  return [sides, features];
}

export function nuxtProjectOf(app: App): NuxtProject | undefined {
  return app.tree.project.resolver.nuxt.in(absolutePathOf(app));
}

/**
 * The Nuxt layers that others build on. Such a layer has a name like `base`, or another extends it, or several import
 * it and it imports none of them.
 */
function baseLayersAmong(layers: readonly App[]): App[] {
  const imports = importsAmong(layers);
  const extended = layers.flatMap((layer) => nuxtProjectOf(layer)?.extends ?? []);
  return layers.filter((layer) => {
    const users = layers.filter((other) => imports([other], [layer]) > 0);
    const isUsedOneWay = users.length > 1 && imports([layer], users) === 0;
    return BASE_LAYER.test(nameOf(layer.folder)) || extended.includes(absolutePathOf(layer)) || isUsedOneWay;
  });
}

/** If the app's folders lie in the root, as in Nuxt 3: patterns for those that the server imports too. */
function usedByServer(app: App, server: string): string[] {
  const used = new Set(
    partOf(app, server).files.flatMap(({ imports }) => imports.map((path) => firstNameIn(app, path))),
  );
  const { loose, folders } = divide(app);
  return [...loose.map(({ path }) => path), ...folders.map(({ folder }) => folder)]
    .filter(
      (path) => path !== server && used.has(nameOf(path)) && !OF_APP.test(nameOf(path)) && nameOf(path) !== "layers",
    )
    .map((path) => patternFor(app, path));
}
