// How `explain` and `graph` describe what an import reaches.
import { packageNameOf, placeOf, type Dependency } from "../checks/finding.js";
import type { ActiveRules } from "../project/active-rules.js";
import type { Reference } from "../imports/reference.js";
import type { Vantage } from "../project/verdicts.js";

export interface BreachView {
  readonly rule: string;
  readonly message: string;
  /** Only an open breach is reported. */
  readonly state: "open" | "baselined" | "excepted";
  /** The exception's reason. */
  readonly reason?: string;
}

export interface ReachedView {
  readonly kind: Dependency["to"]["kind"];
  /** A path from the root, or a name. */
  readonly target: string;
  readonly package: string | null;
  readonly layer: string | null;
  readonly module: string | null;
  readonly typeOnly: boolean;
  /** The files on the way. */
  readonly through: readonly string[];
  readonly breach: BreachView | null;
}

export function describeReach(vantage: Vantage, reference: Reference, rules: ActiveRules): ReachedView[] {
  const { architecture, from } = vantage;
  const views = new Map<string, ReachedView>();
  for (const dependency of vantage.reach.of(reference, true)) {
    const { to, typeOnly, chain } = dependency;
    const verdict = architecture.checks(from) ? vantage.verdictOn(dependency, reference, rules.cycles) : undefined;
    const finding = verdict?.findings.find(({ rule }) => rules.has(rule));
    const reason = verdict?.exceptions[0]?.config.reason;
    const state =
      reason !== undefined
        ? "excepted"
        : finding && architecture.baseline.hides(from.path, finding)
          ? "baselined"
          : "open";
    if (views.get(to.name)?.breach || (views.has(to.name) && !finding)) continue;
    views.set(to.name, {
      kind: to.kind,
      target: to.name,
      package: (to.kind === "unresolved" ? undefined : packageNameOf(to)) ?? null,
      layer: placeOf(to)?.layer.name ?? null,
      module: placeOf(to)?.module ?? null,
      typeOnly,
      through: chain.map(({ path }) => path),
      breach: finding ? { rule: finding.rule, message: finding.message, state, reason } : null,
    });
  }
  return [...views.values()];
}
