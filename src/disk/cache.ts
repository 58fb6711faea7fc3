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
/** The first moment. Most commands never call `startFile` and so stay in it, and their results track no paths. */
const ENDLESS_MOMENT = 0;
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
interface CacheCell<Value = unknown> {
  readonly value: Value;
  /** Set for a cell that holds the Status of a path. */
  readonly path?: string;
  /**
   * Set for a primitive value. If it comes out the same after its inputs changed, the cells that read it still hold.
   */
  readonly computeAgain?: () => CacheCell<Value>;
  /** The cells that were read to compute it. */
  inputs: Iterable<CacheCell>;
  /** The last moment in which it was known to hold, or -1 once it is stale. */
  moment: number;
}

/** A function whose results are cached. */
export type Memo<Value, Input = string> = (input: Input) => Value;

/** Runs `use` on a cached object that reads more of the disk as it is used. Those reads become its inputs too. */
export type Growing<Value> = <Result>(use: (value: Value) => Result) => Result;

export const MISSING: Status = { kind: "none", size: 0, changedAt: 0, inode: 0 };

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
  #statuses: Map<string, CacheCell<Status>> = new Map();
  /** While a result is being computed, it gathers each cell that is read. */
  #inputs: Set<CacheCell> | undefined;
  /** Set once a command has called `useOverlay`. */
  #overlay: ReadonlyMap<string, Status> | undefined;

  get moment(): number {
    return this.#moment;
  }

  get isEndless(): boolean {
    return this.#moment === ENDLESS_MOMENT;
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

  /** Starts a moment in which these paths have these statuses, and all others are as they were first read. */
  useOverlay(statuses: ReadonlyMap<string, Status>): void {
    for (const path of [...(this.#overlay?.keys() ?? []), ...statuses.keys()])
      if (statuses.get(path) !== this.#overlay?.get(path)) this.#statuses.delete(path);
    this.#overlay = statuses;
    this.#moment++;
  }

  status(path: string): Status {
    const cell = this.#statusCell(path);
    this.#inputs?.add(cell);
    return cell.value;
  }

  /**
   * For results that are costly to work out. They are kept until their inputs change, or they go unused for long.
   * Without `keyOf`, the input itself is the key.
   */
  lasting<Value, Input = string>(compute: Memo<Value, Input>, keyOf?: (input: Input) => string): Memo<Value, Input> {
    return this.#memo(compute, keyOf, LASTING_MOMENTS);
  }

  /** For cheap results, and for keys that come from what users type. They are dropped soon after their last use. */
  brief<Value, Input = string>(compute: Memo<Value, Input>, keyOf?: (input: Input) => string): Memo<Value, Input> {
    return this.#memo(compute, keyOf, BRIEF_MOMENTS);
  }

  /** For a result that rests on more than the disk, such as an answer of git. It lasts one moment. */
  momentary<Value extends object>(compute: Memo<Value>): Memo<Value> {
    return this.brief((key) => {
      this.#inputs?.add({ value: undefined, inputs: [], moment: -1 });
      return compute(key);
    });
  }

  /** For an object such as a search. It is made anew once anything that it has read so far changes. */
  growing<Value>(create: () => Value): Growing<Value> {
    let cell: (CacheCell<Value> & { inputs: Set<CacheCell> }) | undefined;
    return (use) => {
      // An object from the first moment cannot be checked, since its reads were not all tracked.
      if (!this.isEndless && cell?.moment === ENDLESS_MOMENT) cell = undefined;
      if (!cell || !this.#holds(cell)) cell = { value: create(), inputs: new Set(), moment: this.#moment };
      const { value, inputs } = cell;
      this.#inputs?.add(cell);
      return this.#tracking(inputs, use, value);
    };
  }

  #memo<Value, Input>(
    compute: Memo<Value, Input>,
    keyOf: ((input: Input) => string) | undefined,
    idleMoments: number,
  ): Memo<Value, Input> {
    const cells = new Map<unknown, CacheCell<Value>>();
    const untracked = new Map<unknown, Value>();
    let sweptAt = this.#moment;
    return (input) => {
      const key = keyOf ? keyOf(input) : input;
      if (this.isEndless) {
        let value = untracked.get(key);
        if (value === undefined && !untracked.has(key)) untracked.set(key, (value = compute(input)));
        return value as Value;
      }
      if (this.#moment - sweptAt > idleMoments && !this.#overlay) {
        sweptAt = this.#moment;
        for (const [old, cell] of cells) if (sweptAt - cell.moment > idleMoments) cells.delete(old);
      }
      let cell = cells.get(key);
      if (!cell || !this.#holds(cell)) cells.set(key, (cell = this.#compute(compute, input)));
      this.#inputs?.add(cell);
      return cell.value;
    };
  }

  #compute<Value, Input>(compute: Memo<Value, Input>, input: Input): CacheCell<Value> {
    const inputs = new Set<CacheCell>();
    const value = this.#tracking(inputs, compute, input);
    const computeAgain = typeof value === "object" ? undefined : (): CacheCell<Value> => this.#compute(compute, input);
    // A batch run keeps every cell, and a list takes less room than a set.
    return { value, computeAgain, inputs: [...inputs], moment: this.#moment };
  }

  /** Calls `compute`, and adds each cell that it reads to `inputs`. */
  #tracking<Value, Input>(inputs: Set<CacheCell>, compute: (input: Input) => Value, input: Input): Value {
    const outer = this.#inputs;
    this.#inputs = inputs;
    try {
      return compute(input);
    } finally {
      this.#inputs = outer;
    }
  }

  #statusCell(path: string): CacheCell<Status> {
    return getOrAdd(this.#statuses, path, () => {
      const value = this.#overlay?.get(path) ?? readStatus(path);
      return { path, value, inputs: [], moment: this.#moment };
    });
  }

  #holds(cell: CacheCell): boolean {
    if (cell.moment === this.#moment) return true;
    if (cell.moment < 0) return false;
    const holds =
      cell.path === undefined
        ? this.#allHold(cell.inputs) || this.#comesOutTheSame(cell)
        : isSame(cell.value as Status, this.#statusCell(cell.path).value);
    cell.moment = holds ? this.#moment : -1;
    return holds;
  }

  #allHold(cells: Iterable<CacheCell>): boolean {
    for (const cell of cells) if (!this.#holds(cell)) return false;
    return true;
  }

  /** This stops a change from spreading: a new file in the home folder leaves "the nearest config" as it was. */
  #comesOutTheSame(cell: CacheCell): boolean {
    const again = cell.computeAgain?.();
    if (again) cell.inputs = again.inputs;
    return again !== undefined && again.value === cell.value;
  }
}

function isSame(a: Status, b: Status): boolean {
  return a === b || (a.changedAt === b.changedAt && a.size === b.size && a.inode === b.inode);
}
