import { lowest, mapNonEmpty } from "../../base/lists.js";
import type { ForbidItem } from "../../config/policy.js";
import { FORBID_RULES, RULES_ON_UNLISTED_PACKAGES } from "../../rules/index.js";
import { checkImports } from "../../check/check-file.js";
import { isRelative } from "../../resolve/specifier.js";
import { noUnresolvedImport } from "../../rules/no-unresolved-import.js";
import type { Breach } from "../../rules/rule.js";
import { wholeFile } from "../../syntax/reference.js";
import type { PlannedFile } from "../../host/planned-file.js";
import { specifiersFor, type WantedImport } from "./wanted.js";

/** Best first. "unlisted" is allowed once the file's package.json lists the package. */
const OUTCOMES = ["allowed", "unlisted", "refused"] as const;

export interface PlaceVerdict {
  readonly outcome: (typeof OUTCOMES)[number];
  /** What stands in the way, unless it is allowed. */
  readonly breach: Breach | undefined;
  /** The items of `forbid` that do not rule it out: warnings, and those that refuse single names. */
  readonly cautions: readonly ForbidItem[];
}

const NO_IMPORT: PlaceVerdict = { outcome: "allowed", breach: undefined, cautions: [] };

/** Whether all the files could import `wanted`, each by the specifier with the best outcome. */
export function judge(files: readonly PlannedFile[], wanted: WantedImport): PlaceVerdict {
  const rankOf = ({ outcome }: PlaceVerdict): number => OUTCOMES.indexOf(outcome);
  const judgeFile = (file: PlannedFile): PlaceVerdict =>
    file.path === wanted.path
      ? NO_IMPORT
      : lowest(
          mapNonEmpty(specifiersFor(wanted, file), (each) => judgeImport(file, each)),
          rankOf,
        );
  return files.map(judgeFile).reduce((worst, each) => (rankOf(each) >= rankOf(worst) ? each : worst));
}

function judgeImport(file: PlannedFile, specifier: string): PlaceVerdict {
  const breachesTaking = (names: "all" | "none"): Breach[] =>
    checkImports(file, [{ ...wholeFile(specifier), names }]).filter(({ status }) => status !== "excepted");
  const isOfForbid = ({ rule }: Breach): boolean => FORBID_RULES.includes(rule);
  const whole = breachesTaking("all");
  // An item with `names` refuses the whole file, but leaves its other names free.
  const rest = whole.some(isOfForbid)
    ? [...breachesTaking("none"), ...whole.filter((each) => !isOfForbid(each))]
    : whole;
  const errors = rest.filter(({ rule }) => !file.warnings.includes(rule.name));
  const refusal = errors.find((breach) => !isOnlyUnlisted(breach, specifier));
  return {
    outcome: refusal ? "refused" : errors.length > 0 ? "unlisted" : "allowed",
    breach: refusal ?? errors[0],
    cautions: whole.filter(isOfForbid).flatMap(cautionsFor),
  };
}

function isOnlyUnlisted({ rule, dependency }: Breach, specifier: string): boolean {
  const isOtherImport = rule === noUnresolvedImport && (isRelative(specifier) || dependency?.via !== undefined);
  return RULES_ON_UNLISTED_PACKAGES.includes(rule.name) && !isOtherImport;
}

/** A breach has the message of one item, but several may cover its target. */
function cautionsFor({ architecture: { bans }, dependency }: Breach): ForbidItem[] {
  if (!dependency) return [];
  const covering = bans.on(dependency.from).filter((ban) => bans.covers(ban, dependency.to));
  return covering.map(({ item }) => item).filter(({ names, warn }) => names ?? warn);
}
