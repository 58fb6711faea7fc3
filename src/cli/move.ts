import { isSource } from "../base/file-kinds.js";
import { childOf, isInside, nameOf, outermostOf, parentOf, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { count, quote } from "../base/text.js";
import { changeFiles } from "../disk/write.js";
import { lintedFiles } from "../host/files.js";
import { Host } from "../host/host.js";
import { followingBaselines } from "../moves/baselines.js";
import { changeOn } from "../moves/change.js";
import { gapsIn } from "../moves/gaps.js";
import { Refusal } from "../moves/refusal.js";
import { rehearse } from "../moves/rehearse.js";
import type { Stage } from "../moves/stage.js";
import { guessAtPath, withItsExtension } from "../views/missing-path.js";
import { diffOf } from "../views/plan/diff.js";
import { CLEAN, PROBLEMS, type Command } from "./command.js";
import { stageFor } from "./stage.js";

export const move: Command = async (invocation, terminal) => {
  const host = new Host(invocation);
  const stage = stageFor(host, await lintedFiles(host, []));
  const { show } = stage;
  const folder = folderNamedBy(stage, invocation.positionals.at(-1) ?? "");
  const named = [...new Set(invocation.positionals.slice(0, -1).map((typed) => pathNamedBy(stage, typed, folder)))];
  const paths = outermostOf(named);
  for (const gap of gapsIn(stage)) terminal.warn(gap);

  const follow = followingBaselines(stage);
  const rehearsal = await rehearse(stage, { paths, folder }, "whole project");
  if (rehearsal instanceof Refusal) {
    terminal.warn(`Nothing was moved. ${rehearsal.message}`);
    return PROBLEMS;
  }
  const { renames, clears } = rehearsal;
  const cautions = rehearsal.cautions().map((caution) => `Caution: ${caution}`);
  const baselines = follow(renames);
  const change = changeOn(stage, baselines);
  const cleared = count(clears, "breach", "breaches");
  const files = `${count(renames.files.size, "file")} to ${show(folder)}`;
  const edited = `${count(change.texts.size - baselines.size, "file")}${baselines.size > 0 ? " and the baseline" : ""}`;
  if (invocation["dry-run"]) {
    terminal.printAsIs(diffOf(stage.disk, change, show));
    terminal.print([`This would move ${files}, edit ${edited}, and clear ${cleared}.`, ...cautions].join("\n"));
    return CLEAN;
  }
  await changeFiles(change);
  const lines = [...renames.named].map(([from, to]) => `  ${show(from)} → ${show(to)}`);
  terminal.print([`Moved ${files}, edited ${edited}, and cleared ${cleared}.`, ...lines, ...cautions].join("\n"));
  return CLEAN;
};

function folderNamedBy({ disk, host, top }: Stage, typed: string): string {
  const folder = disk.realPath(resolvePath(host.cwd, typed));
  if (disk.isFile(folder) || (!disk.isFolder(folder) && !/[\\/]$/.test(typed) && isSource(folder)))
    throw new SetupError(
      `${quote(typed)} is no folder. The last argument is the folder to move to: files keep their names.`,
    );
  if (!isInside(top, folder) || /\/(?:node_modules|\.git)(?:\/|$)/.test(folder.slice(top.length)))
    throw new SetupError(`${quote(typed)} lies outside the project's code, which starts at ${top}.`);
  return folder;
}

/** As in an import, the extension may be left out. A link is moved itself. */
function pathNamedBy({ disk, host, top }: Stage, typed: string, folder: string): string {
  const named = resolvePath(host.cwd, typed);
  const spelt = childOf(disk.realFolder(parentOf(named)), nameOf(named));
  const path = disk.list(parentOf(spelt)).children.has(nameOf(spelt)) ? spelt : withItsExtension(disk, spelt);
  if (path === undefined)
    throw new SetupError(
      `${quote(typed)} is not on disk. ${guessAtPath(host, named) ?? `Correct the path, which starts at ${host.cwd}.`}`,
    );
  if (!isInside(top, path) || path.includes("/node_modules/", top.length))
    throw new SetupError(`${quote(typed)} lies outside the project's code, which starts at ${top}.`);
  if (isInside(path, folder)) throw new SetupError(`${quote(typed)} cannot move into itself.`);
  if (parentOf(path) === folder) throw new SetupError(`${quote(typed)} is in that folder already.`);
  return path;
}
