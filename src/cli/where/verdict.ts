import { RULES_ON_UNLISTED_PACKAGES } from "../../engine/baseline.js";
import { checkImports, type FileToCheck } from "../../engine/check-file.js";
import { isRelative } from "../../resolve/specifier.js";
import { noForbiddenImport } from "../../rules/no-forbidden-import/index.js";
import { noUnresolvedImport } from "../../rules/no-unresolved-import.js";
import type { Breach } from "../../rules/rule.js";
import { wholeFile } from "../../syntax/reference.js";
import { specifiersFor, type Wanted } from "./wanted.js";

/** Best first. "unlisted" is allowed once the file's package.json lists the package. */
export const OUTCOMES = ["allowed", "unlisted", "refused"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  readonly outcome: Outcome;
  /** What stands in the way, unless it is allowed. */
  readonly breach: Breach | undefined;
  /** What does not rule it out: warnings, and the single names that `forbid` refuses. */
  readonly cautions: readonly Breach[];
}

/** Whether a file could import something, by the specifier that fares best. */
export function judge(file: FileToCheck, wanted: Wanted): Verdict {
  const verdicts = (file.path === wanted.path ? [] : specifiersFor(wanted, file)).map((each) =>
    judgeImport(file, each),
  );
  const [best] = verdicts.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  return best ?? { outcome: "allowed", breach: undefined, cautions: [] };
}

function judgeImport(file: FileToCheck, specifier: string): Verdict {
  const breachesTaking = (names: "all" | "none"): Breach[] =>
    checkImports(file, [{ ...wholeFile(specifier), names }], undefined).filter(({ status }) => status !== "excepted");
  const whole = breachesTaking("all");
  const forbidden = whole.filter(({ rule }) => rule === noForbiddenImport);
  // An entry with `names` refuses the whole file, but leaves its other names free.
  const rest =
    forbidden.length > 0 ? [...breachesTaking("none"), ...whole.filter((each) => !forbidden.includes(each))] : whole;
  const errors = rest.filter(({ rule }) => rule.severity !== "warn");
  const refusal = errors.find((breach) => !isOnlyUnlisted(breach, specifier));
  return {
    outcome: refusal ? "refused" : errors.length > 0 ? "unlisted" : "allowed",
    breach: refusal ?? errors[0],
    cautions: [...forbidden, ...whole.filter(({ rule }) => rule.severity === "warn")],
  };
}

function isOnlyUnlisted({ rule, dependency }: Breach, specifier: string): boolean {
  const isOtherImport = rule === noUnresolvedImport && (isRelative(specifier) || dependency?.behind !== undefined);
  return RULES_ON_UNLISTED_PACKAGES.includes(rule.name) && !isOtherImport;
}
