import { SetupError } from "../base/setup-error.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "./command.js";
import { lintedFiles } from "../host/files.js";
import { forbidText } from "../views/forbid-text.js";
import { Host } from "../host/host.js";
import { withProgress } from "../host/progress.js";
import { candidatesIn, type Candidate } from "../views/where/candidates.js";
import { findConflict, type Conflict } from "../views/where/conflict.js";
import { placesAmong, type Place } from "../views/where/places.js";
import { answerText } from "../views/where/text.js";
import { judge, type Verdict } from "../views/where/verdict.js";
import { findWanted } from "../views/where/wanted.js";

/** The JSON output of `where`. */
export interface Answer {
  readonly version: 1;
  /** The arguments, as they were typed. */
  readonly targets: readonly string[];
  /** Lowest first. */
  readonly places: readonly Place[];
  /** The further places that lack only an entry in their package.json. */
  readonly placesOnceListed: readonly Place[];
  /** The entries of `forbid` that hold in some of the places, but only warn or refuse single names. */
  readonly cautions: readonly { readonly target: string; readonly message: string }[];
  /** Null if there are places of either kind. */
  readonly conflict: Conflict | null;
}

export const where: Command = async (invocation, terminal) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const candidates = await candidatesIn(host, await lintedFiles(host, []));
  if (candidates.length === 0)
    throw new SetupError(
      "no layer has room for a file that would be checked. Run `layer-boundaries check` to see why.",
    );
  const targets = [...new Set(invocation.positionals)];
  const importers = candidates.flatMap(({ files }) => files);
  const wanted = targets.map((typed) => findWanted(host, typed, importers));
  const verdicts = new Map<Candidate, Verdict[]>();
  for (const candidate of withProgress("Trying", candidates))
    verdicts.set(
      candidate,
      wanted.map((each) => judge(candidate.files, each)),
    );

  const isAllowed = ({ outcome }: Verdict): boolean => outcome === "allowed";
  const isNotRefused = ({ outcome }: Verdict): boolean => outcome !== "refused";
  const all = (candidate: Candidate, passes: typeof isAllowed): boolean => verdicts.get(candidate)!.every(passes);
  const places = placesAmong(candidates, (each) => all(each, isAllowed));
  const placesOnceListed = placesAmong(candidates, (each) => all(each, isNotRefused) && !all(each, isAllowed));
  const answer: Answer = {
    version: 1,
    targets,
    places,
    placesOnceListed,
    cautions: cautionsAmong(
      targets,
      [...verdicts.values()].filter((own) => own.every(isNotRefused)),
    ),
    conflict: places.length + placesOnceListed.length > 0 ? null : findConflict(targets, verdicts),
  };
  terminal.print(format === "json" ? JSON.stringify(answer, null, 2) : answerText(answer));
  return places.length > 0 ? CLEAN : PROBLEMS;
};

function cautionsAmong(targets: readonly string[], verdicts: readonly (readonly Verdict[])[]): Answer["cautions"] {
  return targets.flatMap((target, index) => {
    const messages = verdicts.flatMap((own) => own[index]!.cautions.map(({ config }) => forbidText(config)));
    return [...new Set(messages)].map((message) => ({ target, message }));
  });
}
