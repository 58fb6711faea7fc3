// Checks a file on the stage as `check` would, except that the baseline hides nothing.
import type { Architectures } from "../architecture/architecture.js";
import { isSource } from "../base/file-kinds.js";
import type { NonEmpty } from "../base/lists.js";
import { breachesOnDiskFor, checkFile } from "../check/check-file.js";
import { readContents } from "../check/read-contents.js";
import { isUnreadable } from "../disk/disk.js";
import type { CheckedFile } from "../host/files.js";
import type { Host } from "../host/host.js";
import { eslintCommentsIn, lintWithLinter, mayDisable } from "../host/lint/saved-file.js";
import { groupIntoReports } from "../report/reports.js";
import { wordMessage, type Breach } from "../rules/rule.js";
import { faultsOfConfig, validConfig } from "../rules/valid-config/index.js";
import { SourceText } from "../syntax/source-text.js";

/** The breaches behind one report. */
export interface StagedReport {
  /** The real path of their file. */
  readonly path: string;
  readonly breaches: NonEmpty<Breach>;
}

/**
 * Leaves out `valid-config`, whose faults are no breaches. With `writesBaseline`, each breach has the parts that the
 * baseline would record.
 */
export function breachesOf({ toCheck }: CheckedFile, { writesBaseline = false } = {}): Breach[] {
  const { path, architectures } = toCheck;
  const file = {
    path,
    architectures,
    writesBaseline,
    rules: new Map([...toCheck.rules].filter(([rule]) => rule !== validConfig)),
  };
  const references = isSource(path) ? architectures.all[0].sources.references(path) : [];
  return checkFile(file, readContents(file) ?? { references: isUnreadable(references) ? [] : references });
}

/** The reports that a file's breaches make without a baseline, less those that an ESLint comment disables. */
export function openReportsOf(host: Host, file: CheckedFile, breaches: readonly Breach[]): StagedReport[] {
  const { path } = file.toCheck;
  const unhidden = breaches.map((each): Breach => (each.status === "baselined" ? { ...each, status: "open" } : each));
  const reports = groupIntoReports(unhidden).map((group) => ({ path, breaches: group }));
  if (reports.length === 0 || !mayDisable(eslintCommentsIn(host.project)(path), file.config)) return reports;

  const linting = { ...file.config, hasParser: false, wantsEdits: false };
  const found = lintWithLinter(host.linter(), { ...file.toCheck, writesBaseline: true }, linting);
  if ("needs" in found) return reports;
  const text = new SourceText(String(host.project.disk.readText(path)));
  return reports.filter(({ breaches: [{ rule, span }] }) => {
    const { line, column } = text.eslintPositionAt(span?.[0] ?? 0);
    return found.messages.some(
      (each) => each.line === line && each.column === column && host.ruleOf(each.ruleId) === rule,
    );
  });
}

/** The messages of `valid-config`, except those on stale records of the baseline. */
export function faultsOfSetUp(host: Host, setUps: readonly Architectures[]): string[] {
  return setUps.flatMap((architectures) => {
    const file = { path: host.config, architectures, references: [], writesBaseline: true };
    const faults = faultsOfConfig({ ...file, breachesOnDisk: breachesOnDiskFor(architectures) });
    return faults.map(({ message }) => wordMessage(validConfig.messages, message));
  });
}
