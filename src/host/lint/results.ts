// Reports in the form of ESLint's results.
import { sep } from "node:path";
import type { ESLint, Linter } from "eslint";
import { toFix } from "../../eslint/adapter.js";
import type { RecordedPart } from "../../report/recording.js";
import type { Report } from "../../report/reports.js";
import { RULES } from "../../rules/index.js";
import type { ActiveRules } from "../../rules/rule.js";
import { SourceText } from "../../syntax/source-text.js";

/** How the ESLint config has one of the plugin's rules, by the rule's name. Only those that are on are listed. */
export type RuleSettings = Readonly<
  Record<string, { readonly id: string; readonly severity: 1 | 2; readonly options: readonly unknown[] }>
>;

/** A report, as the baseline would record it. */
export interface Recording {
  readonly rule: string;
  readonly line: number;
  readonly parts: readonly RecordedPart[];
}

/** What linting has found in one file, as plain data. */
export interface FileResult
  extends
    Pick<ESLint.LintResult, "messages">,
    Partial<Pick<ESLint.LintResult, "suppressedMessages" | "source" | "output">> {
  readonly recordings?: readonly Recording[];
}

export function activeRulesOf(settings: RuleSettings): ActiveRules {
  return new Map(RULES.flatMap((rule) => (settings[rule.name] ? [[rule, settings[rule.name]?.options ?? []]] : [])));
}

export function recordingOf(line: number, { rule, parts }: Report): Recording {
  return { rule: rule.name, line, parts };
}

/** As ESLint would give them for a file without disable comments. */
export function toFileResult(reports: readonly Report[], text: string, rules: RuleSettings): FileResult {
  const source = new SourceText(text);
  const messages = reports.flatMap(
    ({ rule, text: message, messageId, span, fix, suggestions }): Linter.LintMessage[] => {
      const setting = rules[rule.name];
      const end = source.eslintPositionAt(span[1]);
      const place = { ...source.eslintPositionAt(span[0]), endLine: end.line, endColumn: end.column };
      const suggested = suggestions.map((each) => ({
        messageId: "suggestion",
        data: { text: each.description },
        fix: toFix(each),
        desc: each.description,
      }));
      const edits = { ...(fix && { fix: toFix(fix) }), ...(suggested.length > 0 && { suggestions: suggested }) };
      return setting
        ? [{ ruleId: setting.id, severity: setting.severity, message, ...place, messageId, ...edits }]
        : [];
    },
  );
  const recorded = reports.filter(({ parts }) => parts.length > 0);
  return {
    messages,
    recordings: recorded.map((each) => recordingOf(source.eslintPositionAt(each.span[0]).line, each)),
  };
}

export function withFault(found: FileResult, fault: string | undefined): FileResult {
  if (fault === undefined) return found;
  const message = { ruleId: null, fatal: true, severity: 2, message: fault, line: 1, column: 1 } as const;
  return { ...found, messages: [message, ...found.messages] };
}

/** Keeps the plugin's messages and parse errors, and drops what ESLint says of other plugins' comments. */
export function ownPart(
  found: FileResult,
  prefixes: readonly string[],
  { isChecked }: { isChecked: boolean },
): FileResult {
  const isOwn = ({ fatal, ruleId, message }: Linter.LintMessage): boolean => {
    // Whether a test or an ignored file parses is no concern of the layers.
    if (fatal) return isChecked;
    if (ruleId === null) return prefixes.some((prefix) => message.includes(`${prefix}/`));
    return prefixes.includes(ruleId.slice(0, ruleId.lastIndexOf("/")));
  };
  // The fix of an unused disable comment would also delete the names of rules that did not run, and their reason.
  const messages = found.messages
    .filter(isOwn)
    .map(({ fix, ...message }) => (fix && message.ruleId !== null ? { ...message, fix } : message));
  return { ...found, messages, suppressedMessages: found.suppressedMessages?.filter(isOwn) };
}

/** A result as ESLint gives it, with the counts of its messages. */
export function resultOf(path: string, found: FileResult | undefined): ESLint.LintResult {
  const messages = found?.messages ?? [];
  const countOf = (test: (message: Linter.LintMessage) => unknown): number => messages.filter(test).length;
  return {
    filePath: path.replaceAll("/", sep),
    messages,
    suppressedMessages: found?.suppressedMessages ?? [],
    errorCount: countOf(({ severity }) => severity === 2),
    fatalErrorCount: countOf(({ fatal }) => fatal),
    warningCount: countOf(({ severity }) => severity === 1),
    fixableErrorCount: countOf(({ severity, fix }) => severity === 2 && fix),
    fixableWarningCount: countOf(({ severity, fix }) => severity === 1 && fix),
    ...(found?.source !== undefined && { source: found.source }),
    ...(found?.output !== undefined && { output: found.output }),
    usedDeprecatedRules: [],
  };
}
