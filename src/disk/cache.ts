// Keeps results for as long as the files behind them stay the same, with no watcher and no timer.
//
// Time is divided into moments, and within one the disk is taken not to change. Each result remembers the paths that it
// read. Its first use in a later moment compares the status of those paths, and computes it again if one differs.
import { statSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { getOrAdd } from "../base/maps.js";
import { clock } from "./clock.js";

/** The shortest moment. An editor must see a change within a second. */
const MOMENT_MS = 900;
/** How long the process must have had nothing to do for that to count as a pause. A batch run never waits so long. */
const IDLE_MS = 20;
/** The moment before `startFile` is first called. A command never leaves it, so its results need not remember their paths. */
const ENDLESS_MOMENT = 0;
/** An editor seldom has more open. */
const FILES_IN_A_BATCH = 30;
const LASTING_MOMENTS = 300;
const BRIEF_MOMENTS = 4;

export interface Status {
  readonly kind: "file" | "folder" | "none";
  readonly size: number;
  /** Differs once the path has changed. NaN where a further change might not show. */
  readonly changedAt: number;
  readonly inode: number;
}

/** One cached result. */
interface Cell<Value> {
  readonly key: string;
  readonly value: Value;
  /** Absent for the cells that hold the Status of the path in `key`. */
  readonly compute?: Memo<Value, never>;
  readonly argument?: unknown;
  /** The cells that were read to compute it. */
  inputs: readonly Cell<unknown>[];
  /** The last moment in which it was known to hold, or -1 once it is stale. */
  moment: number;
}

/** A function whose result is cached by `key`. `argument` goes to the function but is not part of the cache key. */
export type Memo<Value, Argument = void> = (key: string, argument: Argument) => Value;

const MISSING: Status = { kind: "none", size: 0, changedAt: 0, inode: 0 };

function readStatus(path: string): Status {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats || !(stats.isFile() || stats.isDirectory())) return MISSING;
    // A second write within one tick of the file system's clock would leave the same time behind.
    const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
    const changedAt = Math.abs(clock.date() - stats.ctimeMs) < tick ? NaN : stats.ctimeMs + stats.mtimeMs;
    return { kind: stats.isFile() ? "file" : "folder", size: stats.size, changedAt, inode: stats.ino };
  } catch {
    // A loop of links, a forbidden folder or a name that the system refuses: nothing can be reached there.
    return MISSING;
  }
}

export class Cache {
  #moment: number = ENDLESS_MOMENT;
  #startedAt: number = -Infinity;
  #lastFileAt: number = -Infinity;
  #idleAtLastFile: number = 0;
  #mayEnd: boolean = false;
  #filesSeen: Set<string> = new Set();
  #statuses: Map<string, Cell<Status>> = new Map();
  /** While a result is being computed: the cells that it has read so far. */
  #inputs: Cell<unknown>[] | undefined;

  get moment(): number {
    return this.#moment;
  }

  get isEndless(): boolean {
    return this.#moment === ENDLESS_MOMENT;
  }

  /** Whether this moment is a run over many files. */
  get isBatch(): boolean {
    return this.isEndless || this.#filesSeen.size > FILES_IN_A_BATCH;
  }

  /**
   * Call it before each file, so that one file sees one state of the disk. A batch run is one moment, however long it
   * takes: a moment ends only after a pause or once a file has come a second time, as happens in an editor.
   */
  startFile(file?: string): void {
    const now = clock.elapsed();
    const idle = performance.nodeTiming.idleTime;
    const hasPaused = now - this.#lastFileAt >= MOMENT_MS || idle - this.#idleAtLastFile >= IDLE_MS;
    this.#mayEnd ||= hasPaused || (file !== undefined && this.#filesSeen.has(file));
    this.#lastFileAt = now;
    this.#idleAtLastFile = idle;
    if (this.#mayEnd && now - this.#startedAt >= MOMENT_MS) {
      this.#moment++;
      this.#startedAt = now;
      this.#mayEnd = false;
      this.#filesSeen = new Set();
      this.#statuses = new Map();
    }
    if (file !== undefined) this.#filesSeen.add(file);
  }

  status(path: string): Status {
    const cell = this.#statusCell(path);
    this.#inputs?.push(cell);
    return cell.value;
  }

  /** For results that are costly to work out. They are kept until their inputs change, or they go unused for long. */
  lasting<Value, Argument = void>(compute: Memo<Value, Argument>): Memo<Value, Argument> {
    return this.#memo(compute, LASTING_MOMENTS);
  }

  /** For cheap results, and for keys that come from what users type. They are dropped soon after their last use. */
  brief<Value, Argument = void>(compute: Memo<Value, Argument>): Memo<Value, Argument> {
    return this.#memo(compute, BRIEF_MOMENTS);
  }

  /** For a result that goes on reading the disk after it is made. It lasts one moment, and so does all that uses it. */
  momentary<Value extends object>(compute: Memo<Value>): Memo<Value> {
    return this.brief((key) => {
      this.#inputs?.push({ key: "", value: { ...MISSING, changedAt: NaN }, inputs: [], moment: this.#moment });
      return compute(key);
    });
  }

  #memo<Value, Argument>(compute: Memo<Value, Argument>, idleMoments: number): Memo<Value, Argument> {
    const cells = new Map<string, Cell<Value>>();
    const bare = new Map<string, Value>();
    let sweptAt = this.#moment;
    return (key, argument) => {
      if (this.isEndless) {
        let value = bare.get(key);
        if (value === undefined && !bare.has(key)) bare.set(key, (value = compute(key, argument)));
        return value as Value;
      }
      if (this.#moment - sweptAt > idleMoments) {
        sweptAt = this.#moment;
        for (const [old, cell] of cells) if (sweptAt - cell.moment > idleMoments) cells.delete(old);
      }
      let cell = cells.get(key);
      if (!cell || (cell.moment !== this.#moment && !this.#holds(cell)))
        cells.set(key, (cell = this.#compute(compute, key, argument)));
      this.#inputs?.push(cell);
      return cell.value;
    };
  }

  #compute<Value>(compute: Memo<Value, never>, key: string, argument: unknown): Cell<Value> {
    const outer = this.#inputs;
    const read: Cell<unknown>[] = (this.#inputs = []);
    try {
      const value = compute(key, argument as never);
      // A batch run keeps every cell, so each holds little: a copy has no spare room, and only a value that is no
      // object is ever computed again from its `argument`.
      const inputs = read.length > 16 ? [...new Set(read)] : read.slice();
      const kept = typeof value === "object" ? undefined : argument;
      return { key, value, compute, argument: kept, inputs, moment: this.#moment };
    } finally {
      this.#inputs = outer;
    }
  }

  #statusCell(key: string): Cell<Status> {
    return getOrAdd(this.#statuses, key, () => ({ key, value: readStatus(key), inputs: [], moment: this.#moment }));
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

  /** A string or flag that comes out the same still holds, so a new file in a home folder does not undo everything. */
  #comesOutTheSame(cell: Cell<unknown>, compute: Memo<unknown, never>): boolean {
    if (typeof cell.value === "object") return false;
    const again = this.#compute(compute, cell.key, cell.argument);
    cell.inputs = again.inputs;
    return again.value === cell.value;
  }
}

function isSame(a: Status, b: Status): boolean {
  return a.changedAt === b.changedAt && a.size === b.size && a.inode === b.inode;
}
