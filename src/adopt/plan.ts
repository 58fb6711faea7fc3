// What `init` is about to write.
import { nameOf } from "../base/paths.js";
import type { LayersConfig } from "../config/types.js";
import { uniqueName } from "./pattern-text.js";

/** One call of `defineLayers`. Its `root` is relative to the folder of the new file, and its `layers` may be empty. */
export interface RuleSet {
  readonly config: LayersConfig;
  /** Why it was chosen, for the user. */
  readonly why: string;
  /** Set if its layers say who may use the database, whichever files do so today. */
  readonly decidesDatabase?: true;
  /** By a layer's name: why it has its settings. */
  readonly notes?: ReadonlyMap<string, readonly string[]>;
}

export interface Plan {
  readonly calls: readonly RuleSet[];
  /** Whether some of the calls are proposed, and not converted. */
  readonly isProposal: boolean;
  /** Severities and options that differ from those of `defineLayers`, by the rule's name. */
  readonly rules: Readonly<Record<string, readonly [severity: "error" | "warn" | "off", ...options: object[]]>>;
}

/** A name starts each message of its call, so a call gets one only where there are several to tell apart. */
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
