// From what a rule found to a breach with its status, and from breaches to the reports that users see.
import { groupBy } from "../base/maps.js";
import type { Architecture } from "../graph/architecture.js";
import { exceptionsForDependency, exceptionsForGlobal } from "../graph/exceptions.js";
import { RULES } from "../rules/index.js";
import type { Breach, Finding, Rule } from "../rules/rule.js";
import type { FileToCheck } from "./check-file.js";

/** Applies the exceptions and the baseline, and ends the message with the `description` of the file's layer. */
export function toBreach(file: FileToCheck, rule: Rule, architecture: Architecture, finding: Finding): Breach {
  const { message, target, span, dependency, global, about } = finding;
  if (rule.reportsOnSetup) return { ...finding, rule, architecture, status: "open", exceptions: [], hiddenBy: [] };
  const { policy, root } = architecture;
  const from = architecture.file(file.path);
  const exceptions = dependency
    ? exceptionsForDependency(policy, rule.name, dependency)
    : global === undefined
      ? []
      : exceptionsForGlobal(policy, rule.name, from, global);
  const hiddenBy = file.project
    .baselineAt(root)
    .entriesHiding({ file: from.path, rule: rule.name, target }, dependency);
  const isBaselined = hiddenBy.length > 0 && !file.ignoresBaseline;
  const status = exceptions.length > 0 ? "excepted" : isBaselined ? "baselined" : "open";
  const description = rule.endsWithReason ? undefined : from.place?.layer.description;
  const whole = description === undefined ? message : `${message} ${description}`;
  return { rule, architecture, status, exceptions, hiddenBy, message: whole, target, span, dependency, global, about };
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
