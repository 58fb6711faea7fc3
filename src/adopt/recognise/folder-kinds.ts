// Picks out the folders of an app that take no part in its tiers, or that need a layer of their own.
import { isSource } from "../../base/file-kinds.js";
import { nameOf, parentOf, relativePath } from "../../base/paths.js";
import { below, firstNameOf } from "../pattern-text.js";
import { divide, importsAmong, pathIn, type App } from "./app.js";
import { BOTTOM_RANK, rankByName, TOP_RANK, usesDriver } from "./tier-order.js";

/** Folders whose subfolders are usually independent of each other, as the features in `features` are. */
const PEERS = /^(?:features?|modules|formats?|plugins|adapters|slices|domains|integrations|apps)$/;
const ASSETS = /^(?:assets|images?|img|s?css|fonts?|sounds?)$/i;
const MAY_BE_ASSETS = /^(?:icons?|styles?|locales?|langs?)$/i;
const RUNTIMES = /^(?:app|client|frontend|web|renderer|server|backend|main|preload)$/;
const MAX_SIBLING_SHARE = 0.1;
const MOST_FILES = 0.9;
const MAX_DATABASE_FOLDERS = 2;

interface Folders {
  /** Folders that run in different environments, such as `client` and `server`, and that nothing imports. */
  readonly runtimes: readonly App[];
  /** The folders that are sorted into tiers. */
  readonly code: readonly App[];
  /** The folders of `code` whose subfolders hardly import each other. */
  readonly peers: readonly App[];
  /** The folders of `code` that use a driver, if they are few. Each gets a layer, so that no other may use it. */
  readonly database: readonly App[];
  /** The folders of images, style sheets and the like, as paths from the root. */
  readonly assets: readonly string[];
}

export function foldersByKind(app: App): Folders {
  const all = foldersOf(withoutContracts(app));
  const imports = importsAmong(all);
  const named = (names: RegExp): App[] => all.filter(({ folder }) => names.test(nameOf(folder)));
  const assets = [...named(ASSETS), ...named(MAY_BE_ASSETS).filter((each) => imports([each], all) === 0)];
  const runtimes = named(RUNTIMES).length > 1 && imports(all, named(RUNTIMES)) === 0 ? named(RUNTIMES) : [];
  // A router imports the pages. If lower code imports the router in order to navigate, it fits in no tier.
  const lower = all.filter((each) => rankByName(each) !== TOP_RANK);
  const routers = named(/^router$/).filter((each) => imports(lower, [each]) > 0);
  const code = all.filter((each) => ![...assets, ...runtimes, ...routers].includes(each));
  const database = code.filter(usesDriver);
  return {
    runtimes,
    code,
    peers: code.filter(holdsPeers),
    database:
      database.length <= MAX_DATABASE_FOLDERS ? database.filter((each) => rankByName(each) !== BOTTOM_RANK) : [],
    assets: [...assets.map(({ folder }) => folder), ...foldersWithoutCode(app, all)],
  };
}

/** The folders to sort. One that holds nearly all the code is replaced by its subfolders. */
function foldersOf(app: App): App[] {
  const { folders } = divide(app);
  return folders.flatMap((each) => {
    const holdsAll = isSourceFolder(each) || folders.length === 1 || each.files.length >= app.files.length * MOST_FILES;
    return holdsAll && !holdsPeers(each) && divide(each).folders.length > 1 ? foldersOf(each) : each;
  });
}

/** `src`, Angular's `app`, and SvelteKit's `lib`, which has both components and server code. */
function isSourceFolder(part: App): boolean {
  const name = nameOf(part.folder);
  if (name === "app") return part.files.some(({ packages }) => packages.includes("@angular/core"));
  return (
    name === "src" ||
    (name === "lib" && divide(part).folders.some(({ folder }) => /^(?:components|server)$/.test(nameOf(folder))))
  );
}

/**
 * Drops the imports of files such as `plugins/types.ts`, which lie beside independent subfolders. Those files are in no
 * tier, so imports of them say nothing of the order.
 */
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

function holdsPeers(part: App): boolean {
  const { loose, folders } = divide(part);
  if (!PEERS.test(nameOf(part.folder)) || folders.length < Math.max(2, loose.length)) return false;
  const all = part.files.flatMap(({ imports }) => imports).length;
  return importsAmong(folders)(folders, folders) <= Math.max(folders.length > 2 ? 1 : 0, all * MAX_SIBLING_SHARE);
}

/** The folders beside the code that hold only images, style sheets and the like, of which it imports some. */
function foldersWithoutCode({ tree, folder, files }: App, folders: readonly App[]): string[] {
  const parents = [...new Set([folder, ...folders.map((each) => parentOf(each.folder))])];
  const foldersAround = (path: string): string[] =>
    parents.flatMap((parent) => {
      const inner = pathIn(parent, path);
      return inner?.includes("/") ? below(parent, firstNameOf(inner)) : [];
    });
  const paths = new Set(tree.paths.map((path) => relativePath(tree.root, path)));
  const withCode = new Set([...paths].filter(isSource).flatMap(foldersAround));
  const imported = files.flatMap(({ imports }) => imports).filter((path) => paths.has(path));
  return [...new Set(imported.flatMap(foldersAround))].filter((each) => !withCode.has(each));
}
