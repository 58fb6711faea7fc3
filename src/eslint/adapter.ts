// Makes ESLint rules of the plugin's rules. However many are on, a file is read and checked once: the first rule on
// it gets the listeners, and the others only hand in the context through which they report.
import type { AST, Rule as Eslint } from "eslint";
import { NAMESPACE } from "../config/settings.js";
import { groupIntoReports, messageOf } from "../engine/breaches.js";
import { checkFile, type FileToCheck } from "../engine/check-file.js";
import type { Project } from "../engine/project.js";
import { RULES } from "../rules/index.js";
import type { Breach, Rule } from "../rules/rule.js";
import { validConfig } from "../rules/valid-config/index.js";
import { Collector } from "../syntax/collector.js";
import type { Tree } from "../syntax/parse.js";
import { scriptOf } from "../syntax/script.js";
import { RECORDER_SETTING, recordingOf, type Recorder } from "./recorder.js";
import type { Edit } from "./suggestions/rewrite.js";
import { suggestionsFor } from "./suggestions/suggest.js";

type Contexts = Map<Rule, Eslint.RuleContext>;

/** ESLint's name for text that comes with no path. */
const NAMELESS = /^<(?:text|input)>$|__placeholder__\.js$/;

export function createEslintRules(project: Project): Record<string, Eslint.RuleModule> {
  const contextsByTree = new WeakMap<object, Contexts>();
  const create = (rule: Rule, context: Eslint.RuleContext): Eslint.RuleListener => {
    const { ast } = context.sourceCode;
    const joined = contextsByTree.get(ast);
    // A rule that is there already means that the same tree is being linted again.
    if (joined && !joined.has(rule)) {
      joined.set(rule, context);
      return {};
    }
    const contexts: Contexts = new Map([[rule, context]]);
    contextsByTree.set(ast, contexts);
    const { physicalFilename, cwd, settings, sourceCode } = context;
    project.disk.cache.startFile(physicalFilename);
    const file = project.fileToCheck(physicalFilename, cwd, settings[NAMESPACE], contexts);
    const collector = new Collector(sourceCode.text);
    return Object.assign(collector.listeners as Eslint.RuleListener, {
      "Program:exit"(): void {
        contextsByTree.delete(ast);
        checkAndReport(file, collector, context, contexts);
      },
    });
  };
  return Object.fromEntries(
    RULES.map((rule): [string, Eslint.RuleModule] => [
      rule.name,
      { meta: metaOf(rule), create: (context) => create(rule, context) },
    ]),
  );
}

function metaOf({ description, schema = [], checkImports }: Rule): Eslint.RuleMetaData {
  return {
    type: "problem",
    docs: { description, recommended: true },
    // Every reported import may come with edits.
    hasSuggestions: checkImports !== undefined,
    ...(checkImports && { fixable: "code" }),
    schema: [...schema],
    // The rules word their messages themselves, so that the commands can show them without ESLint.
    messages: { finding: "{{message}}", ...(checkImports && { suggestion: "{{description}}" }) },
  };
}

function checkAndReport(
  file: FileToCheck,
  collector: Collector,
  context: Eslint.RuleContext,
  contexts: Contexts,
): void {
  const { sourceCode, filename, physicalFilename, settings } = context;
  if (NAMELESS.test(physicalFilename)) {
    const message =
      "This text has no file name, so its layer is unknown. Pass --stdin-filename, or filePath to lintText.";
    (contexts.get(validConfig) ?? context).report({
      loc: { line: 1, column: 0 },
      messageId: "finding",
      data: { message },
    });
    return;
  }
  const { text, visitorKeys: keys, parserServices } = sourceCode;
  const program = sourceCode.ast as unknown as Tree["program"];
  collector.walkVueTemplate(program, keys);
  const external = filename.endsWith(".vue") ? scriptOf(filename, text).external : [];
  const record = settings[RECORDER_SETTING] as Recorder | undefined;
  const breaches = checkFile(record ? { ...file, ignoresBaseline: true } : file, {
    references: collector.finish(sourceCode.getAllComments(), external),
    code: { text, program, keys, nodes: collector.nodes, parserServices: parserServices ?? {} },
    isFragment: filename !== physicalFilename,
  });

  for (const report of groupIntoReports(breaches)) {
    const breach = report[0]!;
    const loc = locate(sourceCode, breach);
    if (!breach.rule.reportsOnSetup) record?.(recordingOf(report, physicalFilename, file.path, loc.start.line));
    const suggestions = record ? [] : suggestionsFor(context, file, breach, collector.nodes);
    const automatic = breach.architecture.policy.autofix ? suggestions.find(({ keepsNames }) => keepsNames) : undefined;
    contexts.get(breach.rule)!.report({
      loc,
      messageId: "finding",
      data: { message: messageOf(breach) },
      fix: automatic && fixFor(automatic),
      suggest: suggestions.map((each) => ({
        messageId: "suggestion",
        data: { description: each.description },
        fix: fixFor(each),
      })),
    });
  }
}

function fixFor({ range, text }: Edit): () => Eslint.Fix {
  return () => ({ range: [...range], text });
}

/** A breach with no place of its own goes on the string that it is about, or else on the first line. */
function locate(sourceCode: Eslint.RuleContext["sourceCode"], { span, about }: Breach): AST.SourceLocation {
  if (span) return { start: sourceCode.getLocFromIndex(span[0]), end: sourceCode.getLocFromIndex(span[1]) };
  const literal =
    about === undefined ? undefined : sourceCode.ast.tokens.find(({ value }) => value.slice(1, -1) === about);
  return literal?.loc ?? { start: { line: 1, column: 0 }, end: { line: 1, column: sourceCode.lines[0]?.length ?? 0 } };
}
