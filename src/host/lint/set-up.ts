// Judges the set-up where a run does not lint the ESLint config file with its layers: the paths leave it out, it is
// ignored, or `defineLayers` is limited to other `files`.
import type { Linter } from "eslint";
import type { Architecture } from "../../architecture/architecture.js";
import { isEslintConfig } from "../../base/file-kinds.js";
import { groupBy } from "../../base/maps.js";
import { toBreach } from "../../check/breaches.js";
import { breachesOnDiskFor } from "../../check/check-file.js";
import { isUnreadable } from "../../disk/disk.js";
import { reportsOf } from "../../report/reports.js";
import { declaresLayers, faultsOfConfig, validConfig } from "../../rules/valid-config/index.js";
import { isValidConfigDisabled } from "../../syntax/disable-comments.js";
import { isCheckedFile, lintedFile, lintedFiles, type CheckedFile, type LintedFile } from "../files.js";
import type { Host } from "../host.js";
import { toFileResult } from "./results.js";

/** One file for each set of architectures that has a say on a run. Those of the project's own config always have. */
export async function filesForEachSetUp(host: Host, files: readonly LintedFile[]): Promise<CheckedFile[]> {
  const own = [await lintedFile(host, host.config), ...files].filter(isCheckedFile);
  const checked = own.length > 0 ? own : (await lintedFiles(host, [])).filter(isCheckedFile);
  return [...groupBy(checked, ({ toCheck }) => toCheck.architectures).values()].map(([first]) => first);
}

/** By the path of each config file, the faults that linting `files` does not show on it. */
export function faultsOfUnlintedConfigs(
  { project, namedConfig }: Host,
  files: readonly LintedFile[],
  setUps: readonly CheckedFile[],
  writesBaseline: boolean | undefined,
): Map<string, Linter.LintMessage[]> {
  const { disk, sources, eslintConfigs } = project;
  const checked = files.filter(isCheckedFile);
  const lintedConfigs = checked.filter(({ path, toCheck }) => {
    const references = isEslintConfig(path) || path === namedConfig ? sources.references(toCheck.path) : undefined;
    return references && !isUnreadable(references) && declaresLayers({ ...toCheck, references });
  });
  const judged = new Set(lintedConfigs.flatMap(({ toCheck }) => toCheck.architectures.all.map(keyOf)));
  const byFile = new Map(checked.map(({ toCheck }) => [toCheck.path, toCheck.architectures]));
  const found = new Map<string, Linter.LintMessage[]>();
  for (const { config, toCheck } of setUps) {
    const { architectures } = toCheck;
    const path = namedConfig ?? eslintConfigs.in(architectures.definitions.configFolder);
    const unjudged = architectures.all.filter((each) => !judged.has(keyOf(each)));
    if (path === undefined || unjudged.length === 0 || !toCheck.rules.has(validConfig)) continue;
    for (const each of unjudged) judged.add(keyOf(each));
    const file = { ...toCheck, path, writesBaseline };
    // A record of the baseline is judged with its file, by the architectures that apply to that.
    const includes = (other: string): boolean => byFile.get(other) === architectures || !disk.isFile(other);
    const breaches = faultsOfConfig(
      { ...file, references: [], breachesOnDisk: breachesOnDiskFor(file.architectures, file.rules) },
      includes,
    )
      .filter(
        ({ architecture, about }) =>
          unjudged.includes(architecture) && !isValidConfigDisabled(sources.script(path), about),
      )
      .map((fault) => toBreach(file, validConfig, fault.architecture, fault));
    const text = String(disk.readText(path));
    const { messages } = toFileResult(reportsOf(file, breaches, { text }), text, config.rules);
    if (messages.length > 0) found.set(path, [...(found.get(path) ?? []), ...messages]);
  }
  return found;
}

function keyOf({ configFolder, root, policy }: Architecture): string {
  return JSON.stringify([configFolder, root, policy.config]);
}
