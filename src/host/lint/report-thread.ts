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

export interface Batch {
  readonly definitions: Definitions;
  readonly linting: Linting;
  readonly writesBaseline: boolean | undefined;
  /** Real paths. */
  readonly paths: string[];
}

export interface Answer {
  /** By a file's index in the batch. It leaves out the files in which the thread has found nothing. */
  readonly results: readonly (readonly [index: number, result: FileResult | Unfinished])[];
  readonly judgedFiles: number;
}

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

  /** Call it after the last file. `onResult` gets the files in which something was found. It gives the number of judged files. */
  async receiveAll(onResult: (tag: Tag, result: FileResult | Unfinished) => void): Promise<number> {
    for (const byArchitectures of this.#waiting.values()) for (const each of byArchitectures.values()) this.#send(each);
    let judgedFiles = 0;
    for (const tags of withProgress("Checking", this.#sent)) {
      const [answer] = (await this.#answers.next()).value as [Answer];
      for (const [index, result] of answer.results) onResult(itemAt(tags, index), result);
      judgedFiles += answer.judgedFiles;
    }
    // thread.ts has turned V8's inlining off for the whole process, and ESLint may still have many files to lint.
    setFlagsFromString("--turbo-inlining");
    return judgedFiles;
  }

  stop(): void {
    void this.#worker.terminate();
  }

  #send({ batch, tags }: { batch: Batch; tags: Tag[] }): void {
    this.#sent.push(tags);
    this.#worker.postMessage(batch);
  }
}
