// Lints in two passes. The first judges every file with the rules' own checks, and words the reports as ESLint would.
// The second gives real ESLint the few files for which that is not enough.
import { sep } from "node:path";
import type { ESLint, Linter } from "eslint";
import { rulesThatReadCode } from "../../engine/check-file.js";
import type { Recorder } from "../../eslint/recorder.js";
import { RULES } from "../../rules/index.js";
import type { Rule } from "../../rules/rule.js";
import { lintedFiles, type LintedFile } from "../files.js";
import type { Host } from "../host.js";
import { withProgress } from "../terminal.js";
import { EslintPass, type Messages } from "./eslint-pass.js";
import type { FirstPass } from "./first-pass.js";
import type { Report } from "./protocol.js";

const TYPED_RULES = RULES.filter(({ needsTypes }) => needsTypes);

interface Options {
  /** With it, the run reports what the baseline hides too, and runs the rules that need types. */
  readonly recorder?: Recorder;
  /** Gives each result the `output` that `eslint --fix` would write, as if `autofix` were on. */
  readonly fix?: boolean;
  /** Whether the results need all that ESLint's have: suggested edits, the source, and an entry for each clean file. */
  readonly isComplete?: boolean;
}

export interface Outcome {
  readonly files: readonly LintedFile[];
  readonly results: ESLint.LintResult[];
  /** The rules that are on for some file, and were left out because they need type information. */
  readonly skipped: readonly Rule[];
}

export async function lint(
  host: Host,
  firstPass: FirstPass,
  paths: readonly string[],
  options: Options,
): Promise<Outcome> {
  const { recorder, fix, isComplete } = options;
  const typedRules = new Set<Rule>();
  const files = await lintedFiles(host, paths, (file) => {
    if (!file.toCheck) return;
    const typed = typedRulesOf(file);
    for (const rule of typed) typedRules.add(rule);
    if (onlyEslintReads(file) || (recorder && typed.length > 0)) firstPass.passOver(file);
    else firstPass.add(file, { ignoresBaseline: recorder !== undefined });
  });

  const withTypes = typedRules.size > 0 && recorder !== undefined;
  const suppressions = recorder ? undefined : host.suppressionsFolder();
  const eslintPass = new EslintPass(host, { recorder, fix, suppressions, withTypes });
  const needsEslintToReport = fix || isComplete || suppressions !== undefined;
  const found = new Map<LintedFile, Messages>();
  for (const file of withProgress("Checking", firstPass.sendRest())) {
    // ESLint takes its turn whenever the other thread may have to be waited for.
    if (eslintPass.isFull || !firstPass.verdicts.has(file)) await eslintPass.lintInto(found);
    while (!firstPass.verdicts.has(file)) await firstPass.receive();
    const reports = firstPass.verdicts.get(file);
    if (!reports || (reports.length > 0 && needsEslintToReport)) eslintPass.add(file);
    else if (reports.length > 0) {
      found.set(file, { messages: reports.map((each) => toMessage(file, each)) });
      for (const { rule, place, parts } of reports)
        if (parts) recorder?.({ filePath: nativePath(file), rule, line: place.line, parts });
    }
  }
  await eslintPass.lintInto(found);

  const listed = isComplete ? files : files.filter((file) => found.has(file));
  const results = listed.map((file) => resultOf(file, found.get(file)));
  return { files, results, skipped: withTypes ? [] : [...typedRules] };
}

function typedRulesOf({ config, toCheck }: LintedFile): Rule[] {
  const isAnyOn = TYPED_RULES.some((rule) => config.rules.has(rule));
  return isAnyOn ? rulesThatReadCode(toCheck!).filter(({ needsTypes }) => needsTypes) : [];
}

/** ESLint's own parser fails on all but JavaScript, and that failure is the report. */
function onlyEslintReads({ path, config }: LintedFile): boolean {
  return config.hasProcessor || (config.hasDefaultParser && !/\.[cm]?jsx?$/.test(path));
}

function toMessage({ config }: LintedFile, { rule, message, place }: Report): Linter.LintMessage {
  const severity = [...config.errors].some(({ name }) => name === rule) ? 2 : 1;
  return { ruleId: `${config.prefixes[0]}/${rule}`, severity, message, ...place, messageId: "finding" };
}

function nativePath({ path }: LintedFile): string {
  return path.replaceAll("/", sep);
}

function resultOf(file: LintedFile, found: Messages | undefined): ESLint.LintResult {
  const messages = found?.messages ?? [];
  const countOf = (test: (message: Linter.LintMessage) => unknown): number => messages.filter(test).length;
  return {
    filePath: nativePath(file),
    messages,
    suppressedMessages: [],
    errorCount: countOf(({ severity }) => severity === 2),
    fatalErrorCount: countOf(({ fatal }) => fatal),
    warningCount: countOf(({ severity }) => severity === 1),
    fixableErrorCount: countOf(({ severity, fix }) => severity === 2 && fix),
    fixableWarningCount: countOf(({ severity, fix }) => severity === 1 && fix),
    ...found,
    usedDeprecatedRules: [],
  };
}
