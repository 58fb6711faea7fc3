import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const validConfig: Rule.RuleModule = defineRule({
  name: "valid-config",
  description: "Require the declared layers to fit the files on disk",
});
