// Finds the drivers and connections that project files pass on.
import { afterSteps, type Handle } from "../checks/connection.js";
import { isDriver } from "../checks/database.js";
import type { PlacedFile, Target } from "../checks/finding.js";
import type { Memo } from "../disk/cache.js";
import { WHOLE_EXPORT } from "../imports/exports.js";
import type { Flow, Step } from "../imports/flows.js";
import { hintsIn } from "../imports/hints.js";
import { wholeFile } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";
import type { Reached } from "./indirect.js";
import { onePer } from "./one-per.js";
import { hopsTo, relaysOf, sourceFileOf, type StarHop } from "./relays.js";
import { isUnreadable } from "./sources.js";
import { unreadableTarget, type Trail } from "./trail.js";

const HANDLES: readonly Handle[] = ["driver", "connection"];

interface Visit {
  readonly trail: Trail;
  readonly name: string | undefined;
  readonly typeOnly: boolean;
  /** What the name must be for the importer to end up with a driver or a connection. */
  readonly wanted: readonly Handle[];
}

class PassedDrivers {
  readonly #architecture: Architecture;
  readonly #relayed: Memo<readonly string[] | "origin">;
  readonly #leadsToOrigin: Memo<boolean>;
  readonly #search: Memo<readonly Reached[]>;

  constructor(architecture: Architecture) {
    const { cache } = architecture.codebase.disk;
    this.#architecture = architecture;
    this.#relayed = cache.lasting((file) => this.#filesRelayedBy(architecture.file(file)));
    this.#leadsToOrigin = cache.lasting((file) => this.#findOrigin(file));
    this.#search = cache.brief((key) => {
      const [file, name] = key.split("\0");
      return this.#find(architecture.file(file!), name);
    });
  }

  /** A quick test that spares most files the parser. */
  mayPassOn(file: PlacedFile): boolean {
    return !file.place || this.#leadsToOrigin(file.absolute);
  }

  /** The drivers behind one name of a file, or behind any if `name` is undefined. */
  behind(file: PlacedFile, name: string | undefined): readonly Reached[] {
    return this.#search(name === undefined ? file.absolute : `${file.absolute}\0${name}`);
  }

  /** The files whose exports this one may pass on, unless it may have a driver itself. */
  #filesRelayedBy(file: PlacedFile): readonly string[] | "origin" {
    const { neighbours, codebase, policy } = this.#architecture;
    if (!file.place || !this.#architecture.answersForItself(file) || neighbours.mayUseDatabase(file.absolute))
      return "origin";
    const script = codebase.sources.script(file.absolute);
    if (isUnreadable(script)) return [];
    const { imported, relayed } = hintsIn(script.code);
    if (imported.some((specifier) => policy.drivers.packages.find(specifier))) return "origin";
    if (relayed.length === 0 && policy.drivers.files.included.length === 0) return [];
    const targetsOf = this.#architecture.targetsFrom(file.absolute);
    const resolve = (specifiers: readonly string[]): Target[] =>
      specifiers.flatMap((specifier) => targetsOf(wholeFile(specifier)));
    if (resolve(imported).some((target) => isDriver(policy, target))) return "origin";
    return resolve(relayed).flatMap((target) => sourceFileOf(target)?.absolute ?? []);
  }

  #findOrigin(start: string): boolean {
    const files = new Set([start]);
    for (const file of files) {
      const relayed = this.#relayed(file);
      if (relayed === "origin") return true;
      for (const next of relayed) files.add(next);
    }
    return false;
  }

  #find(start: PlacedFile, startName: string | undefined): Reached[] {
    const architecture = this.#architecture;
    const relays = relaysOf(architecture);
    const reached: Reached[] = [];
    const visits = new Map<string, Visit>();
    const enter = (file: PlacedFile, previous: Trail | undefined, rest: Omit<Visit, "trail">): void => {
      for (const each of architecture.withImplementation(file)) {
        const key = [each.absolute, rest.name ?? "\0", rest.typeOnly, ...rest.wanted].join("\0");
        if (!visits.has(key)) visits.set(key, { ...rest, trail: { file: each, previous } });
      }
    };
    const arrive = (trail: Trail, to: Target, rest: Omit<Visit, "trail">): void => {
      if (isDriver(architecture.policy, to)) {
        const handle = afterSteps("driver", rest.name === undefined ? [] : [`.${rest.name}`]);
        // Even a query function is the driver's own, if it is passed on as it is.
        if (handle ? rest.wanted.includes(handle) : rest.wanted === HANDLES)
          reached.push({ to, names: "none", typeOnly: rest.typeOnly, trail });
      } else if (sourceFileOf(to)) {
        enter(sourceFileOf(to)!, trail, rest);
      }
    };
    const followFlow = (
      { trail, typeOnly, wanted }: Visit,
      { reference, name, steps, typeOnly: isType }: Flow,
    ): void => {
      const rest = { name, typeOnly: typeOnly || isType, wanted: before(steps, wanted) };
      if (rest.wanted.length > 0)
        for (const to of architecture.targetsFrom(trail.file.absolute)(reference)) arrive(trail, to, rest);
    };
    const followHops = (visit: Visit, hops: readonly StarHop[]): void => {
      const trail = hops
        .slice(0, -1)
        .reduce((previous, { to }): Trail => ({ file: sourceFileOf(to)!, previous }), visit.trail);
      arrive(trail, hops.at(-1)!.to, { ...visit, typeOnly: visit.typeOnly || hops.some(({ star }) => star.typeOnly) });
    };

    enter(start, undefined, { name: startName, typeOnly: false, wanted: HANDLES });
    for (const visit of visits.values()) {
      const { trail, name, typeOnly } = visit;
      const file = trail.file.absolute;
      const exports = architecture.codebase.sources.exports(file);
      if (isUnreadable(exports)) {
        if (trail.file.place?.layer.database)
          reached.push({ to: unreadableTarget(architecture, exports), names: "none", typeOnly, trail: trail.previous });
      } else if (name === undefined) {
        for (const { flows } of exports.named.values()) for (const flow of flows) followFlow(visit, flow);
        for (const reference of exports.stars)
          followFlow(visit, { reference, name, typeOnly: reference.typeOnly, steps: [] });
      } else {
        const found = relays.find(file, name) ?? relays.find(file, WHOLE_EXPORT);
        if (!found) for (const hop of relays.opaqueStars(file)) followHops(visit, hopsTo(hop));
        else if (found.hops.length > 0) followHops(visit, found.hops);
        else for (const flow of found.entry.flows) followFlow(visit, flow);
      }
    }
    return reached;
  }
}

/** What a value must be for the steps to make it one of `wanted`. */
function before(steps: readonly Step[], wanted: readonly Handle[]): readonly Handle[] {
  return steps.length === 0
    ? wanted
    : HANDLES.filter((handle) => wanted.some((each) => each === afterSteps(handle, steps)));
}

export const passedDriversOf: (architecture: Architecture) => PassedDrivers = onePer(
  (architecture) => new PassedDrivers(architecture),
);
