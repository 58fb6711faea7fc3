import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noPrivateImport: Rule.RuleModule = defineRule({
  name: "no-private-import",
  description: "Disallow imports past a module's entry, into internal folders, or of tests",
  suggests: true,
});
