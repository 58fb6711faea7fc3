// Lints a project with oxc in place of its parsers. ESLint itself lints a file only for a processor, for type information,
// or for syntax that oxc cannot read.
import type { ESLint } from "eslint";
import type { Architectures } from "../../architecture/architecture.js";
import { oncePer } from "../../base/maps.js";
import { compareText } from "../../base/text.js";
import { isJudgedFile, type FileToCheck } from "../../check/file-to-check.js";
import { architecturesOf, hasParser, isCheckedFile, lintedFiles, type CheckedFile, type LintedFile } from "../files.js";
import type { FileConfig, Host } from "../host.js";
import { lintWithEslint } from "./eslint-pass.js";
import type { ReportThread } from "./report-thread.js";
import { resultOf, type FileResult } from "./results.js";
import { eslintCommentsIn, lintSavedFile, lintWithLinter, type Linting, type Unfinished } from "./saved-file.js";
import { faultsOfUnlintedConfigs, filesForEachSetUp } from "./set-up.js";

export type LintThread = ReportThread<CheckedFile>;

interface Options extends Pick<Linting, "fix"> {
  /** With it, the run reports what the baseline hides too, and gives each report's recording. */
  readonly writesBaseline?: boolean;
  /** Whether the results need all that ESLint's have: suggested edits, the source, and one for each clean file. */
  readonly isComplete?: boolean;
}

export interface Run {
  readonly files: readonly LintedFile[];
  /** How many of those the rules had a say on. */
  readonly judgedFiles: number;
  /** Each set of architectures whose set-up was judged. */
  readonly setUps: readonly Architectures[];
  /** By a file's path. */
  readonly found: ReadonlyMap<string, FileResult>;
  readonly results: ESLint.LintResult[];
}

/** Without a thread, all is done on this one. */
export async function lint(
  host: Host,
  thread: LintThread | undefined,
  paths: readonly string[],
  options: Options,
): Promise<Run> {
  const { fix, writesBaseline, isComplete = false } = options;
  const lintingsOf = oncePer(({ rules, prefixes, linterOptions }: FileConfig) => {
    const shared = { rules, prefixes, linterOptions, wantsEdits: isComplete, fix };
    return { withParser: { ...shared, hasParser: true }, without: { ...shared, hasParser: false } };
  });
  const lintingOf = (file: LintedFile): Linting => lintingsOf(file.config)[hasParser(file) ? "withParser" : "without"];
  const toCheck = (file: CheckedFile): FileToCheck => ({ writesBaseline, ...file.toCheck });
  const found = new Map<string, FileResult>();
  const forEslint: CheckedFile[] = [];
  const finish = (file: CheckedFile, answer: FileResult | Unfinished): void => {
    const needsLinter = "needs" in answer && answer.needs === "linter";
    const result = needsLinter ? lintWithLinter(host.linter(), toCheck(file), lintingOf(file), answer.outcome) : answer;
    if ("needs" in result) forEslint.push(file);
    else found.set(file.path, result);
  };

  let judgedHere = 0;
  const files = await lintedFiles(host, paths, (file) => {
    if (!isCheckedFile(file)) return;
    const { hasProcessor } = file.config;
    if (thread && !hasProcessor) return thread.add(file, toCheck(file), lintingOf(file));
    if (isJudgedFile(file.toCheck)) judgedHere++;
    if (hasProcessor) forEslint.push(file);
    else finish(file, lintSavedFile(toCheck(file), lintingOf(file), eslintCommentsIn(host.project)(file.toCheck.path)));
  });
  const judgedFiles = judgedHere + ((await thread?.receiveAll(finish)) ?? 0);
  for (const [path, result] of await lintWithEslint(host, forEslint, options)) found.set(path, result);

  const setUps = await filesForEachSetUp(host, files);
  for (const [path, messages] of faultsOfUnlintedConfigs(host, files, setUps, writesBaseline))
    found.set(path, { ...found.get(path), messages: [...(found.get(path)?.messages ?? []), ...messages] });
  const listed = new Set([...found.keys(), ...(isComplete ? files.map(({ path }) => path) : [])]);
  const results = [...listed].sort(compareText).map((path) => {
    const own = found.get(path);
    const showsSource = isComplete && own?.messages.length && own.output === undefined;
    return resultOf(path, own && { ...own, source: showsSource ? host.project.disk.readAsEslint(path) : undefined });
  });
  return { files, judgedFiles, setUps: architecturesOf(setUps), found, results };
}
