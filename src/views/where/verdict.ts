import type { ForbidEntry } from "../../config/policy.js";
import { RULES_ON_UNLISTED_PACKAGES } from "../../check/baseline.js";
import { checkImports } from "../../check/check-file.js";
import { isRelative } from "../../resolve/specifier.js";
import { noDiscouragedImport } from "../../rules/no-discouraged-import.js";
import { noForbiddenImport } from "../../rules/no-forbidden-import/index.js";
import { noUnresolvedImport } from "../../rules/no-unresolved-import.js";
import type { Breach } from "../../rules/rule.js";
import { wholeFile } from "../../syntax/reference.js";
import type { PlannedFile } from "../../host/planned-file.js";
import { specifiersFor, type Wanted } from "./wanted.js";

/** Best first. "unlisted" is allowed once the file's package.json lists the package. */
const OUTCOMES = ["allowed", "unlisted", "refused"] as const;

export interface Verdict {
  readonly outcome: (typeof OUTCOMES)[number];
  /** What stands in the way, unless it is allowed. */
  readonly breach: Breach | undefined;
  /** The entries of `forbid` that do not rule it out: warnings, and those that refuse single names. */
  readonly cautions: readonly ForbidEntry[];
}

const NO_IMPORT: Verdict = { outcome: "allowed", breach: undefined, cautions: [] };

/** Whether all the files could import something, each by the specifier that fares best. */
export function judge(files: readonly PlannedFile[], wanted: Wanted): Verdict {
  const bestFirst = (verdicts: Verdict[]): Verdict[] =>
    verdicts.sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  const judgeFile = (file: PlannedFile): Verdict =>
    file.path === wanted.path
      ? NO_IMPORT
      : bestFirst(specifiersFor(wanted, file).map((each) => judgeImport(file, each)))[0]!;
  return bestFirst(files.map(judgeFile)).at(-1)!;
}

function judgeImport(file: PlannedFile, specifier: string): Verdict {
  const breachesTaking = (names: "all" | "none"): Breach[] =>
    checkImports(file, [{ ...wholeFile(specifier), names }], undefined).filter(({ status }) => status !== "excepted");
  const isOfForbid = ({ rule }: Breach): boolean => rule === noForbiddenImport || rule === noDiscouragedImport;
  const whole = breachesTaking("all");
  // An entry with `names` refuses the whole file, but leaves its other names free.
  const rest = whole.some(isOfForbid)
    ? [...breachesTaking("none"), ...whole.filter((each) => !isOfForbid(each))]
    : whole;
  const errors = rest.filter(({ rule }) => !file.warnings.includes(rule.name));
  const refusal = errors.find((breach) => !isOnlyUnlisted(breach, specifier));
  return {
    outcome: refusal ? "refused" : errors.length > 0 ? "unlisted" : "allowed",
    breach: refusal ?? errors[0],
    cautions: whole.filter(isOfForbid).flatMap(mildEntriesBehind),
  };
}

function isOnlyUnlisted({ rule, dependency }: Breach, specifier: string): boolean {
  const isOtherImport = rule === noUnresolvedImport && (isRelative(specifier) || dependency?.behind !== undefined);
  return RULES_ON_UNLISTED_PACKAGES.includes(rule.name) && !isOtherImport;
}

/** A breach has the message of one entry, but several may cover its target. */
function mildEntriesBehind({ architecture: { bans }, dependency }: Breach): ForbidEntry[] {
  const { from, to } = dependency!;
  return bans
    .on(from)
    .filter((ban) => (ban.entry.names ?? ban.entry.warn) && bans.covers(ban, to))
    .map(({ entry }) => entry);
}
