import { groupBy } from "../base/maps.js";
import { childOf } from "../base/paths.js";
import { adviceFor, BASELINE_FILE, idOfRecord, parseBaseline, withPlainPaths } from "../config/baseline-format.js";
import type { BaselineContents, BaselineRecord } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { readJson } from "../disk/json.js";

const EMPTY: BaselineContents = { records: [], userKeys: {} };

/** The recorded breaches under one root, as read from `layers-baseline.json`. */
export class Baseline implements BaselineContents {
  readonly path: string;
  readonly exists: boolean;
  readonly records: readonly BaselineRecord[];
  readonly userKeys: BaselineContents["userKeys"];
  /** Why the file cannot be used, and what to do about it. The baseline then has no records. */
  readonly fault: string | undefined;
  readonly #byFileAndTarget: ReadonlyMap<string, readonly BaselineRecord[]>;

  /** It leaves out the records whose ids are `refused`. */
  constructor(disk: Disk, root: string, refused?: ReadonlySet<string>) {
    this.path = childOf(root, BASELINE_FILE);
    this.exists = disk.isFile(this.path);
    const file = this.exists ? readJson(disk, this.path) : undefined;
    const read = file ? (file.unreadable?.problem ?? parseBaseline(file.json)) : EMPTY;
    this.fault = typeof read === "string" ? `${read}. ${adviceFor(read)}` : undefined;
    const { records, userKeys } = typeof read === "string" ? EMPTY : read;
    this.records = refused ? records.filter((record) => !refused.has(idOfRecord(root, record))) : records;
    this.userKeys = userKeys;
    this.#byFileAndTarget = groupBy(this.records, keyOf);
  }

  /** The records of any rule for a file and a target. */
  recordsFor(file: string, target: string): readonly BaselineRecord[] {
    if (this.records.length === 0) return [];
    return this.#byFileAndTarget.get(keyOf(withPlainPaths({ file, rule: "", target }))) ?? [];
  }
}

function keyOf({ file, target }: BaselineRecord): string {
  return `${file}\0${target}`;
}
