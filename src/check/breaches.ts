// From what a rule found to a breach, which an exception or the baseline may hide.
import type { Architecture } from "../architecture/architecture.js";
import { coversDetails, describeDetails, type BaselineRecord, type Details } from "../config/baseline-format.js";
import type { Exception } from "../config/policy.js";
import { exceptionsForDependency, exceptionsForGlobal } from "../dependencies/exceptions.js";
import { packageNameOf } from "../graph/target.js";
import { FORBID_RULES, RULES_ON_UNLISTED_PACKAGES } from "../rules/index.js";
import { noUndeclaredDependency } from "../rules/no-undeclared-dependency/index.js";
import { wordMessage, type Breach, type Finding, type Rule } from "../rules/rule.js";
import { validConfig } from "../rules/valid-config/index.js";
import type { FoundPart } from "./breach-parts.js";
import type { FileToCheck } from "./file-to-check.js";

/** `split` gives the parts of an import's breach. It is costly, and is called only if the baseline needs them. */
export function toBreach(
  file: FileToCheck,
  rule: Rule,
  architecture: Architecture,
  finding: Finding,
  split: () => readonly FoundPart[] = () => [{ details: {} }],
): Breach {
  if (rule === validConfig) {
    const text = wordMessage(rule.messages, finding.message);
    return { ...finding, rule, architecture, text, notes: "", status: "open", exceptions: [], parts: [] };
  }
  const from = architecture.file(file.path);
  const exceptions = exceptionsFor(architecture, file, rule, finding);
  const records = recordsAbout(architecture, from.path, rule, finding);
  const needsParts = exceptions.length === 0 && (records.length > 0 || file.writesBaseline);
  const parts = (needsParts ? split() : []).map((part) => ({
    ...part,
    hiddenBy: records.filter((record) => part.isUnsure || coversDetails(record, part.details)),
  }));
  const open = records.length > 0 ? parts.find(({ hiddenBy }) => hiddenBy.length === 0) : undefined;
  const isBaselined = records.length > 0 && !open && !file.writesBaseline;
  const status = exceptions.length > 0 ? "excepted" : isBaselined ? "baselined" : "open";
  const message = open?.message ?? finding.message;
  const notes = [
    // An item of `forbid` gives its own reason.
    !FORBID_RULES.includes(rule) && from.place?.layer.description,
    open && whyNotHidden(records, open.details),
  ]
    .filter(Boolean)
    .join(" ");
  const text = wordMessage(rule.messages, message);
  return { rule, architecture, text, notes, status, exceptions, parts, ...finding, message };
}

function exceptionsFor(architecture: Architecture, { path }: FileToCheck, rule: Rule, finding: Finding): Exception[] {
  const { dependency, global } = finding;
  if (dependency) return exceptionsForDependency(architecture.policy, rule.name, dependency);
  return global === undefined
    ? []
    : exceptionsForGlobal(architecture.policy, rule.name, architecture.file(path), global);
}

/** The records that may hide a finding, if their details fit: those of the same file, rule and target. */
function recordsAbout({ baseline }: Architecture, file: string, rule: Rule, finding: Finding): BaselineRecord[] {
  const { target, dependency } = finding;
  const to = dependency?.to;
  const isFileSet = dependency?.reference.fileSet !== undefined;
  // A baseline of version 1 may name each file that a template matches, and `a.d.ts` in place of `a.js`.
  const names = [
    target,
    isFileSet ? to?.name : undefined,
    to?.kind === "file" ? to.twin?.name : undefined,
    to && rule === noUndeclaredDependency ? packageNameOf(to) : undefined,
  ];
  const rules = RULES_ON_UNLISTED_PACKAGES.includes(rule.name) ? RULES_ON_UNLISTED_PACKAGES : [rule.name];
  return [...new Set(names.filter((name) => name !== undefined))].flatMap((name) =>
    // Which rule a template breaks first depends on the files that it matches today.
    baseline.recordsFor(file, name).filter((record) => rules.includes(record.rule) || (isFileSet && name === target)),
  );
}

function whyNotHidden(records: readonly BaselineRecord[], details: Details): string {
  if (records.some((record) => coversDetails(record, { ...details, typeOnly: true })))
    return "The baseline records only a type import of it.";
  const what = describeDetails({ ...details, typeOnly: false }) || "this import";
  return `The baseline has a record for this target, but not for ${what}.`;
}
