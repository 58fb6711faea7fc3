import { Script } from "node:vm";
import { SetupError } from "../../base/setup-error.js";
import { quote } from "../../base/text.js";

const SECONDS = 2;
const BATCH = 1000;
const CALL = new Script("run()");
const context: { run?: () => unknown } = {};

/** Maps items with a function that runs a user's regular expression or glob, which could take for ever on a path. */
export function mapInTime<Item, Result>(
  patterns: string,
  items: readonly Item[],
  map: (item: Item) => Result,
): Result[] {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    context.run = (): number => results.push(...items.slice(start, start + BATCH).map((item) => map(item)));
    try {
      CALL.runInNewContext(context, { timeout: SECONDS * 1000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new SetupError(
        `${quote(patterns.slice(0, 200))} takes too long: more than ${SECONDS} seconds on the project's paths. Simplify it.`,
      );
    }
  }
  return results;
}

export function filterInTime<Item>(patterns: string, items: readonly Item[], test: (item: Item) => boolean): Item[] {
  const passes = mapInTime(patterns, items, test);
  return items.filter((_, index) => passes[index]);
}

export function compileRegExp(source: string): RegExp {
  try {
    return new RegExp(source);
  } catch (error) {
    throw new SetupError(`${(error as Error).message}. Correct it.`);
  }
}
