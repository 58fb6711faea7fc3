// Makes ESLint rules of the plugin's rules. However many are on, a file is read and checked once: the first rule on
// it gets the listeners, and the others only hand in the context through which they report.
import type { AST, Rule as Eslint, SourceCode } from "eslint";
import { isComponent } from "../base/file-kinds.js";
import { isSameList } from "../base/lists.js";
import { groupIntoReports, messageOf } from "../check/breaches.js";
import { checkComponent } from "../check/check-component.js";
import { checkFile } from "../check/check-file.js";
import type { Project } from "../check/project.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Breach, Rule } from "../rules/rule.js";
import { validConfig } from "../rules/valid-config/index.js";
import { Collector } from "../syntax/collector.js";
import type { Tree } from "../syntax/parse.js";
import { recordedPartsOf, RECORDER_SETTING, type Recorder } from "./recorder.js";
import type { Edit } from "../repair/rewrite.js";
import { Suggester } from "../repair/suggester.js";

const NAMELESS = "This text has no file name, so its layer is unknown. Pass --stdin-filename, or filePath to lintText.";

/** `context.cwd` would miss V8's inline cache for each file, since each file's contexts have a prototype of their own. */
const read = Reflect.get;

/** The linting of one file. */
interface Lint {
  readonly sourceCode: SourceCode;
  /** For each of RULES, its context if it is on. */
  readonly contexts: (Eslint.RuleContext | undefined)[];
  /** That of the first rule that is on. */
  readonly context: Eslint.RuleContext;
  readonly collector: Collector;
}

/** `pages` is the folder with a page for each rule. */
export function createEslintRules(project: Project, pages: URL): Record<string, Eslint.RuleModule> {
  let current: Lint | undefined;
  let rules: ActiveRules = new Map();
  const create = (index: number, context: Eslint.RuleContext): Eslint.RuleListener => {
    const sourceCode = read(context, "sourceCode");
    // A rule that is there already means that the same tree is being linted again.
    if (current?.sourceCode === sourceCode && !current.contexts[index]) {
      current.contexts[index] = context;
      return {};
    }
    const collector = new Collector(sourceCode.text);
    const lint: Lint = (current = { sourceCode, contexts: new Array(RULES.length), context, collector });
    lint.contexts[index] = context;
    collector.listeners["Program:exit"] = (): void => {
      current = undefined;
      rules = activeRulesOf(lint, rules);
      checkAndReport(project, lint, rules);
    };
    return collector.listeners as Eslint.RuleListener;
  };
  const modules: Record<string, Eslint.RuleModule> = {};
  for (const [index, rule] of RULES.entries())
    modules[rule.name] = {
      meta: metaOf(rule, pages),
      create: (context): Eslint.RuleListener => create(index, context),
    };
  return modules;
}

/** Gives `previous` again if nothing differs, as for most files, which then share the checks that were made for it. */
function activeRulesOf({ contexts }: Lint, previous: ActiveRules): ActiveRules {
  const isSame = RULES.every((rule, index) => {
    const context = contexts[index];
    const options = previous.get(rule);
    if (!context || !options) return !context && !options;
    return !rule.schema || isSameList(read(context, "options"), options);
  });
  if (isSame) return previous;
  return new Map(contexts.flatMap((context, index) => (context ? [[RULES[index]!, context.options]] : [])));
}

function metaOf({ name, description, schema = [], checkImports }: Rule, pages: URL): Eslint.RuleMetaData {
  return {
    type: "problem",
    docs: { description, recommended: true, url: new URL(`${name}.md`, pages).href },
    // Every reported import may come with edits.
    hasSuggestions: checkImports !== undefined,
    ...(checkImports && { fixable: "code" }),
    schema: [...schema],
    // The rules word their messages themselves, so that the commands can show them without ESLint.
    messages: { finding: "{{message}}", ...(checkImports && { suggestion: "{{description}}" }) },
  };
}

function checkAndReport(
  project: Project,
  { sourceCode, contexts, context, collector }: Lint,
  rules: ActiveRules,
): void {
  const filename = read(context, "filename");
  const physicalFilename = read(context, "physicalFilename");
  const settings = read(context, "settings");
  project.disk.cache.startFile(physicalFilename);
  const record = settings[RECORDER_SETTING] as Recorder | undefined;
  const file = project.fileToCheck(physicalFilename, read(context, "cwd"), settings, rules);
  if (isNameless(physicalFilename)) {
    const report = { loc: { line: 1, column: 0 }, messageId: "finding", data: { message: NAMELESS } };
    return (contexts[RULES.indexOf(validConfig)] ?? context).report(report);
  }
  const { text, visitorKeys: keys, parserServices = {} } = sourceCode;
  const program = sourceCode.ast as unknown as Tree["program"];
  collector.walkVueTemplate(program, keys);
  const references = collector.finish(() => sourceCode.getAllComments());
  const code = { text, program, keys, nodes: collector.nodes, parserServices };
  const toCheck = record ? { ...file, ignoresBaseline: true } : file;
  const isFragment = filename !== physicalFilename;
  const breaches = isComponent(physicalFilename)
    ? checkComponent(toCheck, { references, code, isFragment })
    : checkFile(toCheck, { references, code, isFragment });
  const reports = groupIntoReports(breaches);
  let suggester: Suggester | undefined;

  for (const report of reports) {
    const breach = report[0]!;
    const loc = locate(sourceCode, breach);
    if (!breach.rule.reportsOnSetup)
      record?.({
        filePath: physicalFilename,
        rule: breach.rule.name,
        line: loc.start.line,
        parts: recordedPartsOf(report, file),
      });
    suggester ??= new Suggester(
      context,
      file,
      code,
      reports.map(([shown]) => shown!),
    );
    const { suggestions, fix } = record ? { suggestions: [] } : suggester.editsFor(breach);
    contexts[RULES.indexOf(breach.rule)]!.report({
      loc,
      messageId: "finding",
      data: { message: messageOf(breach) },
      fix: fix && fixFor(fix),
      suggest: suggestions.map((each) => ({
        messageId: "suggestion",
        data: { description: each.description },
        fix: fixFor(each),
      })),
    });
  }
}

/** Whether it is one of ESLint's names for text that comes with no path. */
function isNameless(filename: string): boolean {
  return filename === "<text>" || filename === "<input>" || filename.endsWith("__placeholder__.js");
}

function fixFor({ range, text }: Edit): () => Eslint.Fix {
  return () => ({ range: [...range], text });
}

/** A breach with no place of its own goes on the string that it is about, or else on the first line. */
function locate(sourceCode: SourceCode, { span, about }: Breach): AST.SourceLocation {
  if (span) return { start: sourceCode.getLocFromIndex(span[0]), end: sourceCode.getLocFromIndex(span[1]) };
  const literal =
    about === undefined ? undefined : sourceCode.ast.tokens.find(({ value }) => value.slice(1, -1) === about);
  return literal?.loc ?? { start: { line: 1, column: 0 }, end: { line: 1, column: sourceCode.lines[0]?.length ?? 0 } };
}
