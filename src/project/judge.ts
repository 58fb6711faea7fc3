// The one verdict on a file, which rules and commands both ask for.
import { RULE_ORDER, type RuleName } from "../checks/finding.js";
import { PACKAGE_NAME } from "../config/settings.js";
import type { Reference } from "../imports/reference.js";
import { isEslintConfig } from "../layers/file-kinds.js";
import { parentOf } from "../layers/paths.js";
import { governingFaults, idleConfigFaults } from "./config-health.js";
import type { Project, Subject } from "./project.js";
import type { Report } from "./report.js";
import { unassignedReports } from "./unassigned.js";
import { vantagesOf, type Vantage } from "./verdicts.js";

export interface Contents {
  readonly references: readonly Reference[];
  /** False for a code block that a processor took out of a file. */
  readonly isWholeFile: boolean;
}

export interface ActiveRules {
  has(rule: RuleName): boolean;
}

/** Rules whose finding is a fact about the file, whichever config names it. */
const SHARED_BY_CONFIGS: ReadonlySet<RuleName> = new Set(["no-direct-db", "no-unresolved-import"]);

export function judgeFile(project: Project, subject: Subject, contents: Contents, rules: ActiveRules): Report[] {
  const vantages = vantagesOf(subject.setup, subject.file);
  const reports = contents.references.flatMap((reference) => referenceReports(vantages, reference, rules));
  if (!contents.isWholeFile) return reports;
  if (rules.has("no-unassigned-file")) reports.push(...unassignedReports(subject));
  if (rules.has("valid-config")) {
    const idle = declaresLayers(project, subject, contents) ? idleConfigFaults(subject.setup) : [];
    reports.push(...withoutRepeats([...governingFaults(subject), ...idle]));
  }
  return reports;
}

/** A config given by `--config` may have any name, so there the file is known by its import of the plugin. */
function declaresLayers(project: Project, { file }: Subject, { references }: Contents): boolean {
  if (isEslintConfig(file)) return true;
  return (
    references.some(({ specifier }) => specifier === PACKAGE_NAME) &&
    project.configFolderAbove(parentOf(file)) === undefined
  );
}

/** One report from each config: by the first rule that is on, and that the reference breaks. */
export function referenceReports(vantages: readonly Vantage[], reference: Reference, rules: ActiveRules): Report[] {
  const reports: Report[] = [];
  for (const vantage of vantages) {
    const verdicts = vantage.judge(reference);
    if (verdicts.length === 0) continue;
    const [first] = verdicts
      .filter(({ exceptions }) => exceptions.length === 0)
      .flatMap(({ findings }) => findings.find(({ rule }) => rules.has(rule)) ?? [])
      .sort((a, b) => RULE_ORDER.indexOf(a.rule) - RULE_ORDER.indexOf(b.rule));
    if (first) reports.push({ ...first, architecture: vantage.architecture, reference, span: reference.span });
  }
  return withoutRepeats(reports);
}

function withoutRepeats(reports: Report[]): Report[] {
  if (reports.length < 2) return reports;
  const keys = reports.map(({ rule, target, message }) => `${rule} ${SHARED_BY_CONFIGS.has(rule) ? target : message}`);
  return reports.filter((_, index) => keys.indexOf(keys[index]!) === index);
}
