import type { ESLint } from "eslint";
import { relativePath } from "../base/paths.js";
import { count } from "../base/text.js";
import { coversDetails, describeEntry, formatBaseline, formatEntry } from "../config/baseline-format.js";
import type { BaselineEntry } from "../config/baseline-format.js";
import { replaceFiles } from "../disk/write.js";
import type { RecordedPart, Recording } from "../eslint/recorder.js";
import { mayRestOnLeftOut } from "../rules/valid-config/left-out.js";
import { loadFormatter } from "../views/formatter.js";
import { CLEAN, PROBLEMS } from "./command.js";
import { rootsOf } from "../host/files.js";
import { Host } from "../host/host.js";
import type { LintingCommand } from "../host/lint/first-pass.js";
import { lint } from "../host/lint/index.js";
import { EntryIndex, inPlaceOf, tightened, withoutRepeats } from "../baseline/entries.js";
import { followMoves, importsMissingFile } from "../baseline/follow-moves.js";
import { EntryKeeper } from "../baseline/keeper.js";

export const baseline: LintingCommand = async (invocation, terminal, firstPass) => {
  const followsMoves = invocation["follow-moves"] === true;
  const adds = !invocation.prune && !followsMoves;
  const host = new Host(invocation);
  const { project } = host;
  const recordings: Recording[] = [];
  const { files, results } = await lint(host, firstPass, [], { recorder: (recording) => recordings.push(recording) });
  const byPath = new Map(results.map((result) => [result.filePath, result]));
  const parts = recordings
    .filter((recording) => !isDisabled(host, byPath.get(recording.filePath), recording))
    .flatMap((recording) => recording.parts);
  const faults = faultsIn(host, results);
  const keeper = new EntryKeeper(host, files, faults);

  const roots = rootsOf(files);
  const unused = [...roots].flatMap(([root, architecture]) => {
    const live = new Set(under(root, parts).flatMap(({ hiddenBy }) => hiddenBy.map(formatEntry)));
    return project
      .baselineAt(root)
      .entries.filter((entry) => !live.has(formatEntry(entry)) && !keeper.isOfOtherConfig(architecture, entry))
      .map((entry) => ({ ...entry, root }));
  });
  const unhidden = parts.filter(({ hiddenBy }) => hiddenBy.length === 0).map(({ entry, root }) => ({ ...entry, root }));
  const movable = followsMoves ? unused.filter((entry) => !mayRestOnLeftOut(roots.get(entry.root)!, entry)) : [];
  const moved = followMoves(project.disk, [...roots.keys()], movable, unhidden);

  let unrecorded = 0;
  for (const [root, architecture] of roots) {
    const old = project.baselineAt(root);
    const unmatched = under(root, moved.unmatched);
    // A config or an import that still names the old path finds no breach, so a moved entry waits for that to be mended.
    const waiting = unmatched.filter(({ file }) => faults.length > 0 || importsMissingFile(architecture, file));
    const kept = [
      ...old.entries.filter((entry) => keeper.isOfOtherConfig(architecture, entry)),
      ...keeper.entriesToKeep(architecture, [...under(root, unused), ...unmatched]),
      ...waiting,
      ...under(root, moved.doubtful),
    ];
    const [carried, outdated] = [new EntryIndex(under(root, moved.carried)), new EntryIndex(under(root, unused))];
    const entriesFor = (part: RecordedPart): readonly BaselineEntry[] => {
      const { entry, isUnsure } = part;
      const hiddenBy = part.hiddenBy.length > 0 ? part.hiddenBy : carried.covering(entry);
      const isLoose = hiddenBy.some(({ anyImport }) => anyImport);
      // Only where all that an import takes is known can an entry be cut down to that.
      if (hiddenBy.length > 0 && (isUnsure || (isLoose && !keeper.seesAllOf(architecture, entry.file))))
        return hiddenBy;
      if (!adds || !keeper.mayAddTo(architecture, entry.file)) return tightened({ ...part, hiddenBy });
      return inPlaceOf(hiddenBy.length > 0 ? hiddenBy : outdated.like(entry), part);
    };
    const today = withoutRepeats([...kept, ...under(root, parts).flatMap(entriesFor)]);
    const [before, after] = [new EntryIndex(old.entries), new EntryIndex(today)];
    unrecorded += withoutRepeats(under(root, unhidden)).filter((entry) => after.covering(entry).length === 0).length;

    const text = formatBaseline({ ...old, entries: today });
    if ((text !== formatBaseline(old) || (adds && !old.exists)) && project.disk.isFolder(root))
      await replaceFiles(new Map([[old.path, text]]));
    // An entry that was only cut down counts as neither added nor removed.
    const lives = (entry: BaselineEntry): boolean =>
      after.like(entry).some((each) => coversDetails(entry, each) || coversDetails(each, entry));
    const added = today.filter((entry) => before.covering(entry).length === 0);
    const lost = old.entries.filter(
      (entry) =>
        !lives(entry) &&
        !moved.successors.get(root + formatEntry(entry))?.some((each) => each.root !== root || lives(each)),
    );
    if (adds) for (const entry of added) terminal.print(`Added: ${describeEntry(entry)}`);
    if (followsMoves) for (const entry of lost) terminal.print(`Removed: ${describeEntry(entry)}`);
    for (const entry of waiting)
      terminal.print(`Kept until the config and the imports name the new paths: ${describeEntry(entry)}`);
    const gained = adds || followsMoves ? `${added.length} ${adds ? "added" : "carried over"}, ` : "";
    const changes = `${gained}${lost.length} removed`;
    terminal.print(
      `${relativePath(host.cwd, old.path)}: ${count(today.length, "breach", "breaches")} recorded (${changes}).`,
    );
  }
  if (unrecorded > 0)
    terminal.print(
      `Not recorded: ${count(unrecorded, "new breach", "new breaches")}. See them with \`layer-boundaries check\`.`,
    );
  for (const entry of moved.doubtful)
    terminal.print(
      `Left alone, since it is not sure where its file or target went: ${describeEntry(entry)}. Correct the entry, or remove it with --prune.`,
    );
  for (const [path, reason] of keeper.reasons)
    terminal.print(`The entries of ${relativePath(host.cwd, path)} could not be judged, so they stay. ${reason}`);
  if (faults.length > 0) {
    terminal.print("These faults cannot be recorded. Mend them, then run this again:");
    terminal.printAsIs(await (await loadFormatter(host, undefined))(faults));
  }
  return faults.length + keeper.reasons.size > 0 ? PROBLEMS : CLEAN;
};

function under<Item extends { readonly root: string }>(root: string, items: readonly Item[]): Item[] {
  return items.filter((item) => item.root === root);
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
