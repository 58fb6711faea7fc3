import { parentOf, relativePath } from "../base/paths.js";
import { count } from "../base/text.js";
import { BaselineUpdate, type BaselineChange, type Mode } from "../baseline/update.js";
import { describeRecord, formatBaseline } from "../config/baseline-format.js";
import { replaceFiles } from "../disk/write.js";
import { Host } from "../host/host.js";
import { lint } from "../host/lint/index.js";
import { loadFormatter } from "../views/formatter.js";
import { CLEAN, PROBLEMS, type LintingCommand } from "./command.js";

export const baseline: LintingCommand = async (invocation, terminal, thread) => {
  const mode = invocation["follow-moves"] ? "follow-moves" : invocation.prune ? "prune" : "add";
  const host = new Host(invocation);
  const run = await lint(host, thread, [], { writesBaseline: true });
  const { changes, moved, keeper, faults } = new BaselineUpdate(host, run, mode);
  for (const change of changes) {
    const { old, records } = change;
    const text = formatBaseline({ ...old, records });
    const isNew = text !== formatBaseline(old) || (mode === "add" && !old.exists);
    if (isNew && host.project.disk.isFolder(parentOf(old.path))) await replaceFiles(new Map([[old.path, text]]));
    for (const line of describeChange(change, mode, host.cwd)) terminal.print(line);
  }

  const unrecorded = changes.reduce((sum, change) => sum + change.unrecorded, 0);
  if (unrecorded > 0)
    terminal.print(
      `Not recorded: ${count(unrecorded, "new breach", "new breaches")}. See them with \`layer-boundaries check\`.`,
    );
  for (const record of moved.doubtful)
    terminal.print(
      `Left alone, since it is unclear where its file or target went: ${describeRecord(record)}. Correct the record, or remove it with --prune.`,
    );
  for (const [path, reason] of keeper.reasons)
    terminal.print(`The records of ${relativePath(host.cwd, path)} could not be checked, so they stay. ${reason}`);
  if (faults.length > 0) {
    terminal.print("These faults cannot be recorded. Fix them, then run this again:");
    terminal.printAsIs(await (await loadFormatter(host, undefined))(faults));
  }
  return faults.length + keeper.reasons.size > 0 ? PROBLEMS : CLEAN;
};

function describeChange({ old, records, added, removed, waiting }: BaselineChange, mode: Mode, cwd: string): string[] {
  const gained = { add: `${added.length} added, `, prune: "", "follow-moves": `${added.length} carried over, ` }[mode];
  return [
    ...(mode === "add" ? added.map((record) => `Added: ${describeRecord(record)}`) : []),
    ...(mode === "follow-moves" ? removed.map((record) => `Removed: ${describeRecord(record)}`) : []),
    ...waiting.map((record) => `Kept until the config and the imports name the new paths: ${describeRecord(record)}`),
    `${relativePath(cwd, old.path)}: ${count(records.length, "breach", "breaches")} recorded (${gained}${removed.length} removed).`,
  ];
}
