// The folders that Nuxt scans for auto-imports, by its defaults and by what each layer's config spells out.
import { childOf, relativePath, resolvePath } from "../../base/paths.js";
import type { Disk } from "../../disk/disk.js";
import { isFalse, itemsOf, pathSpeltBy, propertyOf } from "../../syntax/literals.js";
import type { Node } from "../../syntax/nodes.js";
import { nuxtAliasesOf, type NuxtProject, type NuxtProjects, type Side } from "../nuxt.js";
import { readToolConfig } from "../tool-config.js";
import { scannedScriptsAt, type Scan, type ScannedComponents, type ScannedScripts } from "./scan.js";

const COMPONENT_FOLDERS = ["components/islands", "components/global", "components"];

/** `app` is the app's folder, and `lists` are those that Nuxt has written for that side of it. */
export function nuxtScan(disk: Disk, nuxt: NuxtProjects, app: string, side: Side, lists: readonly string[]): Scan {
  const folders = new Set([app]);
  for (const folder of folders) for (const each of nuxt.in(folder)?.extends ?? []) folders.add(each);
  const layers = [...folders].flatMap((folder) => nuxt.in(folder) ?? []);
  const settingsOf = ({ folder }: { folder: string }): Node | undefined =>
    readToolConfig(disk, folder, "nuxt")?.settings;
  const isListed = (folder: string): boolean =>
    lists.some((list) => String(disk.readText(list)).includes(`../${relativePath(app, folder)}/`));

  const scriptsOf = (layer: NuxtProject, ofServer: boolean): ScannedScripts[] => {
    const { folder, source, server } = layer;
    const imports = propertyOf(ofServer ? propertyOf(settingsOf(layer), "nitro") : settingsOf(layer), "imports");
    if (isFalse(imports) || isFalse(propertyOf(imports, "scan"))) return [];
    const usual = ofServer ? [`${server}/utils/**`] : [`${source}/composables`, `${source}/utils`];
    // Only some versions of Nuxt scan `types`, and only Pinia's module `stores`. The list shows whether this app does.
    const optional = ofServer ? [`${server}/types`] : [`${source}/types`, `${source}/stores`];
    return [
      ...[...usual, ...optional.filter(isListed)].map((each) => scannedScriptsAt(folder, relativePath(folder, each))),
      ...["shared/utils", "shared/types"].map((each) => scannedScriptsAt(folder, each)),
      ...itemsOf(propertyOf(imports, "dirs"))
        .flatMap((item) => pathSpeltBy(item) ?? [])
        .map((written) => scannedScriptsAt(...startOf(layer, written))),
    ];
  };
  const isOff = isFalse(propertyOf(propertyOf(settingsOf({ folder: app }), "imports"), "autoImport"));
  return {
    scripts: [
      ...(side === "server" || isOff ? [] : layers.flatMap((layer) => scriptsOf(layer, false))),
      ...(side === "app" || isOff ? [] : layers.flatMap((layer) => scriptsOf(layer, true))),
    ],
    components: side === "server" ? [] : layers.flatMap((layer) => componentsOf(layer, settingsOf(layer))),
  };
}

function componentsOf(layer: NuxtProject, settings: Node | undefined): ScannedComponents[] {
  const components = propertyOf(settings, "components");
  if (!components || (components.type === "Literal" && components.value === true))
    return COMPONENT_FOLDERS.map((name) => ({ folder: childOf(layer.source, name), prefix: "", withPath: true }));
  return itemsOf(propertyOf(components, "dirs") ?? components).flatMap((item) => {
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
