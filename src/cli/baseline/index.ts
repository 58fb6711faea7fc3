import type { ESLint } from "eslint";
import { relativePath } from "../../base/paths.js";
import { count } from "../../base/text.js";
import { describeEntry, formatBaseline, keyOfEntry, withPlainPaths } from "../../config/baseline-format.js";
import type { BaselineEntry } from "../../config/baseline-format.js";
import { replaceFiles } from "../../disk/write.js";
import type { Recording } from "../../eslint/recorder.js";
import { loadFormatter } from "../check/formatter.js";
import { CLEAN, PROBLEMS } from "../command.js";
import { rootsOf } from "../files.js";
import { Host } from "../host.js";
import type { LintingCommand } from "../lint/first-pass.js";
import { lint } from "../lint/index.js";
import { print, printAsIs } from "../terminal.js";
import { followMoves, importsMissingFile, type RootedEntry } from "./follow-moves.js";
import { EntryKeeper } from "./keeper.js";

export const baseline: LintingCommand = async (invocation, firstPass) => {
  const followsMoves = invocation["follow-moves"] === true;
  const adds = !invocation.prune && !followsMoves;
  const host = new Host(invocation);
  const { project } = host;
  const recordings: Recording[] = [];
  const { files, results } = await lint(host, firstPass, [], { recorder: (recording) => recordings.push(recording) });
  const byPath = new Map(results.map((result) => [result.filePath, result]));
  const breaches = recordings
    .filter((recording) => !isDisabled(host, byPath.get(recording.filePath), recording))
    .flatMap(({ entries }) => entries);
  const faults = faultsIn(host, results);
  const keeper = new EntryKeeper(host, files, faults);

  const roots = rootsOf(files);
  const unused = [...roots.keys()].flatMap((root) => {
    const live = byKey(under(root, breaches).flatMap(({ hiddenBy }) => hiddenBy));
    const { entries } = project.baselineAt(root);
    return entries.filter((entry) => !live.has(keyOfEntry(entry))).map((entry) => ({ ...entry, root }));
  });
  const unhidden = breaches.filter(({ hiddenBy }) => hiddenBy.length === 0);
  const moved = followMoves(project.disk, [...roots.keys()], followsMoves ? unused : [], unhidden);

  let unrecorded = 0;
  for (const [root, architecture] of roots) {
    const old = project.baselineAt(root);
    const own = under(root, breaches);
    const unmatched = under(root, moved.unmatched);
    // A config or an import that still names the old path finds no breach, so a moved entry waits for that to be mended.
    const waiting = unmatched.filter(({ file }) => faults.length > 0 || importsMissingFile(architecture, file));
    const kept = [...keeper.entriesToKeep(architecture, [...under(root, unused), ...unmatched]), ...waiting];
    // Where a file's old entries could not be judged, a new one may only be the fault that is in the way.
    const isRecorded = ({ file }: BaselineEntry): boolean => adds && !keeper.isWaiting(root, file);
    const today = byKey([
      ...kept,
      ...under(root, [...moved.carried, ...moved.doubtful]),
      ...own.flatMap((breach) => (isRecorded(breach) ? withPlainPaths(breach) : breach.hiddenBy)),
    ]);
    unrecorded += [...byKey(under(root, unhidden)).keys()].filter((key) => !today.has(key)).length;

    const before = byKey(old.entries);
    const added = [...today.values()].filter((entry) => !before.has(keyOfEntry(entry)));
    const removed = old.entries.filter((entry) => !today.has(keyOfEntry(entry)));
    const isChanged = added.length + removed.length > 0 || (adds && !old.exists);
    if (isChanged && project.disk.isFolder(root))
      await replaceFiles(new Map([[old.path, formatBaseline([...today.values()])]]));
    if (adds) for (const entry of added) print(`Added: ${describeEntry(entry)}`);
    const lost = removed.filter(
      (entry) =>
        !moved.successors
          .get(root + keyOfEntry(entry))
          ?.some((each) => each.root !== root || today.has(keyOfEntry(each))),
    );
    if (followsMoves) for (const entry of lost) print(`Removed: ${describeEntry(entry)}`);
    for (const entry of waiting)
      print(`Kept until the config and the imports name the new paths: ${describeEntry(entry)}`);
    const gained = adds || followsMoves ? `${added.length} ${adds ? "added" : "carried over"}, ` : "";
    const changes = `${gained}${lost.length} removed`;
    print(`${relativePath(host.cwd, old.path)}: ${count(today.size, "breach", "breaches")} recorded (${changes}).`);
  }
  if (unrecorded > 0)
    print(
      `Not recorded: ${count(unrecorded, "new breach", "new breaches")}. See them with \`layer-boundaries check\`.`,
    );
  for (const entry of moved.doubtful)
    print(
      `Left alone, since it is not sure where its file or target went: ${describeEntry(entry)}. Correct the entry, or remove it with --prune.`,
    );
  for (const [path, reason] of keeper.reasons)
    print(`The entries of ${relativePath(host.cwd, path)} could not be judged, so they stay. ${reason}`);
  if (faults.length > 0) {
    print("These faults cannot be recorded. Mend them, then run this again:");
    printAsIs(await (await loadFormatter(host, undefined))(faults));
  }
  return faults.length + keeper.reasons.size > 0 ? PROBLEMS : CLEAN;
};

function under<Entry extends RootedEntry>(root: string, entries: readonly Entry[]): Entry[] {
  return entries.filter((entry) => entry.root === root);
}

function byKey(entries: readonly BaselineEntry[]): Map<string, BaselineEntry> {
  return new Map(entries.map((entry) => [keyOfEntry(entry), entry]));
}

/** The parse errors, and the reports on the set-up. */
function faultsIn(host: Host, results: readonly ESLint.LintResult[]): ESLint.LintResult[] {
  return results.flatMap((result) => {
    const messages = result.messages.filter(({ fatal, ruleId }) => fatal ?? host.ruleOf(ruleId)?.reportsOnSetup);
    const counts = { errorCount: messages.length, warningCount: 0, fixableErrorCount: 0, fixableWarningCount: 0 };
    return messages.length > 0 ? { ...result, ...counts, messages } : [];
  });
}

/** A breach under a disable comment needs no entry. */
function isDisabled(host: Host, result: ESLint.LintResult | undefined, { rule, line }: Recording): boolean {
  const isIt = (message: { ruleId: string | null; line: number }): boolean =>
    message.line === line && host.ruleOf(message.ruleId)?.name === rule;
  return result !== undefined && result.suppressedMessages.some(isIt) && !result.messages.some(isIt);
}
