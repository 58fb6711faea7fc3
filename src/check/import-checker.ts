import type { PlacedTarget } from "../architecture/placed.js";
import { dependenciesThroughBarrels } from "../dependencies/barrels.js";
import { forbiddenDriversBehind } from "../dependencies/connections.js";
import { candidatesOf, isClientComponent, isReactServer, type Dependency } from "../dependencies/dependency.js";
import { forbiddenBehind } from "../dependencies/forbidden/index.js";
import { FORBID_RULES, IMPORT_RULES } from "../rules/index.js";
import { noDirectDb } from "../rules/no-direct-db.js";
import { noUnresolvedImport } from "../rules/no-unresolved-import.js";
import type { Breach, ImportContext, ImportRule } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { partsOfImport, recordedTargetOf } from "./breach-parts.js";
import { toBreach } from "./breaches.js";
import type { FileToCheck } from "./file-to-check.js";

const RULES_FOR_CONNECTIONS: readonly ImportRule[] = [noDirectDb, noUnresolvedImport];
const RULES_FOR_BANS = IMPORT_RULES.filter((rule) => FORBID_RULES.includes(rule) || rule === noUnresolvedImport);

/** Checks the imports of one file under one architecture. */
export class ImportChecker {
  readonly #file: FileToCheck;
  readonly #context: ImportContext;
  readonly #targetsOf: (reference: Reference) => readonly PlacedTarget[];

  constructor(file: FileToCheck, context: ImportContext) {
    this.#file = file;
    this.#context = context;
    this.#targetsOf = context.architecture.targetsFrom(file.path);
  }

  /** All that an import reaches, whichever rules are on. */
  dependenciesOf(reference: Reference): Dependency[] {
    const { architecture, from } = this.#context;
    const all: Dependency[] = [];
    for (const dependency of dependenciesThroughBarrels(architecture, from, reference, this.#targetsOf(reference)))
      for (const each of this.#ifCandidatesAgree(dependency) ?? this.#withSearches(dependency))
        if (!isReactServer(each) || !isClientComponent(architecture, this.#context)) all.push(each);
    return all;
  }

  /** Adds the breach of the first rule that a dependency breaks. If an exception names that rule, it tries the next. */
  addBreaches(dependency: Dependency, breaches: Breach[] = []): Breach[] {
    const context = this.#context;
    const { architecture, from } = context;
    for (const rule of from.isChecked ? rulesFor(dependency) : []) {
      const options = this.#file.rules.get(rule);
      const message = options && rule.checkImport(dependency, context, options);
      if (!message) continue;
      const target = recordedTargetOf(architecture, dependency);
      const finding = { message, target, span: dependency.reference.span, dependency };
      const breach = toBreach(this.#file, rule, architecture, finding, () =>
        partsOfImport(context, dependency, (part) => rule.checkImport(part, context, options)),
      );
      breaches.push(breach);
      const isLast = breach.status !== "excepted" || breach.exceptions.some(({ rules }) => !rules);
      if (isLast && !this.#file.asksEveryRule) break;
    }
    return breaches;
  }

  /** A dependency, and the drivers and forbidden targets behind it. */
  #withSearches(dependency: Dependency): Dependency[] {
    const { architecture, bans } = this.#context;
    const forbidden = bans.length > 0 && !dependency.via ? forbiddenBehind(this.#context, dependency) : [];
    const drivers = forbiddenDriversBehind(architecture, dependency);
    if (forbidden.length + drivers.length === 0) return [dependency];
    const { checkTypeImports } = architecture.policy;
    return [dependency, ...[...forbidden, ...drivers].filter(({ typeOnly }) => checkTypeImports || !typeOnly)];
  }

  /** For a target with several candidates: the dependencies on the first of them, if all give the same verdict. */
  #ifCandidatesAgree(dependency: Dependency): Dependency[] | undefined {
    const byCandidate = candidatesOf(dependency)?.map((each) => this.#withSearches(each));
    if (!byCandidate) return undefined;
    const verdictOf = (dependencies: readonly Dependency[]): string | undefined =>
      dependencies.flatMap((each) => this.addBreaches(each)).find(({ status }) => status !== "excepted")?.rule.name;
    return new Set(byCandidate.map(verdictOf)).size === 1 ? byCandidate[0] : undefined;
  }
}

/** What the search for connections or for a ban has found is shown only to the rules that it was for. */
function rulesFor({ via }: Dependency): readonly ImportRule[] {
  if (!via || via.search === "barrel") return IMPORT_RULES;
  return via.search === "connection" ? RULES_FOR_CONNECTIONS : RULES_FOR_BANS;
}
