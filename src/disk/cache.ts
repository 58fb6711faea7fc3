// Keeps results for as long as the files behind them stay the same, with no watcher and no timer.
//
// Time passes in moments. Within a moment the disk is taken to stand still. Each result remembers what it looked at,
// and its first use in a later moment looks at only those paths again.
import { statSync } from "node:fs";

const MOMENT_MS = 900;
const LASTING_MOMENTS = 300;
const BRIEF_MOMENTS = 4;

export interface Status {
  readonly kind: "file" | "folder" | "none";
  readonly size: number;
  /** Differs once the path has changed. NaN where a further change might not show. */
  readonly changedAt: number;
  readonly inode: number;
}

interface Cell<Value> {
  readonly key: string;
  readonly value: Value;
  /** Absent for the cells that hold the Status of the path in `key`. */
  readonly compute: Compute<Value, never> | undefined;
  readonly detail: unknown;
  inputs: readonly Cell<unknown>[];
  /** The last moment in which it was known to hold, or -1 once it is stale. */
  moment: number;
}

/** `detail` is for what the key stands for, but does not spell out. */
type Compute<Value, Detail> = (key: string, detail: Detail) => Value;

export type Memo<Value> = (key: string) => Value;

const MISSING: Status = { kind: "none", size: 0, changedAt: 0, inode: 0 };
const NO_INPUTS: readonly Cell<unknown>[] = [];

function readStatus(path: string): Status {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || !(stats.isFile() || stats.isDirectory())) return MISSING;
    // A second write within one tick of the file system's clock would leave the same time behind.
    const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
    const changedAt = Math.abs(Date.now() - stats.ctimeMs) < tick ? NaN : stats.ctimeMs + stats.mtimeMs;
    return { kind: stats.isFile() ? "file" : "folder", size: stats.size, changedAt, inode: stats.ino };
  } catch {
    // A loop of links, a forbidden folder or a name that the system refuses: nothing can be reached there.
    return MISSING;
  }
}

export class Cache {
  #moment: number = 0;
  #startedAt: number = -Infinity;
  #statuses: Map<string, Cell<Status>> = new Map();
  #inputs: Cell<unknown>[] | undefined;

  get moment(): number {
    return this.#moment;
  }

  /** Starts a new moment if this one is over. Call it between files, so that one file sees one state of the disk. */
  refresh(): void {
    const now = performance.now();
    if (now - this.#startedAt < MOMENT_MS) return;
    this.#startedAt = now;
    this.#moment++;
    this.#statuses = new Map();
  }

  status(path: string): Status {
    const cell = this.#statusCell(path);
    this.#inputs?.push(cell);
    return cell.value;
  }

  /** For results that are costly to work out. They are kept until their inputs change, or they go unused for long. */
  lasting<Value>(compute: Memo<Value>): Memo<Value> {
    return this.#memo<Value, void>(compute, LASTING_MOMENTS);
  }

  /** For cheap results, and for keys that come from what users type. They are dropped soon after their last use. */
  brief<Value, Detail = void>(compute: Compute<Value, Detail>): Compute<Value, Detail> {
    return this.#memo(compute, BRIEF_MOMENTS);
  }

  #memo<Value, Detail>(compute: Compute<Value, Detail>, idleMoments: number): Compute<Value, Detail> {
    const cells = new Map<string, Cell<Value>>();
    let sweptAt = this.#moment;
    return (key, detail) => {
      if (this.#moment - sweptAt > idleMoments) {
        sweptAt = this.#moment;
        for (const [old, cell] of cells) if (sweptAt - cell.moment > idleMoments) cells.delete(old);
      }
      let cell = cells.get(key);
      if (!cell || (cell.moment !== this.#moment && !this.#holds(cell)))
        cells.set(key, (cell = this.#compute(compute, key, detail)));
      this.#inputs?.push(cell);
      return cell.value;
    };
  }

  #compute<Value>(compute: Compute<Value, never>, key: string, detail: unknown): Cell<Value> {
    const outer = this.#inputs;
    const read: Cell<unknown>[] = (this.#inputs = []);
    try {
      const value = compute(key, detail as never);
      // Most results read a few things, for which a set costs more than a repeat does.
      const inputs = read.length > 16 ? [...new Set(read)] : read;
      return { key, value, compute, detail, inputs, moment: this.#moment };
    } finally {
      this.#inputs = outer;
    }
  }

  #statusCell(key: string): Cell<Status> {
    let cell = this.#statuses.get(key);
    if (!cell) {
      cell = {
        key,
        value: readStatus(key),
        compute: undefined,
        detail: undefined,
        inputs: NO_INPUTS,
        moment: this.#moment,
      };
      this.#statuses.set(key, cell);
    }
    return cell;
  }

  #holds(cell: Cell<unknown>): boolean {
    if (cell.moment === this.#moment) return true;
    if (cell.moment < 0) return false;
    const holds = cell.compute
      ? cell.inputs.every((input) => this.#holds(input)) || this.#comesOutTheSame(cell, cell.compute)
      : isSame(cell.value as Status, this.#statusCell(cell.key).value);
    cell.moment = holds ? this.#moment : -1;
    return holds;
  }

  /** Stops a change where it makes no difference, so that a new file in a home folder does not undo everything. */
  #comesOutTheSame(cell: Cell<unknown>, compute: Compute<unknown, never>): boolean {
    if (typeof cell.value === "object") return false;
    const again = this.#compute(compute, cell.key, cell.detail);
    cell.inputs = again.inputs;
    return again.value === cell.value;
  }
}

function isSame(a: Status, b: Status): boolean {
  return a.changedAt === b.changedAt && a.size === b.size && a.inode === b.inode;
}
