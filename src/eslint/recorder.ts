import { relativePath } from "../base/paths.js";
import { withPlainPaths, type BaselineEntry } from "../config/baseline-format.js";
import type { FileToCheck } from "../check/check-file.js";
import type { Breach, BreachPart } from "../rules/rule.js";
import { namedConfigOf } from "../rules/valid-config/entry-owners.js";

/**
 * The `baseline` command puts a function under this setting, and the rules call it with each report. While it is there,
 * the baseline hides nothing. A setting reaches the rules even if the config has loaded another copy of the plugin.
 */
export const RECORDER_SETTING = "layer-boundaries-recorder";

/** A part of a breach, as the entry that would record it. */
export interface RecordedPart extends Pick<BreachPart, "hiddenBy" | "isUnsure"> {
  /** That of its baseline. */
  readonly root: string;
  readonly entry: BaselineEntry;
}

/** One report, with the parts of each breach in it. */
export interface Recording {
  /** As ESLint knows it. */
  readonly filePath: string;
  readonly rule: string;
  readonly line: number;
  readonly parts: readonly RecordedPart[];
}

export type Recorder = (recording: Recording) => void;

export function recordedPartsOf(report: readonly Breach[], { project, path }: FileToCheck): RecordedPart[] {
  return report.flatMap(({ architecture, rule, target, dependency, parts }) => {
    const config = namedConfigOf(project, architecture, path);
    const shared = {
      file: architecture.file(path).path,
      // A template or glob gets one entry, whichever rules its files break.
      rule: (dependency?.reference.fileSet ? report[0]!.rule : rule).name,
      target,
      config: config && relativePath(architecture.root, config),
    };
    return parts.map(({ details, hiddenBy, isUnsure }) => ({
      root: architecture.root,
      entry: withPlainPaths({ ...shared, ...details }),
      hiddenBy,
      isUnsure,
    }));
  });
}
