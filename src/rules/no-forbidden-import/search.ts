import { getOrAdd } from "../../base/maps.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import { chainOf, dependenciesBehind, type Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { pathsTaken } from "../../graph/names-taken.js";
import { isUnknown, sourceFileOf } from "../../graph/target.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { forbiddenPartOf } from "./ban-check.js";
import { isAllowed, leadsOn } from "./links.js";
import { Loaded, type Reach } from "./loaded.js";
import { Origins } from "./origins.js";

/**
 * Looks behind imports for what bans forbid. What it learns about other files serves every importer, and it does not
 * notice a change to them, so it must not outlive a moment of the cache.
 */
export class BanSearch {
  readonly #architecture: Architecture;
  readonly #origins: Origins;
  readonly #loaded: Map<Ban, Map<string, Loaded>> = new Map();

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#origins = new Origins(architecture);
  }

  /** For the bans with `transitive`: the dependencies on what loads with a direct one, and is forbidden or unknown. */
  loadedWith(bans: readonly Ban[], direct: Dependency, code: ImportingCode): Dependency[] {
    return bans.flatMap((ban) => {
      if (!ban.entry.transitive || !leadsOn(ban.entry, direct.reference)) return [];
      const search = (entersOthers: boolean): Dependency[] => {
        const loaded = this.#loadedUnder(ban, { isClient: code.isClientComponent, entersOthers }).behind(direct.to);
        return dependenciesBehind({ ...direct, names: "all" }, () => loaded);
      };
      const all = search(true);
      if (all.length === 0 || this.#architecture.loads.isErased(direct.from, direct.reference, code.readUses))
        return [];
      // Where a file on the shortest chain reports a target itself, a longer chain may still lead there.
      const found = all.flatMap((each) =>
        this.#isReportedOnTheWay(ban, each) ? search(false).filter(({ to }) => to.name === each.to.name) : each,
      );
      return this.#reportable(ban, found, code);
    });
  }

  /** For the other bans: the dependencies on the origins of the names that a direct one takes, if forbidden or unknown. */
  originsOf(bans: readonly Ban[], direct: Dependency, code: ImportingCode): Dependency[] {
    const barrel = sourceFileOf(direct.to);
    if (!barrel || direct.names === "none") return [];
    return this.#origins.worthAWalk(bans, direct.to).flatMap((ban) => {
      // For `names`, a namespace takes only the members that are read of it.
      const found = ban.entry.names
        ? pathsTaken(direct, code).flatMap(({ members, ...taken }) =>
            dependenciesBehind({ ...direct, names: taken.name === ANY_MEMBER ? "all" : [taken] }, (name) =>
              this.#origins.behind(ban, barrel, name, members),
            ),
          )
        : dependenciesBehind(direct, (name) => this.#origins.behind(ban, barrel, name, []));
      const own = found.filter((each) => !this.#isReportedOnTheWay(ban, each));
      return this.#reportable(ban, own, code);
    });
  }

  #loadedUnder(ban: Ban, reach: Reach): Loaded {
    const byReach = getOrAdd(this.#loaded, ban, () => new Map());
    return getOrAdd(
      byReach,
      `${reach.isClient} ${reach.entersOthers}`,
      () => new Loaded(this.#architecture, ban, reach),
    );
  }

  /** Whether the entry also holds for a file on the way, and objects to the same target there. */
  #isReportedOnTheWay(ban: Ban, dependency: Dependency): boolean {
    const { bans } = this.#architecture;
    const { to } = dependency;
    return chainOf(dependency).some((file) =>
      bans.othersOn(ban, file).some((other) => isUnknown(to) || bans.covers(other, to)),
    );
  }

  #reportable(ban: Ban, found: readonly Dependency[], code: ImportingCode): Dependency[] {
    return found
      .map((each) => ({ ...each, ban }))
      .filter(
        (each) =>
          forbiddenPartOf(this.#architecture, ban, each, code) ??
          (isUnknown(each.to) && (ban.entry.transitive || !isAllowed(ban.entry, each.reference, each.typeOnly))),
      );
  }
}
