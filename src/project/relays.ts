// Finds the file that exports a name, behind any `export *`.
import type { PlacedFile, Target } from "../checks/finding.js";
import type { Memo } from "../disk/cache.js";
import type { Export } from "../imports/exports.js";
import type { Reference } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";
import { onePer } from "./one-per.js";
import { isUnreadable } from "./sources.js";

/** A target, and the `export *` by which it was reached from the file before it. */
export interface StarHop {
  readonly to: Target;
  readonly star: Reference;
  readonly previous: StarHop | undefined;
}

export interface Found {
  /** From the file that was asked to the one that has the name. */
  readonly hops: readonly StarHop[];
  readonly file: string;
  readonly entry: Export;
}

interface StarIndex {
  readonly names: ReadonlyMap<string, readonly [hop: StarHop, file: string, entry: Export]>;
  /** Where stars lead to something whose names are unknown. */
  readonly opaque: readonly StarHop[];
}

/** The source file on disk that a target is, if it is one. */
export function sourceFileOf(target: Target): PlacedFile | undefined {
  return target.kind === "file" && target.exists && target.file.isSource ? target.file : undefined;
}

export function hopsTo(last: StarHop): StarHop[] {
  const hops: StarHop[] = [];
  for (let hop: StarHop | undefined = last; hop; hop = hop.previous) hops.push(hop);
  return hops.reverse();
}

class Relays {
  readonly #architecture: Architecture;
  readonly #index: Memo<StarIndex>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#index = architecture.codebase.disk.cache.brief((file) => this.#indexStars(file));
  }

  find(file: string, name: string): Found | undefined {
    const exports = this.#architecture.codebase.sources.exports(file);
    if (isUnreadable(exports)) return undefined;
    const own = exports.named.get(name);
    if (own) return { hops: [], file, entry: own };
    const starred = exports.stars.length > 0 ? this.#index(file).names.get(name) : undefined;
    return starred && { hops: hopsTo(starred[0]), file: starred[1], entry: starred[2] };
  }

  /** Every name that a file is known to export. */
  namesOf(file: string): string[] {
    const exports = this.#architecture.codebase.sources.exports(file);
    return isUnreadable(exports) ? [] : [...new Set([...exports.named.keys(), ...this.#index(file).names.keys()])];
  }

  opaqueStars(file: string): readonly StarHop[] {
    return this.#index(file).opaque;
  }

  #indexStars(barrel: string): StarIndex {
    const names = new Map<string, readonly [StarHop, string, Export]>();
    const opaque: StarHop[] = [];
    const reached = new Map<string, StarHop | undefined>([[barrel, undefined]]);
    for (const [file, hop] of reached) {
      const exports = this.#architecture.codebase.sources.exports(file);
      if (isUnreadable(exports)) continue;
      for (const [name, entry] of exports.named) {
        // `export *` leaves out the default export, while `module.exports = require()` passes on everything.
        if (hop && !names.has(name) && (name !== "default" || hop.star.loader === "require"))
          names.set(name, [hop, file, entry]);
      }
      for (const star of exports.stars) {
        for (const to of this.#architecture.targetsFrom(file)(star)) {
          const next = sourceFileOf(to);
          if (!next || next.isDriver) opaque.push({ to, star, previous: hop });
          else if (!reached.has(next.absolute)) reached.set(next.absolute, { to, star, previous: hop });
        }
      }
    }
    return { names, opaque };
  }
}

export const relaysOf: (architecture: Architecture) => Relays = onePer((architecture) => new Relays(architecture));
