import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noUnassignedFile: Rule.RuleModule = defineRule({
  name: "no-unassigned-file",
  description: "Require every file in scope to be in a layer",
});
