// The one verdict on a file, which rules and commands both ask for.
import { byRuleOrder, type Finding, type RuleName } from "../checks/finding.js";
import { PACKAGE_NAME } from "../config/settings.js";
import type { Tree } from "../imports/parse.js";
import type { Reference, Span } from "../imports/reference.js";
import { isEslintConfig } from "../layers/file-kinds.js";
import { parentOf } from "../layers/paths.js";
import type { ActiveRules } from "./active-rules.js";
import type { Declaration } from "./architecture.js";
import { governingFaults, idleConfigFaults } from "./config-health.js";
import type { Project, Subject } from "./project.js";
import type { Breach, Report } from "./report.js";
import { unassignedReports } from "./unassigned.js";
import { vantagesOf, type Vantage, type Verdict } from "./verdicts.js";

/** Rules whose finding is a fact about the file, whichever config names it. */
const SHARED_BY_CONFIGS: ReadonlySet<RuleName> = new Set(["no-direct-db", "no-private-import", "no-unresolved-import"]);

/** Turns the verdicts of a file's configs into reports. */
export class Judge {
  readonly subject: Subject;
  readonly vantages: readonly Vantage[];
  readonly #project: Project;
  readonly #rules: ActiveRules;
  readonly #usesBaseline: boolean;

  constructor(project: Project, subject: Subject, rules: ActiveRules, usesBaseline: boolean = true) {
    this.#usesBaseline = usesBaseline;
    this.subject = subject;
    this.vantages = vantagesOf(subject.setup, subject.file);
    this.#project = project;
    this.#rules = rules;
  }

  /** Every report that needs no type information. `tree` is for globals, and a code block is no whole file. */
  all(
    references: readonly Reference[],
    tree: Pick<Tree, "program" | "keys" | "nodes"> | undefined,
    isWholeFile: boolean = true,
  ): Report[] {
    const reports = references.flatMap((reference) => this.#reference(reference));
    if (tree) reports.push(...this.#globals(tree));
    if (isWholeFile) reports.push(...this.file(references));
    return reports;
  }

  /** One report from each config: by the first rule that is on, and that the reference breaks. */
  #reference(reference: Reference): Report[] {
    const reports: Report[] = [];
    for (const vantage of this.vantages) {
      const verdicts = vantage.judge(reference, this.#rules.cycles);
      if (verdicts.length > 0) reports.push(...this.#report(vantage, verdicts, reference.span, reference));
    }
    return withoutRepeats(reports);
  }

  /** Whether a reference would break no rule that is on. */
  permits(reference: Reference): boolean {
    return this.vantages.every((vantage) => this.#claims(vantage.judge(reference, this.#rules.cycles)).length === 0);
  }

  mayUseRestrictedGlobal(text: string): boolean {
    return (
      this.#rules.has("no-restricted-global") && this.vantages.some((vantage) => vantage.mayUseRestrictedGlobal(text))
    );
  }

  #globals(tree: Pick<Tree, "program" | "keys" | "nodes">): Report[] {
    return withoutRepeats(
      this.vantages.flatMap((vantage) =>
        vantage.judgeGlobals(tree).flatMap((verdict) => this.#report(vantage, [verdict], verdict.span)),
      ),
    );
  }

  get checksCalls(): boolean {
    return this.vantages.some(({ architecture, from }) => architecture.policy.checkCalls && from.place);
  }

  call(method: string, declarations: readonly Declaration[], span: Span): Report[] {
    return withoutRepeats(
      this.vantages.flatMap((vantage) => {
        const targets = declarations.map((declaration) =>
          vantage.architecture.declarationTarget(this.subject.file, declaration),
        );
        return this.#report(vantage, vantage.judgeCall(method, targets), span);
      }),
    );
  }

  /** The reports on the file as a whole, and on the set-up. */
  file(references: readonly Reference[]): Report[] {
    const { subject } = this;
    const unassigned =
      !this.vantages.some(({ from }) => from.place) && this.#rules.has("no-unassigned-file")
        ? unassignedReports(subject).filter((report) => this.#isOpen(report))
        : [];
    if (!this.#rules.has("valid-config")) return unassigned;
    const idle = this.#declaresLayers(references) ? idleConfigFaults(subject.setup, this.#usesBaseline) : [];
    return [...unassigned, ...withoutRepeats([...governingFaults(subject.setup, this.vantages), ...idle])];
  }

  /** A config given by `--config` may have any name, so there the file is known by its import of the plugin. */
  #declaresLayers(references: readonly Reference[]): boolean {
    const { file } = this.subject;
    if (isEslintConfig(file)) return true;
    return (
      references.some(({ specifier }) => specifier === PACKAGE_NAME) &&
      this.#project.configFolderAbove(parentOf(file)) === undefined
    );
  }

  /** For each thing that is reached, the first rule that is on and that it breaks. */
  #claims(verdicts: readonly Verdict[]): Finding[] {
    return verdicts
      .filter(({ exceptions }) => exceptions.length === 0)
      .flatMap(({ findings }) => findings.find(({ rule }) => this.#rules.has(rule)) ?? [])
      .sort(byRuleOrder);
  }

  #report({ architecture }: Vantage, verdicts: readonly Verdict[], span: Span, reference?: Reference): Report[] {
    const [first, ...behind] = this.#claims(verdicts)
      .map((finding) => ({ ...finding, architecture }))
      .filter((breach) => this.#isOpen(breach));
    return first ? [{ ...first, span, reference, behind }] : [];
  }

  #isOpen(breach: Breach): boolean {
    const { architecture } = breach;
    return !this.#usesBaseline || !architecture.baseline.hides(architecture.file(this.subject.file).path, breach);
  }
}

function withoutRepeats(reports: Report[]): Report[] {
  if (reports.length < 2) return reports;
  const keyOf = ({ rule, target, message, span }: Report): string =>
    `${span?.[0]} ${rule} ${SHARED_BY_CONFIGS.has(rule) ? target : message}`;
  const unique = new Map<string, Report>();
  for (const report of reports) {
    const first = unique.get(keyOf(report));
    unique.set(
      keyOf(report),
      first ? { ...first, behind: [...(first.behind ?? []), report, ...(report.behind ?? [])] } : report,
    );
  }
  return [...unique.values()];
}
