import { implementationOf } from "../base/file-kinds.js";
import { isUnreadable, type Unreadable } from "../disk/disk.js";
import type { Export, Exports } from "../syntax/exports.js";
import type { Flow } from "../syntax/flows.js";
import { namesOrWhole, takenBy, type Reference, type Taken } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import type { Star } from "./export-index.js";
import type { PlacedFile, Target } from "./target.js";

/** The files that a walk has passed, last first. Trails share their tails, which keeps long chains cheap. */
export interface Trail {
  readonly file: PlacedFile;
  /** The export that is wanted of the file, or undefined for the whole file. */
  readonly name: string | undefined;
  /** Whether some import on the way here was type-only. */
  readonly typeOnly: boolean;
  readonly previous: Trail | undefined;
}

/** A file that the walk looks into. `state` is the caller's, and is handed on along re-exports. */
export type Visit<State> = Trail & { readonly state: State };

/** A target that the walk came to. `trail` ends at the file that imports it. */
export interface Arrival<State = unknown> extends Taken {
  readonly to: Target;
  /** The import that leads to it. */
  readonly reference?: Reference;
  readonly trail: Trail | undefined;
  readonly state: State;
  /** Set if `to` stands for whatever lies behind this file, which cannot be read. */
  readonly unreadable?: PlacedFile;
}

export interface WalkOptions<State> {
  /** The file to look into for a target. Undefined ends the walk there. */
  readonly enters: (target: Target, reference: Reference) => PlacedFile | undefined;
  /** Whether `a.d.ts` also leads to the `a.js` beside it, which has imports of its own. */
  readonly withImplementations: boolean;
  /** Where a name is a namespace, as after `export * as name`: the one member that is wanted, and the state for it. */
  readonly memberOf?: (state: State) => readonly [name: string, state: State] | undefined;
}

/** Finds all that one export of a file leads to, nearest first. Without a name, all that the whole file leads to. */
export type ExportSearch = (file: PlacedFile, name: string | undefined) => readonly Arrival[];

export function remembered({ disk }: Architecture, search: ExportSearch): ExportSearch {
  const memo = disk.cache.brief((_, [file, name]: Parameters<ExportSearch>) => search(file, name));
  return (file, name) => memo(name === undefined ? file.absolute : `${file.absolute}\0${name}`, [file, name]);
}

/** The target that stands for whatever lies behind a file that cannot be read. */
export function unknownBehind({ path }: PlacedFile, { problem }: Unreadable): Target {
  const reason = `That file ${problem}, so what it passes on is unknown. Mend or split it, or add an exception.`;
  return { kind: "unresolved", name: path, reason, isFault: true, isDriver: false };
}

/** The links of a list that points backwards, first to last. */
export function stepsOf<Step extends { readonly previous: Step | undefined }>(last: Step | undefined): Step[] {
  const steps: Step[] = [];
  for (let step = last; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

/**
 * Follows a name through `export { name } from`, `export *` and their CommonJS kin, nearest files first. Where the
 * re-exports end, the caller may lead it further. It does not recurse, and it ends on cycles.
 */
export class ReexportWalk<State> {
  readonly arrivals: Arrival<State>[] = [];
  readonly visits: Map<string, Visit<State>> = new Map();
  readonly #architecture: Architecture;
  readonly #options: WalkOptions<State>;

  constructor(architecture: Architecture, options: WalkOptions<State>) {
    this.#architecture = architecture;
    this.#options = options;
  }

  /** `atEnd` gets each visit that is no re-export: a whole file, a declared name (with its `entry`) or a missing one. */
  run(
    start: Pick<Visit<State>, "file" | "name" | "state">,
    atEnd?: (visit: Visit<State>, exports: Exports, entry: Export | undefined) => void,
  ): void {
    const { sources, exportIndex } = this.#architecture;
    this.enter({ file: start.file, name: start.name, typeOnly: false, previous: undefined, state: start.state });
    for (const visit of this.visits.values()) {
      const { file, name, typeOnly, previous, state } = visit;
      const exports = sources.exports(file.absolute);
      if (isUnreadable(exports)) {
        const to = unknownBehind(file, exports);
        this.arrivals.push({ to, names: "none", typeOnly, trail: previous, state, unreadable: file });
        continue;
      }
      const found = name === undefined ? undefined : exportIndex.find(file, exports, name);
      if (found?.star)
        for (const star of [found.star, ...exportIndex.twinsOf(file, name!, found.star)]) this.followStars(visit, star);
      else if (found?.entry.relay) this.#followRelay(visit, found.entry.relay);
      else atEnd?.(visit, exports, found?.entry);
    }
  }

  #followRelay(visit: Visit<State>, { reference, name, typeOnly }: Flow): void {
    const [wanted, state] = (name === undefined && this.#options.memberOf?.(visit.state)) || [name, visit.state];
    this.follow(visit, reference, takenBy({ name: wanted, typeOnly }), state);
  }

  /** Queues a visit, unless the same one has been made. */
  enter(visit: Visit<State>): void {
    const { file, name, typeOnly, state } = visit;
    const key = `${file.absolute}\0${name ?? "\0"}\0${typeOnly}\0${String(state)}`;
    if (!this.visits.has(key)) this.visits.set(key, visit);
    const script = this.#options.withImplementations ? implementationOf(file.absolute) : undefined;
    if (script !== undefined && this.#architecture.disk.isFile(script))
      this.enter({ ...visit, file: this.#architecture.file(script) });
  }

  /** Goes on along an import of the visited file, for the names in `taken`. */
  follow(visit: Visit<State>, reference: Reference, taken: Taken, state: State): void {
    for (const to of this.#architecture.targetsFrom(visit.file)(reference))
      this.#arrive(visit, { to, reference }, taken, state);
  }

  /** Goes on along a chain of `export *` that starts in the visited file, as far as its files are entered. */
  followStars(visit: Visit<State>, last: Star): void {
    const { name, state } = visit;
    let trail: Trail = visit;
    for (const star of stepsOf(last)) {
      const typeOnly = trail.typeOnly || star.reference.typeOnly;
      const file = star === last ? undefined : this.#options.enters(star.to, star.reference);
      if (!file) return this.#arrive(trail, star, takenBy({ name, typeOnly }), state);
      trail = { file, name, typeOnly, previous: trail };
    }
  }

  #arrive(trail: Trail, { to, reference }: Pick<Star, "to" | "reference">, taken: Taken, state: State): void {
    this.arrivals.push({ to, reference, names: taken.names, typeOnly: trail.typeOnly || taken.typeOnly, trail, state });
    const file = this.#options.enters(to, reference);
    if (!file) return;
    for (const { name, typeOnly } of namesOrWhole(taken))
      this.enter({ file, name, typeOnly: trail.typeOnly || typeOnly, previous: trail, state });
  }
}
