import { COMMANDS, FLAGS } from "./commands.js";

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
  const examples = usage?.examples ?? [...COMMANDS.values()].flatMap((each) => each.examples.slice(0, 1));
  const flags = {
    ...usage?.flags,
    help: usage ? "Show this help" : "Show this help. After a command, show its options",
    version: "Show the version",
  };
  return [
    `Usage: layer-boundaries ${usage ? `${name} ${usage.arguments}`.trim() : "<command>"} [options]`,
    usage ? `${usage.summary}.` : `Commands:\n${table(commands)}`,
    `Options:\n${table(Object.entries(flags).map(flagRow))}`,
    `Examples:\n${examples.map((example) => `  layer-boundaries ${example}`).join("\n")}`,
    "The exit code is 0 if all is well, 1 for problems, and 2 if the command could not run.",
  ].join("\n\n");
}
