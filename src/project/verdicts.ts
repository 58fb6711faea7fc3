import { checkCall } from "../checks/bypass.js";
import { checkDependency } from "../checks/dependency.js";
import {
  byRuleOrder,
  isLayered,
  type Dependency,
  type Finding,
  type LayeredFile,
  type PlacedFile,
  type Target,
} from "../checks/finding.js";
import { exceptionsFor, exceptionsForGlobal } from "../checks/permissions.js";
import { findingIn } from "../checks/phrases.js";
import { checkGlobal } from "../checks/restrictions.js";
import type { Exception, Layer, Policy } from "../config/policy.js";
import { findGlobalUses } from "../imports/globals.js";
import type { Tree } from "../imports/parse.js";
import type { Reference, Span } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";
import { cyclesOf } from "./cycles.js";
import { onePer } from "./one-per.js";
import { Reach } from "./reach.js";
import type { Setup } from "./setup.js";
import { LayerWatchlist } from "./watchlist.js";

/** What one config has against one use of something. */
export interface Verdict {
  /** Every rule that it breaks, the first claim first. */
  readonly findings: readonly Finding[];
  /** The exceptions that permit it all the same. */
  readonly exceptions: readonly Exception[];
}

/** Which cycles to look for. Each kind needs a graph of the project. */
export type CycleSearch = "none" | "modules" | "files";

const watchlistsOf = onePer((policy: Policy) => onePer((layer: Layer) => new LayerWatchlist(policy, layer)));

/** One file under one config. */
export class Vantage {
  readonly architecture: Architecture;
  readonly from: PlacedFile;
  readonly reach: Reach;

  constructor(architecture: Architecture, from: PlacedFile) {
    this.architecture = architecture;
    this.from = from;
    this.reach = new Reach(architecture, from);
  }

  /** A verdict for each thing that a reference reaches and should not. */
  judge(reference: Reference, cycles: CycleSearch): Verdict[] {
    const verdicts: Verdict[] = [];
    for (const dependency of this.reach.of(reference, true)) {
      const verdict = this.verdictOn(dependency, reference, cycles);
      if (verdict) verdicts.push(verdict);
    }
    return verdicts;
  }

  verdictOn(dependency: Dependency, reference: Reference, cycles: CycleSearch): Verdict | undefined {
    const findings = checkDependency(dependency);
    const mayCycle = cycles !== "none" && this.from.place && (cycles === "files" || this.from.place.layer.acyclic);
    const cycle =
      mayCycle &&
      cyclesOf(this.architecture).check(dependency as Dependency<LayeredFile>, reference, cycles === "files");
    if (cycle) findings.push(findingIn(this.from, "no-cycle", dependency.to.name, cycle));
    return findings.length > 0
      ? { findings: findings.sort(byRuleOrder), exceptions: exceptionsFor(dependency) }
      : undefined;
  }

  mayUseRestrictedGlobal(text: string): boolean {
    return (
      isLayered(this.from) &&
      this.architecture.policy.restrictsGlobals &&
      watchlistsOf(this.architecture.policy)(this.from.place.layer).mayOccurIn(text)
    );
  }

  judgeGlobals(tree: Pick<Tree, "program" | "keys" | "nodes">): (Verdict & { readonly span: Span })[] {
    const {
      from,
      architecture: { policy },
    } = this;
    if (!isLayered(from)) return [];
    return findGlobalUses(tree, watchlistsOf(policy)(from.place.layer)).map(({ name, fullName, span }) => ({
      span,
      findings: [findingIn(from, "no-restricted-global", name, checkGlobal(policy, from, name)!)],
      exceptions: exceptionsForGlobal(policy, from, fullName),
    }));
  }

  /** Judges the use of a method by each place that declares it. */
  judgeCall(method: string, declarations: readonly Target[]): Verdict[] {
    if (!isLayered(this.from) || !this.architecture.policy.checkCalls) return [];
    return declarations.flatMap((to) => {
      const dependency = this.reach.direct(to, false) as Dependency<LayeredFile>;
      const message = checkCall(dependency, method);
      if (message === undefined) return [];
      return {
        findings: [findingIn(this.from, "no-layer-bypass", `${to.name}#${method}`, message)],
        exceptions: exceptionsFor(dependency),
      };
    });
  }
}

/** One for each config that checks the file. */
export function vantagesOf(setup: Setup, file: string): Vantage[] {
  const vantages: Vantage[] = [];
  for (const architecture of setup.architectures) {
    const from = architecture.file(file);
    if (architecture.checks(from)) vantages.push(new Vantage(architecture, from));
  }
  return vantages;
}
