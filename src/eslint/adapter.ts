// Makes ESLint rules of the plugin's rules. However many are on, a file is read and checked once: the first rule on
// it gets the listeners, and the others only hand in the context through which they report.
import type { Rule as Eslint, SourceCode } from "eslint";
import type { Edit } from "../repair/source.js";
import type { Report } from "../report/reports.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Options, Rule } from "../rules/rule.js";
import { Collector } from "../syntax/collector.js";

/** The linting of one file. */
export interface Lint {
  /** The context of the first rule that is on. */
  readonly context: Eslint.RuleContext;
  readonly sourceCode: SourceCode;
  readonly rules: ActiveRules;
  /** Its listeners have seen every node that may import something. */
  readonly collector: Collector;
}

interface LintInProgress extends Lint {
  readonly rules: Map<Rule, Options>;
  readonly contexts: Map<Rule, Eslint.RuleContext>;
}

/** `pages` is the folder with a page for each rule. */
export function createEslintRules(
  reportsFor: (lint: Lint) => readonly Report[],
  pages?: URL,
): Record<string, Eslint.RuleModule> {
  let current: LintInProgress | undefined;
  const create = (rule: Rule, context: Eslint.RuleContext): Eslint.RuleListener => {
    const { sourceCode } = context;
    const options = rule.schema ? context.options : [];
    // A rule that is there already means that the same tree is being linted again.
    if (current?.sourceCode === sourceCode && !current.rules.has(rule)) {
      current.rules.set(rule, options);
      current.contexts.set(rule, context);
      return {};
    }
    const collector = new Collector(sourceCode.text);
    const lint = {
      context,
      sourceCode,
      collector,
      rules: new Map([[rule, options]]),
      contexts: new Map([[rule, context]]),
    };
    current = lint;
    collector.listeners["Program:exit"] = (): void => {
      current = undefined;
      for (const report of reportsFor(lint)) show(report, lint.contexts.get(report.rule) ?? context);
    };
    return collector.listeners as Eslint.RuleListener;
  };
  return Object.fromEntries(
    RULES.map((rule) => [rule.name, { meta: metaOf(rule, pages), create: (context) => create(rule, context) }]),
  );
}

function metaOf(rule: Rule, pages: URL | undefined): Eslint.RuleMetaData {
  const { name, description, schema = [] } = rule;
  // Every reported import may come with edits.
  const hasEdits = "checkImport" in rule;
  const ids = [...Object.keys(rule.messages), ...(hasEdits ? ["suggestion"] : []), "nameless"];
  return {
    type: "problem",
    docs: { description, recommended: true, url: pages && new URL(`${name}.md`, pages).href },
    hasSuggestions: hasEdits,
    ...(hasEdits && { fixable: "code" }),
    schema: [...schema],
    // The text comes ready-made from `report/`, so that the commands can show it without ESLint.
    messages: Object.fromEntries(ids.map((id) => [id, "{{text}}"])),
  };
}

function show({ messageId, text, span, fix, suggestions }: Report, context: Eslint.RuleContext): void {
  const { sourceCode } = context;
  context.report({
    loc: { start: sourceCode.getLocFromIndex(span[0]), end: sourceCode.getLocFromIndex(span[1]) },
    messageId,
    data: { text },
    fix: fix && ((): Eslint.Fix => toFix(fix)),
    suggest: suggestions.map((each) => ({
      messageId: "suggestion",
      data: { text: each.description },
      fix: (): Eslint.Fix => toFix(each),
    })),
  });
}

export function toFix({ range, text }: Edit): Eslint.Fix {
  return { range: [...range], text };
}
