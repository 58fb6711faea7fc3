// For an entry with `transitive`: what loads with a file, whole files as a bundler takes them.
import { getOrAdd } from "../../base/maps.js";
import { compareText } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import { isClientComponent } from "../../graph/conditions.js";
import { unknownBehind, type Arrival, type Trail } from "../../graph/reexport-walk.js";
import { loadsNothing, possibleTargets, sourceFileOf, type PlacedFile, type Target } from "../../graph/target.js";
import { Distances, type Steps } from "./distances.js";
import { isAllowed, isGoal, leadsOn } from "./links.js";

const SOME_GOAL: Steps = { goals: [""], files: [] };

/** The imports of a file that run and that matter, in the order of the code. */
interface Exits {
  /** What is to be reported, by its name. */
  readonly goals: ReadonlyMap<string, Pick<Arrival, "to" | "unreadable">>;
  readonly files: readonly PlacedFile[];
}

/** How a search differs from importer to importer, beside its ban. */
export interface Reach {
  /** Set for a client component, which loads nothing under the condition "react-server". */
  readonly isClient: boolean;
  /** Whether it enters the files that the entry holds for with other values of its placeholders. */
  readonly entersOthers: boolean;
}

/**
 * Works in two passes, each once for a file. The rough one takes every import to run, which needs no syntax tree. The
 * exact one leaves out what the compiler erases, and enters only the files in which the rough one found something.
 */
export class Loaded {
  readonly #architecture: Architecture;
  readonly #ban: Ban;
  readonly #reach: Reach;
  readonly #exits: Map<string, Exits> = new Map();
  readonly #arrivals: Map<string, readonly Arrival[]> = new Map();
  readonly #rough: Distances = new Distances((path) => this.#roughSteps(this.#architecture.file(path)));
  readonly #exact: Distances = new Distances((path) => {
    const { goals, files } = this.#exitsOf(path);
    return { goals: [...goals.keys()], files: files.map(({ absolute }) => absolute) };
  });

  constructor(architecture: Architecture, ban: Ban, reach: Reach) {
    this.#architecture = architecture;
    this.#ban = ban;
    this.#reach = reach;
  }

  /** Each forbidden or unknown target that loads with another, by its shortest chain, the nearest first. */
  behind(target: Target): readonly Arrival[] {
    const file = this.#fileThatMayLeadOn(target);
    if (!file) return [];
    return getOrAdd(this.#arrivals, file.absolute, () =>
      [...this.#exact.from(file.absolute)]
        .sort(([a, first], [b, second]) => first - second || compareText(a, b))
        .map(([goal, distance]) => this.#arriveAt(goal, file, distance)),
    );
  }

  #fileToEnter(target: Target): PlacedFile | undefined {
    const { bans, policy } = this.#architecture;
    const file = sourceFileOf(target);
    if (!file || loadsNothing(target) || bans.coversFile(this.#ban.except, file)) return undefined;
    if (bans.answersForItself(this.#ban, file)) return undefined;
    if (!this.#reach.entersOthers && bans.othersOn(this.#ban, file).length > 0) return undefined;
    // A forbidden file is a breach whatever it loads, unless an exception permits that one file.
    return !bans.covers(this.#ban, target) || policy.exceptions.some(({ toFiles }) => toFiles.covers(file))
      ? file
      : undefined;
  }

  #fileThatMayLeadOn(target: Target): PlacedFile | undefined {
    const file = this.#fileToEnter(target);
    return file && this.#rough.from(file.absolute).size > 0 ? file : undefined;
  }

  #isGoal(importer: PlacedFile, target: Target): boolean {
    return isGoal(
      this.#architecture,
      this.#ban,
      { importer, target },
      (each) => this.#fileThatMayLeadOn(each) !== undefined,
    );
  }

  #roughSteps(from: PlacedFile): Steps {
    const links = this.#architecture.loads.linksOf(from.absolute);
    if (isUnreadable(links)) return SOME_GOAL;
    const files: string[] = [];
    for (const { reference, to } of links) {
      for (const target of leadsOn(this.#ban.entry, reference) ? possibleTargets(to) : []) {
        if (this.#isGoal(from, target)) return SOME_GOAL;
        const next = this.#fileToEnter(target);
        if (next) files.push(next.absolute);
      }
    }
    return { goals: [], files };
  }

  #exitsOf(path: string): Exits {
    return getOrAdd(this.#exits, path, () => {
      const { loads, sources } = this.#architecture;
      const from = this.#architecture.file(path);
      const links = loads.linksOf(path);
      if (isUnreadable(links))
        return { goals: new Map([[from.path, { to: unknownBehind(from, links), unreadable: from }]]), files: [] };
      const goals = new Map<string, { to: Target }>();
      const files: PlacedFile[] = [];
      for (const { reference, to } of links.filter((link) => leadsOn(this.#ban.entry, link.reference))) {
        if (to.isReactServer && (this.#reach.isClient || isClientComponent(sources.directives(path)))) continue;
        const isWanted = !isAllowed(this.#ban.entry, reference) && this.#isGoal(from, to);
        const next = this.#fileThatMayLeadOn(to);
        if (!(isWanted || next) || loads.isErased(from, reference)) continue;
        if (isWanted && !goals.has(to.name)) goals.set(to.name, { to });
        if (next) files.push(next);
      }
      return { goals, files };
    });
  }

  #arriveAt(goal: string, start: PlacedFile, distance: number): Arrival {
    let trail: Trail = { file: start, name: undefined, typeOnly: false, previous: undefined };
    for (let left = distance - 1; left > 0; left--) {
      const { files } = this.#exitsOf(trail.file.absolute);
      const file = files.find(({ absolute }) => this.#exact.from(absolute).get(goal) === left)!;
      trail = { ...trail, file, previous: trail };
    }
    const { to, unreadable } = this.#exitsOf(trail.file.absolute).goals.get(goal)!;
    return { to, names: "all", typeOnly: false, trail: unreadable ? trail.previous : trail, state: undefined };
  }
}
