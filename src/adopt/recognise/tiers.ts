// For an app with no known layout: a few layers, each a tier of its folders.
import { isSource } from "../../base/file-kinds.js";
import { nameOf, parentOf } from "../../base/paths.js";
import { below, firstNameOf, placeholderFor, uniqueName } from "../patterns/text.js";
import { divide, importsAmong, partOf, pathIn, sourcesOf, type App } from "./app.js";
import { patternFor, type Draft, type DraftLayer } from "./draft.js";
import { BOTTOM_RANK, rankByName, tiersOf, usesDriver } from "./tier-order.js";

/** Folders whose name says that their subfolders are peers. */
const PEERS = /^(?:features?|modules|formats?|plugins|adapters|slices|domains|integrations|apps)$/;
const ASSETS = /^(?:assets|icons?|images?|img|styles?|s?css|fonts?|locales?|sounds?)$/i;
/** Folders that run in different places, and so should not import each other. */
const RUNTIMES = /^(?:app|client|frontend|web|renderer|server|backend|main|preload)$/;
const START_FILES = /^(?:main|index|app|server|cli|bootstrap|root)$/i;
const MAX_SIBLING_SHARE = 0.1;
const MOST_FILES = 0.9;
const MAX_DATABASE_FOLDERS = 2;
const MIN_LEAF_FILES = 10;
const NAMES_IN_A_NAME = 3;

export function tiers(whole: App): Draft[] {
  const app = sourcesOf(whole);
  const folders = foldersOf(withoutContracts(app));
  const imports = importsAmong(folders);
  const assets = folders.filter((each) => ASSETS.test(nameOf(each.folder)) && imports([each], folders) === 0);
  const code = folders.filter((each) => !assets.includes(each));
  const why = `${app.folder || "The root"} has no layout that init knows, so its folders are in tiers, by their names and their imports.`;
  if (code.length === 0) return [{ app, why, layers: [{ name: nameOf(app.folder) || "code", takesRest: true }] }];

  const peers = new Set(code.filter(holdsPeers));
  const names = new Set(["*", "main", "other", "assets"]);
  const layers = tiersOf(code, new Set([...peers, ...databaseFolders(code)])).map((tier): DraftLayer => {
    const largest = tier.toSorted((a, b) => b.files.length - a.files.length).slice(0, NAMES_IN_A_NAME);
    const name = uniqueName(largest.map(({ folder }) => nameOf(folder).trim() || "layer").join("+"), names);
    const files = tier.map(({ folder }) => patternFor(app, folder)).sort();
    if (tier.some((each) => peers.has(each)))
      return {
        name,
        files: files.map((each) => `${each}/<${placeholderFor(name)}>`),
        isolated: true,
        note: "isolated: its subfolders hardly import each other",
      };
    if (tier.length > 1 && tier.every(({ folder }) => RUNTIMES.test(nameOf(folder))) && imports(tier, tier) === 0)
      return { name, files, isolated: true, note: "isolated: they run in different places" };
    return isLeaf(tier, app)
      ? { name, files, leaf: true, note: "leaf: none of its many files imports a package or another folder" }
      : { name, files };
  });
  const start = startFilesOf(app);
  // A barrel in no layer is seen through.
  const barrels = [app, ...peers].flatMap((each) =>
    divide(each).loose.filter(({ path }) => nameOf(path).startsWith("index.") && !start.includes(path)),
  );
  const main = start.map((path) => patternFor(app, path).replace(/\.\w+$/, ".*"));
  return [
    {
      app,
      why,
      layers: [
        { name: "main", files: main },
        ...layers,
        {
          name: "other",
          takesRest: true,
          files: barrels.map(({ path }) => `!${patternFor(app, path)}`),
          mayImport: [...layers.map(({ name }) => name), "assets"],
          note: "loose files and new folders: every tier may use them, and they every tier",
        },
        {
          name: "assets",
          files: [...assets.map(({ folder }) => patternFor(app, folder)), ...foldersWithoutCode(app, folders)],
        },
      ],
    },
  ];
}

/** `src`, or a folder that holds nearly everything, is no tier. Its subfolders stand in its place. */
function foldersOf(app: App): App[] {
  const { folders } = divide(app);
  return folders.flatMap((each) => {
    const holdsAll =
      nameOf(each.folder) === "src" || folders.length === 1 || each.files.length >= app.files.length * MOST_FILES;
    return holdsAll && !holdsPeers(each) && divide(each).folders.length > 1 ? foldersOf(each) : each;
  });
}

/** The files between peers, such as the interface that they implement, are in no tier. So imports of them say nothing of the order. */
function withoutContracts(app: App): App {
  const contracts = new Set(
    foldersOf(app)
      .filter(holdsPeers)
      .flatMap((each) => divide(each).loose.map(({ path }) => path)),
  );
  return {
    ...app,
    files: app.files.map((file) => ({ ...file, imports: file.imports.filter((path) => !contracts.has(path)) })),
  };
}

/** Where few folders use a driver, they share a tier with no other, which would get the right to as well. */
function databaseFolders(folders: readonly App[]): App[] {
  const users = folders.filter(usesDriver);
  return users.length <= MAX_DATABASE_FOLDERS ? users.filter((each) => rankByName(each) !== BOTTOM_RANK) : [];
}

function holdsPeers(part: App): boolean {
  const { loose, folders } = divide(part);
  if (!PEERS.test(nameOf(part.folder)) || folders.length < Math.max(2, loose.length)) return false;
  const all = part.files.flatMap(({ imports }) => imports).length;
  return importsAmong(folders)(folders, folders) <= Math.max(folders.length > 2 ? 1 : 0, all * MAX_SIBLING_SHARE);
}

/** A few utilities import no package by chance. So many files of other code, in an app that uses packages, do it by design. */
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

/** The loose files that start the program: they have such a name, and no other code imports them. */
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

/** The folders beside the code from which it imports only images, style sheets and the like. */
function foldersWithoutCode(app: App, folders: readonly App[]): string[] {
  const parents = new Set([app.folder, ...folders.map(({ folder }) => parentOf(folder))]);
  const imported = app.files
    .flatMap(({ imports }) => imports)
    .filter((path) => !isSource(path) && app.tree.project.disk.isFile(below(app.tree.root, path)));
  const found = [...parents].flatMap((parent) =>
    imported.flatMap((path) => {
      const inner = pathIn(parent, path);
      return inner?.includes("/") ? below(parent, firstNameOf(inner)) : [];
    }),
  );
  return [...new Set(found)]
    .filter((folder) => partOf(app, folder).files.length === 0)
    .map((folder) => patternFor(app, folder));
}
