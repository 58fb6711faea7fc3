// Nuxt: the app, its server and what they share; and Nuxt's layers as features.
import { childOf, nameOf, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import type { NuxtProject } from "../../resolve/nuxt.js";
import { below } from "../patterns/text.js";
import { divide, importsAmong, partOf, pathIn, SIDE_FOLDERS, type App } from "./app.js";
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
  const [source, server] = [project.source, project.server].map((path) => patternFor(app, fromRoot(path))) as [
    string,
    string,
  ];
  const shared = ["shared", ...(source === "." ? usedByServer(app, fromRoot(project.server)) : [])];
  const own = app.files.filter(
    ({ path }) => !SIDE_FOLDERS.test(firstNameIn(app, path)) && firstNameIn(app, path) !== "modules",
  );
  const inApp = source === "." ? { takesRest: true as const } : { files: source };
  const common = { app: { ...app, files: own }, decidesDatabase: true } as const;
  const sides: Draft = {
    ...common,
    why: `${app.folder || "The root"} is a Nuxt app, so the app and its server meet only in shared code and in types.`,
    layers: [
      { name: "app", ...inApp, ifPresent: eachLayer("*"), mayImport: "shared", mayImportTypes: "server" },
      { name: "server", files: [server, ...eachLayer("*").map((each) => below(each, "server"))], database: true },
      { name: "shared", files: [...shared, ...eachLayer("*").map((each) => below(each, "shared"))] },
    ],
  };
  if (layers.length === 0) return [sides];

  const imports = importsAmong(layers);
  const isBase = (layer: App): boolean => {
    const users = layers.filter((other) => imports([other], [layer]) > 0 || extendsLayer(other, layer));
    return BASE_LAYER.test(nameOf(layer.folder)) || (users.length > 1 && imports([layer], users) === 0);
  };
  const base = layers.filter(isBase).map(({ folder }) => patternFor(app, folder));
  const features: Draft = {
    ...common,
    name: "layers",
    why: "Its Nuxt layers are features, which are closed to each other, above those that they share.",
    layers: [
      { name: "root", ...inApp, ifPresent: server },
      { name: "feature", files: eachLayer("<feature>").filter((each) => !base.includes(each)), isolated: true },
      { name: "base", files: base, ifPresent: shared },
    ],
  };
  return [sides, features];
}

export function nuxtProjectOf({ tree, folder }: App): NuxtProject | undefined {
  return tree.project.resolver.nuxt.in(resolvePath(tree.root, folder));
}

function extendsLayer(from: App, { tree, folder }: App): boolean {
  return nuxtProjectOf(from)?.extends.includes(childOf(tree.root, folder)) === true;
}

function firstNameIn({ folder }: App, path: string): string {
  return pathIn(folder, path)?.split("/")[0] ?? "";
}

/** Where the app's folders lie in the root, as in Nuxt 3, those that the server imports too are shared. */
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
