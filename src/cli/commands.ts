// The commands and their flags, with the words that `--help` has for them.
import type { LintThread } from "../host/lint/index.js";
import { ReportThread } from "../host/lint/report-thread.js";
import type { Command, Invocation, LintingCommand } from "./command.js";

type Flag = Exclude<keyof Invocation, "cwd" | "hasSecondCore" | "positionals">;

interface CommandUsage {
  readonly arguments: string;
  readonly count: readonly [min: number, max: number];
  readonly summary: string;
  readonly flags: Partial<Record<Flag, string>>;
  readonly examples: readonly string[];
  /** Each command loads only its own code. */
  readonly load: () => Promise<Command>;
}

export const FLAGS = {
  config: { type: "string", short: "c" },
  format: { type: "string", short: "f" },
  output: { type: "string", short: "o" },
  from: { type: "string" },
  fix: { type: "boolean" },
  quiet: { type: "boolean" },
  "max-warnings": { type: "string" },
  "baseline-from": { type: "string" },
  limit: { type: "string" },
  "dry-run": { type: "boolean" },
  prune: { type: "boolean" },
  "follow-moves": { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

const config = "The ESLint config to use, in place of the nearest one";

export const COMMANDS: ReadonlyMap<string, CommandUsage> = new Map<string, CommandUsage>([
  [
    "init",
    {
      arguments: "",
      count: [0, 0],
      summary: "Write a config: convert your old rules, or propose layers",
      flags: { from: 'The file with the rules to convert, or "none" to have layers proposed' },
      examples: ["init", "init --from .dependency-cruiser.js", "init --from none"],
      load: async () => (await import("./init.js")).init,
    },
  ],
  [
    "check",
    {
      arguments: "[paths]",
      count: [0, Infinity],
      summary: "Report the imports that break the rules, as ESLint does but faster",
      flags: {
        fix: "Apply the suggested edits that do not change what the program does",
        format: "reviewdog, code-scanning, annotations or any ESLint formatter (default: stylish)",
        quiet: "Report errors only",
        "max-warnings": "Fail if there are more warnings than this",
        "baseline-from": "Fail if the baseline has grown since this git ref, such as origin/main",
        config,
      },
      examples: ["check", "check --fix", "check --baseline-from origin/main", "check src/features --format json"],
      load: async () => withThread(async () => (await import("./check.js")).check),
    },
  ],
  [
    "baseline",
    {
      arguments: "",
      count: [0, 0],
      summary: "Record today's breaches, so that only new ones fail",
      flags: {
        prune: "Remove the records of fixed breaches, and add none",
        "follow-moves": "Like --prune, but update the records of files that were moved or renamed",
        config,
      },
      examples: ["baseline", "baseline --prune", "baseline --follow-moves"],
      load: async () => withThread(async () => (await import("./baseline.js")).baseline),
    },
  ],
  [
    "plan",
    {
      arguments: "",
      count: [0, 0],
      summary: "List the file moves that clear the most breaches",
      flags: { limit: "How many moves to list (default: 10)", format: "text (default) or json", config },
      examples: ["plan", "plan --limit 3 --format json"],
      load: async () => (await import("./plan.js")).plan,
    },
  ],
  [
    "move",
    {
      arguments: "<path>... <folder>",
      count: [2, Infinity],
      summary: "Move files or folders, and rewrite the imports",
      flags: { "dry-run": "Print the diff, and change nothing", config },
      examples: ["move src/cart/price.ts src/shared", "move src/cart/ui/Badge src/shared/ui --dry-run"],
      load: async () => (await import("./move.js")).move,
    },
  ],
  [
    "explain",
    {
      arguments: "<file> [import path]",
      count: [1, 2],
      summary: "Say which layer a file is in, and what it may import",
      flags: { format: "text (default) or json", config },
      examples: ["explain src/cart/model.ts", "explain src/cart/model.ts ../user/model --format json"],
      load: async () => (await import("./explain.js")).explain,
    },
  ],
  [
    "where",
    {
      arguments: "<file or package>...",
      count: [1, Infinity],
      summary: "List the layers and modules where a new file could import all of these",
      flags: { format: "text (default) or json", config },
      examples: ["where src/cart/index.ts src/user/index.ts zod"],
      load: async () => (await import("./where.js")).where,
    },
  ],
  [
    "graph",
    {
      arguments: "",
      count: [0, 0],
      summary: "Show what depends on what, with the breaches marked",
      flags: {
        format: "html, svg, mermaid, json or markdown (default: the extension of --output, or markdown)",
        output: "The file to write (default: standard output)",
        config,
      },
      examples: ["graph --output layers.html", "graph --format mermaid"],
      load: async () => (await import("./graph.js")).graph,
    },
  ],
]);

/** The thread starts even before the command's code is loaded. On one core it would only cost time. */
function withThread(load: () => Promise<LintingCommand>): Command {
  return async (invocation, terminal) => {
    const { cwd, positionals: paths, hasSecondCore } = invocation;
    const thread: LintThread | undefined = hasSecondCore ? new ReportThread({ cwd, paths }) : undefined;
    try {
      return await (
        await load()
      )(invocation, terminal, thread);
    } finally {
      thread?.stop();
    }
  };
}
