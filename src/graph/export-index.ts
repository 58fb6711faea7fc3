import type { Memo } from "../disk/cache.js";
import { isUnreadable } from "../disk/disk.js";
import type { Export, Exports } from "../syntax/exports.js";
import type { Reference } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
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
  readonly names: ReadonlyMap<string, FoundExport>;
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
    return exports.stars.length > 0 ? this.#starred(file.absolute).names.get(name) : undefined;
  }

  namesOf({ absolute }: PlacedFile): string[] {
    const exports = this.#architecture.sources.exports(absolute);
    return isUnreadable(exports)
      ? []
      : [...new Set([...exports.named.keys(), ...this.#starred(absolute).names.keys()])];
  }

  opaqueStarsOf({ absolute }: PlacedFile): readonly Star[] {
    return this.#starred(absolute).opaque;
  }

  #indexStars(barrel: string): StarredNames {
    const architecture = this.#architecture;
    const names = new Map<string, FoundExport>();
    const opaque: Star[] = [];
    const reached = new Map<string, Star | undefined>([[barrel, undefined]]);
    for (const [file, star] of reached) {
      const exports = architecture.sources.exports(file);
      if (isUnreadable(exports)) continue;
      for (const [name, entry] of exports.named) {
        // `export *` leaves out the default export, while `module.exports = require()` passes on everything.
        if (star && !names.has(name) && (name !== "default" || star.reference.loader === "require"))
          names.set(name, { entry, star });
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
    return { names, opaque };
  }
}
