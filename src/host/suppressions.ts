// ESLint's bulk suppressions. Its API applies them only from 10.1 on, and never says which are left over.
import type { ESLint } from "eslint";
import { objectIn } from "../base/json-values.js";
import { countEach } from "../base/maps.js";
import { normalizePath, parentOf, relativePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { readJson } from "../disk/json.js";
import type { Host } from "./host.js";
import type { Run } from "./lint/index.js";
import { resultOf } from "./lint/results.js";

export interface Suppressed {
  readonly results: ESLint.LintResult[];
  /** The checked files that have fewer errors of one of the plugin's rules than are suppressed. */
  readonly stale: readonly string[];
}

/** As in ESLint, a file's errors of one rule are suppressed together, unless there are more than its count. */
export function applySuppressions(host: Host, { files, results }: Run): Suppressed {
  const { disk } = host.project;
  const file = disk.nearestAbove(host.cwd, "eslint-suppressions.json");
  if (file === undefined) return { results, stale: [] };
  const { json, unreadable } = readJson(disk, file);
  if (unreadable) throw new SetupError(`${file} ${unreadable.problem}. Fix it, or restore it from version control.`);
  const allowedIn = (path: string): [string, number][] =>
    Object.entries(objectIn(json[relativePath(parentOf(file), path)]))
      .filter(([id]) => host.ruleOf(id))
      .map(([id, suppression]) => [id, Number(objectIn(suppression).count)]);
  const errors = new Map(
    results.map(({ filePath, messages }) => [
      normalizePath(filePath),
      countEach(messages.filter(({ severity }) => severity === 2).map(({ ruleId }) => ruleId)),
    ]),
  );
  const errorsOf = (path: string, id: string): number => errors.get(path)?.get(id) ?? 0;

  const suppress = (result: ESLint.LintResult): ESLint.LintResult => {
    const path = normalizePath(result.filePath);
    const fitting = allowedIn(path).filter(([id, count]) => errorsOf(path, id) > 0 && errorsOf(path, id) <= count);
    const hidden = result.messages.filter(({ ruleId }) => fitting.some(([id]) => id === ruleId));
    return resultOf(path, {
      ...result,
      messages: result.messages.filter((message) => !hidden.includes(message)),
      suppressedMessages: [
        ...result.suppressedMessages,
        ...hidden.map((message) => ({ ...message, suppressions: [{ kind: "file", justification: "" }] })),
      ],
    });
  };
  const stale = files
    .map(({ path }) => path)
    .filter((path) => allowedIn(path).some(([id, count]) => errorsOf(path, id) < count));
  return { results: results.map(suppress), stale };
}
