// For an item without `transitive`: follows each imported name through barrels to where it comes from.
import type { Architecture } from "../../architecture/architecture.js";
import type { Ban } from "../../architecture/bans.js";
import { barrelOf, type PlacedFile, type PlacedTarget } from "../../architecture/placed.js";
import { oncePer } from "../../base/maps.js";
import { starsToUnknown } from "../../graph/export-lookup.js";
import { ExportSearch, type Guide, type Next } from "../../graph/export-search.js";
import { ANY_MEMBER, type MemberPath } from "../../syntax/members.js";
import { takenBy } from "../../syntax/reference.js";
import { goalBehind, goalOf, type Goal } from "../dependency.js";
import { namesInMemberPath } from "../names-taken.js";
import { isGoal, createPrefilter, type MayLeadToGoal } from "./goals.js";

export const reexportsOf: (architecture: Architecture) => Reexports = oncePer((each) => new Reexports(each));

class Reexports {
  /** The search for a ban's forbidden or unknown targets. Its state is the members that are read of a name. */
  readonly searchFor: (ban: Ban) => ExportSearch<MemberPath, Goal>;
  readonly #architecture: Architecture;
  readonly #mayLeadToGoal: MayLeadToGoal;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#mayLeadToGoal = createPrefilter(architecture, barrelOf, architecture.sources.mayReexport);
    this.searchFor = oncePer((ban) => new ExportSearch(architecture.graph, this.#guideFor(ban)));
  }

  /** Whether a ban looks through a target, and might find something there. */
  isWorthASearch(ban: Ban, target: PlacedTarget): boolean {
    const barrel = barrelOf(target);
    return barrel !== undefined && this.#mayLeadToGoal(ban, barrel) && this.#fileToEnter(ban, target) !== undefined;
  }

  #fileToEnter(ban: Ban, target: PlacedTarget): PlacedFile | undefined {
    const { bans } = this.#architecture;
    const file = barrelOf(target);
    if (!file || bans.reportedIn(ban.item, file).includes(ban)) return undefined;
    return bans.covers(ban, target) || bans.exempts(ban, target) ? undefined : file;
  }

  #guideFor(ban: Ban): Guide<MemberPath, Goal> {
    const architecture = this.#architecture;
    const mayLeadOn = (target: PlacedTarget): boolean => this.isWorthASearch(ban, target);
    return {
      enters: (target): string | undefined => {
        const placed = architecture.place(target);
        return placed && this.#fileToEnter(ban, placed)?.absolute;
      },
      goalAt(reached): Goal | undefined {
        const { importer, names, state: members } = reached;
        const target = architecture.place(reached.target);
        if (!target || !isGoal(architecture, ban, { importer, target }, mayLeadOn)) return undefined;
        if (typeof names === "string") return goalOf(reached, target);
        const taken = names.flatMap((each) => namesInMemberPath(architecture, target, { ...each, members }));
        return goalOf({ ...reached, names: taken }, target);
      },
      goalBehind: (unreadable, typeOnly) => goalBehind(architecture, unreadable, typeOnly),
      atEnd({ path, name }, { named, stars }, declared): Next<MemberPath, Goal>[] {
        if (declared) return [];
        // A name that is not found comes by `export *` from a package, or else may be anything that the file passes on.
        const toUnknown = name === undefined ? [] : starsToUnknown(architecture.graph, path);
        if (toUnknown.length > 0) return toUnknown.map((chain) => ({ stars: chain }));
        const reexports = [...named.values()].flatMap(({ reexport }) => reexport ?? []);
        return [
          ...reexports.map((reexport) => ({
            reference: reexport.reference,
            taken: takenBy(reexport),
            state: [ANY_MEMBER],
          })),
          ...stars.map((star) => ({ reference: star, taken: star, state: [ANY_MEMBER] })),
        ];
      },
      memberOf: ([name, ...state]) => (name === undefined || name === ANY_MEMBER ? undefined : { name, state }),
    };
  }
}
