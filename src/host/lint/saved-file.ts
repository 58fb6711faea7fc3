// Lints a saved file without ESLint's parser.
import type { Linter } from "eslint";
import { oncePer } from "../../base/maps.js";
import { detached } from "../../base/text.js";
import { isChecked, type FileToCheck } from "../../check/file-to-check.js";
import { isUnreadable, type Disk } from "../../disk/disk.js";
import { createEslintRules } from "../../eslint/adapter.js";
import type { Sources } from "../../graph/sources.js";
import { reportWithOxc, type Outcome, type Reading } from "../../report/with-oxc.js";
import type { Report } from "../../report/reports.js";
import { RULES } from "../../rules/index.js";
import { parseComments } from "../../syntax/parse.js";
import { scriptOf } from "../../syntax/script.js";
import { SourceText } from "../../syntax/source-text.js";
import { ownPart, recordingOf, toFileResult, withFault, type FileResult, type RuleSettings } from "./results.js";

const ESLINT_COMMENT = /\/\/\s*eslint.*|\/\*\s*eslint[^]*?(?:\*\/|$)/g;
const DISABLES_ALL_RULES = /eslint-disable(?:-next-line|-line)?(?![\w-]|[ \t]+[\w@])/;

/** What the ESLint config and the command say about some files, as plain data. */
export interface Linting extends Omit<Reading, "fixesAll"> {
  readonly rules: RuleSettings;
  /** The names under which the plugin is registered. */
  readonly prefixes: readonly string[];
  readonly linterOptions?: Linter.LinterOptions;
  /** Which reports are fixed. */
  readonly fix?: "all" | "errors";
}

/** A file that only `lintWithLinter` can finish, for its disable comments or fixes. As plain data. */
interface NeedsLinter {
  readonly needs: "linter";
  /** Set where the linter can only take some reports away, so that they need not be worked out again. */
  readonly outcome?: Omit<Outcome, "reports"> & {
    readonly reports: readonly (Omit<Report, "rule"> & { rule: string })[];
  };
}

/** A file that needs the config's own parser, and so a whole run of ESLint. */
interface NeedsParser {
  readonly needs: "parser";
}

export type Unfinished = NeedsParser | NeedsLinter;

/** All that looks like a comment to ESLint in a file. It is kept, so that the file is read only once. */
export const eslintCommentsIn: (readers: { disk: Disk; sources: Sources }) => (path: string) => string = oncePer(
  ({ disk, sources }) =>
    disk.cache.lasting((path) => {
      const script = sources.script(path);
      const code = isUnreadable(script) ? "" : script.code;
      return code.includes("eslint") ? detached(code.match(ESLINT_COMMENT)?.join("\n") ?? "") : "";
    }),
);

/** Whether the `comments` from `eslintCommentsIn` may hide a report. */
export function mayDisable(comments: string, { prefixes }: Pick<Linting, "prefixes">): boolean {
  return prefixes.some((prefix) => comments.includes(`${prefix}/`)) || DISABLES_ALL_RULES.test(comments);
}

/** `comments` are from `eslintCommentsIn`. */
export function lintSavedFile(file: FileToCheck, linting: Linting, comments: string): FileResult | Unfinished {
  const namesRule = linting.prefixes.some((prefix) => comments.includes(`${prefix}/`));
  // A comment may turn a rule on.
  if (namesRule && /\/\*\s*eslint\s/.test(comments)) return { needs: "linter" };
  const { hasParser, wantsEdits, fix } = linting;
  const outcome = reportWithOxc(file, { hasParser, wantsEdits: wantsEdits && !fix, fixesAll: false });
  if (!outcome) return { needs: "parser" };
  const { reports, fault } = outcome;
  // A comment that names a rule may be an unused disable directive.
  if (reports.length === 0 && !namesRule) return withFault({ messages: [] }, fault);
  if (fix) return { needs: "linter" };
  if (mayDisable(comments, linting))
    return { needs: "linter", outcome: { fault, reports: reports.map((each) => ({ ...each, rule: each.rule.name })) } };
  return withFault(
    toFileResult(reports, String(file.architectures.all[0].disk.readText(file.path)), linting.rules),
    fault,
  );
}

/**
 * For a file with disable comments or fixes. ESLint's linter applies those to the same reports, so that both mean exactly
 * what they do in ESLint. All that it gets to see of the code is its comments.
 */
export function lintWithLinter(
  linter: Linter,
  file: FileToCheck,
  linting: Linting,
  known?: NeedsLinter["outcome"],
): FileResult | NeedsParser {
  const { rules, prefixes, linterOptions = {}, fix, hasParser } = linting;
  const saved = file.architectures.all[0].disk.readAsEslint(file.path);
  let outcome: Outcome | undefined = { reports: [] };
  let recordings: FileResult["recordings"];
  const plugin = {
    rules: createEslintRules(({ rules: active, sourceCode }) => {
      const edited = sourceCode.text === saved.replace(/^\uFEFF/, "") ? undefined : sourceCode.text;
      outcome = known
        ? {
            ...known,
            reports: known.reports.flatMap((each) =>
              RULES.filter(({ name }) => name === each.rule).map((rule) => ({ ...each, rule })),
            ),
          }
        : reportWithOxc({ ...file, rules: active }, { ...linting, fixesAll: fix !== undefined }, edited);
      recordings = outcome?.reports.map((each) => recordingOf(sourceCode.getLocFromIndex(each.span[0]).line, each));
      return outcome?.reports ?? [];
    }),
  };
  const config: Linter.Config = {
    plugins: Object.fromEntries(prefixes.map((prefix) => [prefix, plugin])),
    languageOptions: { parser: { parse: (text: string) => commentsAsTree(file.path, text) } },
    linterOptions,
    rules: Object.fromEntries(Object.values(rules).map(({ id, severity, options }) => [id, [severity, ...options]])),
  };
  const isOwn = (id: string | null): boolean => prefixes.some((prefix) => id?.startsWith(`${prefix}/`));
  const { messages, fixed, output } = linter.verifyAndFix(saved, config, {
    filename: "file.js",
    ruleFilter: ({ ruleId }: { ruleId: string }) => isOwn(ruleId),
    fix: (({ ruleId, severity }: Linter.LintMessage) =>
      isOwn(ruleId) && (fix === "all" || (fix && severity === 2))) as never,
  } as Linter.FixOptions);
  if (hasParser && (!outcome || messages.some(({ fatal }) => fatal))) return { needs: "parser" };
  const { getSuppressedMessages } = linter as Linter & { getSuppressedMessages(): Linter.SuppressedLintMessage[] };
  const found = { messages, suppressedMessages: getSuppressedMessages.call(linter), recordings };
  const own = ownPart({ ...found, ...(fixed && { output }) }, prefixes, { isChecked: isChecked(file) });
  return withFault(own, outcome?.fault);
}

function commentsAsTree(path: string, text: string): object {
  const comments = parseComments(scriptOf(path, text));
  if (typeof comments === "string") throw new Error(`This file ${comments}.`);
  const source = new SourceText(text);
  const placed = ([start, end]: readonly [number, number]): object => {
    const [from, to] = [source.eslintPositionAt(start), source.eslintPositionAt(end)];
    const loc = { start: { ...from, column: from.column - 1 }, end: { ...to, column: to.column - 1 } };
    return { range: [start, end], loc };
  };
  return {
    type: "Program",
    body: [],
    tokens: [],
    comments: comments.map(({ type, value, range }) => ({ type, value, ...placed(range) })),
    ...placed([0, text.length]),
  };
}
