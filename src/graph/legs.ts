// A way through files in no layer is taken in legs. A leg ends where other calls of `defineLayers` have a say on the
// files, so that its walk is the same for every call that has none.
import { namesOrWhole } from "../syntax/reference.js";
import type { Architecture } from "./architecture.js";
import { ReexportWalk, type Arrival } from "./reexport-walk.js";
import { sourceFileOf, type PlacedFile, type Target } from "./target.js";

/** An export of a file, or without a name the whole file, from which a leg starts. */
export interface Start {
  /** The same for all starts of one leg. */
  readonly key: string;
  readonly file: string;
  readonly name: string | undefined;
  readonly typeOnly: boolean;
}

/** A target that a leg comes to. */
export interface Stop {
  readonly arrival: Arrival;
  /** The calls that have a say on the target, if it is a file. */
  readonly calls: readonly Architecture[];
  /** The legs that go on from it. */
  readonly onward: readonly Start[];
}

/**
 * The file to look into for a target. A layered file answers for its own imports, unless it is a mock or a test's
 * helper, which gets no reports. An import of a file of test cases is a breach in itself.
 */
export function fileToFollow(target: Target): PlacedFile | undefined {
  if (target.kind !== "file" || target.isDriver) return undefined;
  const { place, isUncheckedTest, hasTestCases } = target.file;
  return !place || (isUncheckedTest && !hasTestCases) ? sourceFileOf(target) : undefined;
}

/** A file in no layer is only a way to others, unless a list of drivers or packages can name it, or it is missing. */
export function isOnlyAWay(to: Target): boolean {
  return to.kind === "file" && !to.file.place && !to.isDriver && !to.isMissingCode && to.packageName === undefined;
}

export function startAt(file: string, name: string | undefined, typeOnly: boolean): Start {
  return { key: name === undefined ? file : `${file}\0${name}`, file, name, typeOnly };
}

export function walkLeg(architecture: Architecture, { file: path, name }: Start): Stop[] {
  const { peers } = architecture;
  const calls = peers.near(path);
  const isOnLeg = ({ absolute }: PlacedFile): boolean =>
    peers.near(absolute) === calls || peers.near(absolute).includes(architecture);
  const enters = (target: Target): PlacedFile | undefined => {
    const file = fileToFollow(target);
    return file && isOnLeg(file) ? file : undefined;
  };
  const walk = new ReexportWalk<undefined>(architecture, { enters, withImplementations: true });
  walk.run({ file: architecture.file(path), name, state: undefined }, (visit, exports, entry) => {
    // A name that is not found may be anything that the file has.
    if (visit.name !== undefined && !entry) return walk.enter({ ...visit, name: undefined });
    for (const reference of entry ? (entry.restsOn ?? exports.used) : exports.references)
      walk.follow(visit, reference, reference, undefined);
  });
  return walk.arrivals.flatMap((arrival): Stop[] => {
    const { to } = arrival;
    const next = fileToFollow(to);
    const hasEntered = next !== undefined && isOnLeg(next);
    if (hasEntered && isOnlyAWay(to)) return [];
    const names = next && !hasEntered ? namesOrWhole(arrival) : [];
    const onward = names.map((each) => startAt(next!.absolute, each.name, arrival.typeOnly || each.typeOnly));
    return [{ arrival, calls: to.kind === "file" ? peers.near(to.file.absolute) : [], onward }];
  });
}
