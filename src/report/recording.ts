// What the `baseline` command gets of each report.
import { namedConfigOf } from "../architecture/running-config.js";
import type { NonEmpty } from "../base/lists.js";
import { relativePath } from "../base/paths.js";
import { withPlainPaths, type BaselineRecord } from "../config/baseline-format.js";
import type { Breach, BreachPart } from "../rules/rule.js";

/** A part of a breach, as the baseline would record it. */
export interface RecordedPart extends Pick<BreachPart, "hiddenBy" | "isUnsure"> {
  /** That of its baseline. */
  readonly root: string;
  readonly record: BaselineRecord;
}

/** `breaches` are those of one report. */
export function recordedPartsOf(breaches: NonEmpty<Breach>, path: string): RecordedPart[] {
  return breaches.flatMap(({ architecture, rule, target, dependency, parts }) => {
    const config = namedConfigOf(architecture, path);
    const shared = {
      file: architecture.file(path).path,
      // A template or glob gets one record, whichever rules its files break.
      rule: (dependency?.reference.fileSet ? breaches[0].rule : rule).name,
      target,
      config: config && relativePath(architecture.root, config),
    };
    return parts.map(({ details, hiddenBy, isUnsure }) => ({
      root: architecture.root,
      record: withPlainPaths({ ...shared, ...details }),
      hiddenBy,
      isUnsure,
    }));
  });
}
