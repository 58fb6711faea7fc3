// What passes between a command and the thread that judges its files. All of it is plain data.
import type { Call } from "../../config/settings.js";
import type { Recording } from "../../eslint/recorder.js";

/** What the thread knows at its start, before the ESLint config has loaded. */
export interface Start {
  readonly cwd: string;
  /** As they were typed. None means the whole project. */
  readonly paths: readonly string[];
}

/** What the ESLint config says about some files. */
export interface Setup {
  readonly calls: readonly Call[];
  readonly configFolder: string;
  /** The rules that are on, by name, with their options. */
  readonly rules: Readonly<Record<string, readonly unknown[]>>;
  /** The names under which the plugin is registered. */
  readonly prefixes: readonly string[];
  readonly ignoresBaseline: boolean;
}

/** The thread answers each order with a verdict for each of its files. */
export interface Order {
  readonly setup: Setup;
  /** Real paths. */
  readonly paths: readonly string[];
}

/** It follows the last order. */
export const NO_MORE = "no more";

/** The reports on a file, in the order in which ESLint would list them. Undefined if only ESLint can tell. */
export type Verdict = readonly Report[] | undefined;

export interface Report {
  readonly rule: string;
  readonly message: string;
  readonly place: Readonly<Record<"line" | "column" | "endLine" | "endColumn", number>>;
  /** For the baseline, if the order ignores it. */
  readonly parts?: Recording["parts"];
}
