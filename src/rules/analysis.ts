// A file is analysed once, however many rules are on.
import type { AST, Rule } from "eslint";
import type { RuleName } from "../checks/finding.js";
import { NAMESPACE } from "../config/settings.js";
import { Collector } from "../imports/collector.js";
import type { Tree } from "../imports/parse.js";
import { scriptOf } from "../imports/script.js";
import type { Node, VisitorKeys } from "../imports/syntax.js";
import { ActiveRules } from "../project/active-rules.js";
import { Judge } from "../project/judge.js";
import { Project } from "../project/project.js";
import { RECORDER_SETTING, recordingOf, type Recorder } from "../project/recorder.js";
import { messageOf, type Report } from "../project/report.js";
import { suggestionsFor, type Suggestion } from "../suggestions/suggest.js";

/** ESLint's name for text that comes with no path. */
const NAMELESS = /^<(?:text|input)>$|__placeholder__\.js$/;

/** The ways from a Vue template to its expressions. ESLint walks only the scripts. */
const VUE_TEMPLATE_KEYS: VisitorKeys = {
  VElement: ["startTag", "children"],
  VStartTag: ["attributes"],
  VAttribute: ["value"],
  VExpressionContainer: ["expression"],
  VOnExpression: ["body"],
  VForExpression: ["right"],
};

/** One for the process: rules have no other place to keep what they know from file to file. */
export const project: Project = new Project();

const underWay = new WeakMap<object, Analysis>();

export class Analysis {
  readonly judge: Judge;
  readonly #active: ActiveRules = new ActiveRules();
  readonly #context: Rule.RuleContext;
  readonly #recorder: Recorder | undefined;
  readonly #rules: Map<RuleName, Rule.RuleContext> = new Map();

  private constructor(context: Rule.RuleContext) {
    project.codebase.disk.cache.refresh();
    this.#context = context;
    this.#recorder = context.settings[RECORDER_SETTING] as Recorder | undefined;
    const subject = project.subject(context.physicalFilename, context.settings[NAMESPACE], context.cwd);
    this.judge = new Judge(project, subject, this.#active, !this.#recorder);
  }

  /** Signs a rule up for its reports. The first rule on a file gets the listeners that serve them all. */
  static join(rule: RuleName, context: Rule.RuleContext): { analysis: Analysis; listeners: Rule.RuleListener } {
    const { ast } = context.sourceCode;
    const known = underWay.get(ast);
    // A rule that is there already means that the same tree is being linted again.
    const analysis = known && !known.#rules.has(rule) ? known : new Analysis(context);
    analysis.#rules.set(rule, context);
    analysis.#active.add(rule, context.options);
    if (analysis === known) return { analysis, listeners: {} };
    underWay.set(ast, analysis);
    return { analysis, listeners: analysis.#listeners() };
  }

  #listeners(): Rule.RuleListener {
    const collector = new Collector(this.#context.sourceCode.text);
    return Object.assign(collector.listeners as Rule.RuleListener, {
      "Program:exit": (): void => this.#finish(collector),
    });
  }

  #finish(collector: Collector): void {
    const { sourceCode, filename, physicalFilename } = this.#context;
    underWay.delete(sourceCode.ast);
    if (NAMELESS.test(physicalFilename)) {
      const message =
        "This text has no file name, so its layer is unknown. Pass --stdin-filename, or filePath to lintText.";
      (this.#rules.get("valid-config") ?? this.#context).report({
        loc: { line: 1, column: 0 },
        messageId: "finding",
        data: { message },
      });
      return;
    }
    const { judge } = this;
    const program = sourceCode.ast as unknown as Tree["program"] & { templateBody?: Node };
    if (program.templateBody) collector.walk(program.templateBody, { ...sourceCode.visitorKeys, ...VUE_TEMPLATE_KEYS });
    const external = filename.endsWith(".vue") ? scriptOf(filename, sourceCode.text).external : [];
    const references = collector.finish(sourceCode.getAllComments(), external);
    const tree = judge.mayUseRestrictedGlobal(sourceCode.text)
      ? { program, keys: sourceCode.visitorKeys, nodes: collector.nodes }
      : undefined;
    const reports = judge.all(references, tree, filename === physicalFilename);
    for (const report of reports) this.report(report, this.#suggestions(report, collector));
  }

  report(report: Report, suggestions: readonly Suggestion[] = []): void {
    const automatic = report.architecture.policy.autofix ? suggestions.find(({ keepsNames }) => keepsNames) : undefined;
    const fixOf =
      ({ range, text }: Suggestion) =>
      (): Rule.Fix => ({ range: [...range], text });
    const loc = this.#locate(report);
    if (report.rule !== "valid-config")
      this.#recorder?.(recordingOf(report, this.#context.physicalFilename, this.judge.subject.file, loc.start.line));
    this.#rules.get(report.rule)?.report({
      loc,
      messageId: "finding",
      data: { message: messageOf(report) },
      fix: automatic && fixOf(automatic),
      suggest: suggestions.map((each) => ({
        messageId: "suggestion",
        data: { description: each.description },
        fix: fixOf(each),
      })),
    });
  }

  #suggestions({ architecture, reference }: Report, collector: Collector): Suggestion[] {
    try {
      return reference && !this.#recorder
        ? suggestionsFor(this.#context, this.judge, architecture, reference, collector.nodes.get(reference))
        : [];
    } catch {
      // Some parsers give trees that only look like ESTree. The report stands without an edit.
      return [];
    }
  }

  #locate({ span, about }: Report): AST.SourceLocation {
    const { sourceCode } = this.#context;
    if (span) return { start: sourceCode.getLocFromIndex(span[0]), end: sourceCode.getLocFromIndex(span[1]) };
    const literal =
      about === undefined ? undefined : sourceCode.ast.tokens.find(({ value }) => value.slice(1, -1) === about);
    return (
      literal?.loc ?? { start: { line: 1, column: 0 }, end: { line: 1, column: sourceCode.lines[0]?.length ?? 0 } }
    );
  }
}
