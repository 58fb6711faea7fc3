import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noUnresolvedImport: Rule.RuleModule = defineRule({
  name: "no-unresolved-import",
  description: "Disallow imports that cannot be checked",
  suggests: true,
});
