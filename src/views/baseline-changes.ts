// What `check --baseline-from` prints.
import { relativePath } from "../base/paths.js";
import type { Comparison } from "../baseline/since.js";
import { describeRecord } from "../config/baseline-format.js";

/** After a large clean-up, the list of what is fixed would bury the reports. */
const MAX_FIXED_LISTED = 20;

export function comparisonText({ unknown, changes }: Comparison, ref: string, cwd: string): string {
  const lines = unknown.map(
    (path) => `There is no baseline ${relativePath(cwd, path)} at ${ref}, so there is nothing to compare today's with.`,
  );
  if (!changes) return lines.join("\n");
  const { fixed, moved, added } = changes;
  return [
    ...lines,
    `The baseline since ${ref}: ${fixed.length} fixed, ${moved.length} moved, ${added.length} added.`,
    ...fixed.slice(0, MAX_FIXED_LISTED).map((record) => `  Fixed: ${describeRecord(record)}`),
    ...(fixed.length > MAX_FIXED_LISTED ? [`  and ${fixed.length - MAX_FIXED_LISTED} more`] : []),
    ...added.map((record) => `  Added: ${describeRecord(record)}`),
    ...(added.length > 0
      ? ["The baseline may not grow, so the added records hide nothing. Fix those breaches, and remove the records."]
      : []),
  ].join("\n");
}
