// Hands files to a thread that lints them. Loading ESLint and the config takes as long as reading thousands of files, so
// a command starts the thread first, and both go on at once.
import { on } from "node:events";
import { setFlagsFromString } from "node:v8";
import { Worker, type ResourceLimits } from "node:worker_threads";
import type { Architectures, Definitions } from "../../architecture/architecture.js";
import { itemAt } from "../../base/lists.js";
import { getOrAdd } from "../../base/maps.js";
import type { FileToCheck } from "../../check/file-to-check.js";
import { withProgress } from "../progress.js";
import type { FileResult } from "./results.js";
import type { Linting, Unfinished } from "./saved-file.js";

const THREAD = new URL("../cli/lint-thread.js", import.meta.url);
const FILES_IN_A_BATCH = 250;
const LIMITS: ResourceLimits = {
  // Most of what the thread makes it keeps, so more room for new objects would only cost memory.
  maxYoungGenerationSizeMb: 6,
  // By default V8 reserves 512 MB, which `ulimit -v` may not leave.
  codeRangeSizeMb: 64,
};

/** What the thread knows at its start, before the ESLint config has loaded. */
export interface Start {
  readonly cwd: string;
  /** As they were typed. None means the whole project. */
  readonly paths: readonly string[];
}

/** The thread answers it with a list that leaves out the files in which it has found nothing. */
export interface Batch {
  readonly definitions: Definitions;
  readonly linting: Linting;
  readonly writesBaseline: boolean | undefined;
  /** Real paths. */
  readonly paths: string[];
}

export type Answer = readonly (readonly [index: number, result: FileResult | Unfinished])[];

/** `Tag` is the caller's name for a file. */
export class ReportThread<Tag> {
  readonly #worker: Worker;
  readonly #answers: AsyncIterator<unknown[]>;
  readonly #waiting: Map<Linting, Map<Architectures, { batch: Batch; tags: Tag[] }>> = new Map();
  /** The tags of each batch that is sent. */
  readonly #sent: Tag[][] = [];

  constructor(start: Start) {
    this.#worker = new Worker(THREAD, { workerData: start, resourceLimits: LIMITS });
    this.#answers = on(this.#worker, "message");
  }

  add(tag: Tag, { path, architectures, writesBaseline }: FileToCheck, linting: Linting): void {
    const byArchitectures = getOrAdd(this.#waiting, linting, () => new Map());
    const { batch, tags } = getOrAdd(byArchitectures, architectures, () => ({
      batch: { definitions: architectures.definitions, linting, writesBaseline, paths: [] },
      tags: [],
    }));
    batch.paths.push(path);
    if (tags.push(tag) < FILES_IN_A_BATCH) return;
    this.#send({ batch, tags });
    byArchitectures.delete(architectures);
  }

  /** Call it after the last file. It leaves out the files in which the thread has found nothing. */
  async receiveAll(onResult: (tag: Tag, result: FileResult | Unfinished) => void): Promise<void> {
    for (const byArchitectures of this.#waiting.values()) for (const each of byArchitectures.values()) this.#send(each);
    for (const tags of withProgress("Checking", this.#sent)) {
      const [answer] = (await this.#answers.next()).value as [Answer];
      for (const [index, result] of answer) onResult(itemAt(tags, index), result);
    }
    // The thread has turned it off. The flag holds for the whole process, and ESLint may have a long way to go.
    setFlagsFromString("--turbo-inlining");
  }

  stop(): void {
    void this.#worker.terminate();
  }

  #send({ batch, tags }: { batch: Batch; tags: Tag[] }): void {
    this.#sent.push(tags);
    this.#worker.postMessage(batch);
  }
}
