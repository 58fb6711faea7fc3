import { checkDatabase } from "./database.js";
import { isLayered, type Check, type Dependency, type Finding, type LayeredFile, type RuleName } from "./finding.js";
import { checkIsolation } from "./isolation.js";
import { checkLeaf } from "./leaf.js";
import { checkOrder } from "./order.js";
import { findingIn } from "./phrases.js";
import { checkPrivacy } from "./privacy.js";
import { checkPackage } from "./restrictions.js";
import { checkUnresolved } from "./unresolved.js";

type Checks = readonly (readonly [RuleName, Check])[];

const FOR_LAYERED_FILES: Checks = [
  ["no-direct-db", checkDatabase],
  ["leaf-package", checkLeaf],
  ["no-reverse-dependency", checkOrder],
  ["format-isolation", checkIsolation],
  ["no-private-import", checkPrivacy],
  ["no-restricted-package", checkPackage],
  ["no-unresolved-import", checkUnresolved],
];
const FOR_OTHER_FILES: Checks = [["no-private-import", checkPrivacy]];
const FOR_PASSED_DRIVERS: Checks = [
  ["no-direct-db", checkDatabase],
  ["no-unresolved-import", checkUnresolved],
];

/** Every rule that a dependency breaks, cycles aside. Exceptions are not applied yet. */
export function checkDependency(dependency: Dependency): Finding[] {
  const { from, to, isPassedOn } = dependency;
  const findings: Finding[] = [];
  for (const [rule, check] of !isLayered(from)
    ? FOR_OTHER_FILES
    : isPassedOn
      ? FOR_PASSED_DRIVERS
      : FOR_LAYERED_FILES) {
    const message = check(dependency as Dependency<LayeredFile>);
    if (message !== undefined) findings.push(findingIn(from, rule, to.name, message));
  }
  return findings;
}
