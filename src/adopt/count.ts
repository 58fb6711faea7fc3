// Counts the reports that `check` will give. It cannot ask ESLint, since the parsers may not be installed yet.
import { isEslintConfig, LAYERS_FILE } from "../base/file-kinds.js";
import { nameOf } from "../base/paths.js";
import { NAMESPACE } from "../config/settings.js";
import { isUnreadable } from "../disk/disk.js";
import { groupIntoReports } from "../check/breaches.js";
import { checkFile, isChecked } from "../check/check-file.js";
import { Project } from "../check/project.js";
import { RULES } from "../rules/index.js";
import { isDisabled } from "../syntax/disable-comments.js";
import type { Script } from "../syntax/script.js";
import { withProgress } from "../host/progress.js";
import type { Plan } from "./plan.js";

export interface Count {
  /** By the rule's name. */
  readonly reports: ReadonlyMap<string, number>;
  readonly unparsed: number;
}

/** `toInstall` has the packages that the new config imports, and that the user is told to add. */
export function countReports(
  root: string,
  plan: Plan,
  sources: readonly string[],
  toInstall: readonly string[],
): Count {
  // A new one sees the files that were just written.
  const project = new Project();
  const configs = plan.calls.map(({ config }) => config);
  const peers = project.peersFor(
    configs.map((config) => ({ config })),
    root,
  );
  const on = RULES.filter(
    (rule) => plan.rules[rule.name]?.[0] !== "off" && configs.some((config) => rule.isTurnedOnBy?.(config) ?? true),
  );
  const rules = new Map(on.map((rule) => [rule, plan.rules[rule.name]?.slice(1) ?? []]));
  const reports = new Map<string, number>();
  let unparsed = 0;
  for (const path of withProgress(
    "Checking",
    sources.map((source) => project.disk.realPath(source)),
  )) {
    const architectures = peers.near(path);
    const references = project.sources.skimmed(path);
    if (isUnreadable(references)) {
      unparsed += Number(isChecked({ path, architectures }));
      continue;
    }
    const isConfig = isEslintConfig(path) || nameOf(path) === LAYERS_FILE;
    for (const [breach] of groupIntoReports(checkFile({ project, path, architectures, rules }, { references }))) {
      const { rule, target, span, isRepeat } = breach!;
      // Those go once the user has done what `init` asks.
      if (isRepeat || (isConfig && (rule.reportsOnSetup || toInstall.includes(target)))) continue;
      if (!isDisabled(project.sources.script(path) as Script, [`${NAMESPACE}/${rule.name}`], span?.[0] ?? 0))
        reports.set(rule.name, (reports.get(rule.name) ?? 0) + 1);
    }
  }
  return { reports, unparsed };
}
