import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const leafPackage: Rule.RuleModule = defineRule({
  name: "leaf-package",
  description: "Disallow imports in a leaf, other than its own files and built-ins",
  suggests: true,
});
