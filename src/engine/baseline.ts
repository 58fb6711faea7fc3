import { childOf } from "../base/paths.js";
import { adviceFor, BASELINE_FILE, entriesIn, keyOfEntry, withPlainPaths } from "../config/baseline-format.js";
import type { BaselineEntry, BaselineFile } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { readJson } from "../disk/json.js";

/** The recorded breaches under one root, as read from `layers-baseline.json`. */
export class Baseline implements BaselineFile {
  readonly path: string;
  readonly exists: boolean;
  readonly entries: readonly BaselineEntry[];
  readonly fault: string | undefined;
  readonly #keys: ReadonlySet<string>;

  constructor(disk: Disk, root: string) {
    this.path = childOf(root, BASELINE_FILE);
    this.exists = disk.isFile(this.path);
    const file = this.exists ? readJson(disk, this.path, false) : undefined;
    const read = file ? (file.unreadable?.problem ?? entriesIn(file.json)) : [];
    this.fault = typeof read === "string" ? `${read}. ${adviceFor(read)}` : undefined;
    this.entries = typeof read === "string" ? [] : read.map(withPlainPaths);
    this.#keys = new Set(this.entries.map(keyOfEntry));
  }

  /** Whether a breach is recorded: by the same file, of the same rule, on the same target. */
  hides(breach: BaselineEntry): boolean {
    return this.#keys.size > 0 && this.#keys.has(keyOfEntry(withPlainPaths(breach)));
  }
}
