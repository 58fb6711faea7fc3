import type { Rule } from "eslint";
import { defineRule } from "./define-rule.js";

export const noCycle: Rule.RuleModule = defineRule({
  name: "no-cycle",
  description: "Disallow cycles of modules in an acyclic layer, and of files on request",
  suggests: true,
  schema: [
    {
      type: "object",
      properties: { files: { type: "boolean", description: "Also report cycles of files at load time." } },
      additionalProperties: false,
    },
  ],
});
