// Lints in two passes. The first judges every file from oxc's parse, with the rules' own checks. The second gives real
// ESLint the few files that have a report or could not be judged, so that every message that is shown is ESLint's.
import { sep } from "node:path";
import type { ESLint, Linter } from "eslint";
import { AUTOFIX_SETTING } from "../config/settings.js";
import { checkFile, rulesThatReadCode, type FileToCheck } from "../engine/check-file.js";
import { readContents } from "../engine/read-contents.js";
import { RECORDER_SETTING, type Recorder } from "../eslint/recorder.js";
import type { Rule } from "../rules/rule.js";
import type { LintedFile } from "./files.js";
import { orSetupError, type Host } from "./host.js";
import { withProgress } from "./terminal.js";

const BATCH = 25;

interface Options {
  /** With it, the run reports what the baseline hides too, and runs the rules that need types. */
  readonly recorder?: Recorder;
  /** Gives each result the `output` that `eslint --fix` would write, as if `autofix` were on. */
  readonly fix?: boolean;
}

export interface Outcome {
  /** One for each file. */
  readonly results: ESLint.LintResult[];
  /** The rules that are on for some file, and were left out because they need type information. */
  readonly skipped: readonly Rule[];
}

/** False for a test, and for a file that `ignore` covers. Whether such a file parses is no concern of the layers. */
function isChecked({ path, architectures }: FileToCheck): boolean {
  return architectures.some((architecture) => architecture.file(path).isChecked);
}

function needsEslint({ path, config }: LintedFile, file: FileToCheck): boolean {
  // ESLint's own parser fails on all but JavaScript, and that failure is the report.
  if (config.hasProcessor || (config.hasDefaultParser && !/\.[cm]?jsx?$/.test(path))) return true;
  const contents = readContents(file);
  // A comment may turn a rule on, or be an unused disable directive.
  if (!contents || config.prefixes.some((prefix) => contents.text.includes(`${prefix}/`))) return true;
  return checkFile(file, contents).some(({ status }) => status === "open");
}

export async function lint(host: Host, files: readonly LintedFile[], { recorder, fix }: Options): Promise<Outcome> {
  const suspects: string[] = [];
  const typedRules = new Set<Rule>();
  for (const linted of withProgress("Checking", files)) {
    if (!linted.toCheck) continue;
    const file = { ...linted.toCheck, ignoresBaseline: recorder !== undefined };
    const typed = rulesThatReadCode(file).filter((rule) => rule.needsTypes);
    for (const rule of typed) typedRules.add(rule);
    if ((recorder && typed.length > 0) || needsEslint(linted, file)) suspects.push(linted.path);
  }

  const withTypes = typedRules.size > 0 && recorder !== undefined;
  const suppressing = recorder ? undefined : host.suppressionsFolder();
  const eslint = host.newEslint({
    ...(suppressing !== undefined && { applySuppressions: true, cwd: suppressing }),
    ruleFilter: ({ ruleId }) => host.ruleOf(ruleId) !== undefined && (withTypes || !host.ruleOf(ruleId)?.needsTypes),
    fix: fix === true && ((message): boolean => isOwn(host, message)),
    overrideConfig: {
      settings: { ...(recorder && { [RECORDER_SETTING]: recorder }), ...(fix && { [AUTOFIX_SETTING]: true }) },
      // Building the compiler's program takes longer than all the rest.
      languageOptions: withTypes ? {} : { parserOptions: { project: false, projectService: false, programs: null } },
    },
  });
  const batches = Array.from({ length: Math.ceil(suspects.length / BATCH) }, (_, index) =>
    suspects.slice(index * BATCH, (index + 1) * BATCH),
  );
  const linted = new Map<string, ESLint.LintResult>();
  for (const batch of withProgress("Confirming with ESLint", batches)) {
    for (const result of await orSetupError("ESLint failed", () => eslint.lintFiles(batch)))
      linted.set(result.filePath, result);
  }
  const results = files.map(({ path, toCheck }) => {
    const filePath = path.replaceAll("/", sep);
    return ownPart(host, filePath, linted.get(filePath), {
      withParseErrors: toCheck !== undefined && isChecked(toCheck),
    });
  });
  return { results, skipped: withTypes ? [] : [...typedRules] };
}

/** Whether a rule of the plugin made a message, or it is about a comment that names one. */
function isOwn({ prefixes }: Host, { ruleId, message }: Linter.LintMessage): boolean {
  return ruleId === null
    ? [...prefixes].some((prefix) => message.includes(`${prefix}/`))
    : prefixes.has(ruleId.slice(0, ruleId.lastIndexOf("/")));
}

/** The plugin's messages and parse errors, without what ESLint says of other plugins' comments. */
function ownPart(
  host: Host,
  filePath: string,
  result: ESLint.LintResult | undefined,
  { withParseErrors }: { withParseErrors: boolean },
): ESLint.LintResult {
  const isShown = (message: Linter.LintMessage): boolean => (message.fatal ? withParseErrors : isOwn(host, message));
  const messages = result?.messages.filter(isShown) ?? [];
  const countOf = (test: (message: Linter.LintMessage) => unknown): number => messages.filter(test).length;
  return {
    filePath,
    messages,
    suppressedMessages: result?.suppressedMessages.filter(isShown) ?? [],
    errorCount: countOf(({ severity }) => severity === 2),
    fatalErrorCount: countOf(({ fatal }) => fatal),
    warningCount: countOf(({ severity }) => severity === 1),
    fixableErrorCount: countOf(({ severity, fix }) => severity === 2 && fix),
    fixableWarningCount: countOf(({ severity, fix }) => severity === 1 && fix),
    ...(messages.length > 0 && { source: result?.source }),
    ...(result?.output !== undefined && { output: result.output }),
    usedDeprecatedRules: [],
  };
}
