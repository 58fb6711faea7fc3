// Follows imports through files in no layer, such as a barrel, to the layered files and packages behind them.
//
// With a call of `defineLayers` for each package, all other packages are in no layer to each call. So the way is taken
// in legs, and a leg through files that a call has no say on is walked once for all such calls.
import { isTestSuite } from "../base/file-kinds.js";
import { namesOrWhole } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import { ReexportWalk, remembered, type Arrival, type ExportSearch, type Trail } from "./reexport-walk.js";
import { packageNameOf, sourceFileOf, type PlacedFile, type Target } from "./target.js";

/**
 * The file to look into for a target. A layered file answers for its own imports, unless it is a mock or a test's
 * helper, which gets no reports. An import of a file of test cases is a breach in itself.
 */
export function fileToFollow(target: Target): PlacedFile | undefined {
  if (target.kind !== "file" || target.isDriver) return undefined;
  const { place, isUncheckedTest, path } = target.file;
  return !place || (isUncheckedTest && !isTestSuite(path)) ? sourceFileOf(target) : undefined;
}

/** A walk from one export, for as long as the same calls have a say on the files. */
type Leg = readonly Stop[];

interface Stop {
  readonly arrival: Arrival;
  /** The calls that have a say on the target, if it is a file. */
  readonly calls: readonly Architecture[];
  /** Set where the way goes on beyond the leg: the file, and the key of each further leg. */
  readonly onward?: { readonly file: string; readonly starts: readonly Start[] };
}

interface Start {
  readonly key: string;
  readonly name: string | undefined;
  readonly typeOnly: boolean;
}

/** A leg as one search has come to it. */
interface Stage {
  readonly leg: Leg;
  readonly typeOnly: boolean;
  readonly after: { readonly stage: Stage; readonly trail: Trail | undefined } | undefined;
  /** Whether the leg is in this call's terms, or in those that all calls share. */
  readonly isOwn: boolean;
}

