// For an entry without `transitive`: where a name comes from that files in no layer only re-export.
import { getOrAdd } from "../../base/maps.js";
import { isUnreadable } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import type { Ban } from "../../graph/bans.js";
import { fileToFollow } from "../../graph/legs.js";
import { namesOnPath } from "../../graph/names-taken.js";
import { ReexportWalk, type Arrival } from "../../graph/reexport-walk.js";
import { isUnknown, packageNameOf, possibleTargets, type PlacedFile, type Target } from "../../graph/target.js";
import { ANY_MEMBER, type MemberPath } from "../../syntax/members.js";
import { takenBy } from "../../syntax/reference.js";
import { isGoal } from "./links.js";

/** What is known about one file that may be a barrel. */
interface Barrel {
  /** By ban: whether a walk might find anything. */
  readonly isWorthAWalk: Map<Ban, boolean>;
  readonly found: Map<Ban, Map<string, readonly Arrival[]>>;
  mayPassOn?: PassedOn;
}

/** Every file and package that a file might re-export, and more. "unknown" if one of them cannot be told. */
type PassedOn = { readonly files: readonly PlacedFile[]; readonly packages: readonly string[] } | "unknown";

export class Origins {
  readonly #architecture: Architecture;
  readonly #barrels: Map<string, Barrel> = new Map();

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
  }

  /** Those of the bans that look through a target, and might find something there. It needs no syntax tree. */
  worthAWalk(bans: readonly Ban[], target: Target): Ban[] {
    const file = fileToFollow(target);
    if (!file) return [];
    const barrel = this.#barrelAt(file);
    const mayFind = (ban: Ban): boolean => {
      if (!this.#fileToEnter(ban, target)) return false;
      const passed = (barrel.mayPassOn ??= this.#mayPassOn(file));
      return (
        passed === "unknown" ||
        passed.packages.some((name) => ban.entry.packages.find(name)) ||
        passed.files.some((each) => this.#architecture.bans.coversFile(ban.to, each))
      );
    };
    return bans.filter((ban) => !ban.entry.transitive && getOrAdd(barrel.isWorthAWalk, ban, () => mayFind(ban)));
  }

  /**
   * The forbidden or unknown targets behind one export of a file, of which `members` are read. Without a name, behind all
   * that it re-exports.
   */
  behind(ban: Ban, file: PlacedFile, name: string | undefined, members: MemberPath): readonly Arrival[] {
    const byName = getOrAdd(this.#barrelAt(file).found, ban, () => new Map());
    return getOrAdd(byName, [name, ...members].join("\0"), () => this.#walk(ban, file, name, members));
  }

  #barrelAt({ absolute }: PlacedFile): Barrel {
    return getOrAdd(this.#barrels, absolute, () => ({ isWorthAWalk: new Map(), found: new Map() }));
  }

  #fileToEnter(ban: Ban, target: Target): PlacedFile | undefined {
    const { bans } = this.#architecture;
    const file = fileToFollow(target);
    if (!file || bans.answersForItself(ban, file)) return undefined;
    return bans.covers(ban, target) || bans.takesOut(ban, target) ? undefined : file;
  }

  #mayPassOn({ absolute }: PlacedFile): PassedOn {
    const { sources, loads } = this.#architecture;
    const [entered, files, packages] = [new Set([absolute]), new Set<PlacedFile>(), new Set<string>()];
    for (const path of entered) {
      const links = sources.mayReexport(path) ? loads.linksOf(path) : [];
      if (isUnreadable(links)) return "unknown";
      for (const target of links.flatMap(({ to }) => possibleTargets(to))) {
        if (isUnknown(target)) return "unknown";
        const [next, name] = [fileToFollow(target), packageNameOf(target)];
        if (next) entered.add(next.absolute);
        if (name !== undefined) packages.add(name);
        if (target.kind === "file") files.add(target.file).add(target.twin?.file ?? target.file);
      }
    }
    return { files: [...files], packages: [...packages] };
  }

  #walk(ban: Ban, file: PlacedFile, name: string | undefined, members: MemberPath): Arrival[] {
    const architecture = this.#architecture;
    const walk = new ReexportWalk<MemberPath>(architecture, {
      enters: (target): PlacedFile | undefined => this.#fileToEnter(ban, target),
      withImplementations: false,
      memberOf: ([member, ...rest]): [string, MemberPath] | undefined =>
        member === undefined || member === ANY_MEMBER ? undefined : [member, rest],
    });
    walk.run({ file, name, state: members }, (visit, exports, entry) => {
      if (entry) return;
      if (visit.name === undefined) {
        for (const { relay } of exports.named.values())
          if (relay) walk.follow(visit, relay.reference, takenBy(relay), [ANY_MEMBER]);
        for (const star of exports.stars) walk.follow(visit, star, star, [ANY_MEMBER]);
        return;
      }
      // A name that is not found comes by `export *` from a package, or else may be anything that the file passes on.
      const stars = architecture.exportIndex.opaqueStarsOf(visit.file);
      for (const star of stars) walk.followStars(visit, star);
      if (stars.length === 0) walk.enter({ ...visit, name: undefined });
    });
    const mayLeadOn = (target: Target): boolean => this.worthAWalk([ban], target).length > 0;
    const goals = walk.arrivals.filter(
      ({ to, trail, unreadable }) =>
        unreadable ?? isGoal(architecture, ban, { importer: trail!.file, target: to }, mayLeadOn),
    );
    return goals.map((arrival) => {
      const { to, names, state } = arrival;
      if (typeof names === "string") return arrival;
      return { ...arrival, names: names.flatMap((each) => namesOnPath(architecture, to, { ...each, members: state })) };
    });
  }
}
