// Lints in two passes. The first judges every file with the rules' own checks, and words the reports as ESLint would.
// The second gives real ESLint the few files for which that is not enough.
import type { ESLint, Linter } from "eslint";
import { compareText } from "../../base/text.js";
import { rulesThatReadCode } from "../../check/check-file.js";
import type { Recorder } from "../../eslint/recorder.js";
import type { Peers } from "../../graph/peers.js";
import { RULES } from "../../rules/index.js";
import { lintedFiles, peersOf, type LintedFile } from "../files.js";
import type { Host } from "../host.js";
import { withProgress } from "../progress.js";
import { judgeComponent } from "./components.js";
import { EslintPass, type Fixing, type Messages } from "./eslint-pass.js";
import type { FirstPass } from "./first-pass.js";
import type { Report } from "./protocol.js";
import { toMessage } from "./reports.js";
import { nativePath, resultOf } from "./results.js";
import { faultsOfUnlintedConfigs, filesForEachSetUp } from "./set-up.js";

const TYPED_RULES = RULES.filter(({ needsTypes }) => needsTypes);

interface Options {
  /** With it, the run reports what the baseline hides too. */
  readonly recorder?: Recorder;
  /** Gives each result the `output` that `eslint --fix` would write, as if `autofix` were on. */
  readonly fix?: Fixing;
  /** Whether the results need all that ESLint's have: suggested edits, the source, and an entry for each clean file. */
  readonly isComplete?: boolean;
}

export interface Outcome {
  readonly files: readonly LintedFile[];
  /** Each set of calls whose set-up was judged. */
  readonly allPeers: readonly Peers[];
  readonly results: ESLint.LintResult[];
}

export async function lint(
  host: Host,
  firstPass: FirstPass,
  paths: readonly string[],
  options: Options,
): Promise<Outcome> {
  const { recorder, fix, isComplete } = options;
  const ignoresBaseline = recorder !== undefined;
  let withTypes = false;
  const files = await lintedFiles(host, paths, (file) => {
    if (!file.toCheck || file.config.lacksParser) return;
    const isTyped = needsTypes(file);
    withTypes ||= isTyped;
    if (isTyped || onlyEslintReads(file)) firstPass.passOver(file);
    else firstPass.add(file, { ignoresBaseline });
  });
  const judged = firstPass.sendRest();

  const found = new Map<string, Messages>();
  const recordAndWord = ({ path, config }: LintedFile, reports: readonly Report[]): Linter.LintMessage[] => {
    for (const { rule, place, parts } of reports)
      if (parts) recorder?.({ filePath: nativePath(path), rule, line: place.line, parts });
    return reports.map((report) => toMessage(config, report));
  };
  for (const file of files.filter(({ config }) => config.lacksParser)) {
    const { source, reports, fault } = judgeComponent({ ...file.toCheck!, ignoresBaseline }, file.config.prefixes);
    const messages = recordAndWord(file, reports);
    if (fault) messages.unshift({ ruleId: null, fatal: true, severity: 2, message: fault, line: 1, column: 1 });
    if (messages.length > 0) found.set(file.path, { messages, source });
  }
  const eslintPass = new EslintPass(host, { recorder, fix, withTypes });
  for (const file of withProgress("Checking", judged)) {
    // ESLint takes its turn whenever the other thread may have to be waited for.
    if (eslintPass.isFull || !firstPass.verdicts.has(file)) await eslintPass.lintInto(found);
    while (!firstPass.verdicts.has(file)) await firstPass.receive();
    const reports = firstPass.verdicts.get(file);
    if (!reports || (reports.length > 0 && (fix || isComplete))) eslintPass.add(file);
    else if (reports.length > 0) found.set(file.path, { messages: recordAndWord(file, reports) });
  }
  await eslintPass.lintInto(found);

  const setUps = await filesForEachSetUp(host, files);
  for (const [path, { messages, source }] of faultsOfUnlintedConfigs(host, files, setUps, ignoresBaseline))
    found.set(path, { source, ...found.get(path), messages: [...(found.get(path)?.messages ?? []), ...messages] });
  const listed = new Set([...found.keys(), ...(isComplete ? files.map(({ path }) => path) : [])]);
  const results = [...listed].sort(compareText).map((path) => resultOf(path, found.get(path)));
  return { files, allPeers: peersOf(setUps), results };
}

function needsTypes({ config, toCheck }: LintedFile): boolean {
  return TYPED_RULES.some((rule) => config.rules.has(rule) && rulesThatReadCode(toCheck!).includes(rule));
}

/** ESLint's own parser fails on all but JavaScript, and that failure is the report. */
function onlyEslintReads({ path, config }: LintedFile): boolean {
  return config.hasProcessor || (config.hasDefaultParser && !/\.[cm]?jsx?$/.test(path));
}
