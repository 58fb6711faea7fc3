import { checkDependency } from "../checks/dependency.js";
import { isLayered, type Dependency, type Finding, type PlacedFile } from "../checks/finding.js";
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

/** A verdict for each thing that a reference reaches and should not. */
export function judgeReference(
  setup: Setup,
  architecture: Architecture,
  from: PlacedFile,
  reference: Reference,
): Verdict[] {
  const { policy } = architecture;
  if (!isLayered(from) || (reference.typeOnly && !policy.checkTypeImports)) return [];
  const mayUseDatabase = setup.mayUseDatabase(from.absolute);
  const verdicts: Verdict[] = [];
  for (const to of architecture.targetsOf(from.absolute, reference)) {
    const dependency: Dependency = { policy, from, to, typeOnly: reference.typeOnly, mayUseDatabase };
    const findings = checkDependency(dependency);
    if (findings.length > 0) verdicts.push({ findings, exceptions: exceptionsFor(policy, from, to) });
  }
  return verdicts;
}
