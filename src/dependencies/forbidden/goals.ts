// What the searches for bans look for, and a cheap search that rules most files out before them.
import type { Architecture } from "../../architecture/architecture.js";
import { isJudged, type Ban } from "../../architecture/bans.js";
import { isUnknown, possibleTargets, type PlacedFile, type PlacedTarget } from "../../architecture/placed.js";
import { getOrAdd, oncePer } from "../../base/maps.js";
import { Search, type Found, type Keyed, type Step } from "../../graph/search.js";

/** A target that some item may cover. `target` is missing for an unresolved import or an unreadable file. */
type PossibleGoal = Keyed & { readonly target?: PlacedTarget };

/** Whether a file may lead to something that a ban covers, or to something unknown. */
export type MayLeadToGoal = (ban: Ban, file: PlacedFile) => boolean;

const UNKNOWN: PossibleGoal = { key: "" };

/**
 * Whether a search reports an import that it meets: the ban covers the target, or the target is unknown and `importer`
 * gets no report for that itself. `mayLeadOn` says whether a search might find something behind a target.
 */
export function isGoal(
  architecture: Architecture,
  ban: Ban,
  { importer, target }: { importer: string; target: PlacedTarget },
  mayLeadOn: (target: PlacedTarget) => boolean,
): boolean {
  const { bans } = architecture;
  if (bans.covers(ban, target)) return true;
  if (!isUnknown(target)) return false;
  // A target that may be any of several files is unknown only if it matters which.
  if (target.kind === "unresolved" && target.candidates)
    return target.candidates.some((each) => bans.covers(ban, each) || mayLeadOn(each));
  const file = architecture.file(importer);
  const reportsIt = target.kind === "file" ? (file.place ?? bans.on(file).length) : isJudged(architecture, file);
  return !file.isChecked || !reportsIt;
}

/** One search for all bans, which needs no syntax tree. It reads the imports of the files that `passesOn` picks. */
export function createPrefilter(
  architecture: Architecture,
  enters: (target: PlacedTarget) => PlacedFile | undefined,
  passesOn: (path: string) => boolean,
): MayLeadToGoal {
  const { bans, sources, disk } = architecture;
  const stepsTo = (target: PlacedTarget): Step<Keyed, PossibleGoal> => {
    const file = enters(target);
    const key = `${target.name}\0${target.kind === "file" && [target.absolute, target.packageName, target.twin?.name]}`;
    const goal = isUnknown(target) ? UNKNOWN : bans.mayCover(target) ? { key, target } : undefined;
    return { files: [], goal, next: file && { key: file.absolute } };
  };
  const search = new Search<Keyed, PossibleGoal>(disk.cache, ({ key: path }) => {
    if (!passesOn(path)) return [];
    if (sources.problemIn(path)) return [{ files: [], goal: UNKNOWN }];
    return architecture.targetsOfFile(path).flatMap(possibleTargets).map(stepsTo);
  });
  const answersFor = oncePer((_: readonly Found<PossibleGoal>[]) => new Map<Ban, boolean>());
  return (ban, { absolute }) => {
    const possibleGoals = search.from({ key: absolute });
    const isCovered = ({ goal: { target } }: Found<PossibleGoal>): boolean => !target || bans.covers(ban, target);
    return possibleGoals.length > 0 && getOrAdd(answersFor(possibleGoals), ban, () => possibleGoals.some(isCovered));
  };
}
