// The one verdict on a file. ESLint's rules, the commands and the suggested edits all get it here.
import { getOrAdd } from "../base/maps.js";
import type { Architecture } from "../graph/architecture.js";
import { dependenciesOf, type Dependency } from "../graph/dependencies.js";
import { fileToFollow } from "../graph/indirect.js";
import type { PlacedFile, Target } from "../graph/target.js";
import { RULES } from "../rules/index.js";
import type { ActiveRules, Breach, Code, Finding, ImportCheck, Rule, RuleContext, Search } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { toBreach } from "./breaches.js";
import type { Project } from "./project.js";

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
  for (const architecture of references.length > 0 ? architectures : []) {
    if (architecture.file(path).isChecked) new ImportChecker(file, architecture).addBreaches(references, breaches);
  }
  for (const { rule, architecture, check } of code ? codeChecksFor(file, code.text) : []) {
    if (rule.needsTypes && !code!.parserServices) continue;
    for (const finding of check(code!)) breaches.push(toBreach(file, rule, architecture, finding));
  }
  for (const rule of isFragment ? [] : RULES) {
    if (!rule.checkFile || !rules.has(rule)) continue;
    for (const finding of rule.checkFile({ project, path, architectures, references, ignoresBaseline }))
      breaches.push(toBreach(file, rule, finding.architecture, finding));
  }
  return breaches;
}

interface CodeCheck extends Pick<Breach, "rule" | "architecture"> {
  readonly check: (code: Code) => Finding[];
}

/** The checks that need the syntax tree of a file with this text. */
export function codeChecksFor(file: FileToCheck, text: string): CodeCheck[] {
  const checks: CodeCheck[] = [];
  for (const rule of RULES) {
    if (!rule.checkCode || !file.rules.has(rule)) continue;
    for (const architecture of file.architectures) {
      const from = architecture.file(file.path);
      const check = from.isChecked && rule.checkCode(contextFor(file, rule, architecture, from), text);
      if (check) checks.push({ rule, architecture, check });
    }
  }
  return checks;
}

function contextFor({ rules }: FileToCheck, rule: Rule, architecture: Architecture, from: PlacedFile): RuleContext {
  const cache = rule.createCache && getOrAdd(architecture.ruleCaches, rule.name, () => rule.createCache!(architecture));
  return { architecture, from, cache, options: (rule.schema && rules.get(rule)?.options) ?? [] };
}

/** Checks the imports of one file under one call of `defineLayers`, with only the checks that the file can trigger. */
export class ImportChecker {
  readonly #file: FileToCheck;
  readonly #architecture: Architecture;
  readonly #from: PlacedFile;
  readonly #targetsOf: (reference: Reference) => Target[];
  readonly #checks: { readonly rule: Rule; readonly check: ImportCheck }[] = [];
  readonly #searches: Search[] = [];

  constructor(file: FileToCheck, architecture: Architecture) {
    const from = architecture.file(file.path);
    this.#file = file;
    this.#architecture = architecture;
    this.#from = from;
    this.#targetsOf = architecture.targetsFrom(from);
    for (const rule of RULES) {
      if (!rule.checkImports) continue;
      const context = contextFor(file, rule, architecture, from);
      const check = from.isChecked && file.rules.has(rule) && rule.checkImports(context);
      if (check) this.#checks.push({ rule, check });
      // What an import reaches is the same whichever rules are on.
      const search = rule.searchBehindImports?.(context);
      if (search) this.#searches.push(search);
    }
  }

  addBreaches(references: readonly Reference[], breaches: Breach[]): void {
    const clean = this.#cleanTargets();
    for (const reference of references) {
      const targets = this.#targetsOf(reference);
      const only = targets.length === 1 && !reference.fileSet ? targets[0] : undefined;
      if (only && clean?.has(only)) continue;
      const before = breaches.length;
      for (const dependency of this.dependenciesOf(reference, targets)) {
        const breach = this.breachOf(dependency);
        if (breach) breaches.push(breach);
      }
      // A type may cross where a value may not, and what lies behind a target depends on the names that are taken.
      if (only && breaches.length === before && !reference.typeOnly && !this.#looksBehind(only)) clean?.add(only);
    }
  }

  /** All that an import reaches, with what the rules' own searches find behind that. */
  dependenciesOf(reference: Reference, targets: readonly Target[] = this.#targetsOf(reference)): Dependency[] {
    const { checkTypeImports } = this.#architecture.policy;
    const all: Dependency[] = [];
    for (const dependency of dependenciesOf(this.#architecture, this.#from, reference, targets)) {
      all.push(dependency);
      for (const search of this.#searches) {
        if (!search.looksBehind(dependency.to)) continue;
        for (const found of search.find(dependency)) if (checkTypeImports || !found.typeOnly) all.push(found);
      }
    }
    return all;
  }

  /** The breach of the first rule that a dependency breaks. */
  breachOf(dependency: Dependency): Breach | undefined {
    const { to, reference, onlyFor } = dependency;
    for (const { rule, check } of this.#checks) {
      const message = onlyFor && !onlyFor.includes(rule.name) ? undefined : check(dependency);
      if (message !== undefined)
        return toBreach(this.#file, rule, this.#architecture, {
          message,
          target: to.name,
          span: reference.span,
          dependency,
        });
    }
    return undefined;
  }

  #looksBehind(target: Target): boolean {
    return fileToFollow(target) !== undefined || this.#searches.some((search) => search.looksBehind(target));
  }

  /** The targets that have passed the same checks in this folder. Undefined if a verdict may differ from file to file. */
  #cleanTargets(): WeakSet<Target> | undefined {
    const { folder } = this.#from;
    if (folder.place === "by name" || this.#checks.some(({ rule }) => !rule.sameForFolder)) return undefined;
    const key = this.#checks.map(({ rule }) => rule.name).join() + this.#searches.length;
    return getOrAdd(folder.cleanTargets, key, () => new WeakSet());
  }
}
