import type { ESLint } from "eslint";
import { normalizePath, relativePath } from "../base/paths.js";
import { count } from "../base/text.js";
import { formatBaseline, keyOfEntry, withPlainPaths, type BaselineEntry } from "../config/baseline-format.js";
import { replaceFile } from "../disk/write.js";
import type { Recording } from "../eslint/recorder.js";
import { CLEAN, PROBLEMS, type Command } from "./command.js";
import { lintedFiles, rootsOf } from "./files.js";
import { Host } from "./host.js";
import { lint, loadFormatter } from "./lint.js";
import { print, printAsIs } from "./terminal.js";

export const baseline: Command = async (invocation) => {
  const host = new Host(invocation);
  const { project } = host;
  const files = await lintedFiles(host, []);
  const recordings: Recording[] = [];
  const { results } = await lint(host, files, (recording) => recordings.push(recording));
  const byPath = new Map(results.map((result) => [result.filePath, result]));
  const breaches = recordings
    .filter((recording) => !isDisabled(host, byPath.get(recording.filePath), recording))
    .flatMap(({ entries }) => entries);

  // What could not be judged may still have its breaches, so its entries stay.
  const unjudged = results.flatMap((result) => {
    const messages = result.messages.filter(({ fatal, ruleId }) => fatal ?? host.ruleOf(ruleId)?.reportsOnSetup);
    const counts = { errorCount: messages.length, warningCount: 0, fixableErrorCount: 0, fixableWarningCount: 0 };
    return messages.length > 0 ? { ...result, ...counts, messages } : [];
  });

  let unrecorded = 0;
  for (const root of rootsOf(files)) {
    const old = project.baselineAt(root);
    const kept = new Set(
      unjudged.map(({ filePath }) => relativePath(root, project.disk.realPath(normalizePath(filePath)))),
    );
    const own = breaches.filter((breach) => breach.root === root).map(withPlainPaths);
    const [before, today] = [byKey(old.entries), byKey([...own, ...old.entries.filter(({ file }) => kept.has(file))])];
    const added = [...today.keys()].filter((key) => !before.has(key));
    const removed = [...before.keys()].filter((key) => !today.has(key));
    if (invocation.prune) for (const key of added) today.delete(key);
    const isUnchanged = removed.length === 0 && (invocation.prune || (old.exists && added.length === 0));
    if (!isUnchanged && project.disk.isFolder(root)) replaceFile(old.path, formatBaseline([...today.values()]));
    if (invocation.prune) unrecorded += added.length;
    const changes = `${invocation.prune ? "" : `${added.length} added, `}${removed.length} removed`;
    print(`${relativePath(host.cwd, old.path)}: ${count(today.size, "breach", "breaches")} recorded (${changes}).`);
  }
  if (unrecorded > 0)
    print(
      `Not recorded: ${count(unrecorded, "new breach", "new breaches")}. See them with \`layer-boundaries check\`.`,
    );
  if (unjudged.length === 0) return CLEAN;
  print("These faults cannot be recorded. Mend them, then run this again:");
  printAsIs(await (await loadFormatter(host, undefined))(unjudged));
  return PROBLEMS;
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
