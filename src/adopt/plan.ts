// What `init` is about to write.
import { nameOf } from "../base/paths.js";
import type { LayersConfig } from "../config/types.js";
import { uniqueName } from "./patterns/text.js";

/** One call of `defineLayers`. Its `root` is relative to the folder of the new file, and its `layers` may be empty. */
export interface Call {
  readonly config: LayersConfig;
  /** Why it was chosen, for the user. */
  readonly why: string;
  /** Set if its layers say who may use the database, whichever files do so today. */
  readonly decidesDatabase?: true;
  /** By a layer's name: why it has its settings. */
  readonly notes?: ReadonlyMap<string, readonly string[]>;
}

export interface Plan {
  readonly calls: readonly Call[];
  /** Whether some of the calls are proposed, and not converted. */
  readonly isProposal: boolean;
  /** Severities and options that differ from those of `defineLayers`, by the rule's name. */
  readonly rules: Readonly<Record<string, readonly [severity: "error" | "warn" | "off", ...options: object[]]>>;
}

/** A name starts each message of its call, so a call gets one only where there are several to tell apart. */
export function withUniqueNames(calls: readonly Call[]): Call[] {
  const taken = new Set<string>();
  return calls.map((call) => {
    const { name = call.config.root && nameOf(call.config.root), ...config } = call.config;
    return {
      ...call,
      config: calls.length > 1 && name?.trim() ? { name: uniqueName(name, taken), ...config } : config,
    };
  });
}
