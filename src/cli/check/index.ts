import { CLEAN, PROBLEMS, type Command } from "../command.js";
import { lintedFiles } from "../files.js";
import { Host } from "../host.js";
import { lint } from "../lint.js";
import { printAsIs, warn } from "../terminal.js";
import { configsWithoutLayers } from "./uncovered.js";
import { writeFixes } from "./fixes.js";
import { loadFormatter } from "./formatter.js";

export const check: Command = async (invocation) => {
  const host = new Host(invocation);
  const format = await loadFormatter(host, invocation.format);
  const files = await lintedFiles(host, invocation.positionals);
  const { results, skipped } = await lint(host, files, { fix: invocation.fix });
  writeFixes(results);
  printAsIs(await format(results));
  for (const { name } of skipped) warn(`Not checked: ${name}, which needs type information. Run ESLint for it.`);
  for (const config of configsWithoutLayers(host, files))
    warn(`Not checked: files below ${config}, which leaves out layers that another ESLint config declares for them.`);
  return results.some(({ errorCount }) => errorCount > 0) ? PROBLEMS : CLEAN;
};
