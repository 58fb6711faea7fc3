import type { Rule } from "eslint";
import type { RuleName } from "../checks/finding.js";
import { formatIsolation } from "./format-isolation.js";
import { leafPackage } from "./leaf-package.js";
import { noDirectDb } from "./no-direct-db.js";
import { noReverseDependency } from "./no-reverse-dependency.js";
import { noUnassignedFile } from "./no-unassigned-file.js";
import { noUnresolvedImport } from "./no-unresolved-import.js";
import { validConfig } from "./valid-config.js";

export const rules: Record<RuleName, Rule.RuleModule> = {
  "no-direct-db": noDirectDb,
  "leaf-package": leafPackage,
  "no-reverse-dependency": noReverseDependency,
  "format-isolation": formatIsolation,
  "no-unresolved-import": noUnresolvedImport,
  "no-unassigned-file": noUnassignedFile,
  "valid-config": validConfig,
};
