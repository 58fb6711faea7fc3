import type * as Oxc from "oxc-resolver";
import type { Memo } from "../disk/cache.js";
import type { Disk } from "../disk/disk.js";
import { lazyPackage } from "../disk/load-package.js";
import { childOf, nameOf, normalizePath, parentOf } from "../layers/paths.js";

const loadOxc = lazyPackage<typeof Oxc>("oxc-resolver");

// The compiler's order, then what only bundlers try.
const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".d.ts",
  ".js",
  ".jsx",
  ".mts",
  ".mjs",
  ".cts",
  ".cjs",
  ".json",
  ".vue",
  ".svelte",
  ".astro",
];
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx", ".js"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};

/** Finds the file that a path stands for: with an extension added or swapped, or as a folder's entry. */
export class Probe {
  readonly #disk: Disk;
  #oxc: Oxc.ResolverFactory | undefined;
  #moment: number = -1;

  /** The real path of the file. A path with a trailing slash can only be a folder. */
  readonly exact: Memo<string | undefined>;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.exact = disk.cache.brief((path) => this.#find(path));
  }

  /** Accepts another letter case too. Every system goes through this, so that all give one verdict. */
  anyCase(path: string): string | undefined {
    return spellings(path)
      .map((candidate) => this.#disk.realPath(candidate))
      .find((real) => this.#disk.isFile(real));
  }

  #find(path: string): string | undefined {
    const folder = parentOf(path);
    if (!this.#disk.isFolder(folder)) return undefined;
    // A NUL tells oxc that "#" is part of the name.
    const { path: found, error } = this.#resolver().sync(folder, `./${nameOf(path).replaceAll("#", "\0#")}`);
    if (found === undefined) {
      // oxc's reads are its own: this one lets the cache notice a new index file.
      this.#disk.isFolder(path);
      // A broken package.json nearby fails oxc, even for a plain file.
      return error?.includes("JSON") ? this.anyCase(path) : undefined;
    }
    const file = normalizePath(found);
    return this.#disk.realPath(file) === file ? file : undefined;
  }

  #resolver(): Oxc.ResolverFactory {
    this.#oxc ??= new (loadOxc().ResolverFactory)({
      extensions: EXTENSIONS,
      extensionAlias: SOURCES_OF,
      mainFields: ["typings", "types", "main", "module"],
    });
    if (this.#moment !== this.#disk.cache.moment) this.#oxc.clearCache();
    this.#moment = this.#disk.cache.moment;
    return this.#oxc;
  }
}

/** The paths that `path` may stand for, in the order in which they are tried. */
export function spellings(path: string): string[] {
  const indexes = EXTENSIONS.map((extension) => childOf(path, `index${extension}`));
  if (path.endsWith("/")) return indexes;
  const written = /\.[^./]+$/.exec(path)?.[0] ?? "";
  const swapped = SOURCES_OF[written]?.map((extension) => path.slice(0, -written.length) + extension) ?? [path];
  return [...swapped, ...EXTENSIONS.map((extension) => path + extension), ...indexes];
}
