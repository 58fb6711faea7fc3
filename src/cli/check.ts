import { CLEAN, PROBLEMS, type Command } from "./command.js";
import { lintedFiles } from "./files.js";
import { Host } from "./host.js";
import { lint, loadFormatter } from "./lint.js";
import { printAsIs, warn } from "./terminal.js";

export const check: Command = async (invocation) => {
  const host = new Host(invocation);
  const format = await loadFormatter(host, invocation.format);
  const { results, skipped } = await lint(host, await lintedFiles(host, invocation.positionals));
  printAsIs(await format(results));
  for (const { name } of skipped) warn(`Not checked: ${name}, which needs type information. Run ESLint for it.`);
  return results.some(({ errorCount }) => errorCount > 0) ? PROBLEMS : CLEAN;
};
