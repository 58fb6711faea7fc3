import { isComponent } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import { WHOLE_EXPORT, type Export, type Exports } from "../syntax/exports.js";
import type { Reference } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import { stepsOf } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile, type Target } from "./target.js";

/** One `export * from`, with where it leads and the one that led to its file. */
export interface Star {
  readonly reference: Reference;
  readonly to: Target;
  readonly previous: Star | undefined;
}

/** Where a file gets a name that it exports. */
export interface FoundExport {
  readonly entry: Export;
  /** The last `export *` on the way to the file that has the name. Undefined if that is the file itself. */
  readonly star: Star | undefined;
}

interface StarredNames {
  /** Every file's export of each name, nearest first. */
  readonly names: ReadonlyMap<string, readonly FoundExport[]>;
  /** False if some star leads to a file that cannot be read. */
  readonly isReadable: boolean;
  /** The stars that lead to something whose names are unknown, such as a package. */
  readonly opaque: readonly Star[];
}

/** Knows every name that a file exports, those that come by `export *` too. */
export class ExportIndex {
  readonly #architecture: Architecture;
  readonly #starred: Memo<StarredNames>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#starred = architecture.disk.cache.brief((file) => this.#indexStars(file));
  }

  /** `exports` are those of `file`. */
  find(file: PlacedFile, exports: Exports, name: string): FoundExport | undefined {
    const entry = exports.named.get(name);
    if (entry) return { entry, star: undefined };
    return exports.stars.length > 0 ? this.#starred(file.absolute).names.get(name)?.[0] : undefined;
  }

  /** The other last stars by which a name comes, where one `export *` on the way leads to a file for each platform. */
  twinsOf({ absolute }: PlacedFile, name: string, star: Star): Star[] {
    const [, ...others] = this.#starred(absolute).names.get(name)!;
    return others.flatMap((other) => {
      const [own, theirs] = [stepsOf(star), stepsOf(other.star)];
      const fork = own.findIndex((step, index) => step !== theirs[index]);
      return fork >= 0 && own[fork]!.reference === theirs[fork]?.reference ? other.star! : [];
    });
  }

  /** Every export of a name that the stars of a file lead to. Undefined if there may be more than are known. */
  allStarredAs({ absolute }: PlacedFile, name: string): readonly FoundExport[] | undefined {
    const { names, opaque, isReadable } = this.#starred(absolute);
    return isReadable && opaque.length === 0 ? names.get(name) : undefined;
  }

  namesOf({ absolute }: PlacedFile): string[] {
    const exports = this.#architecture.sources.exports(absolute);
    return isUnreadable(exports)
      ? []
      : [...new Set([...exports.named.keys(), ...this.#starred(absolute).names.keys()])];
  }

  /** False if a file is known to lack an export. */
  mayExport(file: PlacedFile, name: string): boolean {
    const exports = this.#architecture.sources.exports(file.absolute);
    // The compiler of a component adds its default export.
    if (isUnreadable(exports) || isComponent(file.path) || this.find(file, exports, name)) return true;
    const { opaque, isReadable } = this.#starred(file.absolute);
    if (opaque.length > 0 || !isReadable) return true;
    // An object that CommonJS exports as a whole may have a member of any name.
    return !exports.isModule && (name === "default" || exports.named.size === 0 || exports.named.has(WHOLE_EXPORT));
  }

  opaqueStarsOf({ absolute }: PlacedFile): readonly Star[] {
    return this.#starred(absolute).opaque;
  }

  #indexStars(barrel: string): StarredNames {
    const architecture = this.#architecture;
    const names = new Map<string, FoundExport[]>();
    let isReadable = true;
    const opaque: Star[] = [];
    const reached = new Map<string, Star | undefined>([[barrel, undefined]]);
    for (const [file, star] of reached) {
      const exports = architecture.sources.exports(file);
      isReadable &&= !isUnreadable(exports);
      if (isUnreadable(exports)) continue;
      for (const [name, entry] of exports.named) {
        // `export *` leaves out the default export, while `module.exports = require()` passes on everything.
        if (star && (name !== "default" || star.reference.loader === "require"))
          getOrAdd(names, name, () => []).push({ entry, star });
      }
      if (exports.stars.length === 0) continue;
      const targetsOf = architecture.targetsFrom(architecture.file(file));
      for (const reference of exports.stars) {
        for (const to of targetsOf(reference)) {
          const next = sourceFileOf(to);
          if (!next || next.isDriver) opaque.push({ reference, to, previous: star });
          else if (!reached.has(next.absolute)) reached.set(next.absolute, { reference, to, previous: star });
        }
      }
    }
    return { names, opaque, isReadable };
  }
}
