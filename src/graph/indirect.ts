// Follows imports through files in no layer, such as a barrel, to the layered files and packages behind them.
//
// With a call of `defineLayers` for each package, all other packages are in no layer to each call. So a leg through
// files that a call has no say on is walked once, by a neutral call, and only what matters is put in its own terms.
import type { Memo } from "../disk/cache.js";
import type { Architecture } from "./architecture.js";
import { fileToFollow, isOnlyAWay, startAt, walkLeg, type Start, type Stop } from "./legs.js";
import { remembered, type Arrival, type ExportSearch, type Trail } from "./reexport-walk.js";
import { isUnknown, packageNameOf, type PlacedFile, type Target } from "./target.js";

/** A leg as one search has come to it. */
interface Stage {
  readonly stops: readonly Stop[];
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
  readonly #leg: Memo<readonly Stop[], Start>;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.behind = remembered(architecture, (file, name) => this.#search(file, name, false));
    this.behindForLeaf = remembered(architecture, (file, name) => this.#search(file, name, true));
    this.#leg = architecture.disk.cache.brief((_, start: Start) => walkLeg(architecture, start));
  }

  #search({ absolute }: PlacedFile, name: string | undefined, isForLeaf: boolean): Arrival[] {
    const architecture = this.#architecture;
    const { peers } = architecture;
    const arrivals: Arrival[] = [];
    const stages: Stage[] = [];
    const [seenForValues, seenForTypes] = [new Set<string>(), new Set<string>()];
    const enter = (start: Start, isOwn: boolean, after: Stage["after"]): void => {
      const typeOnly = start.typeOnly || Boolean(after?.stage.typeOnly);
      const seen = typeOnly ? seenForTypes : seenForValues;
      if (seen.has(start.key)) return;
      seen.add(start.key);
      const walker = isOwn ? this : peers.neutralFor(architecture).indirect;
      stages.push({ stops: walker.#leg(start.key, start), typeOnly, after, isOwn });
    };
    enter(startAt(absolute, name, false), peers.near(absolute).includes(architecture), undefined);
    for (const stage of stages) {
      for (const { arrival, calls, onward } of stage.stops) {
        const isNear = calls.includes(architecture);
        const matters = stage.isOwn || isNear || isForLeaf || this.#mayBreakRule(arrival.to);
        const own = matters ? this.#inOwnTerms(stage, arrival) : undefined;
        if (own && !isOnlyAWay(own.to)) arrivals.push(own);
        if (own && !fileToFollow(own.to)) continue;
        for (const start of onward) enter(start, isNear, { stage, trail: arrival.trail });
      }
    }
    return arrivals;
  }

  /** Whether a rule of this call could object to a target that its patterns have no say on. */
  #mayBreakRule(to: Target): boolean {
    const { layers, internalFolders } = this.#architecture.policy;
    if (isUnknown(to) || to.isDriver) return true;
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
