import type { Memo, Status } from "../disk/cache.js";
import type { Disk, Unreadable } from "../disk/disk.js";
import { exportsOf, type Exports } from "../imports/exports.js";
import { parseReferences, parseTree } from "../imports/parse.js";
import type { Reference } from "../imports/reference.js";
import { scriptOf, type Script } from "../imports/script.js";

const MAX_MEGABYTES = 5;
const DECLARATION =
  /^(?:export (?:async |abstract )?(?:function|class|const|let|var|enum|interface|type)|let) ([\w$]+)/gm;

export function isUnreadable(value: object): value is Unreadable {
  return "problem" in value;
}

/** What the source files on disk hold. */
export class Sources {
  readonly references: Memo<readonly Reference[] | Unreadable>;
  readonly exports: Memo<Exports | Unreadable>;
  /** The names that a file plainly declares at its top level. It is found without parsing, so it may miss some. */
  readonly declaredNames: Memo<ReadonlySet<string>>;
  readonly #disk: Disk;
  /** How many bytes of text to keep. A command, which reads all files and then ends, raises it. */
  textBudget: number = 256 * 1024;
  readonly #recent: Map<string, { status: Status; script: Script | Unreadable }> = new Map();
  #recentSize: number = 0;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.references = disk.cache.lasting((path) => this.#parsed(path, parseReferences));
    this.declaredNames = disk.cache.lasting((path) => {
      const script = this.script(path);
      return new Set(isUnreadable(script) ? [] : Array.from(script.code.matchAll(DECLARATION), (match) => match[1]!));
    });
    this.exports = disk.cache.lasting((path) =>
      this.#parsed(path, (script) => {
        const tree = parseTree(script);
        return typeof tree === "string" ? tree : exportsOf(tree);
      }),
    );
  }

  /** A file is often wanted again soon, so the latest texts are kept. */
  script(path: string): Script | Unreadable {
    const status = this.#disk.cache.status(path);
    const known = this.#recent.get(path);
    if (known?.status === status) return known.script;
    if (this.#recentSize > this.textBudget) {
      this.#recent.clear();
      this.#recentSize = 0;
    }
    const script = this.#read(path);
    this.#recent.set(path, { status, script });
    this.#recentSize += status.size + 1;
    return script;
  }

  #read(path: string): Script | Unreadable {
    if (this.#disk.cache.status(path).size > MAX_MEGABYTES * 1024 * 1024)
      return { path, problem: `is larger than ${MAX_MEGABYTES} MB` };
    const text = this.#disk.readText(path);
    return typeof text === "string" ? scriptOf(path, text) : text;
  }

  #parsed<Result extends object>(path: string, parse: (script: Script) => Result | string): Result | Unreadable {
    const script = this.script(path);
    const result = isUnreadable(script) ? script : parse(script);
    return typeof result === "string" ? { path, problem: result } : result;
  }
}
