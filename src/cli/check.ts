import type { ESLint } from "eslint";
import { normalizePath, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { quote, quoteAll } from "../base/text.js";
import { compareBaselines, requireCommit, type Comparison } from "../baseline/since.js";
import { idOfRecord } from "../config/baseline-format.js";
import { allIsWell, notesOn } from "../views/check-notes.js";
import { comparisonText } from "../views/baseline-changes.js";
import { CLEAN, COULD_NOT_RUN, PROBLEMS, type Invocation, type LintingCommand } from "./command.js";
import { lintedFiles, rootsOf } from "../host/files.js";
import { Host } from "../host/host.js";
import { lint } from "../host/lint/index.js";
import { resultOf } from "../host/lint/results.js";
import { writeFixes } from "../host/fixes.js";
import { loadFormatter } from "../views/formatter.js";
import { applySuppressions } from "../host/suppressions.js";
import { configsWithoutLayers } from "../host/configs-without-layers.js";

export const check: LintingCommand = async (invocation, terminal, thread) => {
  const { positionals: paths, quiet } = invocation;
  const maxWarnings = parseMaxWarnings(invocation["max-warnings"]);
  const ref = invocation["baseline-from"];
  const { host, comparison } = await hostFor(invocation, ref);
  const format = await loadFormatter(host, invocation.format);
  const isComplete = (invocation.format ?? "stylish") !== "stylish";
  const fix = invocation.fix ? (quiet ? "errors" : "all") : undefined;
  const run = await lint(host, thread, paths, { fix, isComplete });
  const { results, stale } = applySuppressions(host, run);
  await writeFixes(results);

  const hasErrors = results.some(({ errorCount }) => errorCount > 0);
  const foundWarnings = results.reduce((sum, { warningCount }) => sum + warningCount, 0);
  const hasTooManyWarnings = foundWarnings > maxWarnings;
  const meta = hasTooManyWarnings ? { maxWarningsExceeded: { maxWarnings, foundWarnings } } : {};
  terminal.printAsIs(await format(quiet ? onlyErrors(results) : results, meta));

  // Any other format is for a program to read.
  if (comparison && ref) terminal[isComplete ? "warn" : "print"](comparisonText(comparison, ref, host.cwd));
  const hasGrown = Boolean(comparison?.changes?.added.length);
  if (!quiet) for (const note of notesOn(run.files)) terminal.warn(note);
  const withoutLayers = configsWithoutLayers(host, run);
  for (const config of withoutLayers)
    terminal.warn(
      `Not checked: the files below ${config}, which lacks layers that another ESLint config declares for them. Add that defineLayers to it, or list the folder in "ignore".`,
    );
  if (hasTooManyWarnings && !hasErrors) terminal.warn(`Found too many warnings (maximum: ${maxWarnings}).`);
  if (stale.length > 0) {
    const names = stale.map((path) => relativePath(host.cwd, path));
    terminal.warn(
      `eslint-suppressions.json has suppressions for ${quoteAll(names, "and")} that no longer occur. Run \`eslint --prune-suppressions\`.`,
    );
    return COULD_NOT_RUN;
  }
  if (hasErrors || hasTooManyWarnings || hasGrown || withoutLayers.length > 0) return PROBLEMS;
  if (!isComplete && !quiet && foundWarnings === 0) terminal.print(allIsWell(run));
  return CLEAN;
};

/** With a git ref, the records that are new since then hide nothing from it. */
async function hostFor(
  invocation: Invocation,
  ref: string | undefined,
): Promise<{ host: Host; comparison?: Comparison }> {
  const host = new Host(invocation);
  if (ref === undefined) return { host };
  const earlier = requireCommit(host.folder, ref);
  const roots = rootsOf(await lintedFiles(host, []));
  const comparison = compareBaselines(host.project.disk, [...roots.values()], earlier);
  const refusedRecords = comparison.changes?.added.map((record) => idOfRecord(record.root, record)) ?? [];
  return {
    host: refusedRecords.length > 0 ? new Host({ ...invocation, refusedRecords }, host.project) : host,
    comparison,
  };
}

/** As in ESLint, -1 means no limit. */
function parseMaxWarnings(typed: string = "-1"): number {
  if (!/^(?:\d+|-1)$/.test(typed)) throw new SetupError(`--max-warnings needs a whole number, not ${quote(typed)}.`);
  return typed === "-1" ? Infinity : Number(typed);
}

function onlyErrors(results: readonly ESLint.LintResult[]): ESLint.LintResult[] {
  const isError = ({ severity }: { severity: number }): boolean => severity === 2;
  return results
    .filter(({ errorCount }) => errorCount > 0)
    .map((result) =>
      resultOf(normalizePath(result.filePath), {
        ...result,
        messages: result.messages.filter(isError),
        suppressedMessages: result.suppressedMessages.filter(isError),
      }),
    );
}
