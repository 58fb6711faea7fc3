import { quoteAll } from "../../base/text.js";
import { listOf, type Exception } from "../../config/policy.js";
import type { Architecture } from "../../graph/architecture.js";
import { appliesTo } from "../../graph/exceptions.js";
import type { PlacedFile } from "../../graph/target.js";
import type { Pattern } from "../../layers/pattern.js";
import { noCycle } from "../no-cycle/index.js";
import { noLayerBypass } from "../no-layer-bypass/index.js";
import type { FileContext, Finding, ProjectQueries, Rule } from "../rule.js";
import { isPartialCheckout, leadsToLeftOut, matchesLeftOut } from "./left-out.js";

/** A finding for each exception that permits no breach. */
export function unusedExceptionFindings({ project }: FileContext, architecture: Architecture): Finding[] {
  return unusedExceptions(project, architecture).map(({ config }) => {
    const [from, to] = [listOf(config.from), listOf(config.to)];
    const of = config.rules === undefined ? "" : ` of ${quoteAll(listOf(config.rules), "or")}`;
    const message = `The exception from ${quoteAll(from, "and")} to ${quoteAll(to, "and")} covers no breach${of}. Remove it, or correct its paths.`;
    return { message, target: `${from.join()} ${to.join()}`, about: config.reason };
  });
}

export function unusedExceptions(project: ProjectQueries, architecture: Architecture): Exception[] {
  return architecture.policy.exceptions.filter((exception) => !coversABreach(project, architecture, exception));
}

function coversABreach(project: ProjectQueries, architecture: Architecture, exception: Exception): boolean {
  const covers = (from: PlacedFile, includes: (rule: Rule) => boolean): boolean =>
    project
      .breachesOnDisk(from.absolute, [architecture], (rule) => appliesTo(exception, rule.name) && includes(rule))
      // A file that cannot be read here may have the breach.
      ?.some(({ exceptions }) => exceptions.includes(exception)) ?? true;
  const files: PlacedFile[] = [];
  for (const from of architecture.filesNearAny(exception.from.included)) {
    if (!from.isSource || !from.isChecked || !exception.from.covers(from)) continue;
    if (from.place && appliesTo(exception, noLayerBypass.name) && mayCoverCall(architecture, exception)) return true;
    if (covers(from, (rule) => rule !== noCycle)) return true;
    files.push(from);
  }
  // Cycles come last, since finding one reads the whole project.
  if (files.some((from) => covers(from, (rule) => rule === noCycle))) return true;
  return (
    isPartialCheckout(architecture) &&
    ([...exception.from.included, ...exception.toFiles.included].some((each) => matchesLeftOut(architecture, each)) ||
      files.some((from) => leadsToLeftOut(architecture, from)))
  );
}

/** Only type information could show that an exception covers no method call, so it is enough that its `to` exists. */
function mayCoverCall(architecture: Architecture, { toFiles }: Exception): boolean {
  const { checkCalls, drivers } = architecture.policy;
  const exists = (pattern: Pattern): boolean => !architecture.filesNear(pattern).next().done;
  return checkCalls && toFiles.included.some((pattern) => drivers.packages.find(pattern.text) ?? exists(pattern));
}
