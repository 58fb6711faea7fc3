// The stored format of the baseline. Every later release must read what this one writes.
import { isAsset, isSource } from "../base/file-kinds.js";
import { isRecord } from "../base/json-values.js";
import { withSlashes } from "../base/paths.js";
import { compareText, quote } from "../base/text.js";

export const BASELINE_FILE = "layers-baseline.json";
const VERSION = 1;

export interface BaselineEntry {
  /** From the root. */
  readonly file: string;
  readonly rule: string;
  /** A path from the root, a package, a global, or `declarer#method`. Empty where the file itself is the breach. */
  readonly target: string;
}

/** A baseline as it was read. */
export interface BaselineFile {
  readonly path: string;
  readonly entries: readonly BaselineEntry[];
  /** Why it cannot be used, and what to do. It then hides nothing. */
  readonly fault: string | undefined;
  /** The entries of any rule for a file and a target. */
  entriesFor(file: string, target: string): readonly BaselineEntry[];
}

/** Takes paths as people may type them: with backslashes, or a leading "./". */
export function withPlainPaths({ file, rule, target }: BaselineEntry): BaselineEntry {
  return { file: withSlashes(file).replace(/^\.\//, ""), rule, target: withSlashes(target) };
}

export function keyOfEntry({ file, rule, target }: BaselineEntry): string {
  return `${file}\0${rule}\0${target}`;
}

export function describeEntry({ file, rule, target }: BaselineEntry): string {
  return `${rule} in ${file}${target && ` on ${quote(target)}`}`;
}

/** The file or pattern in an entry's target, if it looks like one: "src/db.ts" in "src/db.ts#query", but not "pg". */
export function pathInTarget({ target }: BaselineEntry): string | undefined {
  const path = target.replace(/#[^/]*$/, "");
  return [target, path].findLast((each) => isSource(each) || isAsset(each) || each.includes("*"));
}

/** One entry on each line, sorted, so that two branches seldom touch the same lines. */
export function formatBaseline(entries: readonly BaselineEntry[]): string {
  const lines = [...new Map(entries.map((entry) => [keyOfEntry(entry), entry]))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, { file, rule, target }]) => [file, rule, target].map((text) => JSON.stringify(text)))
    .map(([file, rule, target]) => `\n    { "file": ${file}, "rule": ${rule}, "target": ${target} }`);
  return `{\n  "version": ${VERSION},\n  "breaches": [${lines.join(",")}${lines.length > 0 ? "\n  " : ""}]\n}\n`;
}

/** The entries, or a problem that completes a sentence about the file. */
export function entriesIn({ version, breaches }: Record<string, unknown>): BaselineEntry[] | string {
  if (typeof version === "number" && version > VERSION)
    return `has version ${version}, and this release reads only version ${VERSION}`;
  if (version !== VERSION) return `has no "version": ${VERSION}`;
  if (!Array.isArray(breaches)) return 'has no list of "breaches"';
  const broken = breaches.findIndex(
    (entry) => !isRecord(entry) || [entry.file, entry.rule, entry.target].some((text) => typeof text !== "string"),
  );
  if (broken >= 0) return `has no "file", "rule" and "target" in entry ${broken + 1}`;
  return breaches as BaselineEntry[];
}

export function adviceFor(problem: string): string {
  if (problem.startsWith("has version")) return "Upgrade eslint-plugin-layer-boundaries.";
  if (problem.includes("merge")) return "Keep the entries of both sides, then run `layer-boundaries baseline --prune`.";
  return "Restore it from version control, or delete it and run `layer-boundaries baseline`.";
}
