import type { Architecture } from "../graph/architecture.js";
import { candidatesOf, dependenciesOf, isReactServer, type Dependency } from "../graph/dependencies.js";
import { ImportingCode } from "../graph/importing-code.js";
import { fileToFollow } from "../graph/legs.js";
import type { PlacedFile, Target } from "../graph/target.js";
import type { Breach, Code } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { recordedTargetOf } from "./baseline.js";
import { partsOfImport } from "./breach-parts.js";
import { toBreach } from "./breaches.js";
import type { FileToCheck } from "./check-file.js";
import type { LayerChecks } from "./layer-checks.js";

/** Checks the imports of one file under one call of `defineLayers`. */
export class ImportChecker {
  readonly #file: FileToCheck;
  readonly #architecture: Architecture;
  readonly #from: PlacedFile;
  readonly #checks: LayerChecks;
  readonly #targetsOf: (reference: Reference) => readonly Target[];
  readonly #code: ImportingCode;

  constructor(
    file: FileToCheck,
    architecture: Architecture,
    from: PlacedFile = architecture.file(file.path),
    code?: Code,
  ) {
    this.#code = new ImportingCode(architecture, from, code);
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
      for (const dependency of this.dependenciesOf(reference, targets))
        for (const breach of this.breachesOf(dependency)) breaches.push(breach);
      // A type may cross where a value may not.
      if (only && breaches.length === before && !reference.typeOnly && this.#isSameForLayer(only))
        cleanTargets.add(only);
    }
  }

  /** All that an import reaches, with what the rules' own searches find behind that. */
  dependenciesOf(reference: Reference, targets: readonly Target[] = this.#targetsOf(reference)): Dependency[] {
    const all: Dependency[] = [];
    for (const dependency of dependenciesOf(this.#architecture, this.#from, reference, targets))
      for (const each of this.#decidedByPlace(dependency) ?? this.#withSearches(dependency))
        if (!isReactServer(each) || !this.#code.isClientComponent) all.push(each);
    return all;
  }

  #withSearches(dependency: Dependency): Dependency[] {
    const { checkTypeImports } = this.#architecture.policy;
    const all = [dependency];
    for (const search of this.#checks.searches) {
      if (!search.looksBehind(this.#from, dependency.to)) continue;
      for (const found of search.find(dependency, this.#code)) if (checkTypeImports || !found.typeOnly) all.push(found);
    }
    return all;
  }

  /** For a target that may be any of several files: the dependencies on the first, if all give the same verdict. */
  #decidedByPlace(dependency: Dependency): Dependency[] | undefined {
    const ways = candidatesOf(dependency)?.map((each) => this.#withSearches(each));
    if (!ways) return undefined;
    const verdictOf = (way: readonly Dependency[]): string | undefined =>
      way.flatMap((each) => this.breachesOf(each)).find(({ status }) => status !== "excepted")?.rule.name;
    return new Set(ways.map(verdictOf)).size === 1 ? ways[0] : undefined;
  }

  /** The breach of the first rule that a dependency breaks. If exceptions permit it for that rule only, the next follows. */
  breachesOf(dependency: Dependency): Breach[] {
    const { reference, onlyFor } = dependency;
    const breaches: Breach[] = [];
    for (const { rule, check } of this.#from.isChecked ? this.#checks.imports : []) {
      const message = onlyFor && !onlyFor.includes(rule.name) ? undefined : check(dependency, this.#code);
      if (message === undefined) continue;
      const finding = {
        message,
        target: recordedTargetOf(this.#architecture, dependency),
        span: reference.span,
        dependency,
      };
      const breach = toBreach(this.#file, rule, this.#architecture, finding, () =>
        partsOfImport(this.#architecture, dependency, this.#code, check),
      );
      breaches.push(breach);
      if (breach.status !== "excepted" || breach.exceptions.some(({ rules }) => !rules)) break;
    }
    return breaches;
  }

  #isSameForLayer(target: Target): boolean {
    const { imports, searches } = this.#checks;
    if (target.isReactServer || (target.kind === "unresolved" && target.candidates)) return false;
    // What lies behind a target depends on the names that are taken from it.
    if (fileToFollow(target) || searches.some((search) => search.looksBehind(this.#from, target))) return false;
    return imports.every(({ rule }) => rule.isSameForLayer?.(target, this.#architecture.policy));
  }
}
