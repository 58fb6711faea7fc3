// `import { pool } from "../store"` is a use of the driver that `pool` was made with. This finds the drivers and
// connections that project files export.
import type { Architecture } from "../architecture/architecture.js";
import { isLayered, sourceFileOf, type PlacedFile, type PlacedTarget } from "../architecture/placed.js";
import { implementationOf } from "../base/file-kinds.js";
import { oncePer } from "../base/maps.js";
import type { Memo } from "../disk/cache.js";
import { ExportSearch, type Guide, type Lead, type Reached } from "../graph/export-search.js";
import { Search, type Keyed, type Step } from "../graph/search.js";
import { WHOLE_EXPORT, type Export } from "../syntax/exports.js";
import { takenBy } from "../syntax/reference.js";
import { dependenciesBehind, goalBehind, goalOf, type Dependency, type Goal } from "./dependency.js";
import { afterSteps, wantedBefore, ANY_KIND, type ValueKinds } from "./driver-values.js";

/**
 * Up to this many files are simply parsed, which costs less than reading all that they import. Enough for an editor.
 */
const FEW_FILES = 100;

const finderOf = oncePer((architecture: Architecture) => new DriverFinder(architecture));

/** Whether any architecture with layers puts a file in a database layer, or lists it in `database.files`. */
export function mayUseDatabase({ peers }: Architecture, path: string): boolean {
  return peers.applyingTo(path).some((peer) => {
    const { place, isDriver } = peer.file(path);
    return (isDriver && peer.policy.layers.length > 0) || place?.layer.database;
  });
}

/** As `mayUseDatabase`, but another architecture's `database.files` counts only if some layer owns the database. */
export function isFreeToUseDrivers(architecture: Architecture, file: PlacedFile): boolean {
  return file.isDriver || (architecture.peers.hasDatabase && mayUseDatabase(architecture, file.absolute));
}

/** Whether the target is imported by a barrel that may use the database, as another architecture can allow. */
export function isUsedByOwner(architecture: Architecture, { via }: Dependency): boolean {
  const importer = via?.search === "barrel" ? via.importer : undefined;
  return importer !== undefined && isFreeToUseDrivers(architecture, architecture.file(importer));
}

/** The drivers behind a dependency of a file that may use none. */
export function forbiddenDriversBehind(architecture: Architecture, dependency: Dependency): readonly Dependency[] {
  const { from, to, names } = dependency;
  if (!from.place || from.place.layer.database || names === "none") return [];
  if (!finderOf(architecture).isWorthAsking(from, to)) return [];
  const isFree = isFreeToUseDrivers(architecture, from) || isUsedByOwner(architecture, dependency);
  return isFree ? [] : driversBehind(architecture, dependency);
}

export function driversBehind(architecture: Architecture, dependency: Dependency): Dependency[] {
  const finder = finderOf(architecture);
  const path = fileToSearch(dependency.to)?.absolute;
  if (path === undefined || !finder.mayExportDriver(path)) return [];
  return dependenciesBehind(dependency, "connection", (name) => finder.exports.from({ path, name, state: ANY_KIND }));
}

class DriverFinder {
  readonly exports: ExportSearch<ValueKinds, Goal>;
  readonly #architecture: Architecture;
  /** Finds the files that import a driver, directly or not. Only those can export one, so no other is parsed. */
  readonly #files: Search<Keyed, Keyed>;
  /** Whether a package.json above a folder depends on a driver. */
  readonly #listsDriver: Memo<boolean>;
  /** The files that `mayExportDriver` was asked about in the cache's current moment. */
  #asked: { readonly moment: number; readonly paths: Set<string> } | undefined;

