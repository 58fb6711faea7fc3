import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noRestrictedPackage: Rule.RuleModule = defineRule({
  name: "no-restricted-package",
  description: "Disallow packages that a layer's allow, deny or own lists rule out",
  suggests: true,
});
