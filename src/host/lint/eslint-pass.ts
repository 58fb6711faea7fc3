// Has the project's ESLint lint some files, with the plugin's rules alone.
import { getOrAdd } from "../../base/maps.js";
import { normalizePath } from "../../base/paths.js";
import { isChecked } from "../../check/file-to-check.js";
import { codeRulesFor } from "../../check/read-contents.js";
import { COMMAND_SETTING } from "../../config/settings.js";
import type { CommandSettings } from "../../eslint/parsed-file.js";
import type { CheckedFile } from "../files.js";
import { orSetupError, type Host } from "../host.js";
import { withProgress } from "../progress.js";
import { ownPart, recordingOf, type FileResult, type Recording } from "./results.js";
import type { Linting } from "./saved-file.js";

/** So few that the progress display keeps moving. */
const FILES_AT_ONCE = 25;
/** With this rule, eslint-plugin-vue applies the disable comments in a template. */
const VUE_DISABLE_COMMENTS = "vue/comment-directive";

export async function lintWithEslint(
  host: Host,
  files: readonly CheckedFile[],
  { fix, writesBaseline }: Pick<Linting, "fix"> & { writesBaseline?: boolean },
): Promise<Map<string, FileResult>> {
  const found = new Map<string, FileResult>();
  if (files.length === 0) return found;
  const recordings = new Map<string, Recording[]>();
  const onReport: CommandSettings["onReport"] = (filename, line, report) =>
    getOrAdd(recordings, filename, () => []).push(recordingOf(line, report));
  const command = {
    ...host.commandSettings,
    fixesAll: fix !== undefined,
    onReport: writesBaseline ? onReport : undefined,
  };
  const withTypes = files.some(({ toCheck }) => codeRulesFor(toCheck, undefined).some(({ rule }) => rule.needsTypes));
  const eslint = host.newEslint({
    ruleFilter: ({ ruleId }) => host.ruleOf(ruleId) !== undefined || ruleId === VUE_DISABLE_COMMENTS,
    fix:
      fix &&
      (({ ruleId, severity }): boolean => host.ruleOf(ruleId) !== undefined && (fix === "all" || severity === 2)),
    overrideConfig: {
      settings: { [COMMAND_SETTING]: command },
      // Building the compiler's program takes longer than all the rest.
      languageOptions: withTypes ? {} : { parserOptions: { project: false, projectService: false, programs: null } },
    },
  });
  const byPath = new Map(files.map((file) => [file.path, file]));
  const starts = files.flatMap((_, index) => (index % FILES_AT_ONCE === 0 ? index : []));
  for (const start of withProgress("Linting", starts)) {
    const paths = files.slice(start, start + FILES_AT_ONCE).map(({ path }) => path);
    for (const result of await orSetupError("ESLint failed", () => eslint.lintFiles(paths))) {
      const file = byPath.get(normalizePath(result.filePath));
      const all = { ...result, recordings: recordings.get(result.filePath) };
      if (file) found.set(file.path, ownPart(all, file.config.prefixes, { isChecked: isChecked(file.toCheck) }));
    }
  }
  return found;
}
