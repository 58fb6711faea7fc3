// Follows an import through files in no layer, to the layered files and packages behind them.
import { isDriver } from "../checks/database.js";
import type { PlacedFile, Target } from "../checks/finding.js";
import type { Reference } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";
import { onePer } from "./one-per.js";
import { relaysOf, sourceFileOf } from "./relays.js";
import { isUnreadable } from "./sources.js";
import { unreadableTarget, type Trail } from "./trail.js";

export interface Reached {
  readonly to: Target;
  readonly names: Reference["names"];
  readonly typeOnly: boolean;
  readonly trail: Trail | undefined;
}

interface Visit {
  readonly trail: Trail;
  /** Undefined for the whole file. */
  readonly name: string | undefined;
  readonly typeOnly: boolean;
}

/** The file to look into, if a target is one that no layer answers for. */
export function followable({ policy }: Architecture, target: Target): PlacedFile | undefined {
  const file = target.kind === "file" && !target.file.place ? sourceFileOf(target) : undefined;
  return file && !isDriver(policy, target) ? file : undefined;
}

export function namesOrWhole({
  names,
  typeOnly,
}: Pick<Reference, "names" | "typeOnly">): readonly { name: string | undefined; typeOnly: boolean }[] {
  return typeof names === "string" ? [{ name: undefined, typeOnly }] : names;
}

class Walk {
  readonly reached: Reached[] = [];
  readonly #architecture: Architecture;
  readonly #visits: Map<string, Visit> = new Map();

  constructor(architecture: Architecture, file: PlacedFile, name: string | undefined) {
    this.#architecture = architecture;
    this.#enter(file, undefined, name, false);
    for (const visit of this.#visits.values()) this.#visit(visit);
  }

  #enter(file: PlacedFile, previous: Trail | undefined, name: string | undefined, typeOnly: boolean): void {
    for (const each of this.#architecture.withImplementation(file)) {
      const key = `${each.absolute}\0${name ?? "\0"}\0${typeOnly}`;
      if (!this.#visits.has(key)) this.#visits.set(key, { trail: { file: each, previous }, name, typeOnly });
    }
  }

  #visit({ trail, name, typeOnly }: Visit): void {
    const architecture = this.#architecture;
    const exports = architecture.codebase.sources.exports(trail.file.absolute);
    if (isUnreadable(exports)) {
      this.reached.push({
        to: unreadableTarget(architecture, exports),
        names: "none",
        typeOnly,
        trail: trail.previous,
      });
      return;
    }
    const found = name === undefined ? undefined : relaysOf(architecture).find(trail.file.absolute, name);
    if (name === undefined) {
      for (const reference of exports.references) this.#follow(trail, reference, reference, typeOnly);
    } else if (!found) {
      this.#enter(trail.file, trail.previous, undefined, typeOnly);
    } else if (found.hops.length > 0) {
      let [last, isType] = [trail, typeOnly];
      for (const [index, { to, star }] of found.hops.entries()) {
        isType ||= star.typeOnly;
        const next = followable(architecture, to);
        if (!next || index === found.hops.length - 1)
          return this.#arrive(last, to, { names: [{ name, typeOnly: isType }], typeOnly: isType }, isType);
        last = { file: next, previous: last };
      }
    } else if (found.entry.relay) {
      const relay = found.entry.relay;
      const names = relay.name === undefined ? "all" : [{ name: relay.name, typeOnly: relay.typeOnly }];
      this.#follow(trail, relay.reference, { names, typeOnly: relay.typeOnly }, typeOnly);
    } else {
      for (const reference of exports.used) this.#follow(trail, reference, reference, typeOnly);
    }
  }

  #follow(trail: Trail, reference: Reference, taken: Pick<Reference, "names" | "typeOnly">, typeOnly: boolean): void {
    for (const to of this.#architecture.targetsFrom(trail.file.absolute)(reference))
      this.#arrive(trail, to, taken, typeOnly);
  }

  #arrive(trail: Trail, to: Target, taken: Pick<Reference, "names" | "typeOnly">, typeOnly: boolean): void {
    const file = followable(this.#architecture, to);
    if (file) for (const each of namesOrWhole(taken)) this.#enter(file, trail, each.name, typeOnly || each.typeOnly);
    // A file in no layer is only a way to others, unless a list can name it.
    if (to.kind !== "file" || to.file.place || to.file.isDriver || to.packageName !== undefined) {
      this.reached.push({ to, names: taken.names, typeOnly: typeOnly || taken.typeOnly, trail });
    }
  }
}

const walksOf = onePer((architecture: Architecture) =>
  architecture.codebase.disk.cache.brief((key): readonly Reached[] => {
    const [file, name] = key.split("\0");
    return new Walk(architecture, architecture.file(file!), name).reached;
  }),
);

/** All that a name of a file in no layer leads to, nearest first. */
export function reachedThrough(
  architecture: Architecture,
  file: PlacedFile,
  name: string | undefined,
): readonly Reached[] {
  return walksOf(architecture)(name === undefined ? file.absolute : `${file.absolute}\0${name}`);
}
