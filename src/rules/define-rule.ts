import type { Rule } from "eslint";
import type { RuleName } from "../checks/finding.js";
import { Analysis } from "./analysis.js";

interface RuleDefinition {
  readonly name: RuleName;
  readonly description: string;
  /** Set for the rules that report imports, which get edits. */
  readonly suggests?: true;
  readonly schema?: Rule.RuleMetaData["schema"];
  /** For a rule that needs more of the tree than the shared analysis reads. */
  readonly listen?: (analysis: Analysis, context: Rule.RuleContext) => object;
}

/** A rule that reports the shared analysis's findings of its name. */
export function defineRule({ name, description, suggests, schema = [], listen }: RuleDefinition): Rule.RuleModule {
  return {
    meta: {
      type: "problem",
      docs: { description, recommended: true },
      hasSuggestions: suggests ?? false,
      ...(suggests && { fixable: "code" }),
      schema,
      // The checks word the messages, so that every caller of them says the same.
      messages: { finding: "{{message}}", ...(suggests && { suggestion: "{{description}}" }) },
    },
    create(context): Rule.RuleListener {
      const { analysis, listeners } = Analysis.join(name, context);
      return listen ? { ...listeners, ...listen(analysis, context) } : listeners;
    },
  };
}
