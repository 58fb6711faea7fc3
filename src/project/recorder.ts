import type { BaselineEntry } from "../config/baseline-format.js";
import type { Report } from "./report.js";

/**
 * The `baseline` command puts a function under this setting, and the rules call it with each report. While it is there,
 * the baseline hides nothing. A setting reaches the rules even if the config has loaded another copy of the plugin.
 */
export const RECORDER_SETTING = "layer-boundaries-recorder";

export interface Recording {
  readonly filePath: string;
  readonly rule: string;
  readonly line: number;
  readonly entries: readonly (BaselineEntry & { readonly root: string })[];
}

export type Recorder = (recording: Recording) => void;

export function recordingOf(report: Report, filePath: string, file: string, line: number): Recording {
  const entries = [report, ...(report.behind ?? [])].map(({ architecture, rule, target }) => ({
    root: architecture.root,
    file: architecture.file(file).path,
    rule,
    target,
  }));
  return { filePath, rule: report.rule, line, entries };
}
