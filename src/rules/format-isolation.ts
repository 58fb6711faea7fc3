import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const formatIsolation: Rule.RuleModule = defineRule({
  name: "format-isolation",
  description: "Disallow imports between sibling modules of an isolated layer",
  suggests: true,
});
