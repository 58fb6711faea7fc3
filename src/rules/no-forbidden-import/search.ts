import { getOrAdd } from "../../base/maps.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import { dependenciesBehind, type Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import { sourceFileOf } from "../../graph/target.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { forbiddenPartOf } from "./ban-check.js";
import { isAllowed } from "./links.js";
import { Loaded } from "./loaded.js";
import { namesTaken } from "./names.js";
import { Origins } from "./origins.js";

/**
 * Looks behind imports for what bans forbid. What it learns about other files serves every importer, and it does not
 * notice a change to them, so it must not outlive a moment of the cache.
 */
export class BanSearch {
  readonly #architecture: Architecture;
  readonly #origins: Origins;
  readonly #loaded: Map<Ban, Loaded> = new Map();

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    this.#origins = new Origins(architecture);
  }

  /** For the bans with `transitive`: the dependencies on what loads with a direct one, and is forbidden or unknown. */
  loadedWith(bans: readonly Ban[], direct: Dependency, code: ImportingCode): Dependency[] {
    const architecture = this.#architecture;
    return bans.flatMap((ban) => {
      if (!ban.entry.transitive || isAllowed(ban.entry, direct.reference)) return [];
      const loaded = getOrAdd(this.#loaded, ban, () => new Loaded(architecture, ban)).behind(direct.to);
      if (loaded.length === 0 || architecture.loads.isErased(direct.from, direct.reference, code.readUses)) return [];
      return this.#reportable(
        ban,
        dependenciesBehind({ ...direct, names: "all" }, () => loaded),
        code,
      );
    });
  }

  /** For the other bans: the dependencies on the origins of the names that a direct one takes, if forbidden or unknown. */
  originsOf(bans: readonly Ban[], direct: Dependency, code: ImportingCode): Dependency[] {
    return (direct.names === "none" ? [] : this.#origins.worthAWalk(bans, direct.to)).flatMap((ban) => {
      // For `names`, a namespace takes only the members that are read of it.
      const members = ban.entry.names && direct.names === "all" ? namesTaken(direct, code) : undefined;
      const taking = members?.every(({ name }) => name !== ANY_MEMBER) ? { ...direct, names: members } : direct;
      const found = dependenciesBehind(taking, (name) => this.#origins.behind(ban, sourceFileOf(direct.to)!, name));
      return this.#reportable(ban, found, code);
    });
  }

  #reportable(ban: Ban, found: readonly Dependency[], code: ImportingCode): Dependency[] {
    return found
      .filter((each) =>
        each.to.kind === "unresolved"
          ? !isAllowed(ban.entry, each.reference, each.typeOnly)
          : forbiddenPartOf(this.#architecture, ban, each, code),
      )
      .map((each) => ({ ...each, ban }));
  }
}
