// Why no place can import all that is wanted.
import { labelledMessageOf } from "../../report/advice.js";
import { RULES } from "../../rules/index.js";
import type { Candidate } from "./candidates.js";
import { lowestFirst, placeOf, type PlaceView } from "./places.js";
import type { PlaceVerdict } from "./verdict.js";

/** Part of the JSON output, so the keys must not change. */
export interface Conflict {
  /**
   * The arguments that no place can import together: one if it conflicts alone, else two, else as few as were found.
   */
  readonly between: readonly string[];
  /** For each of them: the lowest place that can import the others, and the report that it would get there. */
  readonly reasons: readonly {
    readonly target: string;
    readonly place: PlaceView;
    readonly rule: string;
    readonly message: string;
  }[];
}

/** Each candidate has a verdict for each of the `targets`, and at least one of those is "refused". */
export function findConflict(
  targets: readonly string[],
  verdicts: ReadonlyMap<Candidate, ReadonlyMap<string, PlaceVerdict>>,
): Conflict {
  const ordered = [...verdicts].sort(([a], [b]) => lowestFirst(a, b));
  const placesFor = (wanted: readonly string[]): typeof ordered =>
    ordered.filter(([, own]) => wanted.every((target) => own.get(target)?.outcome !== "refused"));
  const isConflict = (wanted: readonly string[]): boolean => placesFor(wanted).length === 0;
  const without = (wanted: readonly string[], left: string): string[] => wanted.filter((each) => each !== left);
  const pairs = targets.flatMap((first, index) => targets.slice(index + 1).map((second) => [first, second]));
  const between =
    [...targets.map((target) => [target]), ...pairs].find(isConflict) ??
    targets.reduce((kept, target) => (isConflict(without(kept, target)) ? without(kept, target) : kept), targets);

  const reasons = between.flatMap((target) => {
    const refusals = placesFor(without(between, target)).flatMap(([candidate, own]) => {
      const breach = own.get(target)?.breach;
      return breach ? { candidate, breach } : [];
    });
    // If one target conflicts alone, show the place where it passes the most rules. That reason applies in the others
    // too.
    if (between.length === 1) refusals.sort((a, b) => RULES.indexOf(b.breach.rule) - RULES.indexOf(a.breach.rule));
    return refusals.slice(0, 1).map(({ candidate, breach }) => ({
      target,
      place: placeOf(candidate),
      rule: breach.rule.name,
      message: labelledMessageOf(breach),
    }));
  });
  return { between, reasons };
}
