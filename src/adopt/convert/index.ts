import { SetupError } from "../../base/setup-error.js";
import { NAMESPACE } from "../../config/settings.js";
import type { Call } from "../plan.js";
import type { Survey } from "../survey.js";
import type { Tree } from "../tree.js";
import { convertRules } from "./calls.js";
import { RESULTS, type PlacedCounterpart } from "./counterparts.js";
import { describeOutcomes, describeResult, type Outcome } from "./outcome.js";
import { cannotConvert, type Sources } from "./sources.js";

export interface Conversion {
  readonly calls: readonly Call[];
  readonly counterparts: readonly PlacedCounterpart[];
  /** Paragraphs on what became of each rule. */
  readonly report: readonly string[];
}

export function convert(tree: Tree, { sources, unread }: Sources, { packages }: Survey): Conversion {
  const calls: Call[] = [];
  const counterparts: (PlacedCounterpart & Pick<Outcome, "origin">)[] = [];
  const outcomes: Outcome[] = [];
  for (const { origin, read } of sources) {
    const { set, converted } = orBlame(origin, () => {
      const own = read();
      return { set: own, converted: convertRules(tree, own, packages) };
    });
    outcomes.push(...converted.outcomes.map((outcome) => ({ ...outcome, origin })));
    for (const counterpart of set.counterparts) {
      const { name, check } = counterpart;
      if (check === "unassigned" && !converted.hasAllParts) {
        const whyNot = "it needs a layer for each type of element, and the types fit no order";
        outcomes.push({ origin, name, whyNot });
      } else counterparts.push({ ...counterpart, base: set.base, origin });
    }
    calls.push(...converted.configs.map((config) => ({ config, why: `From ${origin}.` })));
  }
  for (const { origin, name, check, warn } of counterparts) {
    const isRaised = warn && counterparts.some((other) => other.check === check && !other.warn);
    const result = RESULTS[check] + (isRaised ? ". It is now an error, as another such rule is" : "");
    outcomes.push({ origin, name, result });
  }
  return {
    calls,
    counterparts,
    report: [...describeOutcomes(outcomes, unread), ...(outcomes.length > 0 ? [describeResult(calls)] : [])],
  };
}

function orBlame<Result>(origin: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof SetupError ? cannotConvert(origin, error.message.slice(NAMESPACE.length)) : error;
  }
}
