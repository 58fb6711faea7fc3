// What `check` says beside its reports.
import { relativePath } from "../base/paths.js";
import { count } from "../base/text.js";
import { rootsOf, type LintedFile } from "../host/files.js";
import type { Run } from "../host/lint/index.js";
import { parserFor } from "../report/with-oxc.js";

/** The line for a run without reports. Its count lets people notice that the config covers less than they think. */
export function allIsWell({ files, judgedFiles }: Run): string {
  const records = countRecords(files);
  const baseline = records > 0 ? ` outside the baseline, which has ${count(records, "record")}` : "";
  return `Checked ${count(judgedFiles, "file")} and found no problems${baseline}.`;
}

function countRecords(files: readonly LintedFile[]): number {
  return [...rootsOf(files)].flatMap(([root, { baseline }]) => {
    if (baseline.records.length === 0) return [];
    const paths = new Set(files.map(({ toCheck }) => toCheck && relativePath(root, toCheck.path)));
    return baseline.records.filter(({ file }) => paths.has(file));
  }).length;
}

/** Says where a run has checked less, or more, than `eslint .` would. */
export function notesOn(files: readonly LintedFile[]): string[] {
  if (!files.some(({ toCheck }) => toCheck))
    return ["The layers apply to no file in these paths, so only the set-up was checked."];
  const components = files.filter(({ config }) => config.parser === "none");
  if (components.length === 0) return [];
  const parsers = [...new Set(components.map(({ path }) => parserFor(path)))];
  return [
    `ESLint has no parser for ${count(components.length, "component")}, which only this command checks. For squiggles and \`eslint .\`, add ${parsers.join(" and ")} to the config.`,
  ];
}
