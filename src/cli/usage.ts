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
    "check",
    {
      arguments: "[paths]",
      count: [0, Infinity],
      summary: "Report every breach, as ESLint would but in less time",
      flags: {
        fix: "Apply the edits that leave the program as it is",
        format: "reviewdog, code-scanning, annotations or any ESLint formatter (default: stylish)",
        quiet: "Report errors only",
        "max-warnings": "Fail if there are more warnings than this",
        "baseline-from": "A git ref, such as origin/main. Fail if the baseline has grown since then",
        config,
      },
      examples: ["check", "check --fix", "check --baseline-from origin/main", "check src/features --format json"],
      load: async () => withThread(async () => (await import("./check.js")).check),
    },
  ],
  [
    "init",
    {
      arguments: "",
      count: [0, 0],
      summary: "Convert the project's boundary rules, or else propose layers, and write a new config",
      flags: { from: 'The file with the rules to convert, or "none" to convert none' },
      examples: ["init", "init --from .dependency-cruiser.js", "init --from none"],
      load: async () => (await import("./init.js")).init,
    },
  ],
  [
    "baseline",
    {
      arguments: "",
      count: [0, 0],
      summary: "Record today's breaches in layers-baseline.json, so that only new ones are reported",
      flags: {
        prune: "Only remove the entries that are fixed",
        "follow-moves": "As --prune, and carry entries over to files that were moved or renamed",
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
      summary: "List the moves that clear the most breaches, and the groups that need a decision",
      flags: { limit: "The number of moves (default: 10)", format: "text (default) or json", config },
      examples: ["plan", "plan --limit 3 --format json"],
      load: async () => (await import("./plan.js")).plan,
    },
  ],
  [
    "move",
    {
      arguments: "<path>... <folder>",
      count: [2, Infinity],
      summary: "Move files or folders into a folder, and rewrite the imports of them and in them",
      flags: { "dry-run": "Print the diff, and change nothing", config },
      examples: ["move src/cart/price.ts src/shared", "move src/cart/ui/Badge src/shared/ui --dry-run"],
      load: async () => (await import("./move.js")).move,
    },
  ],
  [
    "explain",
    {
      arguments: "<file> [specifier]",
      count: [1, 2],
      summary: "Say which layer a file or folder is in and why, and whether it may make an import",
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
      summary: "Draw the declared and the real dependencies, with breaches marked",
      flags: {
        format: "html, svg, mermaid, json or markdown (default: by --output, else markdown)",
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

function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

function flagRow([name, text]: [string, string]): [string, string] {
  const flag = FLAGS[name as keyof typeof FLAGS];
  return [`${"short" in flag ? `-${flag.short},` : "   "} --${name}${flag.type === "string" ? " <value>" : ""}`, text];
}

/** The help for one command, or for all. */
export function help(name: string | undefined): string {
  const usage = name === undefined ? undefined : COMMANDS.get(name);
  const commands = [...COMMANDS].map(([each, { arguments: rest, summary }]) => [`${each} ${rest}`, summary] as const);
  const examples = usage?.examples ?? [...COMMANDS.values()].flatMap((each) => each.examples);
  const flags = {
    ...usage?.flags,
    help: usage ? "Show this help" : "Show help, for one command too",
    version: "Show the version",
  };
  return [
    `Usage: layer-boundaries ${usage ? `${name} ${usage.arguments}`.trim() : "<command>"} [options]`,
    usage ? `${usage.summary}.` : `Commands:\n${table(commands)}`,
    `Options:\n${table(Object.entries(flags).map(flagRow))}`,
    `Examples:\n${examples.map((example) => `  layer-boundaries ${example}`).join("\n")}`,
    "The layers come from the ESLint config. Exit codes: 0 clean, 1 problems, 2 could not run.",
  ].join("\n\n");
}
