// Keeps results for as long as the files behind them stay the same, with no watcher and no timer.
//
// Time passes in moments. Within a moment the disk is taken to stand still. Each result remembers what it looked at,
// and its first use in a later moment looks at only those paths again.
import { statSync } from "node:fs";

const MOMENT_MS = 900;
const IDLE_MOMENTS = 300;

export interface Status {
  readonly kind: "file" | "folder" | "none";
  readonly size: number;
  /** Differs once the path has changed. NaN where a further change might not show. */
  readonly changedAt: number;
  readonly inode: number;
}

interface Cell<Value> {
  readonly value: Value;
  readonly inputs: readonly Cell<unknown>[];
  /** Set on the cells that hold a Status. */
  readonly path: string | undefined;
  /** The last moment in which it was known to hold, or -1 once it is stale. */
  moment: number;
}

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
  #inputs: Set<Cell<unknown>> | undefined;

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
    this.#inputs?.add(cell);
    return cell.value;
  }

  /** For results that are costly to work out. They are kept until their inputs change, or they go unused for long. */
  lasting<Value>(compute: Memo<Value>): Memo<Value> {
    return this.#memo(compute, IDLE_MOMENTS);
  }

  /** For cheap results, and for keys that come from what users type. They are dropped with the moment. */
  brief<Value>(compute: Memo<Value>): Memo<Value> {
    return this.#memo(compute, 0);
  }

  #memo<Value>(compute: Memo<Value>, idleMoments: number): Memo<Value> {
    const cells = new Map<string, Cell<Value>>();
    let sweptAt = this.#moment;
    return (key) => {
      if (this.#moment - sweptAt > idleMoments) {
        sweptAt = this.#moment;
        for (const [old, cell] of cells) if (sweptAt - cell.moment > idleMoments) cells.delete(old);
      }
      let cell = cells.get(key);
      if (!cell || !this.#holds(cell)) cells.set(key, (cell = this.#compute(compute, key)));
      if (cell.inputs.length > 0) this.#inputs?.add(cell);
      return cell.value;
    };
  }

  #compute<Value>(compute: Memo<Value>, key: string): Cell<Value> {
    const outer = this.#inputs;
    const inputs = (this.#inputs = new Set());
    try {
      const value = compute(key);
      return { value, inputs: inputs.size > 0 ? [...inputs] : NO_INPUTS, path: undefined, moment: this.#moment };
    } finally {
      this.#inputs = outer;
    }
  }

  #statusCell(path: string): Cell<Status> {
    let cell = this.#statuses.get(path);
    if (!cell)
      this.#statuses.set(path, (cell = { value: readStatus(path), inputs: NO_INPUTS, path, moment: this.#moment }));
    return cell;
  }

  #holds(cell: Cell<unknown>): boolean {
    if (cell.moment === this.#moment) return true;
    if (cell.moment < 0) return false;
    const holds =
      cell.path === undefined
        ? cell.inputs.every((input) => this.#holds(input))
        : isSame(cell.value as Status, this.#statusCell(cell.path).value);
    cell.moment = holds ? this.#moment : -1;
    return holds;
  }
}

function isSame(a: Status, b: Status): boolean {
  return a.changedAt === b.changedAt && a.size === b.size && a.inode === b.inode;
}
