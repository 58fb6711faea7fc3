import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Disk, type Unreadable } from "../disk/disk.js";
import { mayHaveDirectives } from "../syntax/directives.js";
import { exportsOf, mayReexport, type Exports } from "../syntax/exports.js";
import { findMembersRead, type MembersRead } from "../syntax/members.js";
import { parseDeclaredNames, parseReferences, parseTree, skimReferences, type Tree } from "../syntax/parse.js";
import type { Reference } from "../syntax/reference.js";
import { scriptOf, type Script } from "../syntax/script.js";
import { startupOf, type Startup } from "../syntax/startup.js";

/** The imports and exports of the source files on disk, by their real paths. */
export class Sources {
  readonly references: Memo<readonly Reference[] | Unreadable>;
  /** As `references`, at a fraction of the cost, for callers to which a syntax error after the imports is no concern. */
  readonly skimmed: Memo<readonly Reference[] | Unreadable>;
  /** It costs more than `references`, and includes them. */
  readonly exports: Memo<Exports | Unreadable>;
  readonly startup: Memo<Startup | Unreadable>;
  readonly declaredNames: Memo<ReadonlySet<string> | Unreadable>;
  readonly membersRead: Memo<MembersRead | Unreadable>;
  /** None for a file that cannot be read. */
  readonly directives: Memo<readonly string[]>;
  /** False if a file is sure to pass on no import as it is. */
  readonly mayReexport: Memo<boolean>;
  readonly #disk: Disk;
  #latest: { readonly path: string; readonly moment: number; readonly script: Script | Unreadable } | undefined;

  constructor(disk: Disk) {
    this.#disk = disk;
    this.references = disk.cache.lasting((path) => this.#parse(path, parseReferences));
    this.skimmed = disk.cache.lasting((path) => this.#parse(path, skimReferences));
    this.declaredNames = disk.cache.lasting((path) => this.#parse(path, parseDeclaredNames));
    this.exports = disk.cache.lasting((path) => this.#readTree(path, exportsOf));
    this.startup = disk.cache.lasting((path) => this.#readTree(path, startupOf));
    this.membersRead = disk.cache.lasting((path) => this.#readTree(path, findMembersRead));
    this.directives = disk.cache.lasting((path) => {
      const script = this.script(path);
      const startup = !isUnreadable(script) && mayHaveDirectives(script.code) ? this.startup(path) : undefined;
      return !startup || isUnreadable(startup) ? [] : startup.directives;
    });
    this.mayReexport = disk.cache.lasting((path) => {
      const script = this.script(path);
      return isUnreadable(script) || mayReexport(script.code);
    });
  }

  /** A file's code. Only the latest is kept, since a command reads a file's text and then has it parsed. */
  script(path: string): Script | Unreadable {
    const { moment } = this.#disk.cache;
    // `isFile` tells the cache that the caller's result rests on the file.
    if (this.#latest?.path === path && this.#latest.moment === moment && this.#disk.isFile(path))
      return this.#latest.script;
    const text = this.#disk.readSource(path);
    this.#latest = { path, moment, script: typeof text === "string" ? scriptOf(path, text) : text };
    return this.#latest.script;
  }

  #readTree<Result extends object>(path: string, read: (tree: Tree, script: Script) => Result): Result | Unreadable {
    return this.#parse(path, (script) => {
      const tree = parseTree(script);
      return typeof tree === "string" ? tree : read(tree, script);
    });
  }

  #parse<Result extends object>(path: string, parse: (script: Script) => Result | string): Result | Unreadable {
    const script = this.script(path);
    const result = isUnreadable(script) ? script : parse(script);
    return typeof result === "string" ? { path, problem: result } : result;
  }
}
