import { SetupError } from "../base/setup-error.js";
import { quote } from "../base/text.js";
import { lintedFiles } from "../host/files.js";
import { Host } from "../host/host.js";
import { gapsIn } from "../moves/gaps.js";
import { DEFAULT_LIMIT, planMoves } from "../moves/plan.js";
import { moveView, planView } from "../views/plan/model.js";
import { planText } from "../views/plan/text.js";
import { chooseFormat, CLEAN, type Command } from "./command.js";
import { stageFor } from "./stage.js";

export const plan: Command = async (invocation, terminal) => {
  const format = chooseFormat(invocation.format ?? "text", ["text", "json"]);
  const { limit = String(DEFAULT_LIMIT) } = invocation;
  if (!/^\d+$/.test(limit)) throw new SetupError(`--limit needs a whole number, not ${quote(limit)}.`);
  const host = new Host(invocation);
  const stage = stageFor(host, await lintedFiles(host, []));
  for (const gap of gapsIn(stage)) terminal.warn(gap);
  const planned = await planMoves(stage, Number(limit));
  const { breaches, moves, remaining } = planned;
  const json = { version: 1, breaches, moves: moves.map((move) => moveView(stage, move)), remaining: remaining.length };
  terminal.print(format === "json" ? JSON.stringify(json, null, 2) : planText(planView(stage, planned)));
  return CLEAN;
};