  constructor(architecture: Architecture) {
    this.#architecture = architecture;
    const { disk, resolver, graph } = architecture;
    this.exports = new ExportSearch(graph, guideFor(architecture));
    this.#files = new Search(disk.cache, ({ key }) => this.#stepsFrom(key));
    const listsOwn = disk.cache.brief((folder) => {
      const manifest = resolver.manifests.in(folder);
      return manifest && resolver.packages.realNamesIn(manifest).some((name) => architecture.isDriverPackage(name));
    });
    this.#listsDriver = disk.cache.brief((folder) =>
      resolver.manifests.above(folder).some((each) => listsOwn(each.folder)),
    );
  }

  /** False for a layered file while the project shows no sign of a database, which spares reading most files. */
  isWorthAsking(from: PlacedFile, target: PlacedTarget): boolean {
    const { policy, peers } = this.#architecture;
    const file = fileToSearch(target);
    if (!file) return false;
    if (peers.hasDatabase || policy.drivers.files.included.length > 0) return true;
    // A file that gets reports of its own needs no search: if it imports a driver, the breach is reported there.
    const answersForItself = (peer: Architecture): boolean => {
      const placed = peer === this.#architecture ? file : peer.file(file.absolute);
      return isLayered(placed) && placed.isChecked && !peer.policy.exceptions.some(({ from }) => from.covers(placed));
    };
    return !peers.applyingTo(file.absolute).some(answersForItself) || this.#listsDriver(from.folder.absolute);
  }

  /** False only if the search of its exports would find nothing. */
  mayExportDriver(path: string): boolean {
    const { moment } = this.#architecture.disk.cache;
    if (this.#asked?.moment !== moment) this.#asked = { moment, paths: new Set() };
    const { paths } = this.#asked;
    if (paths.size >= FEW_FILES) return this.#files.from({ key: path }).length > 0;
    paths.add(path);
    return true;
  }

  #stepsFrom(path: string): Step<Keyed, Keyed>[] {
    const architecture = this.#architecture;
    const isTaken = (): boolean => this.exports.from({ path, name: undefined, state: ANY_KIND }).length > 0;
    const targets = architecture.targetsOfFile(path);
    const script = implementationOf(path);
    const imported = targets.flatMap((target) => sourceFileOf(target)?.absolute ?? []);
    if (script !== undefined && architecture.disk.isFile(script)) imported.push(script);
    const mayHaveDriver =
      targets.some(({ isDriver }) => isDriver) ||
      (architecture.file(path).place?.layer.database && architecture.sources.problemIn(path));
    const steps = imported.map((key) => ({ files: [], next: { key }, isTaken }));
    return mayHaveDriver ? [{ files: [], goal: { key: "" }, isTaken }, ...steps] : steps;
  }
}

function fileToSearch(target: PlacedTarget): PlacedFile | undefined {
  return target.isDriver ? undefined : sourceFileOf(target);
}

/** The search's state is the kinds of value that an export must have to give the importer a driver or a connection. */
function guideFor(architecture: Architecture): Guide<ValueKinds, Goal> {
  const leadsOf = ({ flows }: Export, wanted: ValueKinds): Lead<ValueKinds>[] =>
    flows
      .map((flow) => ({ reference: flow.reference, taken: takenBy(flow), state: wantedBefore(flow.steps, wanted) }))
      .filter(({ state }) => state.length > 0);
  return {
    withImplementations: true,
    enters(target): string | undefined {
      const placed = architecture.place(target);
      return placed && fileToSearch(placed)?.absolute;
    },
    goalAt(reached): Goal | undefined {
      const to = architecture.place(reached.target);
      return to?.isDriver && givesWantedKind(reached) ? goalOf(reached, to) : undefined;
    },
    // An unreadable file of a database layer may well export a connection, so it must not pass in silence.
    goalBehind: (unreadable, typeOnly) =>
      architecture.file(unreadable.path).place?.layer.database
        ? goalBehind(architecture, unreadable, typeOnly)
        : undefined,
    atEnd({ name, state }, { named, stars }, declared): Lead<ValueKinds>[] {
      if (declared) return leadsOf(declared, state);
      const alongStars = stars.map((star) => ({ reference: star, taken: takenBy({ ...star, name }), state }));
      if (name === undefined) return [...[...named.values()].flatMap((each) => leadsOf(each, state)), ...alongStars];
      // A name that is not found may be a member of `module.exports = value`, or come from `export * from "pg"`.
      const whole = named.get(WHOLE_EXPORT);
      return whole ? leadsOf(whole, state) : alongStars;
    },
  };
}

function givesWantedKind({ names, state: wanted }: Reached<ValueKinds>): boolean {
  const kind = afterSteps("driver", typeof names === "string" ? [] : [`.${names[0]?.name}`]);
  // Even a query function such as `getDoc` counts, if it is passed on as it is.
  return kind ? wanted.includes(kind) : wanted === ANY_KIND;
}
