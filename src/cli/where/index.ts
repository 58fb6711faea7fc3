import { SetupError } from "../../base/setup-error.js";
import { messageOf } from "../../engine/breaches.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "../command.js";
import { lintedFiles } from "../files.js";
import { Host } from "../host.js";
import { print, withProgress } from "../terminal.js";
import { candidatesIn, type Candidate } from "./candidates.js";
import { findConflict, type Conflict } from "./conflict.js";
import { placesAmong, type Place } from "./places.js";
import { answerText } from "./text.js";
import { judge, type Verdict } from "./verdict.js";
import { findWanted } from "./wanted.js";

/** The JSON output of `where`. */
export interface Answer {
  readonly version: 1;
  /** The arguments, as they were typed. */
  readonly targets: readonly string[];
  /** Lowest first. */
  readonly places: readonly Place[];
  /** The further places that lack only an entry in their package.json. */
  readonly placesOnceListed: readonly Place[];
  /** The warnings, and the names that `forbid` refuses, that hold in any of the places. */
  readonly cautions: readonly { readonly target: string; readonly rule: string; readonly message: string }[];
  /** Null if there are `places`. */
  readonly conflict: Conflict | null;
}

export const where: Command = async (invocation) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const candidates = await candidatesIn(host, await lintedFiles(host, []));
  if (candidates.length === 0)
    throw new SetupError(
      "no layer has room for a file that would be checked. Run `layer-boundaries check` to see why.",
    );
  const targets = [...new Set(invocation.positionals)];
  const importers = candidates.map(({ file }) => file);
  const wanted = targets.map((typed) => findWanted(host, typed, importers));
  const verdicts = new Map<Candidate, Verdict[]>();
  for (const candidate of withProgress("Trying", candidates))
    verdicts.set(
      candidate,
      wanted.map((each) => judge(candidate.file, each)),
    );

  const isAllowed = ({ outcome }: Verdict): boolean => outcome === "allowed";
  const isNotRefused = ({ outcome }: Verdict): boolean => outcome !== "refused";
  const all = (candidate: Candidate, passes: typeof isAllowed): boolean => verdicts.get(candidate)!.every(passes);
  const places = placesAmong(candidates, (each) => all(each, isAllowed));
  const placesOnceListed = placesAmong(candidates, (each) => all(each, isNotRefused) && !all(each, isAllowed));
  // What an entry in a package.json would mend is the conflict only if nothing else is.
  const passes = placesOnceListed.length > 0 ? isAllowed : isNotRefused;
  const answer: Answer = {
    version: 1,
    targets,
    places,
    placesOnceListed,
    cautions: cautionsAmong(
      targets,
      [...verdicts.values()].filter((own) => own.every(isNotRefused)),
    ),
    conflict: places.length > 0 ? null : findConflict(targets, verdicts, passes),
  };
  print(format === "json" ? JSON.stringify(answer, null, 2) : answerText(answer));
  return answer.conflict ? PROBLEMS : CLEAN;
};

/** One for each target and rule: the messages of different places differ only in the new file's path. */
function cautionsAmong(targets: readonly string[], verdicts: readonly (readonly Verdict[])[]): Answer["cautions"] {
  return targets.flatMap((target, index) => {
    const breaches = verdicts.flatMap((own) => own[index]!.cautions);
    const rules = [...new Set(breaches.map(({ rule }) => rule))];
    return rules.map((rule) => ({
      target,
      rule: rule.name,
      message: messageOf(breaches.find((each) => each.rule === rule)!),
    }));
  });
}
