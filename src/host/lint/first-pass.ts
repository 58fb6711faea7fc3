// Hands files to a thread that judges them. Loading ESLint and the config takes as long as reading thousands of files,
// so a command starts the thread first, and both go on at once.
import { on } from "node:events";
import { Worker, type ResourceLimits } from "node:worker_threads";
import { getOrAdd } from "../../base/maps.js";
import type { Peers } from "../../graph/peers.js";
import type { Command, Invocation } from "../../cli/command.js";
import type { Terminal } from "../../cli/terminal.js";
import type { LintedFile } from "../files.js";
import type { FileConfig } from "../host.js";
import { NO_MORE, type Order, type Setup, type Start, type Verdict } from "./protocol.js";

const THREAD = new URL("../cli/lint-thread.js", import.meta.url);
const FILES_IN_AN_ORDER = 250;
const LIMITS: ResourceLimits = {
  // Most of what the thread makes it keeps, so more room for new objects would only cost memory.
  maxYoungGenerationSizeMb: 6,
  // By default V8 reserves 512 MB, which `ulimit -v` may not leave.
  codeRangeSizeMb: 64,
};

/** The files of one set-up that are not sent yet. */
interface Queue {
  readonly setup: Setup;
  files: LintedFile[];
}

export type LintingCommand = (invocation: Invocation, terminal: Terminal, firstPass: FirstPass) => Promise<number>;

/** Starts the thread before the command's own code is loaded. */
export function withFirstPass(load: () => Promise<LintingCommand>): Command {
  return async (invocation, terminal) => {
    const firstPass = new FirstPass({ cwd: invocation.cwd, paths: invocation.positionals });
    return (await load())(invocation, terminal, firstPass);
  };
}

export class FirstPass {
  /** For the files that are answered so far. */
  readonly verdicts: Map<LintedFile, Verdict> = new Map();
  readonly #worker: Worker;
  readonly #answers: AsyncIterator<unknown[]>;
  readonly #queues: Map<FileConfig, Map<Peers, Queue>> = new Map();
  /** The files of each order that is not answered yet. */
  readonly #sent: LintedFile[][] = [];

  constructor(start: Start) {
    this.#worker = new Worker(THREAD, {
      workerData: start,
      resourceLimits: LIMITS,
    });
    this.#answers = on(this.#worker, "message");
    // A command that fails must not wait for the thread.
    this.#worker.unref();
  }

  add(file: LintedFile, { ignoresBaseline }: Pick<Setup, "ignoresBaseline">): void {
    const { config, toCheck } = file;
    const { peers, configFolder } = toCheck!.architectures[0]!;
    const byPeers = getOrAdd(this.#queues, config, () => new Map());
    const queue = getOrAdd(byPeers, peers, () => {
      const calls = peers.all.map(({ policy, namedConfig }) => ({ config: policy.config, namedConfig }));
      const rules = Object.fromEntries([...config.rules].map(([{ name }, options]) => [name, options]));
      return { setup: { calls, configFolder, rules, prefixes: config.prefixes, ignoresBaseline }, files: [] };
    });
    if (queue.files.push(file) === FILES_IN_AN_ORDER) this.#send(queue);
  }

  /** For a file that only ESLint can judge. */
  passOver(file: LintedFile): void {
    this.verdicts.set(file, undefined);
  }

  /** Call it after the last file. It gives every file, in the order in which the verdicts come. */
  sendRest(): LintedFile[] {
    for (const byPeers of this.#queues.values()) for (const queue of byPeers.values()) this.#send(queue);
    this.#worker.postMessage(NO_MORE);
    return [...this.verdicts.keys(), ...this.#sent.flat()];
  }

  /** Waits for the answer to the next order. */
  async receive(): Promise<void> {
    this.#worker.ref();
    const [answer] = (await this.#answers.next()).value as [Verdict[]];
    this.#worker.unref();
    for (const [index, file] of this.#sent.shift()!.entries()) this.verdicts.set(file, answer[index]);
  }

  #send(queue: Queue): void {
    const { setup, files } = queue;
    if (files.length === 0) return;
    queue.files = [];
    this.#sent.push(files);
    this.#worker.postMessage({ setup, paths: files.map(({ toCheck }) => toCheck!.path) } satisfies Order);
  }
}
