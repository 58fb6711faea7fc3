import type { ESLint } from "eslint";
import { normalizePath, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { count, quote, quoteAll } from "../base/text.js";
import { compareBaselines, requireCommit, type Comparison } from "../baseline/since.js";
import { idOfRecord } from "../config/baseline-format.js";
import { comparisonText } from "../views/baseline-changes.js";
import { CLEAN, COULD_NOT_RUN, PROBLEMS, type Invocation, type LintingCommand } from "./command.js";
import { lintedFiles, rootsOf, type LintedFile } from "../host/files.js";
import { Host } from "../host/host.js";
import { parserFor } from "../report/with-oxc.js";
import { lint } from "../host/lint/index.js";
import { resultOf } from "../host/lint/results.js";
import { writeFixes } from "../host/fixes.js";
import { loadFormatter } from "../views/formatter.js";
import { applySuppressions } from "../host/suppressions.js";
import { configsWithoutLayers } from "../host/uncovered.js";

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
  const uncovered = configsWithoutLayers(host, run);
  for (const config of uncovered)
    terminal.warn(
      `Not checked: files below ${config}, which leaves out layers that another ESLint config declares for them. Add that call of defineLayers to it, or list the folder in "ignore".`,
    );
  if (hasTooManyWarnings && !hasErrors) terminal.warn(`Found too many warnings (maximum: ${maxWarnings}).`);
  if (stale.length === 0) return hasErrors || hasTooManyWarnings || hasGrown || uncovered.length > 0 ? PROBLEMS : CLEAN;
  const names = stale.map((path) => relativePath(host.cwd, path));
  terminal.warn(
    `eslint-suppressions.json has suppressions for ${quoteAll(names, "and")} that no longer occur. Run \`eslint --prune-suppressions\`.`,
  );
  return COULD_NOT_RUN;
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

function notesOn(files: readonly LintedFile[]): string[] {
  if (!files.some(({ toCheck }) => toCheck))
    return ["These paths have no file that the layers apply to, so only the set-up was checked."];
  const components = files.filter(({ config }) => config.parser === "none");
  const parsers = [...new Set(components.map(({ path }) => parserFor(path)))];
  if (components.length === 0) return [];
  return [
    `ESLint has no parser for ${count(components.length, "component")}, which only this command checks. For squiggles and \`eslint .\`, add ${parsers.join(" and ")} to the config.`,
  ];
}
