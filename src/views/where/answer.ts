import { withProgress } from "../../host/progress.js";
import { forbidText } from "../forbid-text.js";
import type { Candidate } from "./candidates.js";
import { findConflict, type Conflict } from "./conflict.js";
import { placesAmong, type PlaceView } from "./places.js";
import { judge, type PlaceVerdict } from "./verdict.js";
import type { WantedImport } from "./wanted.js";

/** The JSON output of `where`. */
export interface WhereAnswer {
  readonly version: 1;
  /** The arguments, as they were typed. */
  readonly targets: readonly string[];
  /** Lowest first. */
  readonly places: readonly PlaceView[];
  /** The places that would do once their package.json lists the package. */
  readonly placesOnceListed: readonly PlaceView[];
  /** The items of `forbid` that apply in some of the places, but only warn or refuse single names. */
  readonly cautions: readonly { readonly target: string; readonly message: string }[];
  /** Null if there are places of either kind. */
  readonly conflict: Conflict | null;
}

export function answerFor(candidates: readonly Candidate[], wanted: readonly WantedImport[]): WhereAnswer {
  const targets = wanted.map(({ typed }) => typed);
  const verdicts = new Map<Candidate, Map<string, PlaceVerdict>>();
  for (const candidate of withProgress("Trying", candidates))
    verdicts.set(candidate, new Map(wanted.map((each) => [each.typed, judge(candidate.files, each)])));
  const has = (candidate: Candidate, outcome: PlaceVerdict["outcome"]): boolean =>
    [...(verdicts.get(candidate)?.values() ?? [])].some((each) => each.outcome === outcome);
  const places = placesAmong(candidates, (each) => !has(each, "refused") && !has(each, "unlisted"));
  const placesOnceListed = placesAmong(candidates, (each) => !has(each, "refused") && has(each, "unlisted"));
  const passing = candidates.filter((each) => !has(each, "refused"));
  const cautions = targets.flatMap((target) => {
    const items = passing.flatMap((each) => verdicts.get(each)?.get(target)?.cautions ?? []);
    return [...new Set(items.map(({ config }) => forbidText(config)))].map((message) => ({ target, message }));
  });
  const conflict = passing.length > 0 ? null : findConflict(targets, verdicts);
  return { version: 1, targets, places, placesOnceListed, cautions, conflict };
}
