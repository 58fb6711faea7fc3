// Counts the reports that `check` will give, by the same code. It cannot load the new config, whose parsers may be missing.
import type { Linter } from "eslint";
import { Project } from "../architecture/project.js";
import { isEslintConfig, LAYERS_FILE } from "../base/file-kinds.js";
import { isNonEmpty } from "../base/lists.js";
import { countEach, once } from "../base/maps.js";
import { nameOf } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { quote } from "../base/text.js";
import { NAMESPACE } from "../config/settings.js";
import { loadEslint } from "../host/host.js";
import { activeRulesOf, type RuleSettings } from "../host/lint/results.js";
import { eslintCommentsIn, lintSavedFile, lintWithLinter, type Linting } from "../host/lint/saved-file.js";
import { withProgress } from "../host/progress.js";
import { RULES } from "../rules/index.js";
import { validConfig } from "../rules/valid-config/index.js";
import type { ConfigPlan } from "./plan.js";

export interface Count {
  /** The number of reports, by the rule's name. */
  readonly reports: ReadonlyMap<string, number>;
  readonly unparsed: number;
}

/** `toInstall` has the packages that the new config imports, and that the user is told to add. */
export function countReports(
  root: string,
  plan: ConfigPlan,
  sources: readonly string[],
  toInstall: readonly string[],
): Count {
  const all = plan.ruleSets.map(({ config }) => ({ config }));
  if (!isNonEmpty(all)) return { reports: new Map(), unparsed: 0 };
  // A new `Project` has nothing cached, so it sees the files that were just written.
  const project = new Project();
  const linting: Linting = { rules: settingsOf(plan), prefixes: [NAMESPACE], hasParser: false, wantsEdits: false };
  const shared = {
    architectures: project.architecturesOf({ all, configFolder: root }),
    rules: activeRulesOf(linting.rules),
  };
  const linter = once(() => linterAt(root));
  const ruleIds: string[] = [];
  let unparsed = 0;
  for (const source of withProgress("Checking", sources)) {
    const file = { ...shared, path: project.disk.realPath(source) };
    const comments = eslintCommentsIn(project)(file.path);
    const own = comments === "" ? undefined : linter();
    const found = own ? lintWithLinter(own, file, linting) : lintSavedFile(file, linting, "");
    const messages = "needs" in found ? [] : found.messages;
    if (messages.some(({ fatal }) => fatal) && project.sources.problemIn(file.path)) unparsed++;
    ruleIds.push(
      ...messages.flatMap((each) => (isGoneAfterSetUp(file.path, each, toInstall) ? [] : (each.ruleId ?? []))),
    );
  }
  return { reports: countEach(ruleIds.map((id) => id.slice(NAMESPACE.length + 1))), unparsed };
}

/** Undefined if the project has no ESLint that the plugin can use yet. The count then ignores disable comments. */
function linterAt(root: string): Linter | undefined {
  try {
    return new (loadEslint(root).Linter)();
  } catch (error) {
    if (error instanceof SetupError) return undefined;
    throw error;
  }
}

function settingsOf({ ruleSets, rules }: ConfigPlan): RuleSettings {
  const on = RULES.filter(
    (rule) => rules[rule.name]?.[0] !== "off" && ruleSets.some(({ config }) => rule.isTurnedOnBy?.(config) ?? true),
  );
  return Object.fromEntries(
    on.map(({ name }) => [name, { id: `${NAMESPACE}/${name}`, severity: 2, options: rules[name]?.slice(1) ?? [] }]),
  );
}

/** Whether a report is gone once the user has done what `init` asks. */
function isGoneAfterSetUp(path: string, report: Linter.LintMessage, toInstall: readonly string[]): boolean {
  const { ruleId, messageId, message } = report;
  const isConfig = isEslintConfig(path) || nameOf(path) === LAYERS_FILE;
  if (ruleId === `${NAMESPACE}/${validConfig.name}`) return isConfig || messageId === "repeated";
  return isConfig && toInstall.some((name) => message.includes(quote(name)));
}
