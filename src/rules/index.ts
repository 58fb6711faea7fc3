import type { Rule } from "eslint";
import type { RuleName } from "../checks/finding.js";
import { formatIsolation } from "./format-isolation.js";
import { leafPackage } from "./leaf-package.js";
import { noCycle } from "./no-cycle.js";
import { noDirectDb } from "./no-direct-db.js";
import { noLayerBypass } from "./no-layer-bypass.js";
import { noPrivateImport } from "./no-private-import.js";
import { noRestrictedGlobal } from "./no-restricted-global.js";
import { noRestrictedPackage } from "./no-restricted-package.js";
import { noReverseDependency } from "./no-reverse-dependency.js";
import { noUnassignedFile } from "./no-unassigned-file.js";
import { noUnresolvedImport } from "./no-unresolved-import.js";
import { validConfig } from "./valid-config.js";

export const rules: Record<RuleName, Rule.RuleModule> = {
  "no-direct-db": noDirectDb,
  "leaf-package": leafPackage,
  "no-reverse-dependency": noReverseDependency,
  "format-isolation": formatIsolation,
  "no-private-import": noPrivateImport,
  "no-cycle": noCycle,
  "no-restricted-package": noRestrictedPackage,
  "no-unresolved-import": noUnresolvedImport,
  "no-restricted-global": noRestrictedGlobal,
  "no-layer-bypass": noLayerBypass,
  "no-unassigned-file": noUnassignedFile,
  "valid-config": validConfig,
};
