// Finds the project's old configs, and reads their rules.
import { isEslintConfig } from "../../base/file-kinds.js";
import { isInside, nameOf, parentOf, relativePath } from "../../base/paths.js";
import { SetupError } from "../../base/setup-error.js";
import { isLegacyConfig } from "../legacy-config.js";
import type { Tree } from "../tree.js";
import { readCruiserRules } from "./dependency-cruiser.js";
import { ruleSetOf } from "./eslint-rule-sets.js";
import { usagesOf, type ConfigAt } from "./eslint-rules.js";
import type { RuleSet } from "./old-rules.js";
import { readOldConfigs } from "./read/index.js";
import { isCruiserConfigName, MISSING_VALUE } from "./read/messages.js";

/** Configs in there are samples, and may be broken on purpose. */
const NOT_THE_PROJECT = /(?:^|\/)(?:__\w+__|tests?|fixtures?|templates?|\.[^/]+)\//;
const HAS_NO_OLD_RULES = /^(?:eslint|globals|typescript-eslint)$|^@(?:typescript-)?eslint\//;
const NAMES_A_RULE = /no-restricted-paths|boundaries\/|enforce-module-boundaries/;
const MISSING_IN_JSON = JSON.stringify(MISSING_VALUE).slice(1, -1);

export interface Source {
  /** The file that has the rules, from the root. */
  readonly origin: string;
  /** It may throw a SetupError. */
  read(): RuleSet;
}

export interface Sources {
  readonly sources: readonly Source[];
  /** Packages and configs that may hold more rules, and could not be read. */
  readonly unread: readonly string[];
}

export function cannotConvert(origin: string, problem: string): SetupError {
  return new SetupError(`${origin}${problem} Nothing was written. \`init --from none\` passes over the old rules.`);
}

/** `named` is the only file to read, if it is given. */
export async function findSources(tree: Tree, named: string | undefined): Promise<Sources> {
  const { project, root } = tree;
  const isConfig = (path: string): boolean =>
    (isCruiserConfigName(nameOf(path)) ||
      project.eslintConfigs.in(parentOf(path)) === path ||
      isLegacyConfig(project, path)) &&
    !NOT_THE_PROJECT.test(relativePath(root, path));
  const paths = named === undefined ? tree.paths.filter(isConfig) : [named];
  const runsIn = (path: string): string => (isInside(root, path) ? tree.packageFolderOf(parentOf(path)) : root);
  const answers = await readOldConfigs(paths.map((path) => ({ path, cwd: runsIn(path) })));

  const sources: Source[] = [];
  const eslintConfigs: ConfigAt[] = [];
  const missing = answers.flatMap((answer) => answer.missing);
  const unread = new Set(missing.filter((name) => !HAS_NO_OLD_RULES.test(name)));
  for (const answer of answers) {
    const { path, config } = answer;
    const origin = relativePath(root, path);
    const isInPlace =
      isInside(root, path) &&
      (isEslintConfig(path) || isLegacyConfig(project, path) || isCruiserConfigName(nameOf(path)));
    const folder = isInPlace ? parentOf(path) : runsIn(path);
    const isNeeded =
      named !== undefined ||
      isCruiserConfigName(nameOf(path)) ||
      NAMES_A_RULE.test(String(project.disk.readText(path)));
    if (config?.kind === "eslint") eslintConfigs.push({ path, folder, config });
    else if (config) {
      requireWhole(origin, config, answer.missing);
      sources.push({ origin, read: () => readCruiserRules(tree, folder, config.json) });
    } else if (answer.missing.length > 0 && !isNeeded) unread.add(origin);
    else throw cannotConvert(origin, ` ${answer.problem}. ${adviceFor(answer.missing)}`);
  }
  for (const usage of usagesOf(tree, eslintConfigs)) {
    const origin = relativePath(root, usage.origin);
    requireWhole(origin, [usage.uses, usage.settings], [...unread, ...missing]);
    sources.push({ origin, read: () => ruleSetOf(tree, usage) });
  }
  return { sources, unread: [...unread] };
}

function adviceFor(missing: readonly string[]): string {
  return missing.length > 0
    ? `Install the project's dependencies, such as ${missing[0]}, or mend the file.`
    : "Mend the file.";
}

function requireWhole(origin: string, rules: unknown, missing: readonly string[]): void {
  if (JSON.stringify(rules).includes(MISSING_IN_JSON))
    throw cannotConvert(origin, ` builds its rules with a package that is not installed. ${adviceFor(missing)}`);
}
