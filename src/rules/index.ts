import { formatIsolation } from "./format-isolation.js";
import { leafPackage } from "./leaf-package.js";
import { noCycle } from "./no-cycle/index.js";
import { noDirectDb } from "./no-direct-db/index.js";
import { noDiscouragedImport } from "./no-discouraged-import.js";
import { noForbiddenImport } from "./no-forbidden-import/index.js";
import { noLayerBypass } from "./no-layer-bypass/index.js";
import { noPrivateImport } from "./no-private-import/index.js";
import { noRestrictedGlobal } from "./no-restricted-global.js";
import { noRestrictedPackage } from "./no-restricted-package.js";
import { noReverseDependency } from "./no-reverse-dependency.js";
import { noUnassignedFile } from "./no-unassigned-file.js";
import { noUndeclaredDependency } from "./no-undeclared-dependency/index.js";
import { noUnresolvedImport } from "./no-unresolved-import.js";
import type { Rule } from "./rule.js";
import { validConfig } from "./valid-config/index.js";

/** Every rule. An import that breaks several is reported by the first of them that is on. */
export const RULES: readonly Rule[] = [
  noForbiddenImport,
  noDirectDb,
  leafPackage,
  noReverseDependency,
  formatIsolation,
  noPrivateImport,
  noCycle,
  noRestrictedPackage,
  noUndeclaredDependency,
  noUnresolvedImport,
  noRestrictedGlobal,
  noLayerBypass,
  noUnassignedFile,
  validConfig,
  noDiscouragedImport,
];

/** An exception names a target, so it cannot apply to a rule on a file as a whole. */
export const EXCEPTABLE_RULE_NAMES: readonly string[] = RULES.filter((rule) => !rule.checkWholeFile).map(
  ({ name }) => name,
);

/** Every rule, with those of `first` in front and in that order. */
export function rulesLedBy(first: readonly Rule[]): Rule[] {
  return [...new Set([...first, ...RULES])];
}
