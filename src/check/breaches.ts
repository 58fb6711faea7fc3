// From what a rule found to a breach with its status, and from breaches to the reports that users see.
import { groupBy } from "../base/maps.js";
import { coversDetails, describeDetails, type BaselineEntry, type Details } from "../config/baseline-format.js";
import type { Architecture } from "../graph/architecture.js";
import { exceptionsForDependency, exceptionsForGlobal } from "../graph/exceptions.js";
import { RULES } from "../rules/index.js";
import type { Breach, Finding, Rule } from "../rules/rule.js";
import type { FoundPart } from "./breach-parts.js";
import type { FileToCheck } from "./check-file.js";

/**
 * Applies the exceptions and the baseline, and ends the message with the `description` of the file's layer. `split` is
 * for an import, and is called only where the baseline needs it.
 */
export function toBreach(
  file: FileToCheck,
  rule: Rule,
  architecture: Architecture,
  finding: Finding,
  split: () => readonly FoundPart[] = () => [{ details: {} }],
): Breach {
  const { target, span, dependency, global, about } = finding;
  if (rule.reportsOnSetup) return { ...finding, rule, architecture, status: "open", exceptions: [], parts: [] };
  const { policy, root } = architecture;
  const from = architecture.file(file.path);
  const exceptions = dependency
    ? exceptionsForDependency(policy, rule.name, dependency)
    : global === undefined
      ? []
      : exceptionsForGlobal(policy, rule.name, from, global);
  const entries = file.project.baselineAt(root).entriesAbout({ file: from.path, rule: rule.name, target }, dependency);
  const needsParts = exceptions.length === 0 && (entries.length > 0 || file.ignoresBaseline);
  const parts = (needsParts ? split() : []).map((part) => ({
    ...part,
    hiddenBy: entries.filter((entry) => part.isUnsure || coversDetails(entry, part.details)),
  }));
  const open = entries.length > 0 ? parts.find(({ hiddenBy }) => hiddenBy.length === 0) : undefined;
  const isBaselined = entries.length > 0 && !open && !file.ignoresBaseline;
  const status = exceptions.length > 0 ? "excepted" : isBaselined ? "baselined" : "open";
  const message = [
    open?.message ?? finding.message,
    rule.endsWithReason ? undefined : from.place?.layer.description,
    open && whyNotHidden(entries, open.details),
  ]
    .filter(Boolean)
    .join(" ");
  return { rule, architecture, status, exceptions, parts, message, target, span, dependency, global, about };
}

function whyNotHidden(entries: readonly BaselineEntry[], details: Details): string {
  if (entries.some((entry) => coversDetails(entry, { ...details, typeOnly: true })))
    return "The baseline records only a type import of it.";
  const what = describeDetails({ ...details, typeOnly: false }) || "this import";
  return `The baseline has an entry for this target, but not for ${what}.`;
}

/**
 * Groups the open breaches into reports. The first breach of each group is shown, and the others would show once it
 * is gone. One place in the code gets one report from each call of `defineLayers`, unless two say the same.
 */
export function groupIntoReports(breaches: readonly Breach[]): Breach[][] {
  if (breaches.length === 0) return [];
  const byPlace = groupBy(
    breaches.filter(({ status }) => status === "open"),
    (breach) => (breach.span ? `${breach.span.join()} ${breach.architecture.index}` : breach),
  );
  const byContent = new Map<string, Breach[]>();
  for (const group of byPlace.values()) {
    const { span, rule, target, message, dependency } = group.sort(
      (a, b) => RULES.indexOf(a.rule) - RULES.indexOf(b.rule),
    )[0]!;
    // Calls with different roots have different paths for one file.
    const what = dependency?.to.kind === "file" ? dependency.to.file.absolute : target;
    const key = `${span?.[0]} ${rule.name} ${rule.sameForAllCalls ? what : message}`;
    byContent.set(key, byContent.get(key)?.concat(group) ?? group);
  }
  return [...byContent.values()];
}

/** The message, after the `name` of its call if that has one. */
export function messageOf({ architecture, message }: Breach): string {
  const { name } = architecture.policy.config;
  return name === undefined ? message : `[${name}] ${message}`;
}
