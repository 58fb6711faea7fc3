import type { Finding } from "../checks/finding.js";
import { adviceFor, BASELINE_FILE, entriesIn, keyOfEntry, type BaselineEntry } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { readJson } from "../disk/json.js";
import { childOf, withSlashes } from "../layers/paths.js";

/** The recorded breaches under one root. */
export class Baseline {
  readonly path: string;
  readonly exists: boolean;
  readonly entries: readonly BaselineEntry[];
  /** Why it cannot be used, and what to do. It then hides nothing. */
  readonly fault: string | undefined;
  readonly #keys: ReadonlySet<string>;

  constructor(disk: Disk, root: string) {
    this.path = childOf(root, BASELINE_FILE);
    this.exists = disk.isFile(this.path);
    const file = this.exists ? readJson(disk, this.path, false) : undefined;
    const read = file ? (file.unreadable?.problem ?? entriesIn(file.json)) : [];
    this.fault = typeof read === "string" ? `${read}. ${adviceFor(read)}` : undefined;
    this.entries = typeof read === "string" ? [] : read.map((entry) => ({ ...entry, ...withPlainPaths(entry) }));
    this.#keys = new Set(this.entries.map(keyOfEntry));
  }

  hides(file: string, { rule, target }: Finding): boolean {
    return this.#keys.size > 0 && this.#keys.has(keyOfEntry({ rule, ...withPlainPaths({ file, target }) }));
  }
}

export function withPlainPaths({ file, target }: Omit<BaselineEntry, "rule">): Omit<BaselineEntry, "rule"> {
  return { file: withSlashes(file).replace(/^\.\//, ""), target: withSlashes(target) };
}
