// Nuxt's apps and layers, and the aliases that Nuxt gives them. "Layer" here is Nuxt's word for a folder that an app
// extends.
import { childOf, isInside, nameOf, parentOf, resolvePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { isFalse, elementsOf, pathSpeltBy, propertyOf } from "../syntax/literals.js";
import type { ConfigFolders } from "./config-folders.js";
import type { Manifests } from "./manifests.js";
import type { Packages } from "./packages.js";
import { isRelative } from "./specifier.js";
import { readToolConfig } from "./tool-config.js";
import type { Workspaces } from "./workspaces.js";

/** An app, or one of Nuxt's layers. All its paths are absolute. */
export interface NuxtProject {
  readonly folder: string;
  /** The folder of its pages and components, which "~" stands for. */
  readonly source: string;
  readonly server: string;
  /** Where `nuxt prepare` writes. */
  readonly build: string;
  /** The folders of the layers that it extends. */
  readonly extends: readonly string[];
  /** False if its config turns all auto-imports off, and for Nuxt 2, which writes no lists of them. */
  readonly needsLists: boolean;
}

interface PackageReaders {
  readonly manifests: Manifests;
  readonly workspaces: Workspaces;
  readonly packages: Packages;
}

/** In Nuxt 3, these lie in `app` while the rest lies beside it. */
const OPTIONS_IN_APP = /^(?:router\.options\.|spa-loading-template\.)/;
const SIGNS_OF_APP = ["app", "app.vue", "pages", "layers", "composables"];

export class NuxtProjects {
  /** For a config folder: the Nuxt project that it lies in, and then each that extends that one. The last is an app. */
  readonly around: Memo<readonly NuxtProject[]>;
  readonly in: Memo<NuxtProject | undefined>;
  readonly #disk: Disk;
  readonly #readers: PackageReaders;

  constructor(disk: Disk, configFolders: ConfigFolders, readers: PackageReaders) {
    const { manifests, workspaces } = (this.#readers = readers);
    this.#disk = disk;
    this.in = disk.cache.lasting((folder) => this.#read(folder));
    const above = configFolders.upward(this.in);
    this.around = disk.cache.brief((configFolder) => {
      const [own, ...outer] = above(configFolder);
      const home = own && manifests.packagesAbove(configFolder)[0]?.folder;
      if (!own || !isInside(home ?? own.folder, own.folder)) return [];
      const playgrounds = [".playground", "playground"].map((name) => childOf(own.folder, name));
      const members = workspaces.above(own.folder).flatMap(({ folder }) => [...workspaces.foldersOfMembers(folder)]);
      const others = [...outer, ...[...playgrounds, ...members].flatMap((folder) => this.in(folder) ?? [])];
      // A config may compute its `extends`, so a Nuxt layer that is not its own package counts as part of the app
      // around it.
      const found = new Set([own, ...outer.filter(({ folder }) => isInside(home ?? folder, folder))]);
      for (const { folder } of found) for (const other of others) if (other.extends.includes(folder)) found.add(other);
      return [...found];
    });
  }

  #read(folder: string): NuxtProject | undefined {
    const disk = this.#disk;
    const config = readToolConfig(disk, folder, "nuxt");
    const { children } = disk.list(folder);
    const version = this.#readers.manifests.in(folder)?.dependencies.get("nuxt");
    // An app needs no config, while a package may list Nuxt without being an app.
    const isApp = version !== undefined && SIGNS_OF_APP.some((name) => children.has(name));
    if (!config && !isApp && !children.has(".nuxt")) return undefined;
    const settings = config?.settings;
    const pathOf = (key: string, usual: string): string =>
      resolvePath(folder, `./${pathSpeltBy(propertyOf(settings, key)) ?? usual}`);
    const hasApp = [...disk.list(childOf(folder, "app")).children.keys()].some((name) => !OPTIONS_IN_APP.test(name));
    const source = pathOf("srcDir", hasApp ? "app" : ".");
    // Nuxt 3 has the server among the sources, and Nuxt 4 beside them.
    const server = disk.isFolder(childOf(source, "server")) ? childOf(source, "server") : pathOf("serverDir", "server");
    const [imports, components] = [propertyOf(settings, "imports"), propertyOf(settings, "components")];
    const componentFolders = propertyOf(components, "dirs") ?? components;
    const hasComponents = !isFalse(components) && (!components || elementsOf(componentFolders).length > 0);
    const inLayers = [...disk.list(childOf(folder, "layers")).children.keys()].map((name) =>
      childOf(folder, `layers/${name}`),
    );
    return {
      folder,
      source,
      server,
      build: pathOf("buildDir", ".nuxt"),
      extends: [
        ...inLayers,
        ...elementsOf(propertyOf(settings, "extends")).flatMap(
          (item) => this.#layerAt(folder, pathSpeltBy(elementsOf(item)[0])) ?? [],
        ),
      ],
      needsLists: !/^\D*2\b/.test(version ?? "") && (hasComponents || !isFalse(propertyOf(imports, "autoImport"))),
    };
  }

  /** The folder that an item of `extends` names: a path, or a package of the workspace. */
  #layerAt(from: string, written: string | undefined): string | undefined {
    if (written === undefined) return undefined;
    const home = isRelative(written) ? undefined : this.#readers.packages.homeOf(from, written);
    return home?.kind === "project" ? home.folder : resolvePath(from, written.replace(/^(?:~~|@@)?\//, ""));
  }
}

export type Side = "app" | "server" | "shared";

/** Which of Nuxt's builds takes in a folder of a project. */
export function sideOf(project: NuxtProject, folder: string): Side {
  const isIn = (name: string): boolean =>
    [project.folder, ...project.extends].some((each) => isInside(childOf(each, name), folder));
  if (isInside(project.server, folder) || isIn("server") || `${folder}/`.includes("/runtime/server/")) return "server";
  return isIn("shared") ? "shared" : "app";
}

/** The paths that a project's aliases stand for, as the tsconfig that `nuxt prepare` writes has them. */
export function nuxtAliasesOf({
  folder,
  source,
  server,
  extends: layers,
}: NuxtProject): [prefix: string, path: string][] {
  return [
    ["~", source],
    ["@", source],
    ["~~", folder],
    ["@@", folder],
    ["#shared", childOf(folder, "shared")],
    ["#server", server],
    ...layers
      .filter((layer) => nameOf(parentOf(layer)) === "layers")
      .map((layer): [string, string] => [`#layers/${nameOf(layer)}`, layer]),
  ];
}