export class IndirectSearch {
  /** What lies behind an export of a file in no layer, and could break a rule. */
  readonly behind: ExportSearch;
  /** The same for an importer in a leaf, to which every package matters. */
  readonly behindForLeaf: ExportSearch;
  readonly #architecture: Architecture;
  readonly #leg: (key: string, start: readonly [file: string, name: string | undefined]) => Leg;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.behind = remembered(architecture, (file, name) => this.#search(file, name, false));
    this.behindForLeaf = remembered(architecture, (file, name) => this.#search(file, name, true));
    this.#leg = architecture.disk.cache.brief((_, [file, name]: readonly [string, string | undefined]) =>
      this.#walk(file, name),
    );
  }

  #search(first: PlacedFile, firstName: string | undefined, isForLeaf: boolean): Arrival[] {
    const architecture = this.#architecture;
    const arrivals: Arrival[] = [];
    const stages: Stage[] = [];
    const seen = [new Set<string>(), new Set<string>()] as const;
    const enter = (file: string, { key, name, typeOnly }: Start, isOwn: boolean, after: Stage["after"]): void => {
      const keys = seen[typeOnly ? 1 : 0];
      if (keys.size === keys.add(key).size) return;
      const walker = isOwn ? this : architecture.peers.neutralFor(architecture).indirect;
      stages.push({ leg: walker.#leg(key, [file, name]), typeOnly, after, isOwn });
    };
    enter(
      first.absolute,
      startAt(first.absolute, firstName, false),
      architecture.peers.near(first.absolute).includes(architecture),
      undefined,
    );
    for (const stage of stages) {
      for (const stop of stage.leg) {
        const isNear = stop.calls.includes(architecture);
        const own =
          stage.isOwn || isNear || isForLeaf || this.#mayBreakRule(stop.arrival.to)
            ? this.#inOwnTerms(stage, stop.arrival)
            : undefined;
        // A file in no layer is only a way to others, unless a list of drivers or packages can name it.
        if (own && (own.to.kind !== "file" || own.to.file.place || own.to.isDriver || own.to.packageName !== undefined))
          arrivals.push(own);
        if (!stop.onward || (own && !fileToFollow(own.to))) continue;
        for (const start of stop.onward.starts)
          enter(stop.onward.file, stage.typeOnly ? { ...start, typeOnly: true } : start, isNear, {
            stage,
            trail: stop.arrival.trail,
          });
      }
    }
    return arrivals;
  }

  #walk(path: string, name: string | undefined): Leg {
    const architecture = this.#architecture;
    const { peers } = architecture;
    const calls = peers.near(path);
    const isOnLeg = (file: PlacedFile): boolean =>
      peers.near(file.absolute) === calls || peers.near(file.absolute).includes(architecture);
    const enters = (target: Target): PlacedFile | undefined =>
      [fileToFollow(target)].find((file) => file && isOnLeg(file));
    const walk = new ReexportWalk<undefined>(architecture, { enters, withImplementations: true });
    walk.run({ file: architecture.file(path), name, state: undefined }, (visit, exports, entry) => {
      // A name that is not found may be anything that the file has.
      if (visit.name !== undefined && !entry) return walk.enter({ ...visit, name: undefined });
      for (const reference of entry ? (entry.restsOn ?? exports.used) : exports.references)
        walk.follow(visit, reference, reference, undefined);
    });
    return walk.arrivals.flatMap((arrival): Stop[] => {
      const { to } = arrival;
      if (to.kind !== "file") return [{ arrival, calls: [] }];
      const near = peers.near(to.file.absolute);
      const next = fileToFollow(to);
      if (!next || isOnLeg(next))
        return next && !next.place && to.packageName === undefined ? [] : [{ arrival, calls: near }];
      const starts = namesOrWhole(arrival).map((each) =>
        startAt(next.absolute, each.name, arrival.typeOnly || each.typeOnly),
      );
      return [{ arrival, calls: near, onward: { file: next.absolute, starts } }];
    });
  }

  /** Whether a rule of this call could object to a target that its patterns have no say on. */
  #mayBreakRule(to: Target): boolean {
    const { layers, internalFolders } = this.#architecture.policy;
    if (to.kind === "unresolved" || to.isDriver) return true;
    const name = packageNameOf(to);
    if (name === undefined) return false;
    if (to.kind === "file" && (to.file.isUncheckedTest || to.file.segments.some((each) => internalFolders.has(each))))
      return true;
    return layers.some(
      ({ packages: { allow, deny, own } }) =>
        deny.find(name) ?? own.find(name) ?? (to.kind === "package" && allow && !allow.find(name)),
    );
  }

  #inOwnTerms(stage: Stage, arrival: Arrival): Arrival {
    if (stage.isOwn && !stage.after) return arrival;
    const architecture = this.#architecture;
    const { to, reference, unreadable } = arrival;
    const trail = this.#trailOf(stage, arrival.trail);
    const typeOnly = stage.typeOnly || arrival.typeOnly;
    if (unreadable)
      return { ...arrival, to: { ...to, name: architecture.file(unreadable.absolute).path }, trail, typeOnly };
    const targets = architecture.targetsFrom(trail!.file)(reference!);
    const same = targets.find((each) =>
      each.kind === "file" && to.kind === "file" ? each.file.absolute === to.file.absolute : each.name === to.name,
    );
    return { ...arrival, to: same ?? targets[0]!, trail, typeOnly };
  }

  /** The files before the last are placed only if a message shows them. */
  #trailOf(stage: Stage, step: Trail | undefined): Trail | undefined {
    if (!step) return stage.after && this.#trailOf(stage.after.stage, stage.after.trail);
    const previous = (): Trail | undefined => this.#trailOf(stage, step.previous);
    return {
      ...step,
      file: this.#architecture.file(step.file.absolute),
      get previous(): Trail | undefined {
        return previous();
      },
    };
  }
}

function startAt(file: string, name: string | undefined, typeOnly: boolean): Start {
  return { key: name === undefined ? file : `${file}\0${name}`, name, typeOnly };
}
