import { checkDatabase } from "./database.js";
import { isLayered, type Check, type Dependency, type Finding, type LayeredFile, type RuleName } from "./finding.js";
import { checkIsolation } from "./isolation.js";
import { checkLeaf } from "./leaf.js";
import { checkOrder } from "./order.js";
import { findingIn } from "./phrases.js";
import { checkPrivacy } from "./privacy.js";
import { checkPackage } from "./restrictions.js";
import { checkUnresolved } from "./unresolved.js";

type Checks = readonly { readonly rule: RuleName; readonly check: Check }[];

const FOR_LAYERED_FILES: Checks = [
  { rule: "no-direct-db", check: checkDatabase },
  { rule: "leaf-package", check: checkLeaf },
  { rule: "no-reverse-dependency", check: checkOrder },
  { rule: "format-isolation", check: checkIsolation },
  { rule: "no-private-import", check: checkPrivacy },
  { rule: "no-restricted-package", check: checkPackage },
  { rule: "no-unresolved-import", check: checkUnresolved },
];
const FOR_OTHER_FILES: Checks = [{ rule: "no-private-import", check: checkPrivacy }];
const FOR_PASSED_DRIVERS: Checks = [
  { rule: "no-direct-db", check: checkDatabase },
  { rule: "no-unresolved-import", check: checkUnresolved },
];

/** Every rule that a dependency breaks, cycles aside. Exceptions are not applied yet. */
export function checkDependency(dependency: Dependency): Finding[] {
  const { from, to, isPassedOn } = dependency;
  const findings: Finding[] = [];
  for (const { rule, check } of !isLayered(from)
    ? FOR_OTHER_FILES
    : isPassedOn
      ? FOR_PASSED_DRIVERS
      : FOR_LAYERED_FILES) {
    const message = check(dependency as Dependency<LayeredFile>);
    if (message !== undefined) findings.push(findingIn(from, rule, to.name, message));
  }
  return findings;
}
