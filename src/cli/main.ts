import { parseArgs } from "node:util";
import { normalizePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { didYouMean, quote, closestName } from "../base/text.js";
import { VERSION } from "../config/version.js";
import { CLEAN, COULD_NOT_RUN } from "./command.js";
import { COMMANDS, FLAGS } from "./commands.js";
import { help } from "./help.js";
import { Terminal, type Streams } from "./terminal.js";

/** What a command gets of its process. */
export interface Environment extends Streams {
  cwd(): string;
  readonly hasSecondCore: boolean;
}

/** Runs a command, and gives its exit code. */
export async function main(args: readonly string[], environment: Environment): Promise<number> {
  const terminal = new Terminal(environment);
  try {
    return await run(args, environment, terminal);
  } catch (error) {
    // A SetupError's stack is its message. Anything else is a fault here, and its stack helps to find it.
    terminal.warn(error instanceof Error ? (error.stack ?? error.message) : String(error));
    return COULD_NOT_RUN;
  }
}

async function run(args: readonly string[], environment: Environment, terminal: Terminal): Promise<number> {
  const { values, tokens, ...parsed } = parseArgs({ args: [...args], options: FLAGS, strict: false, tokens: true });
  const [name, ...positionals] = parsed.positionals;
  const usage = name === undefined ? undefined : COMMANDS.get(name);
  if (name !== undefined && name !== "help" && !usage) {
    throw new SetupError(
      `there is no command ${quote(name)}.${didYouMean(name, COMMANDS.keys())} See layer-boundaries --help.`,
    );
  }
  const seeHelp = `See layer-boundaries ${usage ? `${name} ` : ""}--help.`;
  const known = [...Object.keys(usage?.flags ?? {}), "help", "version"];
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    if (!known.includes(token.name)) {
      const slip = token.name.length > 2 ? closestName(token.name, known) : undefined;
      throw new SetupError(`unknown option ${token.rawName}. ${slip ? `Did you mean --${slip}? ` : ""}${seeHelp}`);
    }
    const needsValue = FLAGS[token.name as keyof typeof FLAGS].type === "string";
    const hasValue =
      token.value !== undefined && token.value !== "" && (token.inlineValue || !/^-(?!\d)/.test(token.value));
    if (needsValue !== hasValue)
      throw new SetupError(`${token.rawName} ${needsValue ? "needs a" : "takes no"} value. ${seeHelp}`);
  }
  if (values.version || values.help || name === "help") {
    terminal.print(values.version ? VERSION : help(name === "help" ? positionals[0] : name));
    return CLEAN;
  }
  if (!usage) {
    terminal.warn(help(undefined));
    return COULD_NOT_RUN;
  }
  if (positionals.length < usage.count[0] || positionals.length > usage.count[1]) {
    const takes = usage.arguments || "no arguments";
    throw new SetupError(`${name} takes ${takes}${takes.endsWith("...") ? "" : "."} ${seeHelp}`);
  }
  const cwd = workingFolder(environment);
  const command = await usage.load();
  return command(
    { ...values, positionals, cwd, hasSecondCore: environment.hasSecondCore } as Parameters<typeof command>[0],
    terminal,
  );
}

function workingFolder(environment: Environment): string {
  try {
    return normalizePath(environment.cwd());
  } catch {
    throw new SetupError("the working folder no longer exists. Change to the project's folder, and run this again.");
  }
}
