// Counts the reports that `check` will give. It cannot ask ESLint, since the parsers may not be installed yet.
import { isEslintConfig, LAYERS_FILE } from "../../base/file-kinds.js";
import { nameOf } from "../../base/paths.js";
import { NAMESPACE } from "../../config/settings.js";
import { isUnreadable } from "../../disk/disk.js";
import { groupIntoReports } from "../../engine/breaches.js";
import { checkFile, isChecked } from "../../engine/check-file.js";
import { Project } from "../../engine/project.js";
import { RULES } from "../../rules/index.js";
import type { Breach } from "../../rules/rule.js";
import { parseComments } from "../../syntax/parse.js";
import type { Script } from "../../syntax/script.js";
import { withProgress } from "../terminal.js";
import type { Plan } from "./plan.js";

const DIRECTIVE =
  /^\s*eslint-(disable-next-line|disable-line|disable|enable)(?:\s+(?!--)([^]*?))?\s*(?:(?<=\s)--[^]*)?$/;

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
      const { rule, target } = breach!;
      // Those go once the user has done what `init` asks.
      if (isConfig && (rule.reportsOnSetup || toInstall.includes(target))) continue;
      if (!isDisabled(project.sources.script(path) as Script, breach!))
        reports.set(rule.name, (reports.get(rule.name) ?? 0) + 1);
    }
  }
  return { reports, unparsed };
}

/** A comment that names no rule, as generated files have, turns the new rules off too. */
function isDisabled(script: Script, { rule, span: [offset] = [0, 0] }: Breach): boolean {
  const comments = script.code.includes("eslint-disable") ? parseComments(script) : [];
  const lineOf = (position: number): number => script.code.slice(0, position).split("\n").length;
  let isOff = false;
  for (const { type, value, range } of typeof comments === "string" ? [] : comments) {
    const [, kind, names] = DIRECTIVE.exec(value) ?? [];
    if (kind === undefined || (names && !names.includes(`${NAMESPACE}/${rule.name}`))) continue;
    if (kind.endsWith("line") && lineOf(range[1]) + Number(kind === "disable-next-line") === lineOf(offset))
      return true;
    if (!kind.endsWith("line") && type === "Block" && range[0] <= offset) isOff = kind === "disable";
  }
  return isOff;
}
