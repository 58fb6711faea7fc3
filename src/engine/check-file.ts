// The one verdict on a file. ESLint's rules, the commands and the suggested edits all get it here.
import type { Architecture } from "../graph/architecture.js";
import { dependenciesOf, type Dependency } from "../graph/dependencies.js";
import { fileToFollow } from "../graph/indirect.js";
import type { PlacedFile, Target } from "../graph/target.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Breach, Code, Rule } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { toBreach } from "./breaches.js";
import type { LayerChecks } from "./layer-checks.js";
import type { Project } from "./project.js";

const WHOLE_FILE_RULES = RULES.filter((rule) => rule.checkWholeFile);

export interface FileToCheck {
  readonly project: Project;
  /** Its real path. It need not be on disk. */
  readonly path: string;
  /** One for each call of `defineLayers` that applies to it. */
  readonly architectures: readonly Architecture[];
  readonly rules: ActiveRules;
  /** Set while the baseline is being written, so that it hides nothing. */
  readonly ignoresBaseline?: boolean;
}

export interface FileContents {
  readonly references: readonly Reference[];
  /** Without it, the rules that read a syntax tree are left out. */
  readonly code?: Code & { readonly text: string };
  /** Set for less than a file, such as a code block in Markdown. The rules for a file as a whole are left out. */
  readonly isFragment?: boolean;
}

/** Every breach in a file, excepted and baselined ones too. */
export function checkFile(file: FileToCheck, { references, code, isFragment }: FileContents): Breach[] {
  const { project, path, architectures, rules, ignoresBaseline = false } = file;
  const breaches: Breach[] = [];
  for (const architecture of architectures) {
    const from = architecture.file(path);
    if (!from.isChecked) continue;
    if (references.length > 0) new ImportChecker(file, architecture, from).addBreaches(references, breaches);
    for (const { rule, check } of project.checksFor(architecture, from, rules).code) {
      if (!code || (rule.needsTypes && !code.parserServices) || !check.mayFindIn(code.text)) continue;
      for (const finding of check.find(code, from)) breaches.push(toBreach(file, rule, architecture, finding));
    }
  }
  for (const rule of isFragment ? [] : WHOLE_FILE_RULES) {
    if (!rules.has(rule)) continue;
    for (const finding of rule.checkWholeFile!({ project, path, architectures, references, ignoresBaseline }))
      breaches.push(toBreach(file, rule, finding.architecture, finding));
  }
  return breaches;
}

/** The rules that need the syntax tree of a file. With its `text`, only those that it could break. */
export function rulesThatReadCode({ project, path, architectures, rules }: FileToCheck, text?: string): Rule[] {
  return architectures.flatMap((architecture) => {
    const from = architecture.file(path);
    const checks = from.isChecked ? project.checksFor(architecture, from, rules).code : [];
    return checks.filter(({ check }) => text === undefined || check.mayFindIn(text)).map(({ rule }) => rule);
  });
}

/** Checks the imports of one file under one call of `defineLayers`. */
export class ImportChecker {
  readonly #file: FileToCheck;
  readonly #architecture: Architecture;
  readonly #from: PlacedFile;
  readonly #checks: LayerChecks;
  readonly #targetsOf: (reference: Reference) => Target[];

  constructor(file: FileToCheck, architecture: Architecture, from: PlacedFile = architecture.file(file.path)) {
    this.#file = file;
    this.#architecture = architecture;
    this.#from = from;
    this.#checks = file.project.checksFor(architecture, from, file.rules);
    this.#targetsOf = architecture.targetsFrom(from);
  }

  addBreaches(references: readonly Reference[], breaches: Breach[]): void {
    const { cleanTargets } = this.#checks;
    for (const reference of references) {
      const targets = this.#targetsOf(reference);
      const only = targets.length === 1 && !reference.fileSet ? targets[0] : undefined;
      if (only && cleanTargets.has(only)) continue;
      const before = breaches.length;
      for (const dependency of this.dependenciesOf(reference, targets)) {
        const breach = this.breachOf(dependency);
        if (breach) breaches.push(breach);
      }
      // A type may cross where a value may not.
      if (only && breaches.length === before && !reference.typeOnly && this.#isSameForLayer(only))
        cleanTargets.add(only);
    }
  }

  /** All that an import reaches, with what the rules' own searches find behind that. */
  dependenciesOf(reference: Reference, targets: readonly Target[] = this.#targetsOf(reference)): Dependency[] {
    const { checkTypeImports } = this.#architecture.policy;
    const all: Dependency[] = [];
    for (const dependency of dependenciesOf(this.#architecture, this.#from, reference, targets)) {
      all.push(dependency);
      for (const search of this.#checks.searches) {
        if (!search.looksBehind(this.#from, dependency.to)) continue;
        for (const found of search.find(dependency)) if (checkTypeImports || !found.typeOnly) all.push(found);
      }
    }
    return all;
  }

  /** The breach of the first rule that a dependency breaks. */
  breachOf(dependency: Dependency): Breach | undefined {
    const { to, reference, onlyFor } = dependency;
    if (!this.#from.isChecked) return undefined;
    for (const { rule, check } of this.#checks.imports) {
      const message = onlyFor && !onlyFor.includes(rule.name) ? undefined : check(dependency);
      if (message === undefined) continue;
      const finding = { message, target: to.name, span: reference.span, dependency };
      return toBreach(this.#file, rule, this.#architecture, finding);
    }
    return undefined;
  }

  #isSameForLayer(target: Target): boolean {
    const { imports, searches } = this.#checks;
    // What lies behind a target depends on the names that are taken from it.
    if (fileToFollow(target) || searches.some((search) => search.looksBehind(this.#from, target))) return false;
    return imports.every(({ rule }) => rule.isSameForLayer?.(target, this.#architecture.policy));
  }
}
