import type { Finding } from "../checks/finding.js";
import { withConfigName } from "../checks/phrases.js";
import type { Reference, Span } from "../imports/reference.js";
import type { Architecture } from "./architecture.js";

/** A finding, and the config that it is by. */
export interface Breach extends Finding {
  readonly architecture: Architecture;
}

/** What ESLint shows as one message. */
export interface Report extends Breach {
  /** Absent for a report on the whole file. */
  readonly span?: Span;
  readonly reference?: Reference;
  /** The other breaches at the same place, which would show once this one is gone. */
  readonly behind?: readonly Breach[];
  /** A text in the ESLint config file that the report is about. */
  readonly about?: string;
}

export function messageOf({ architecture, message }: Breach): string {
  return withConfigName(architecture.policy, message);
}
