import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noReverseDependency: Rule.RuleModule = defineRule({
  name: "no-reverse-dependency",
  description: "Disallow imports of a higher layer, or of one that mayImport leaves out",
  suggests: true,
});
