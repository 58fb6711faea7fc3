import { checkDatabase } from "./database.js";
import { isLayered, type Check, type Dependency, type Finding, type LayeredFile, type RuleName } from "./finding.js";
import { checkIsolation } from "./isolation.js";
import { checkLeaf } from "./leaf.js";
import { checkOrder } from "./order.js";
import { findingIn } from "./phrases.js";
import { checkUnresolved } from "./unresolved.js";

/** In the order in which they claim an import. */
const CHECKS: readonly (readonly [RuleName, Check])[] = [
  ["no-direct-db", checkDatabase],
  ["leaf-package", checkLeaf],
  ["no-reverse-dependency", checkOrder],
  ["format-isolation", checkIsolation],
  ["no-unresolved-import", checkUnresolved],
];

/** Every rule that a dependency breaks, the first claim first. Exceptions are not applied yet. */
export function checkDependency(dependency: Dependency): Finding[] {
  const findings: Finding[] = [];
  if (!isLayered(dependency.from)) return findings;
  for (const [rule, check] of CHECKS) {
    const message = check(dependency as Dependency<LayeredFile>);
    if (message !== undefined) findings.push(findingIn(dependency.from, rule, dependency.to.name, message));
  }
  return findings;
}
