import type { Policy } from "../config/policy.js";
import { formatIsolation } from "./format-isolation.js";
import { leafPackage } from "./leaf-package.js";
import { noCycle } from "./no-cycle.js";
import { noDirectDb } from "./no-direct-db.js";
import { noDiscouragedImport, noForbiddenImport } from "./no-forbidden-import.js";
import { noLayerBypass } from "./no-layer-bypass/index.js";
import { noPrivateImport } from "./no-private-import.js";
import { noRestrictedGlobal } from "./no-restricted-global.js";
import { noRestrictedPackage } from "./no-restricted-package.js";
import { noReverseDependency } from "./no-reverse-dependency.js";
import { noUnassignedFile } from "./no-unassigned-file.js";
import { noUndeclaredDependency } from "./no-undeclared-dependency/index.js";
import { noUnresolvedImport } from "./no-unresolved-import.js";
import type { CodeRule, FileRule, ImportRule, Rule } from "./rule.js";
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

export const IMPORT_RULES: readonly ImportRule[] = RULES.filter((rule) => "checkImport" in rule);
export const CODE_RULES: readonly CodeRule[] = RULES.filter((rule) => "checkCode" in rule);
export const FILE_RULES: readonly FileRule[] = RULES.filter((rule) => "checkWholeFile" in rule);
export const FORBID_RULES: readonly Rule[] = [noForbiddenImport, noDiscouragedImport];

/** An exception names a target, so it cannot apply to a rule on a file as a whole. */
export const EXCEPTABLE_RULE_NAMES: readonly string[] = RULES.flatMap((rule) =>
  "checkWholeFile" in rule ? [] : rule.name,
);

/** Which of these a package breaks that no package.json lists depends on whether it is installed. */
export const RULES_ON_UNLISTED_PACKAGES: readonly string[] = [noUndeclaredDependency.name, noUnresolvedImport.name];

/** Whether a rule's verdict on an import may rest on files anywhere, and not only on the barrels that it goes through. */
export function restsOnOtherFiles(rule: Rule, { forbid }: Policy): boolean {
  if (rule === noCycle || rule === noDirectDb) return true;
  return forbid.some(({ transitive, warn }) => transitive && rule === (warn ? noDiscouragedImport : noForbiddenImport));
}
