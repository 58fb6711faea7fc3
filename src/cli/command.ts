import { SetupError } from "../base/setup-error.js";
import { didYouMean, quote, quoteAll } from "../base/text.js";
import type { LintThread } from "../host/lint/index.js";
import type { Terminal } from "./terminal.js";

/** ESLint's exit codes. */
export const CLEAN = 0;
export const PROBLEMS = 1;
export const COULD_NOT_RUN = 2;

export interface Invocation {
  readonly cwd: string;
  readonly hasSecondCore: boolean;
  readonly positionals: readonly string[];
  readonly config?: string;
  readonly format?: string;
  readonly output?: string;
  readonly from?: string;
  readonly fix?: boolean;
  readonly quiet?: boolean;
  readonly "max-warnings"?: string;
  readonly "baseline-from"?: string;
  readonly limit?: string;
  readonly "dry-run"?: boolean;
  readonly prune?: boolean;
  readonly "follow-moves"?: boolean;
}

export type Command = (invocation: Invocation, terminal: Terminal) => Promise<number>;
export type LintingCommand = (invocation: Invocation, terminal: Terminal, thread?: LintThread) => Promise<number>;

export function chooseFormat<Name extends string>(typed: string, names: readonly Name[]): Name {
  if (names.includes(typed as Name)) return typed as Name;
  throw new SetupError(
    `there is no format ${quote(typed)}.${didYouMean(typed, names)} Choose ${quoteAll(names, "or")}.`,
  );
}
