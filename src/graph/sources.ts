import { isComponent } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import type { Memo } from "../disk/cache.js";
import { isUnreadable, type Disk, type Unreadable } from "../disk/disk.js";
import type { Resolver } from "../resolve/resolver.js";
import { directivesOf, mayHaveDirectives } from "../syntax/directives.js";
import { exportsOf, mayReexport, type Exports } from "../syntax/exports.js";
import { findMembersRead, PASSED_ON, type MemberPath, type MembersRead } from "../syntax/members.js";
import { parseOwnExports, parseTree, skimReferences, type Code, type OwnExports, type Tree } from "../syntax/parse.js";
import { keyOfReference, type Reference } from "../syntax/reference.js";
import { scriptOf, type Script } from "../syntax/script.js";
import { startupOf, type Startup } from "../syntax/startup.js";
import { findImportUses, type ImportUses } from "../syntax/usage.js";
import { withAutoImports } from "./auto-imports.js";

const SIGN_OF_COMMONJS = /\b(?:module\.exports|exports\s*[.[=,)]|require\s*\(|export\s*=)/;

export interface SourceFile {
  /** Its real path. */
  readonly absolute: string;
  /** As an editor has it, saved or not. Without it, the file is as on disk. */
  readonly code?: Code;
}

// A file is checked again for each architecture, and for each edit that is tried.
const usesByCode: WeakMap<Code, ImportUses> = new WeakMap();
const membersByCode: WeakMap<Code, MembersRead> = new WeakMap();

/** The imports and exports of the source files on disk, by their real paths. */
export class Sources {
  /** It parses as little as it can, and so may pass over a syntax error after the imports. */
  readonly references: Memo<readonly Reference[] | Unreadable>;
  /** It needs the whole syntax tree, and so costs more than `references`. */
  readonly exports: Memo<Exports | Unreadable>;
  readonly startup: Memo<Startup | Unreadable>;
  readonly ownExports: Memo<OwnExports | Unreadable>;
  /** False if a file is sure to re-export nothing. It builds no syntax tree. */
  readonly mayReexport: Memo<boolean>;
  readonly #membersRead: Memo<MembersRead | Unreadable>;
  readonly #directives: Memo<readonly string[]>;
  readonly #disk: Disk;
  readonly #resolver: Resolver;
  #latest: { readonly path: string; readonly moment: number; readonly script: Script | Unreadable } | undefined;

  constructor(disk: Disk, resolver: Resolver) {
    this.#disk = disk;
    this.#resolver = resolver;
    this.references = disk.cache.lasting((path) =>
      // An auto-imported name may be anywhere in the file.
      resolver.autoImports.listsFor(path).length > 0
        ? this.#readTree(path, ({ references }) => references)
        : this.#parse(path, skimReferences),
    );
    this.ownExports = disk.cache.lasting((path) => this.#parse(path, parseOwnExports));
    this.exports = disk.cache.lasting((path) => this.#readTree(path, exportsOf));
    this.startup = disk.cache.lasting((path) => this.#readTree(path, startupOf));
    this.#membersRead = disk.cache.lasting((path) => this.#readTree(path, findMembersRead));
    this.#directives = disk.cache.lasting((path) => {
      const script = this.script(path);
      const startup = !isUnreadable(script) && mayHaveDirectives(script.code) ? this.startup(path) : undefined;
      return !startup || isUnreadable(startup) ? [] : startup.directives;
    });
    this.mayReexport = disk.cache.lasting((path) => {
      const script = this.script(path);
      if (isUnreadable(script)) return true;
      if (!mayReexport(script.code)) return false;
      // `ownExports` sees only the syntax of ES modules.
      if (SIGN_OF_COMMONJS.test(script.code)) return true;
      const own = this.ownExports(path);
      return isUnreadable(own) || own.mayReexport;
    });
  }

  /** The references from which a file exports something again. It has none if it cannot be read. */
  reexportedReferences(path: string): Reference[] {
    const exports = this.mayReexport(path) ? this.exports(path) : undefined;
    if (!exports || isUnreadable(exports)) return [];
    const reexported = [...exports.named.values()].flatMap(({ reexport }) => reexport?.reference ?? []);
    return [...new Set([...exports.stars, ...reexported])];
  }

  /** A file's code. Only the latest is cached, which serves the usual order: search a file's text, then parse it. */
  script(path: string): Script | Unreadable {
    const { moment } = this.#disk.cache;
    // `isFile` tells the cache that the caller's result rests on the file.
    if (this.#latest?.path === path && this.#latest.moment === moment && this.#disk.isFile(path))
      return this.#latest.script;
    const text = this.#disk.readSource(path);
    this.#latest = { path, moment, script: typeof text === "string" ? scriptOf(path, text) : text };
    return this.#latest.script;
  }

  /** The whole tree of a file's code, saved or not, with its auto-imports among the references. Or else why there is none. */
  tree(path: string, script: Script): Tree | string {
    const tree = parseTree(script);
    return typeof tree === "string" ? tree : withAutoImports(this.#resolver, path, script.text, tree);
  }

  /** Why a file cannot be read or parsed as a whole, if that is so. */
  problemIn(path: string): Unreadable | undefined {
    const own = this.ownExports(path);
    return isUnreadable(own) ? own : undefined;
  }

  /** Such as "use client". A component has none, and nor has a file that cannot be read. */
  directivesIn({ absolute, code }: SourceFile): readonly string[] {
    return code && !isComponent(absolute) ? directivesOf(code.program) : this.#directives(absolute);
  }

  /** What a file does with each name that it imports. Undefined if it cannot be read. */
  importUsesIn({ absolute, code }: SourceFile): ImportUses | undefined {
    if (code) return getOrAdd(usesByCode, code, () => findImportUses(code, scriptOf(absolute, code.text)));
    const startup = this.startup(absolute);
    return isUnreadable(startup) ? undefined : startup.uses;
  }

  /** What a file reads of the file or package that one of its references imports. */
  membersReadIn({ absolute, code }: SourceFile, reference: Reference): readonly MemberPath[] {
    const members = code
      ? getOrAdd(membersByCode, code, () => findMembersRead(code, scriptOf(absolute, code.text)))
      : this.#membersRead(absolute);
    return (
      (isUnreadable(members) || reference.fileSet ? undefined : members.get(keyOfReference(reference))) ?? PASSED_ON
    );
  }

  #readTree<Result extends object>(path: string, read: (tree: Tree, script: Script) => Result): Result | Unreadable {
    return this.#parse(path, (script) => {
      const tree = this.tree(path, script);
      return typeof tree === "string" ? tree : read(tree, script);
    });
  }

  #parse<Result extends object>(path: string, parse: (script: Script) => Result | string): Result | Unreadable {
    const script = this.script(path);
    const result = isUnreadable(script) ? script : parse(script);
    return typeof result === "string" ? { path, problem: result } : result;
  }
}
