import type { Rule } from "eslint";
import type { RuleName } from "../checks/finding.js";
import { Analysis } from "./analysis.js";

interface RuleDefinition {
  readonly name: RuleName;
  readonly description: string;
}

/** A rule that reports the shared analysis's findings of its name. */
export function defineRule({ name, description }: RuleDefinition): Rule.RuleModule {
  return {
    meta: {
      type: "problem",
      docs: { description, recommended: true },
      schema: [],
      // The checks word the messages, so that every caller of them says the same.
      messages: { finding: "{{message}}" },
    },
    create: (context): Rule.RuleListener => Analysis.join(name, context).listeners,
  };
}
