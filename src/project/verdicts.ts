import { checkDependency } from "../checks/dependency.js";
import { isLayered, type Dependency, type Finding, type PlacedFile, type Target } from "../checks/finding.js";
import { exceptionsFor } from "../checks/permissions.js";
import type { Exception } from "../config/policy.js";
import type { Reference } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";
import type { Setup } from "./setup.js";

/** What one config has against one use of something. */
export interface Verdict {
  /** Every rule that it breaks, the first claim first. */
  readonly findings: readonly Finding[];
  /** The exceptions that permit it all the same. */
  readonly exceptions: readonly Exception[];
}

/** One file under one config. What all its references share is looked up once. */
export class Vantage {
  readonly architecture: Architecture;
  readonly from: PlacedFile;
  readonly #mayUseDatabase: boolean;
  readonly #targetsOf: (reference: Reference) => Target[];

  constructor(setup: Setup, architecture: Architecture, from: PlacedFile) {
    this.architecture = architecture;
    this.from = from;
    this.#mayUseDatabase = setup.mayUseDatabase(from.absolute);
    this.#targetsOf = architecture.targetsFrom(from.absolute);
  }

  /** A verdict for each thing that a reference reaches and should not. */
  judge(reference: Reference): Verdict[] {
    const {
      from,
      architecture: { policy },
    } = this;
    if (!isLayered(from) || (reference.typeOnly && !policy.checkTypeImports)) return [];
    const verdicts: Verdict[] = [];
    for (const to of this.#targetsOf(reference)) {
      const dependency: Dependency = {
        policy,
        from,
        to,
        typeOnly: reference.typeOnly,
        mayUseDatabase: this.#mayUseDatabase,
      };
      const findings = checkDependency(dependency);
      if (findings.length > 0) verdicts.push({ findings, exceptions: exceptionsFor(policy, from, to) });
    }
    return verdicts;
  }
}

/** One for each config that checks the file. */
export function vantagesOf(setup: Setup, file: string): Vantage[] {
  const vantages: Vantage[] = [];
  for (const architecture of setup.architectures) {
    const from = architecture.file(file);
    if (architecture.checks(from)) vantages.push(new Vantage(setup, architecture, from));
  }
  return vantages;
}
