import { Minimatch } from "minimatch";
import { isComponent, isTypeScript } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import { childOf, isInside, parentOf, relativePath } from "../base/paths.js";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import type { Landmarks } from "./landmarks.js";
import { readTsconfig, type FindPackage, type Tsconfig } from "./tsconfig.js";

/** Tells which tsconfig or jsconfig applies to a file. */
export class Tsconfigs {
  readonly read: Memo<Tsconfig>;
  readonly #nearby: Memo<readonly string[][]>;
  readonly #bases: Memo<readonly string[]>;
  readonly #withReferences: Memo<readonly Tsconfig[]>;
  readonly #owns: WeakMap<Tsconfig, (file: string) => boolean> = new WeakMap();

  constructor(disk: Disk, landmarks: Landmarks, findPackage: FindPackage) {
    const existing = (folder: string, ...names: string[]): string[] =>
      names.map((name) => childOf(folder, name)).filter((path) => disk.isFile(path));
    this.read = disk.cache.lasting((path) => readTsconfig(disk, path, findPackage));
    this.#nearby = landmarks.upward((folder) => {
      const found = existing(folder, "tsconfig.json", "jsconfig.json");
      return found.length > 0 ? found : undefined;
    });
    this.#bases = landmarks.upward((folder) => existing(folder, "tsconfig.base.json")[0]);
    this.#withReferences = disk.cache.brief((path) => {
      const paths = new Set([path]);
      for (const each of paths) for (const next of this.read(each).references) if (disk.isFile(next)) paths.add(next);
      // As in the compiler, a referenced project keeps its files, even where the referring one includes them.
      return [...[...paths].slice(1), path].map((path) => this.read(path));
    });
  }

  /** For the files below a landmark: the config that owns a file, else the nearest, else `tsconfig.base.json`. */
  chooserFor(landmark: string): (file: string) => Tsconfig | undefined {
    const paths = this.#nearby(landmark).flat();
    const nearest = paths[0] ?? this.#bases(landmark)[0];
    const fallback = nearest === undefined ? undefined : this.read(nearest);
    if (paths.length < 2 && paths.every((path) => this.#withReferences(path).length === 1)) return () => fallback;
    return (file) => {
      for (const path of paths) {
        const candidates = this.#withReferences(path);
        const owner =
          candidates.find((config) => config.unreadable.length === 0 && this.#isOwner(config, file)) ??
          // A half-typed config may well be the owner, and must not be passed over in silence.
          candidates.findLast((config) => config.unreadable.length > 0);
        if (owner) return owner;
      }
      return fallback;
    };
  }

  #isOwner(config: Tsconfig, file: string): boolean {
    return getOrAdd(this.#owns, config, () => ownershipTest(config))(file);
  }
}

function ownershipTest({ files, include, exclude, allowJs }: Tsconfig): (file: string) => boolean {
  const [included, excluded] = [include.map(globTest), exclude.map(globTest)];
  return (file) =>
    files.includes(file) ||
    ((allowJs || isTypeScript(file) || isComponent(file)) &&
      included.some((covers) => covers(file)) &&
      !excluded.some((covers) => covers(file)));
}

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
