import { getOrAdd } from "../../base/maps.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import { dependenciesBehind, type Dependency } from "../../graph/dependencies.js";
import type { ImportingCode } from "../../graph/importing-code.js";
import type { Arrival } from "../../graph/reexport-walk.js";
import { ANY_MEMBER } from "../../syntax/members.js";
import { Loaded } from "./loaded.js";
import { mayExport, namesTaken } from "./names.js";
import { originsOf } from "./origins.js";
import { Ways } from "./ways.js";

/** What a dependency takes that a ban forbids. `names` is empty where the whole target is forbidden. */
export interface Taking {
  readonly names: readonly string[];
  /** Set if it takes them only as part of the whole. */
  readonly isWhole: boolean;
}

/** Holds dependencies to one ban. What it finds out about other files serves every importer. */
export class BanCheck {
  readonly #architecture: Architecture;
  readonly #ban: Ban;
  readonly #ways: Ways;
  readonly #loaded: Loaded;
  readonly #origins: Map<string, readonly Arrival[]> = new Map();

  constructor(architecture: Architecture, ban: Ban) {
    this.#architecture = architecture;
    this.#ban = ban;
    this.#ways = new Ways(architecture, ban);
    this.#loaded = new Loaded(architecture, this.#ways);
  }

  /** Undefined if the dependency does not break the ban. */
  takenBy(dependency: Dependency, code: ImportingCode): Taking | undefined {
    const { to, reference, typeOnly } = dependency;
    const { names } = this.#ban.entry;
    if (!this.#architecture.bans.covers(this.#ban, to) || this.#isInOwnProject(dependency)) return undefined;
    if (this.#ways.isAllowed(reference, typeOnly) || this.#loadsNothing(dependency, code)) return undefined;
    if (!names) return { names: [], isWhole: false };

    const taken = namesTaken(dependency, code).filter((each) => !this.#ways.isAllowed(reference, each.typeOnly));
    const named = names.filter((name) => taken.some((each) => each.name === name));
    if (named.length > 0) return { names: named, isWhole: false };
    const isPassedOn = taken.some(({ name }) => name === ANY_MEMBER);
    const within = isPassedOn ? names.filter((name) => mayExport(this.#architecture, to, name)) : [];
    return within.length > 0 ? { names: within, isWhole: true } : undefined;
  }

  /** The dependencies behind a direct one that break the ban, or whose targets are unknown and so might. */
  behind(direct: Dependency, code: ImportingCode): Dependency[] {
    const { transitive, names } = this.#ban.entry;
    const file = transitive || this.#architecture.policy.checkIndirect ? this.#ways.fileBehind(direct.to) : undefined;
    if (!file || this.#ways.isAllowed(direct.reference) || !this.#ways.mayLeadOn(file)) return [];
    if (transitive) {
      const loaded = this.#loaded.behind(file);
      const runs = loaded.length > 0 && !this.#loadsNothing(direct, code);
      return runs ? dependenciesBehind({ ...direct, names: "all" }, () => loaded) : [];
    }
    if (direct.names === "none") return [];
    const members = names && direct.names === "all" ? namesTaken(direct, code) : undefined;
    const taking = members?.every(({ name }) => name !== ANY_MEMBER) ? { ...direct, names: members } : direct;
    return dependenciesBehind(taking, (name) =>
      getOrAdd(this.#origins, `${file.absolute}\0${name ?? ANY_MEMBER}`, () =>
        originsOf(this.#architecture, this.#ways, file, name),
      ),
    ).filter(({ reference, typeOnly }) => !this.#ways.isAllowed(reference, typeOnly));
  }

  #isInOwnProject({ from, to }: Dependency): boolean {
    if (!this.#ban.entry.from?.hasTags || to.kind !== "file") return false;
    return from.project !== undefined && from.project.folder === to.file.project?.folder;
  }

  /** Only `transitive` goes by what runs. */
  #loadsNothing({ from, reference }: Dependency, code: ImportingCode): boolean {
    return this.#ban.entry.transitive && this.#architecture.loads.isErased(from, reference, code.readUses);
  }
}
