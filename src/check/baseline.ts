import { groupBy } from "../base/maps.js";
import { childOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { adviceFor, BASELINE_FILE, parseBaseline, withPlainPaths } from "../config/baseline-format.js";
import type { BaselineContents, BaselineEntry, BaselineFile } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { readJson } from "../disk/json.js";
import type { Architecture } from "../graph/architecture.js";
import type { Dependency } from "../graph/dependencies.js";
import { packageNameOf } from "../graph/target.js";
import { isRelative } from "../resolve/specifier.js";
import { noUndeclaredDependency } from "../rules/no-undeclared-dependency/index.js";
import { noUnresolvedImport } from "../rules/no-unresolved-import.js";

/** Which of these a package breaks that no package.json lists depends on whether it is installed. */
export const RULES_ON_UNLISTED_PACKAGES: readonly string[] = [noUndeclaredDependency.name, noUnresolvedImport.name];

const EMPTY: BaselineContents = { entries: [], userKeys: {} };

/** The recorded breaches under one root, as read from `layers-baseline.json`. */
export class Baseline implements BaselineFile {
  readonly path: string;
  readonly exists: boolean;
  readonly entries: readonly BaselineEntry[];
  readonly userKeys: BaselineFile["userKeys"];
  readonly fault: string | undefined;
  readonly #byFileAndTarget: ReadonlyMap<string, readonly BaselineEntry[]>;

  constructor(disk: Disk, root: string) {
    this.path = childOf(root, BASELINE_FILE);
    this.exists = disk.isFile(this.path);
    const file = this.exists ? readJson(disk, this.path) : undefined;
    const read = file ? (file.unreadable?.problem ?? parseBaseline(file.json)) : EMPTY;
    this.fault = typeof read === "string" ? `${read}. ${adviceFor(read)}` : undefined;
    ({ entries: this.entries, userKeys: this.userKeys } = typeof read === "string" ? EMPTY : read);
    this.#byFileAndTarget = groupBy(this.entries, keyOf);
  }

  entriesFor(file: string, target: string): readonly BaselineEntry[] {
    return this.entries.length === 0
      ? []
      : (this.#byFileAndTarget.get(keyOf(withPlainPaths({ file, rule: "", target }))) ?? []);
  }

  /** The entries that may hide a breach, if their details fit: those of the same file, rule and target. */
  entriesAbout({ file, rule, target }: BaselineEntry, dependency: Dependency | undefined): BaselineEntry[] {
    const to = dependency?.to;
    // The first release recorded each file that a template matches, and a declaration file in place of its script.
    const names = new Set([
      target,
      ...(dependency?.reference.fileSet ? [to!.name] : []),
      ...(to?.kind === "file" && to.twin ? [to.twin.name] : []),
      ...(rule === noUndeclaredDependency.name ? [packageNameOf(to!)!] : []),
    ]);
    // Which rule a template breaks first depends on the files that it matches today.
    const isAnyRule = (name: string): boolean => name === target && dependency?.reference.fileSet !== undefined;
    const rules = RULES_ON_UNLISTED_PACKAGES.includes(rule) ? RULES_ON_UNLISTED_PACKAGES : [rule];
    return [...names].flatMap((name) =>
      this.entriesFor(file, name).filter((entry) => rules.includes(entry.rule) || isAnyRule(name)),
    );
  }
}

function keyOf({ file, target }: BaselineEntry): string {
  return `${file}\0${target}`;
}

/** What the baseline records a dependency as. A template or glob is one target, such as "src/*", whatever it matches. */
export function recordedTargetOf({ root }: Architecture, { from, to, reference }: Dependency): string {
  const { fileSet, specifier } = reference;
  if (!fileSet) return to.name;
  const pattern = fileSet.kind === "context" ? childOf(specifier, "**") : specifier;
  return isRelative(pattern) ? relativePath(root, resolvePath(parentOf(from.absolute), pattern)) : pattern;
}
