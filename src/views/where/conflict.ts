// Why no place can import all that is wanted.
import { messageOf } from "../../check/breaches.js";
import { RULES } from "../../rules/index.js";
import type { Candidate } from "./candidates.js";
import { lowestFirst, placeOf, type Place } from "./places.js";
import type { Verdict } from "./verdict.js";

/** Part of the JSON output, so names here are a promise. */
export interface Conflict {
  /** The arguments that no place can import together. It is a pair, unless one alone or only more conflict. */
  readonly between: readonly string[];
  /** For each of them: the lowest place that can import the others, and the report that it would get there. */
  readonly reasons: readonly {
    readonly target: string;
    readonly place: Place;
    readonly rule: string;
    readonly message: string;
  }[];
}

/** Each candidate has a verdict for each of the `targets`, in their order. One of each candidate is a refusal. */
export function findConflict(
  targets: readonly string[],
  verdicts: ReadonlyMap<Candidate, readonly Verdict[]>,
): Conflict {
  const ordered = [...verdicts].sort(([a], [b]) => lowestFirst(a, b));
  const placeFor = (indexes: readonly number[]): (typeof ordered)[number] | undefined =>
    ordered.find(([, own]) => indexes.every((index) => own[index]!.outcome !== "refused"));
  const without = (indexes: readonly number[], left: number): number[] => indexes.filter((each) => each !== left);

  // For one that no place can import: where it gets past the most rules, as that reason holds in the others too.
  const nearestMiss = (index: number): (typeof ordered)[number] => {
    const passed = ([, own]: (typeof ordered)[number]): number => RULES.indexOf(own[index]!.breach!.rule);
    return ordered.reduce((best, each) => (passed(each) > passed(best) ? each : best));
  };

  const all = [...targets.keys()];
  const pairs = all.flatMap((first) => all.slice(first + 1).map((second) => [first, second]));
  const between =
    [...all.map((index) => [index]), ...pairs].find((indexes) => !placeFor(indexes)) ??
    all.reduce((kept, index) => (placeFor(without(kept, index)) ? kept : without(kept, index)), all);
  return {
    between: between.map((index) => targets[index]!),
    reasons: between.map((index) => {
      const [candidate, own] = between.length > 1 ? placeFor(without(between, index))! : nearestMiss(index);
      const breach = own[index]!.breach!;
      return { target: targets[index]!, place: placeOf(candidate), rule: breach.rule.name, message: messageOf(breach) };
    }),
  };
}
