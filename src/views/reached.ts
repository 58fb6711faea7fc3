// How `explain` and `graph` describe what an import reaches.
import { lowest } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import type { ImportChecker } from "../check/import-checker.js";
import { chainOf, type Dependency } from "../dependencies/dependency.js";
import { layeredFileOf } from "../architecture/placed.js";
import { packageNameOf, type Target } from "../graph/target.js";
import type { Architecture } from "../architecture/architecture.js";
import { messageOf } from "../report/advice.js";
import { RULES } from "../rules/index.js";
import type { Breach } from "../rules/rule.js";

export interface BreachView {
  readonly rule: string;
  readonly message: string;
  /** Only an open breach is reported. */
  readonly state: Breach["status"];
  /** The exception's reason. */
  readonly reason?: string;
}

export interface ReachedView {
  readonly kind: Target["kind"];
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

/** A dependency, and its breach if it is one. */
interface JudgedDependency {
  readonly dependency: Dependency;
  readonly breach: Breach | undefined;
}

/** One for each target of an import. Of several dependencies on one target, it is the one that a report would name. */
export function reachesAmong(checker: ImportChecker, dependencies: readonly Dependency[]): JudgedDependency[] {
  const all = dependencies.map((dependency) => ({ dependency, breach: checker.addBreaches(dependency).at(-1) }));
  const byTarget = groupBy(all, ({ dependency }) => dependency.to.name);
  return Array.from(byTarget.values(), (ways) => lowest(ways, rankOf));
}

export function describeReach(
  architecture: Architecture,
  dependency: Dependency,
  breach: Breach | undefined,
): ReachedView {
  const { to, typeOnly } = dependency;
  const place = layeredFileOf(to)?.place;
  return {
    kind: to.kind,
    target: to.name,
    package: (to.kind === "unresolved" ? undefined : packageNameOf(to)) ?? null,
    layer: place?.layer.name ?? null,
    module: place?.module ?? null,
    typeOnly,
    through: chainOf(dependency).map((path) => architecture.file(path).path),
    breach: breach ? viewOf(breach) : null,
  };
}

/** As among reports: open breaches first, in the order of the rules. */
function rankOf({ breach }: JudgedDependency): number {
  return breach ? RULES.indexOf(breach.rule) + (breach.status === "open" ? 0 : RULES.length) : 2 * RULES.length;
}

function viewOf(breach: Breach): BreachView {
  const { rule, status, exceptions } = breach;
  return { rule: rule.name, message: messageOf(breach), state: status, reason: exceptions[0]?.config.reason };
}
