// For an app with no known layout: a few layers, each a tier of its folders.
import { nameOf, parentOf } from "../../base/paths.js";
import { placeholderFor, uniqueName } from "../pattern-text.js";
import { appRouterFolders } from "./app-router.js";
import { divide, pathIn, sourcesOf, type App } from "./app.js";
import { patternFor, type Draft, type DraftLayer } from "./draft.js";
import { foldersByKind } from "./folder-kinds.js";
import { rankByName, tiersOf } from "./tier-order.js";

const START_FILES = /^(?:main|index|app|server|cli|bootstrap|root)$/i;
const LOWER_FOLDERS = ["api", "composables", "hooks", "lib", "services", "store", "stores", "utils"];
const SCREEN_FOLDERS = /^(?:pages|views|screens|components)$/;
const MIN_LEAF_FILES = 10;
const FOLDERS_IN_A_NAME = 3;
const NOTES = {
  runtimes: "isolated: these folders run in different environments",
  peers: "isolated: its subfolders hardly import each other",
  leaf: "leaf: none of its many files imports a package or another folder",
  other: "it has all other files and new folders, which may import and be imported by every tier",
};

export function tiers(whole: App): Draft[] {
  const app = sourcesOf(whole);
  const { runtimes, code, peers, database, assets } = foldersByKind(app);
  const why = `${app.folder || "The root folder"} has no layout that init knows, so its folders are sorted into tiers by their names and their imports.`;
  if (code.length + runtimes.length === 0)
    return [{ app, why, layers: [{ name: nameOf(app.folder) || "code", takesRest: true }] }];

  const names = new Set(["*", "main", "other", "assets"]);
  const layerOf = (tier: readonly App[]): DraftLayer => {
    const largest = tier.toSorted((a, b) => b.files.length - a.files.length).slice(0, FOLDERS_IN_A_NAME);
    const name = uniqueName(largest.map(({ folder }) => nameOf(folder).trim() || "layer").join("+"), names);
    const files = tier.map(({ folder }) => patternFor(app, folder)).sort();
    if (tier === runtimes) return { name, files, isolated: true, note: NOTES.runtimes };
    if (tier.some((each) => peers.includes(each)))
      return { name, files: `${files[0]}/<${placeholderFor(name)}>`, isolated: true, note: NOTES.peers };
    return isLeaf(tier, app) ? { name, files, leaf: true, note: NOTES.leaf } : { name, files };
  };
  const ofTiers = [...(runtimes.length > 0 ? [runtimes] : []), ...tiersOf(code, new Set([...peers, ...database]))].map(
    layerOf,
  );
  const start = startFilesOf(app);
  // Barrels stay out of every layer, so that imports are followed through them.
  const barrels = [app, ...peers]
    .flatMap((each) => divide(each).loose)
    .filter(({ path }) => nameOf(path).startsWith("index.") && !start.includes(path))
    .map(({ path }) => `!${patternFor(app, path)}`);
  // Next.js's server actions lie among the routes, and components call them.
  const actions = appRouterFolders(app.tree, app.files).map((folder) => `${patternFor(app, folder)}/**/actions{,.*}`);
  const layers: DraftLayer[] = [
    { name: "main", files: start.map((path) => patternFor(app, path).replace(/\.\w+$/, ".*")) },
    ...ofTiers,
    {
      name: "other",
      takesRest: true,
      files: [...actions, ...barrels],
      mayImport: [...ofTiers.map(({ name }) => name), "assets"],
      note: NOTES.other,
    },
    { name: "assets", files: assets.map((folder) => patternFor(app, folder)) },
  ];
  return [{ app, why, layers, ...foldersToCome(app, code) }];
}

/**
 * A new folder falls in the layer "other", which may import anything. This item keeps one with a usual name, such as
 * `utils`, from importing the screens.
 */
function foldersToCome(app: App, code: readonly App[]): Pick<Draft, "forbid"> {
  const present = divide(app).folders.map(({ folder }) => nameOf(folder));
  const from = LOWER_FOLDERS.filter((name) => !present.includes(name));
  const to = code
    .filter(({ folder }) => SCREEN_FOLDERS.test(nameOf(folder)))
    .map(({ folder }) => patternFor(app, folder));
  return from.length > 0 && to.length > 0
    ? { forbid: [{ from, to, reason: "Such code lies below the screens.", optional: true }] }
    : {};
}

/** A few utilities may import no package by chance. If many other files import none, that is by design. */
function isLeaf(tier: readonly App[], app: App): boolean {
  const files = tier.flatMap((each) => each.files);
  const isInTier = (path: string): boolean => tier.some(({ folder }) => pathIn(folder, path) !== undefined);
  const standsAlone = files.every(({ imports, packages }) => packages.length === 0 && imports.every(isInTier));
  const hasUsualName = tier.some((each) => rankByName(each) !== undefined);
  return (
    files.length >= MIN_LEAF_FILES &&
    standsAlone &&
    !hasUsualName &&
    app.files.some(({ packages }) => packages.length > 0)
  );
}

/** The loose files that start the program: they have a name such as `main`, and no other code imports them. */
function startFilesOf(app: App): string[] {
  const stemOf = (path: string): string | undefined =>
    parentOf(path) === app.folder ? nameOf(path).split(".")[0] : undefined;
  const stems = new Set(
    divide(app)
      .loose.map(({ path }) => stemOf(path))
      .filter((stem) => START_FILES.test(stem ?? "")),
  );
  for (let before = Infinity; stems.size < before;) {
    before = stems.size;
    for (const { path, imports } of app.files)
      if (!stems.has(stemOf(path))) for (const each of imports) stems.delete(stemOf(each));
  }
  return app.files
    .map(({ path }) => path)
    .filter((path) => stems.has(stemOf(path)) && nameOf(path).split(".").length === 2);
}
