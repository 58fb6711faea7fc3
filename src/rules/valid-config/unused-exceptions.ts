import { quoteAll } from "../../base/text.js";
import { listOf, type Exception } from "../../config/policy.js";
import type { Architecture } from "../../architecture/architecture.js";
import { appliesTo } from "../../dependencies/exceptions.js";
import type { PlacedFile } from "../../architecture/placed.js";
import type { Pattern } from "../../layers/pattern.js";
import { noCycle } from "../no-cycle.js";
import { noLayerBypass } from "../no-layer-bypass/index.js";
import type { BreachesOnDisk, Rule } from "../rule.js";
import type { Fault } from "./messages.js";
import { isPartialCheckout, leadsToLeftOut, matchesLeftOut } from "../../architecture/left-out.js";

/** A fault for each exception that permits no breach. */
export function unusedExceptionFaults(architecture: Architecture, breachesOnDisk: BreachesOnDisk): Fault[] {
  return unusedExceptions(architecture, breachesOnDisk).map(({ config, rules }) => {
    const [from, to] = [listOf(config.from), listOf(config.to)];
    const ofRules = rules ? ` of ${quoteAll(rules, "or")}` : "";
    return {
      message: { messageId: "unusedException", from: quoteAll(from, "and"), to: quoteAll(to, "and"), ofRules },
      target: `${from.join()} ${to.join()}`,
      about: config.reason,
    };
  });
}

export function unusedExceptions(architecture: Architecture, breachesOnDisk: BreachesOnDisk): Exception[] {
  return architecture.policy.exceptions.filter(
    (each) => !each.config.optional && !coversABreach(architecture, breachesOnDisk, each),
  );
}

function coversABreach(architecture: Architecture, breachesOnDisk: BreachesOnDisk, exception: Exception): boolean {
  const covers = (from: PlacedFile, includes: (rule: Rule) => boolean): boolean =>
    breachesOnDisk(from.absolute, (rule) => appliesTo(exception, rule.name) && includes(rule))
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
