import type { ESLint } from "eslint";
import { relativePath } from "../../base/paths.js";
import { count } from "../../base/text.js";
import { formatBaseline, keyOfEntry, withPlainPaths, type BaselineEntry } from "../../config/baseline-format.js";
import { replaceFile } from "../../disk/write.js";
import type { Recording } from "../../eslint/recorder.js";
import { loadFormatter } from "../check/formatter.js";
import { CLEAN, PROBLEMS, type Command } from "../command.js";
import { lintedFiles, rootsOf } from "../files.js";
import { Host } from "../host.js";
import { lint } from "../lint.js";
import { print, printAsIs } from "../terminal.js";
import { EntryKeeper } from "./keeper.js";

export const baseline: Command = async (invocation) => {
  const host = new Host(invocation);
  const { project } = host;
  const files = await lintedFiles(host, []);
  const recordings: Recording[] = [];
  const { results } = await lint(host, files, { recorder: (recording) => recordings.push(recording) });
  const byPath = new Map(results.map((result) => [result.filePath, result]));
  const breaches = recordings
    .filter((recording) => !isDisabled(host, byPath.get(recording.filePath), recording))
    .flatMap(({ entries }) => entries);
  const faults = results.flatMap((result) => {
    const messages = result.messages.filter(({ fatal, ruleId }) => fatal ?? host.ruleOf(ruleId)?.reportsOnSetup);
    const counts = { errorCount: messages.length, warningCount: 0, fixableErrorCount: 0, fixableWarningCount: 0 };
    return messages.length > 0 ? { ...result, ...counts, messages } : [];
  });
  const keeper = new EntryKeeper(host, files, faults);

  let unrecorded = 0;
  for (const [root, architecture] of rootsOf(files)) {
    const old = project.baselineAt(root);
    const before = byKey(old.entries);
    const own = breaches.filter((breach) => breach.root === root);
    const live = byKey(own.flatMap(({ hiddenBy }) => hiddenBy));
    const kept = keeper.entriesToKeep(
      architecture,
      old.entries.filter((entry) => !live.has(keyOfEntry(entry))),
    );
    // Where a file's old entries could not be judged, a new one may only be the fault that is in the way.
    const isRecorded = ({ file }: BaselineEntry): boolean => !invocation.prune && !keeper.isWaiting(root, file);
    const today = byKey([
      ...kept,
      ...own.flatMap((breach) => (isRecorded(breach) ? withPlainPaths(breach) : breach.hiddenBy)),
    ]);
    unrecorded += byKey(own.filter((breach) => !isRecorded(breach) && breach.hiddenBy.length === 0)).size;

    const added = [...today.keys()].filter((key) => !before.has(key)).length;
    const removed = [...before.keys()].filter((key) => !today.has(key)).length;
    const isChanged = added + removed > 0 || !(old.exists || invocation.prune);
    if (isChanged && project.disk.isFolder(root)) replaceFile(old.path, formatBaseline([...today.values()]));
    const changes = `${invocation.prune ? "" : `${added} added, `}${removed} removed`;
    print(`${relativePath(host.cwd, old.path)}: ${count(today.size, "breach", "breaches")} recorded (${changes}).`);
  }
  if (unrecorded > 0)
    print(
      `Not recorded: ${count(unrecorded, "new breach", "new breaches")}. See them with \`layer-boundaries check\`.`,
    );
  for (const [path, reason] of keeper.reasons)
    print(`The entries of ${relativePath(host.cwd, path)} could not be judged, so they stay. ${reason}`);
  if (faults.length > 0) {
    print("These faults cannot be recorded. Mend them, then run this again:");
    printAsIs(await (await loadFormatter(host, undefined))(faults));
  }
  return faults.length + keeper.reasons.size > 0 ? PROBLEMS : CLEAN;
};

function byKey(entries: readonly BaselineEntry[]): Map<string, BaselineEntry> {
  return new Map(entries.map((entry) => [keyOfEntry(entry), entry]));
}

/** A breach under a disable comment needs no entry. */
function isDisabled(host: Host, result: ESLint.LintResult | undefined, { rule, line }: Recording): boolean {
  const isIt = (message: { ruleId: string | null; line: number }): boolean =>
    message.line === line && host.ruleOf(message.ruleId)?.name === rule;
  return result !== undefined && result.suppressedMessages.some(isIt) && !result.messages.some(isIt);
}
