// What passes between `init` and the process that runs the old configs.

/** Stands in JSON for a value from a package that is not installed. */
export const MISSING_VALUE = "\0not installed";

export interface Request {
  readonly path: string;
  /** The folder that the old tool runs in. */
  readonly cwd: string;
}

/** A block's files, by globs from the config's folder. A file must match all the globs of one list in `files`. */
export interface Condition {
  readonly files?: readonly (readonly string[])[];
  readonly ignores: readonly string[];
}

/** One object of an ESLint config, with only the rules and settings that `init` converts. */
export interface Block {
  /** The file that it is written in. */
  readonly origin: string;
  readonly conditions: readonly Condition[];
  readonly rules: Readonly<Record<string, unknown>>;
  readonly settings: Readonly<Record<string, unknown>>;
}

/** A `parser` in an `.eslintrc*`, and its options. */
export interface OldParser {
  readonly name: string;
  readonly options: Readonly<Record<string, unknown>>;
  readonly files: readonly string[] | undefined;
}

export interface EslintConfig {
  readonly kind: "eslint";
  readonly blocks: readonly Block[];
  readonly parsers: readonly OldParser[];
  /** What an `.eslintrc*` does not lint at all. A glob may name a folder. A flat config's `ignores` hold for the new rules as they are. */
  readonly ignores: readonly string[];
  /** False for an `.eslintrc*` that adds to those above it. */
  readonly isRoot: boolean;
}

interface CruiserConfig {
  readonly kind: "cruiser";
  readonly json: Record<string, unknown>;
}

export interface Answer {
  /** As in the request. */
  readonly path: string;
  readonly config?: EslintConfig | CruiserConfig;
  /** Completes a sentence that starts with the file's path. */
  readonly problem?: string;
  /** The packages and generated files that it names, and that are not there. */
  readonly missing: readonly string[];
  /** The folders that the config listed as it ran. */
  readonly listed: readonly string[];
}

export type OldTool = "restricted paths" | "restricted imports" | "boundaries" | "nx" | "cycles" | "extraneous";

const RULE_IDS: Readonly<Record<OldTool, RegExp>> = {
  "restricted paths": /\/no-restricted-paths$/,
  "restricted imports": /(?:^|\/)no-restricted-imports$/,
  boundaries: /^boundaries\//,
  nx: /\/enforce-module-boundaries$/,
  cycles: /^(?:i|import[\w-]*)\/no-cycle$/,
  extraneous: /^(?:i|import[\w-]*)\/no-extraneous-dependencies$/,
};

export function toolOf(ruleId: string): OldTool | undefined {
  return (Object.keys(RULE_IDS) as OldTool[]).find((tool) => RULE_IDS[tool].test(ruleId));
}

/** The severity in a rule's setting. Undefined if it has none that ESLint knows. */
export function severityOf(setting: unknown): "off" | "warn" | "error" | undefined {
  const typed = String([setting].flat()[0]).toLowerCase();
  return (["off", "warn", "error"] as const).find((name, number) => typed === name || typed === String(number));
}

export function isCruiserConfigName(name: string): boolean {
  return /^\.dependency-cruiser\.(?:[cm]?[jt]s|json)$/.test(name);
}
