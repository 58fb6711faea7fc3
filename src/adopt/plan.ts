// What `init` is about to write.
import { nameOf } from "../base/paths.js";
import type { LayersConfig } from "../config/types.js";
import { uniqueName } from "./pattern-text.js";

/** What one `defineLayers` will declare. `root` starts at the new file's folder, and `layers` may be empty. */
export interface RuleSet {
  readonly config: LayersConfig;
  /** Why it was chosen, for the user. */
  readonly why: string;
  /** Set if the stack decides which layers may use the database, whichever files do so today. */
  readonly decidesDatabase?: true;
  /** Why each layer has its settings, by the layer's name. */
  readonly notes?: ReadonlyMap<string, readonly string[]>;
}

export interface ConfigPlan {
  readonly ruleSets: readonly RuleSet[];
  /** Whether some of the rule sets are proposed, and not converted. */
  readonly isProposal: boolean;
  /** Severities and options that differ from those of `defineLayers`, by the rule's name. */
  readonly rules: Readonly<Record<string, readonly [severity: "error" | "warn" | "off", ...options: object[]]>>;
}

/** A rule set's name starts each of its messages, so it gets one only where there are several to tell apart. */
export function withUniqueNames(ruleSets: readonly RuleSet[]): RuleSet[] {
  const taken = new Set<string>();
  return ruleSets.map((ruleSet) => {
    const { name = ruleSet.config.root && nameOf(ruleSet.config.root), ...config } = ruleSet.config;
    return {
      ...ruleSet,
      config: ruleSets.length > 1 && name?.trim() ? { name: uniqueName(name, taken), ...config } : config,
    };
  });
}
