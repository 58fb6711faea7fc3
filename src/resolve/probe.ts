import type * as Oxc from "oxc-resolver";
import { isDeclaration } from "../base/file-kinds.js";
import { childOf, nameOf, normalizePath, parentOf } from "../base/paths.js";
import type { Disk, Listing } from "../disk/disk.js";
import { lazyPackage } from "../disk/load-package.js";

const loadOxc = lazyPackage<typeof Oxc>("oxc-resolver");

/** In the compiler's order. */
const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx"];
const BUNDLER_EXTENSIONS = [".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".svelte", ".astro"];
const SOURCES_OF: Record<string, string[]> = {
  ".js": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".jsx": [".tsx", ".ts", ".d.ts", ".jsx", ".js"],
  ".ts": [".ts", ".tsx", ".d.ts", ".js", ".jsx"],
  ".tsx": [".tsx", ".ts", ".d.ts", ".jsx", ".js"],
  ".mjs": [".mts", ".d.mts", ".mjs"],
  ".cjs": [".cts", ".d.cts", ".cjs"],
};

/** Finds the file that a path stands for: with an extension added or swapped, or as the main file of a folder. */
export class Probe {
  readonly #disk: Disk;
  readonly #seesTypes: boolean;
  #oxc: Oxc.ResolverFactory | undefined;
  #moment: number = -1;

  /** Without `seesTypes`, it passes over declaration files. */
  constructor(disk: Disk, seesTypes: boolean) {
    this.#disk = disk;
    this.#seesTypes = seesTypes;
  }

  readonly #sees = (path: string): boolean => this.#seesTypes || !isDeclaration(path);

  /**
   * The real path of the file. A path with a trailing slash can only be a folder. `suffixes` are `moduleSuffixes`, such
   * as `.ios`: each extension is tried with every one.
   */
  find(path: string, suffixes: readonly string[] = []): string | undefined {
    if (suffixes.length === 0) return this.#lookUp(path);
    const found = spellings(path)
      .flatMap((each) => suffixes.map((suffix) => each.replace(/(?:\.d)?\.[^./]+$/, (extension) => suffix + extension)))
      .find((each) => this.#sees(each) && this.#disk.isFile(each));
    return found === undefined ? this.#lookUp(path) : this.#disk.realPath(found);
  }

  /**
   * As `find`, for a target of `exports` or `imports`. There the compiler does not swap a TypeScript extension for
   * another.
   */
  findMapped(path: string, suffixes?: readonly string[]): string | undefined {
    const found = this.find(path, suffixes);
    const typeScriptEndingOf = (file: string): string | undefined => /(?:\.d)?\.tsx?$/.exec(file)?.[0];
    const written = typeScriptEndingOf(path);
    return found !== undefined && written !== undefined && written !== typeScriptEndingOf(found) ? undefined : found;
  }

  /** For what the compiler would not find: in another letter case, on every system, or with a bundler's extension. */
  loosely(path: string): string | undefined {
    return [...spellings(path), ...spellings(path, BUNDLER_EXTENSIONS)]
      .map((candidate) => this.#disk.realPath(candidate))
      .find((real) => this.#sees(real) && this.#disk.isFile(real));
  }

  #lookUp(path: string): string | undefined {
    const [folder, name] = [parentOf(path), nameOf(path)];
    // Folders are listed anyway, for links and letter case, and that settles most paths at a tenth of oxc's cost.
    const { children } = this.#disk.list(folder);
    const spelt = this.#spellingIn(children, name);
    if (spelt !== undefined && children.get(spelt) === "file") return childOf(this.#disk.realFolder(folder), spelt);
    if (children.size === 0 || (spelt === undefined && name !== "" && !children.has(name))) return undefined;
    const inner = spelt === undefined && children.get(name) === "folder" ? this.#disk.list(path).children : undefined;
    const index = inner && !inner.has("package.json") ? this.#spellingIn(inner, "index") : undefined;
    if (index !== undefined && inner?.get(index) === "file") return childOf(this.#disk.realFolder(path), index);

    // A NUL tells oxc that "#" is part of the name.
    const { path: found, error } = this.#resolver().sync(folder, `./${name.replaceAll("#", "\0#")}`);
    // The cache cannot see what oxc reads. These two reads let it notice when a folder gets another main file.
    if (this.#disk.isFolder(path)) this.#disk.isFile(childOf(path, "package.json"));
    if (found === undefined) {
      // A broken package.json nearby fails oxc, even for a plain file.
      return error?.includes("JSON") ? this.loosely(path) : undefined;
    }
    const file = normalizePath(found);
    return this.#disk.realPath(file) === file && this.#disk.isFile(file) && this.#sees(file) ? file : undefined;
  }

  /** The first file or link in a folder that a name may stand for. */
  #spellingIn(children: Listing["children"], name: string): string | undefined {
    return fileSpellings(name).find(
      (each) => children.has(each) && children.get(each) !== "folder" && this.#sees(each),
    );
  }

  #resolver(): Oxc.ResolverFactory {
    this.#oxc ??= new (loadOxc().ResolverFactory)({
      extensions: EXTENSIONS.filter(this.#sees),
      extensionAlias: Object.fromEntries(Object.entries(SOURCES_OF).map(([key, all]) => [key, all.filter(this.#sees)])),
      mainFields: [...(this.#seesTypes ? ["typings", "types"] : []), "main", "module"],
    });
    if (this.#moment !== this.#disk.cache.moment) this.#oxc.clearCache();
    this.#moment = this.#disk.cache.moment;
    return this.#oxc;
  }
}

/** The files that `path` may stand for, in the order in which they are tried. */
function fileSpellings(path: string, extensions: readonly string[] = EXTENSIONS): string[] {
  if (path === "" || path.endsWith("/")) return [];
  const dot = path.lastIndexOf(".");
  const swapped = (dot < 0 ? undefined : SOURCES_OF[path.slice(dot)])?.map(
    (extension) => path.slice(0, dot) + extension,
  );
  return swapped ?? [path, ...extensions.map((extension) => path + extension)];
}

function spellings(path: string, extensions: readonly string[] = EXTENSIONS): string[] {
  return [...fileSpellings(path, extensions), ...extensions.map((extension) => childOf(path, `index${extension}`))];
}
