import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noDirectDb: Rule.RuleModule = defineRule({
  name: "no-direct-db",
  description: "Disallow database drivers outside the layers that own the database",
  suggests: true,
});
