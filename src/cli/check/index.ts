import { CLEAN, PROBLEMS } from "../command.js";
import { Host } from "../host.js";
import type { LintingCommand } from "../lint/first-pass.js";
import { lint } from "../lint/index.js";
import { printAsIs, warn } from "../terminal.js";
import { configsWithoutLayers } from "./uncovered.js";
import { writeFixes } from "./fixes.js";
import { loadFormatter } from "./formatter.js";

export const check: LintingCommand = async (invocation, firstPass) => {
  const { positionals: paths, fix } = invocation;
  const host = new Host(invocation);
  const format = await loadFormatter(host, invocation.format);
  const isComplete = (invocation.format ?? "stylish") !== "stylish";
  const { files, results, skipped } = await lint(host, firstPass, paths, { fix, isComplete });
  await writeFixes(results);
  printAsIs(await format(results));
  for (const { name } of skipped) warn(`Not checked: ${name}, which needs type information. Run ESLint for it.`);
  for (const config of configsWithoutLayers(host, files))
    warn(`Not checked: files below ${config}, which leaves out layers that another ESLint config declares for them.`);
  return results.some(({ errorCount }) => errorCount > 0) ? PROBLEMS : CLEAN;
};
