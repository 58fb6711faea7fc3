import type { Memo } from "../../disk/cache.js";
import type { Architecture } from "../../graph/architecture.js";
import { ReexportWalk, remembered, type Arrival, type ExportSearch, type Visit } from "../../graph/reexport-walk.js";
import { isLayered, sourceFileOf, type PlacedFile, type Target } from "../../graph/target.js";
import { WHOLE_EXPORT, type Export } from "../../syntax/exports.js";
import type { Step } from "../../syntax/flows.js";
import { takenBy } from "../../syntax/reference.js";
import { afterSteps, type Handle } from "./connection.js";
import { DriverCarriers } from "./driver-carriers.js";

/** What an export must be for the importer to end up with a driver or a connection. */
type Wanted = readonly Handle[];

/** For an export that reaches the importer as it is, with nothing called or taken from it on the way. */
const UNCHANGED: Wanted = ["driver", "connection"];

/** Finds the drivers and connections that project files export, such as `export const pool = new Pool()`. */
export class PassedDrivers {
  /** The drivers behind an export of a file. */
  readonly behind: ExportSearch;
  readonly #architecture: Architecture;
  /** Whether a package.json above a folder depends on a driver. */
  readonly #listsDriver: Memo<boolean>;

  constructor(architecture: Architecture) {
    const { disk, resolver } = (this.#architecture = architecture);
    const isDriver = (name: string): boolean => architecture.isDriverPackage(name);
    const listsOwn = disk.cache.brief((folder) =>
      resolver.packages.realNamesIn(resolver.manifests.in(folder)!).some(isDriver),
    );
    this.#listsDriver = disk.cache.brief((folder) =>
      resolver.manifests.above(folder).some((each) => listsOwn(each.folder)),
    );
    const behind = remembered(architecture, (file, name) => search(architecture, file, name));
    const carriers = disk.cache.momentary(
      () => new DriverCarriers(architecture, (file) => behind(file, undefined).length > 0),
    );
    // For the one file in an editor, a few trees cost less than reading all that it leads to.
    this.behind = (file, name): readonly Arrival[] =>
      disk.cache.isBatch && !carriers("").has(file) ? [] : behind(file, name);
  }

  /** False for a layered file while the project shows no sign of a database, which spares reading most files. */
  isWorthParsing(from: PlacedFile, target: Target): boolean {
    const { policy, peers } = this.#architecture;
    const file = fileToSearch(target);
    if (!file) return false;
    if (peers.hasDatabase || policy.drivers.files.included.length > 0) return true;
    // A file that gets reports of its own needs no search: if it imports a driver, the breach is reported there.
    const answersForItself = (peer: Architecture): boolean => {
      const placed = peer.file(file.absolute);
      return isLayered(placed) && placed.isChecked && !peer.policy.exceptions.some(({ from }) => from.covers(placed));
    };
    return !peers.near(file.absolute).some(answersForItself) || this.#listsDriver(from.folder.absolute);
  }
}

function fileToSearch(target: Target): PlacedFile | undefined {
  return target.isDriver ? undefined : sourceFileOf(target);
}

function search(architecture: Architecture, file: PlacedFile, name: string | undefined): Arrival[] {
  const { exportIndex } = architecture;
  const walk = new ReexportWalk<Wanted>(architecture, { enters: fileToSearch, withImplementations: true });
  const followFlows = (visit: Visit<Wanted>, { flows }: Export): void => {
    for (const flow of flows) {
      const wanted = wantedBefore(flow.steps, visit.state);
      if (wanted.length > 0) walk.follow(visit, flow.reference, takenBy(flow), wanted);
    }
  };
  walk.run({ file, name, state: UNCHANGED }, (visit, exports, entry) => {
    if (entry) return followFlows(visit, entry);
    if (visit.name === undefined) {
      for (const each of exports.named.values()) followFlows(visit, each);
      for (const star of exports.stars)
        walk.follow(visit, star, { names: "all", typeOnly: star.typeOnly }, visit.state);
      return;
    }
    // A name that is not found may be a member of `module.exports = value`, or come from `export * from "pg"`.
    const whole = exportIndex.find(visit.file, exports, WHOLE_EXPORT);
    if (whole?.star) walk.followStars(visit, whole.star);
    else if (whole) followFlows(visit, whole.entry);
    else for (const star of exportIndex.opaqueStarsOf(visit.file)) walk.followStars(visit, star);
  });
  // An unreadable file of a database layer may well export a connection, so it must not pass in silence.
  return walk.arrivals.filter((arrival) => arrival.unreadable?.place?.layer.database || isWantedDriver(arrival));
}

function isWantedDriver({ to, names, state: wanted }: Arrival<Wanted>): boolean {
  if (!to.isDriver) return false;
  const handle = afterSteps("driver", typeof names === "string" ? [] : [`.${names[0]!.name}`]);
  // Even a query function such as `getDoc` counts, if it is passed on as it is.
  return handle ? wanted.includes(handle) : wanted === UNCHANGED;
}

/** What a value must be for the steps to make it one of `wanted`. */
function wantedBefore(steps: readonly Step[], wanted: Wanted): Wanted {
  if (steps.length === 0) return wanted;
  return UNCHANGED.filter((handle) => wanted.some((each) => each === afterSteps(handle, steps)));
}
