import type { BaselineEntry } from "../config/baseline-format.js";
import type { Breach } from "../rules/rule.js";

/**
 * The `baseline` command puts a function under this setting, and the rules call it with each report. While it is there,
 * the baseline hides nothing. A setting reaches the rules even if the config has loaded another copy of the plugin.
 */
export const RECORDER_SETTING = "layer-boundaries-recorder";

/** One report, with an entry for each breach in it. */
export interface Recording {
  readonly filePath: string;
  readonly rule: string;
  readonly line: number;
  readonly entries: readonly (BaselineEntry & Pick<Breach, "hiddenBy"> & { readonly root: string })[];
}

export type Recorder = (recording: Recording) => void;

/** `filePath` is the file's path as ESLint knows it, and `realPath` the one behind any links. */
export function recordingOf(report: readonly Breach[], filePath: string, realPath: string, line: number): Recording {
  const entries = report.map(({ architecture, rule, target, dependency, hiddenBy }) => ({
    root: architecture.root,
    file: architecture.file(realPath).path,
    // A template or glob gets one entry, whichever rules its files break.
    rule: (dependency?.reference.fileSet ? report[0]!.rule : rule).name,
    target,
    hiddenBy,
  }));
  return { filePath, rule: report[0]!.rule.name, line, entries };
}
