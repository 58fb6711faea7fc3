import { SetupError } from "../base/setup-error.js";
import { lintedFiles } from "../host/files.js";
import { Host } from "../host/host.js";
import { answerFor } from "../views/where/answer.js";
import { candidatesIn } from "../views/where/candidates.js";
import { answerText } from "../views/where/text.js";
import { findWanted } from "../views/where/wanted.js";
import { chooseFormat, CLEAN, PROBLEMS, type Command } from "./command.js";

export const where: Command = async (invocation, terminal) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const host = new Host(invocation);
  const candidates = await candidatesIn(host, await lintedFiles(host, []));
  if (candidates.length === 0)
    throw new SetupError("no layer would cover a new file. Run `layer-boundaries check` to see why.");
  const importers = candidates.flatMap(({ files }) => files);
  const wanted = [...new Set(invocation.positionals)].map((typed) => findWanted(host, typed, importers));
  const answer = answerFor(candidates, wanted);
  terminal.print(format === "json" ? JSON.stringify(answer, null, 2) : answerText(answer));
  return answer.places.length > 0 ? CLEAN : PROBLEMS;
};
