// The folders that Nuxt scans for auto-imports, by its defaults and by the config of each Nuxt layer.
import { childOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Disk } from "../../disk/disk.js";
import { isFalse, elementsOf, pathSpeltBy, propertyOf } from "../../syntax/literals.js";
import type { Node } from "../../syntax/nodes.js";
import { nuxtAliasesOf, type NuxtProject, type NuxtProjects, type Side } from "../nuxt.js";
import { readToolConfig } from "../tool-config.js";
import { scannedScriptsAt, type ScannedFolders, type ScannedComponents, type ScannedScripts } from "./scan.js";

const COMPONENT_FOLDERS = ["components/islands", "components/global", "components"];

/** The client code, server code or shared code of one app. */
export interface NuxtBuild {
  /** The app's folder. */
  readonly app: string;
  readonly side: Side;
  /** The lists that Nuxt has written for it. */
  readonly lists: readonly string[];
}

/** The app or one of its layers, with what its config exports. */
interface NuxtLayer extends NuxtProject {
  readonly settings: Node | undefined;
}

export function foldersScannedFor(disk: Disk, nuxt: NuxtProjects, { app, side, lists }: NuxtBuild): ScannedFolders {
  const folders = new Set([app]);
  for (const folder of folders) for (const each of nuxt.in(folder)?.extends ?? []) folders.add(each);
  const layers = [...folders]
    .flatMap((folder) => nuxt.in(folder) ?? [])
    .map((project): NuxtLayer => ({ ...project, settings: readToolConfig(disk, project.folder, "nuxt")?.settings }));
  const listTexts = lists.map((list) => String(disk.readText(list)));
  const isListed = (folder: string): boolean =>
    listTexts.some((text) => text.includes(`../${relativePath(app, folder)}/`));
  const isOff = isFalse(propertyOf(propertyOf(layers[0]?.settings, "imports"), "autoImport"));
  const sides: readonly Side[] = side === "shared" ? ["app", "server"] : [side];
  return {
    scripts: isOff ? [] : sides.flatMap((each) => layers.flatMap((layer) => scriptsOf(layer, each, isListed))),
    components: side === "server" ? [] : layers.flatMap(componentsOf),
  };
}

function scriptsOf(layer: NuxtLayer, side: Side, isListed: (folder: string) => boolean): ScannedScripts[] {
  const { folder, source, server, settings } = layer;
  const isServer = side === "server";
  const imports = propertyOf(isServer ? propertyOf(settings, "nitro") : settings, "imports");
  if (isFalse(imports) || isFalse(propertyOf(imports, "scan"))) return [];
  const base = isServer ? server : source;
  const usual = isServer ? ["utils/**"] : ["composables", "utils"];
  // Only some versions of Nuxt scan `types`, and only Pinia's module `stores`. The list shows whether this app does.
  const optional = (isServer ? ["types"] : ["types", "stores"]).filter((name) => isListed(childOf(base, name)));
  return [
    ...[...usual, ...optional].map((each) => scannedScriptsAt(base, each)),
    ...["shared/utils", "shared/types"].map((each) => scannedScriptsAt(folder, each)),
    ...elementsOf(propertyOf(imports, "dirs"))
      .flatMap((item) => pathSpeltBy(item) ?? [])
      .map((written) => scannedScriptsAt(...startOf(layer, written))),
  ];
}

function componentsOf(layer: NuxtLayer): ScannedComponents[] {
  const components = propertyOf(layer.settings, "components");
  if (!components || (components.type === "Literal" && components.value === true))
    return COMPONENT_FOLDERS.map((name) => ({ folder: childOf(layer.source, name), prefix: "", withPath: true }));
  return elementsOf(propertyOf(components, "dirs") ?? components).flatMap((item) => {
    const written = pathSpeltBy(propertyOf(item, "path") ?? item);
    if (written === undefined) return [];
    return {
      folder: resolvePath(...startOf(layer, written)),
      prefix: pathSpeltBy(propertyOf(item, "prefix")) ?? "",
      withPath: !isFalse(propertyOf(item, "pathPrefix")),
    };
  });
}

/** The folder at which a path in a layer's config starts, and the rest of that path. */
function startOf(layer: NuxtProject, written: string): [folder: string, rest: string] {
  const alias = nuxtAliasesOf(layer).find(([prefix]) => written.startsWith(`${prefix}/`));
  return alias ? [alias[1], written.slice(alias[0].length + 1)] : [layer.source, written];
}
