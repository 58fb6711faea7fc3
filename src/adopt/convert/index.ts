import { childOf, relativePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { NAMESPACE } from "../../config/settings.js";
import type { LayersConfig } from "../../config/types.js";
import type { Tree } from "../tree.js";
import { configOf, joined, withOptionalParts } from "./calls.js";
import { noteOnDeadPatterns, noteOnListedFolders, noteOnMissed } from "./notes.js";
import type { Outcome } from "./outcome.js";
import { cannotConvert, type Sources } from "./sources.js";
import { requireQuickPatterns } from "./time-limit.js";
import type { RuleSet } from "./translation.js";

export interface Conversion {
  readonly sets: readonly RuleSet[];
  /** A call for rules on cycles alone has no layers and no items. */
  readonly configs: readonly LayersConfig[];
  readonly outcomes: readonly Outcome[];
  /** Paragraphs for the user, beside the outcomes. */
  readonly notes: readonly string[];
}

/** `linted` has the files that ESLint will check. */
export function convert(tree: Tree, { sources, answers }: Sources, linted: readonly string[]): Conversion {
  const foldersIn = (path: string): string[] | undefined =>
    answers.some(({ listed }) => listed.includes(path))
      ? [...tree.project.disk.list(path).children].flatMap(([name, kind]) => (kind === "folder" ? name : []))
      : undefined;
  const all = sources.flatMap(({ origin, tool, translate }) =>
    orBlame(origin, () =>
      translate().map((set) => {
        const config = configOf(tree, set, (path) => foldersIn(childOf(set.root, path)));
        requireQuickPatterns(
          config,
          tree.paths.map((path) => relativePath(set.root, path)),
        );
        return { set, config, outcomes: set.rules.map((rule) => ({ origin, tool, rule })) };
      }),
    ),
  );
  const marked = joined(all.map(({ config }) => config)).map((config) => withOptionalParts(tree, config));
  const configs = marked.map(({ config }) => config);
  return {
    sets: all.map(({ set }) => set),
    configs,
    outcomes: all.flatMap(({ outcomes }) => outcomes),
    notes: [
      ...new Set(all.flatMap(({ set }) => set.notes ?? [])),
      ...noteOnMissed(tree, all, linted),
      ...noteOnDeadPatterns(marked.flatMap(({ patterns }) => patterns)),
      ...noteOnListedFolders(configs),
    ],
  };
}

function orBlame<Result>(origin: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof SetupError ? cannotConvert(origin, error.message.slice(NAMESPACE.length)) : error;
  }
}
