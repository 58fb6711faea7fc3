import type { BaselineEntry } from "../config/baseline-format.js";
import type { Breach } from "../rules/rule.js";

/**
 * The `baseline` command puts a function under this setting, and the rules call it with each report. While it is there,
 * the baseline hides nothing. A setting reaches the rules even if the config has loaded another copy of the plugin.
 */
export const RECORDER_SETTING = "layer-boundaries-recorder";

/** One report, with an entry for each breach in it. */
export interface Recording {
  /** As ESLint knows it. */
  readonly filePath: string;
  readonly rule: string;
  readonly line: number;
  readonly entries: readonly (BaselineEntry & Pick<Breach, "hiddenBy"> & { readonly root: string })[];
}

export type Recorder = (recording: Recording) => void;

/** `realPath` is that of the file with the report, behind any links. */
export function entriesOf(report: readonly Breach[], realPath: string): Recording["entries"] {
  return report.map(({ architecture, rule, target, dependency, hiddenBy }) => ({
    root: architecture.root,
    file: architecture.file(realPath).path,
    // A template or glob gets one entry, whichever rules its files break.
    rule: (dependency?.reference.fileSet ? report[0]!.rule : rule).name,
    target,
    hiddenBy,
  }));
}
