// Converts the old rules that were found into configs, and collects what the user has to be told.
import { childOf, relativePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { NAMESPACE } from "../../config/settings.js";
import type { LayersConfig } from "../../config/types.js";
import type { Tree } from "../tree.js";
import { configOf, joinRuleSets, withOptionalParts } from "./rule-sets.js";
import { noteOnDeadPatterns, noteOnListedFolders, noteOnMissed } from "./notes.js";
import type { Outcome } from "./outcome.js";
import { cannotConvert, type OldRules } from "./old-rules.js";
import { requireQuickPatterns } from "./time-limit.js";
import type { TranslatedRules } from "./translation.js";

export interface Conversion {
  readonly translated: readonly TranslatedRules[];
  /** The config for rules on cycles alone has no layers and no items. */
  readonly configs: readonly LayersConfig[];
  readonly outcomes: readonly Outcome[];
  /** Paragraphs for the user, beside the outcomes. */
  readonly notes: readonly string[];
}

/** `linted` has the files that ESLint will check. */
export function convert(tree: Tree, { groups, answers }: OldRules, linted: readonly string[]): Conversion {
  const foldersIn = (path: string): string[] | undefined =>
    answers.some(({ listed }) => listed.includes(path))
      ? [...tree.project.disk.list(path).children].flatMap(([name, kind]) => (kind === "folder" ? name : []))
      : undefined;
  const all = groups.flatMap(({ origin, tool, translate }) =>
    withOriginInErrors(origin, () =>
      translate().map((translated) => {
        const config = configOf(tree, translated, (path) => foldersIn(childOf(translated.root, path)));
        requireQuickPatterns(
          config,
          tree.paths.map((path) => relativePath(translated.root, path)),
        );
        return { translated, config, outcomes: translated.rules.map((rule) => ({ origin, tool, rule })) };
      }),
    ),
  );
  const marked = joinRuleSets(all.map(({ config }) => config)).map((config) => withOptionalParts(tree, config));
  const configs = marked.map(({ config }) => config);
  return {
    translated: all.map(({ translated }) => translated),
    configs,
    outcomes: all.flatMap(({ outcomes }) => outcomes),
    notes: [
      ...new Set(all.flatMap(({ translated }) => translated.notes ?? [])),
      ...noteOnMissed(tree, all, linted),
      ...noteOnDeadPatterns(marked.flatMap(({ patterns }) => patterns)),
      ...noteOnListedFolders(configs),
    ],
  };
}

/** Starts the message of a `SetupError` with the old config's path. */
function withOriginInErrors<Result>(origin: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof SetupError ? cannotConvert(origin, error.message.slice(NAMESPACE.length)) : error;
  }
}
