// The reports on a file that ESLint has parsed.
import type { Definitions } from "../architecture/architecture.js";
import type { Project } from "../architecture/project.js";
import { isComponent } from "../base/file-kinds.js";
import { checkComponent } from "../check/check-component.js";
import { checkFile } from "../check/check-file.js";
import { fileToCheck } from "../check/file-to-check.js";
import { contentsOfCode } from "../check/read-contents.js";
import { COMMAND_SETTING } from "../config/settings.js";
import { reportsOf, type Report } from "../report/reports.js";
import { validConfig } from "../rules/valid-config/index.js";
import type { Code } from "../syntax/parse.js";
import type { Lint } from "./adapter.js";

const NAMELESS = "This text has no file name, so its layer is unknown. Pass --stdin-filename, or filePath to lintText.";

/** What a command puts under COMMAND_SETTING, for the files that it has ESLint lint. */
export interface CommandSettings extends Pick<Definitions, "namedConfig" | "refusedRecords"> {
  /** Turns `autofix` on for every architecture. */
  readonly fixesAll?: boolean;
  /** Called with each report. If it is set, the baseline hides nothing. */
  readonly onReport?: (filename: string, line: number, report: Report) => void;
}

export function reportOnParsedFile(project: Project, { context, sourceCode, rules, collector }: Lint): Report[] {
  const { physicalFilename: filename, settings, cwd } = context;
  const { fixesAll, onReport } = (settings[COMMAND_SETTING] ?? {}) as CommandSettings;
  project.disk.cache.startFile(filename);
  const file = { writesBaseline: onReport !== undefined, ...fileToCheck(project, { filename, cwd, settings }, rules) };
  if (isNameless(filename))
    return [{ rule: validConfig, messageId: "nameless", text: NAMELESS, span: [0, 0], suggestions: [], parts: [] }];

  const { text, visitorKeys: keys, parserServices = {} } = sourceCode;
  const program = sourceCode.ast as unknown as Code["program"];
  const comments = (): ReturnType<Code["comments"]> => sourceCode.getAllComments() as ReturnType<Code["comments"]>;
  collector.walkVueTemplate(program, keys);
  const references = collector.finish(comments);
  const parsed = { text, program, keys, nodes: collector.nodes, comments, parserServices };
  const contents = { isFragment: context.filename !== filename, ...contentsOfCode(file, parsed, references) };
  const checked = isComponent(filename)
    ? checkComponent(file, contents)
    : [{ breaches: checkFile(file, contents), code: contents.code }];
  const reports = checked.flatMap((each) => reportsOf(file, each.breaches, { text, code: each.code, fixesAll }));
  for (const report of reports) onReport?.(filename, sourceCode.getLocFromIndex(report.span[0]).line, report);
  return reports;
}

/** Whether it is one of ESLint's names for text that comes with no path. */
function isNameless(filename: string): boolean {
  return filename === "<text>" || filename === "<input>" || filename.endsWith("__placeholder__.js");
}
