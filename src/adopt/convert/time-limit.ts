import { Script } from "node:vm";
import { SetupError } from "../../base/setup-error.js";
import { quote } from "../../base/text.js";
import type { LayersConfig } from "../../config/types.js";
import { strings } from "../../base/json-values.js";
import { parsePattern, PatternError } from "../../layers/pattern.js";

const SECONDS = 2;
const BATCH = 1000;

/** Throws if a `regex:` or `glob:` from an old rule is invalid, or too slow on the project's paths. */
export function requireQuickPatterns(
  { ignore, forbid = [], exceptions = [] }: LayersConfig,
  paths: readonly string[],
): void {
  const lists = [
    ignore,
    ...[...forbid, ...exceptions].flatMap(({ from, to }) => [from, to]),
    ...forbid.map(({ only }) => only),
  ];
  for (const source of new Set(lists.flatMap(strings))) {
    try {
      const match = parsePattern(source)[0]?.expression?.match;
      for (let start = 0; match && start < paths.length; start += BATCH) {
        const run = (): unknown => paths.slice(start, start + BATCH).map(match);
        new Script("run()").runInNewContext({ run }, { timeout: SECONDS * 1000 });
      }
    } catch (error) {
      const isSlow = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
      if (!isSlow && !(error instanceof PatternError)) throw error;
      const problem = isSlow
        ? `takes too long: more than ${SECONDS} seconds on the project's paths`
        : (error as Error).message;
      throw new SetupError(`${quote(source.replace(/^!?(?:regex|glob):/, "").slice(0, 200))} ${problem}. Simplify it.`);
    }
  }
}
