import { Minimatch } from "minimatch";
import { isComponent, isTsconfigName, isTypeScript, NX_ROOT } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import { childOf, isInside, nameOf, parentOf, relativePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { ConfigFolders } from "./config-folders.js";
import { readTsconfig, type FindPackage, type Tsconfig } from "./tsconfig.js";

const USUAL_NAMES = ["tsconfig.json", "jsconfig.json"];

/** Tells which tsconfig or jsconfig applies to a file. */
export class Tsconfigs {
  /** The tsconfigs of any name in a folder. */
  readonly allIn: Memo<readonly Tsconfig[]>;
  /** The folders that have a tsconfig of any name, nearest first. */
  readonly #folders: Memo<readonly string[]>;
  readonly #disk: Disk;
  readonly #read: Memo<Tsconfig>;
  readonly #bases: Memo<readonly string[]>;
  readonly #withReferences: Memo<readonly Tsconfig[]>;

  constructor(disk: Disk, configFolders: ConfigFolders, findPackage: FindPackage) {
    this.#disk = disk;
    this.#read = disk.cache.lasting((path) => readTsconfig(disk, path, findPackage));
    this.allIn = disk.cache.brief((folder) =>
      [...disk.list(folder).children.keys()].filter(isTsconfigName).map((name) => this.#read(childOf(folder, name))),
    );
    this.#folders = configFolders.upward((folder) => (this.allIn(folder).length > 0 ? folder : undefined));
    this.#bases = configFolders.upward((folder) =>
      [childOf(folder, "tsconfig.base.json")].find((path) => disk.isFile(path)),
    );
    this.#withReferences = disk.cache.brief((path) => {
      const paths = new Set([path]);
      for (const each of paths) for (const next of this.#read(each).references) if (disk.isFile(next)) paths.add(next);
      // As in the compiler, a referenced project keeps its files, even where the referring one includes them.
      return [...[...paths].slice(1), path].map((path) => this.#read(path));
    });
  }

  /** The `tsconfig.base.json` of the Nx workspace around a folder. */
  baseOfNx(configFolder: string): Tsconfig | undefined {
    const path = this.#bases(configFolder).find((each) => this.#disk.isFile(childOf(parentOf(each), NX_ROOT)));
    return path === undefined ? undefined : this.#read(path);
  }

  /**
   * Returns a function that picks the tsconfig for a file below the folder: the one that includes it, else the nearest,
   * else `tsconfig.base.json`.
   */
  chooserFor(configFolder: string): (file: string) => Tsconfig | undefined {
    const groups: (readonly Tsconfig[])[] = [];
    let nearest: string | undefined;
    for (const folder of this.#folders(configFolder)) {
      const configs = this.allIn(folder);
      const usual = USUAL_NAMES.flatMap((name) => configs.filter(({ path }) => nameOf(path) === name));
      groups.push(...usual.map(({ path }) => this.#withReferences(path)));
      // One such as `tsconfig.server.json` is run with `tsc -p`. One that lists no files is only there to be extended.
      if (nearest === undefined) groups.push(configs.filter((each) => each.listsFiles && !usual.includes(each)));
      nearest ??= usual[0]?.path;
    }
    nearest ??= this.#bases(configFolder)[0];
    const fallback = nearest === undefined ? undefined : this.#read(nearest);
    if (groups.flat().every(({ path }) => path === nearest)) return () => fallback;
    return (file) => {
      for (const candidates of groups) {
        const owner =
          candidates.find((config) => config.unreadable.length === 0 && ownershipTest(config)(file)) ??
          // A half-typed config may well be the owner, and must not be passed over in silence.
          candidates.findLast((config) => config.unreadable.length > 0);
        if (owner) return owner;
      }
      return fallback;
    };
  }
}

const ownershipTest = oncePer(({ files, include, exclude, allowJs }: Tsconfig): ((file: string) => boolean) => {
  const included = include.map(globTest);
  const excluded = exclude.map(globTest);
  return (file) =>
    files.includes(file) ||
    ((allowJs || isTypeScript(file) || isComponent(file)) &&
      included.some((covers) => covers(file)) &&
      !excluded.some((covers) => covers(file)));
});

/** The compiler's globs know `*`, `?` and `**`, and cover what lies below a match. */
function globTest(glob: string): (file: string) => boolean {
  const plain = glob.replace(/\/\*\*(?:\/\*)?$/, "");
  const wildcard = plain.search(/[*?]/);
  if (wildcard < 0) return (file) => isInside(plain, file);
  const folder = parentOf(plain.slice(0, wildcard));
  const rest = relativePath(folder, plain).replace(/[[\]]/g, "\\$&");
  const options = { dot: true, nobrace: true, noext: true, nocomment: true, nonegate: true };
  const matchers = [rest, `${rest}/**`].map((pattern) => new Minimatch(pattern, options));
  return (file) => isInside(folder, file) && matchers.some((matcher) => matcher.match(relativePath(folder, file)));
}
