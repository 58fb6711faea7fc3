import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, type Dirent } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { once } from "../base/maps.js";
import { childOf, nameOf, normalizePath, parentOf } from "../base/paths.js";
import { compareText } from "../base/text.js";
import { Cache, type Memo, type Status } from "./cache.js";
import { optionalPaths } from "./git.js";

/** Why a file or folder is of no use. `problem` completes a sentence that starts with the path. */
export interface Unreadable {
  readonly path: string;
  readonly problem: string;
}

export function isUnreadable(value: object): value is Unreadable {
  return "problem" in value;
}

export type ChildKind = "file" | "folder" | "link";

export interface Listing {
  /** In the order of their names, without pipes, sockets and devices. */
  readonly children: ReadonlyMap<string, ChildKind>;
  readonly problem?: string;
}

/** What an overlay puts at a path, in place of what is on disk. */
export interface OverlayStatus extends Status {
  /** For a file that is not new: the path on disk that its text is read from. */
  readonly source?: string;
  /** For a file whose text differs from that on disk. */
  readonly text?: string;
  readonly children?: Listing["children"];
}

/** Changes that are tried in memory, by real path. */
export type Overlay = ReadonlyMap<string, OverlayStatus>;

const MAX_SOURCE_MEGABYTES = 5;
const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(["node_modules", ".git"]);

function describeFailure(error: unknown): string {
  return `cannot be read (${(error as NodeJS.ErrnoException).code ?? String(error)})`;
}

function kindOf(child: Dirent): ChildKind | undefined {
  return child.isFile() ? "file" : child.isDirectory() ? "folder" : child.isSymbolicLink() ? "link" : undefined;
}

/** One buffer serves all source files. Its length is the limit, which spares asking each file for its size. */
const sourceBuffer = once(() => Buffer.allocUnsafeSlow(MAX_SOURCE_MEGABYTES * 2 ** 20 + 1));

