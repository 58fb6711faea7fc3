// For an entry with `transitive`: what loads with a file, whole files as a bundler takes them.
import { getOrAdd } from "../../base/maps.js";
import { compareText } from "../../base/text.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { unknownBehind, type Arrival, type Trail } from "../../graph/reexport-walk.js";
import type { PlacedFile, Target } from "../../graph/target.js";
import { Distances } from "./distances.js";
import type { Ways } from "./ways.js";

/** The imports of a file that run and that matter, in the order of the code. */
interface Exits {
  /** What is to be reported, by its name. */
  readonly goals: ReadonlyMap<string, Pick<Arrival, "to" | "unreadable">>;
  readonly files: readonly PlacedFile[];
}

export class Loaded {
  readonly #architecture: Architecture;
  readonly #ways: Ways;
  readonly #exits: Map<string, Exits> = new Map();
  readonly #arrivals: Map<string, readonly Arrival[]> = new Map();
  readonly #distances: Distances = new Distances((path) => {
    const { goals, files } = this.#exitsOf(path);
    return { goals: [...goals.keys()], files: files.map(({ absolute }) => absolute) };
  });

  constructor(architecture: Architecture, ways: Ways) {
    this.#architecture = architecture;
    this.#ways = ways;
  }

  /** Each forbidden or unknown target that loads with a file, by its shortest chain, the nearest first. */
  behind(file: PlacedFile): readonly Arrival[] {
    return getOrAdd(this.#arrivals, file.absolute, () =>
      [...this.#distances.from(file.absolute)]
        .sort(([a, first], [b, second]) => first - second || compareText(a, b))
        .map(([goal, distance]) => this.#arriveAt(goal, file, distance)),
    );
  }

  #arriveAt(goal: string, start: PlacedFile, distance: number): Arrival {
    let trail: Trail = { file: start, name: undefined, typeOnly: false, previous: undefined };
    for (let left = distance - 1; left > 0; left--) {
      const { files } = this.#exitsOf(trail.file.absolute);
      const file = files.find(({ absolute }) => this.#distances.from(absolute).get(goal) === left)!;
      trail = { ...trail, file, previous: trail };
    }
    const { to, unreadable } = this.#exitsOf(trail.file.absolute).goals.get(goal)!;
    return { to, names: "all", typeOnly: false, trail: unreadable ? trail.previous : trail, state: undefined };
  }

  #exitsOf(path: string): Exits {
    return getOrAdd(this.#exits, path, () => {
      const { loads } = this.#architecture;
      const from = this.#architecture.file(path);
      const links = loads.linksOf(path);
      if (isUnreadable(links))
        return { goals: new Map([[from.path, { to: unknownBehind(from, links), unreadable: from }]]), files: [] };
      const goals = new Map<string, { to: Target }>();
      const files: PlacedFile[] = [];
      for (const { reference, to } of links) {
        const next = this.#ways.fileBehind(to);
        const isGoal = this.#ways.isGoal(from, to);
        const leadsOn = next !== undefined && this.#ways.mayLeadOn(next);
        // Whether the compiler erases the import takes the file's syntax tree, so that is asked last.
        if (!(isGoal || leadsOn) || this.#ways.isAllowed(reference) || loads.isErased(from, reference)) continue;
        if (isGoal && !goals.has(to.name)) goals.set(to.name, { to });
        if (leadsOn) files.push(next);
      }
      return { goals, files };
    });
  }
}
