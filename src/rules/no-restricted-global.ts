import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noRestrictedGlobal: Rule.RuleModule = defineRule({
  name: "no-restricted-global",
  description: "Disallow globals that a layer's deny or own lists rule out",
});