/** Undefined if the file is too large. */
function readWithinLimit(path: string): string | undefined {
  const buffer = sourceBuffer();
  const descriptor = openSync(path, "r");
  try {
    for (let length = 0; length < buffer.length;) {
      const more = readSync(descriptor, buffer, length, buffer.length - length, null);
      if (more === 0) return legacyHookDecode(buffer.subarray(0, length));
      length += more;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Every read of the project's files. Each one is noted in the cache, so that results that used it stay fresh. */
export class Disk {
  readonly cache: Cache = new Cache();

  /**
   * The files and submodules of a folder's repository that are not checked out. It starts git, so rules ask only when
   * they are about to report something as missing.
   */
  readonly leftOut: Memo<ReadonlySet<string>> = this.cache.momentary(
    (folder) =>
      new Set(optionalPaths(folder).filter((path) => !this.isFile(path) && this.list(path).children.size === 0)),
  );

  /** The listings read in the cache's first moment, in which the disk is taken not to change. */
  readonly #listed: Map<string, Listing["children"]> = new Map();

  #overlay: Overlay = new Map();

  get overlay(): Overlay {
    return this.#overlay;
  }

  /** From now on, every read sees the overlay in place of the disk. Cached results that rest on a change are worked out again. */
  useOverlay(overlay: Overlay): void {
    this.#overlay = overlay;
    this.cache.useOverlay(overlay);
  }

  isFile(path: string): boolean {
    return this.#kindOf(path) === "file";
  }

  isFolder(path: string): boolean {
    return this.#kindOf(path) === "folder";
  }

  /** A command need not notice changes, so it looks in the folder's listing and saves a `stat` for each file. */
  #kindOf(path: string): Status["kind"] {
    const listed = this.cache.isEndless ? this.#listed.get(parentOf(path))?.get(nameOf(path)) : undefined;
    return listed === "file" || listed === "folder" ? listed : this.cache.status(path).kind;
  }

  /** The nearest file of a name, in a folder or above it. */
  nearestAbove(folder: string, name: string): string | undefined {
    if (this.isFile(childOf(folder, name))) return childOf(folder, name);
    return parentOf(folder) === folder ? undefined : this.nearestAbove(parentOf(folder), name);
  }

  /** A cached search for the first thing that `find` gives, in a folder or above it. */
  searchUpward<Found>(find: (folder: string) => Found | undefined): Memo<Found | undefined> {
    const search: Memo<Found | undefined> = this.cache.brief(
      (folder) => find(folder) ?? (parentOf(folder) === folder ? undefined : search(parentOf(folder))),
    );
    return search;
  }

  /** UTF-8, or UTF-16 where a byte order mark says so. */
  readText(path: string): string | Unreadable {
    return this.#read(path, (source) => legacyHookDecode(readFileSync(source)));
  }

  /** The text as UTF-8 with its byte order mark, which a fix must keep. Empty if the file cannot be read. */
  readAsEslint(path: string): string {
    const text = this.#read(path, (source) => readFileSync(source, "utf8"));
    return typeof text === "string" ? text : "";
  }

  /** As `readText`, with a limit on the size. */
  readSource(path: string): string | Unreadable {
    return this.#read(
      path,
      (source) => readWithinLimit(source) ?? { path, problem: `is larger than ${MAX_SOURCE_MEGABYTES} MB` },
    );
  }

  #read(path: string, read: (source: string) => string | Unreadable): string | Unreadable {
    if (!this.isFile(path)) return { path, problem: "cannot be read (no such file)" };
    try {
      const overlaid = this.#overlay.get(path);
      return overlaid?.text ?? read(overlaid?.source ?? path);
    } catch (error) {
      return { path, problem: describeFailure(error) };
    }
  }

  readonly list: Memo<Listing> = this.cache.brief((folder) => {
    if (!this.isFolder(folder)) return { children: new Map() };
    const overlaid = this.#overlay.get(folder)?.children;
    if (overlaid) return { children: overlaid };
    try {
      const children = new Map<string, ChildKind>();
      for (const child of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name))) {
        const kind = kindOf(child);
        if (kind) children.set(child.name, kind);
      }
      if (this.cache.isEndless) this.#listed.set(folder, children);
      return { children };
    } catch (error) {
      return { children: new Map(), problem: describeFailure(error) };
    }
  });

  /** The path behind any symbolic link, in the letter case of the disk. What does not exist is kept as it is. */
  realPath(path: string): string {
    const parent = parentOf(path);
    return parent === path ? path : this.realPathIn(this.realFolder(parent), nameOf(path));
  }

  /** As `realPath`, for a name in a folder whose real path is known. */
  realPathIn(folder: string, name: string): string {
    const kind = this.list(folder).children.get(name);
    if (kind === "file" || kind === "folder") return childOf(folder, name);
    const spelt = kind ? name : (this.#spellings(folder).get(name.toLowerCase()) ?? name);
    return this.#behindLinks(childOf(folder, spelt));
  }

  readonly realFolder: Memo<string> = this.cache.brief((folder) => this.realPath(folder));

  readonly #spellings: Memo<ReadonlyMap<string, string>> = this.cache.brief(
    (folder) => new Map([...this.list(folder).children.keys()].map((name) => [name.toLowerCase(), name])),
  );

  #behindLinks(path: string): string {
    if (this.cache.status(path).kind === "none") return path;
    try {
      return normalizePath(realpathSync.native(path));
    } catch {
      // It was deleted just now.
      return path;
    }
  }

  /** The files below a folder, in a fixed order. Links are not followed, so a loop of them is harmless. */
  *walk(top: string, enters: (folder: string) => boolean = (): boolean => true): Generator<string> {
    const pending = [top];
    for (const folder of pending) {
      for (const [name, kind] of this.list(folder).children) {
        const path = childOf(folder, name);
        if (kind !== "folder") {
          if (kind === "file" || this.isFile(path)) yield path;
        } else if (!SKIPPED_FOLDERS.has(name) && enters(path)) {
          pending.push(path);
        }
      }
    }
  }
}
