import { readdirSync, readFileSync, realpathSync, type Dirent } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { childOf, nameOf, normalizePath, parentOf } from "../base/paths.js";
import { compareText } from "../base/text.js";
import { Cache, type Memo } from "./cache.js";

/** Why a file or folder is of no use. `problem` completes a sentence that starts with the path. */
export interface Unreadable {
  readonly path: string;
  readonly problem: string;
}

export function isUnreadable(value: object): value is Unreadable {
  return "problem" in value;
}

export interface Listing {
  readonly entries: ReadonlyMap<string, "file" | "folder" | "link">;
  readonly problem?: string;
}

const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(["node_modules", ".git"]);

function describeFailure(error: unknown): string {
  return `cannot be read (${(error as NodeJS.ErrnoException).code ?? String(error)})`;
}

function kindOf(entry: Dirent): "file" | "folder" | "link" {
  return entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "file";
}

/** Every read of the project's files. Each one is noted in the cache, so that results that used it stay fresh. */
export class Disk {
  readonly cache: Cache = new Cache();

  isFile(path: string): boolean {
    return this.cache.status(path).kind === "file";
  }

  isFolder(path: string): boolean {
    return this.cache.status(path).kind === "folder";
  }

  /** The nearest file of a name, in a folder or above it. */
  nearestAbove(folder: string, name: string): string | undefined {
    if (this.isFile(childOf(folder, name))) return childOf(folder, name);
    return parentOf(folder) === folder ? undefined : this.nearestAbove(parentOf(folder), name);
  }

  /** UTF-8, or UTF-16 where a byte order mark says so. */
  readText(path: string): string | Unreadable {
    if (!this.isFile(path)) return { path, problem: "cannot be read (no such file)" };
    try {
      return legacyHookDecode(readFileSync(path));
    } catch (error) {
      return { path, problem: describeFailure(error) };
    }
  }

  readonly list: Memo<Listing> = this.cache.brief((folder) => {
    if (!this.isFolder(folder)) return { entries: new Map() };
    try {
      const entries = new Map<string, "file" | "folder" | "link">();
      for (const entry of readdirSync(folder, { withFileTypes: true })) entries.set(entry.name, kindOf(entry));
      return { entries };
    } catch (error) {
      return { entries: new Map(), problem: describeFailure(error) };
    }
  });

  /** The path behind any symbolic link, in the letter case of the disk. What does not exist is kept as it is. */
  realPath(path: string): string {
    const parent = parentOf(path);
    return parent === path ? path : this.realPathIn(this.realFolder(parent), nameOf(path));
  }

  /** As `realPath`, for a name in a folder whose real path is known. */
  realPathIn(folder: string, name: string): string {
    const kind = this.list(folder).entries.get(name);
    if (kind === "file" || kind === "folder") return childOf(folder, name);
    const spelt = kind ? name : (this.#spellings(folder).get(name.toLowerCase()) ?? name);
    return this.#behindLinks(childOf(folder, spelt));
  }

  readonly realFolder: Memo<string> = this.cache.brief((folder) => this.realPath(folder));

  readonly #spellings: Memo<ReadonlyMap<string, string>> = this.cache.brief(
    (folder) => new Map([...this.list(folder).entries.keys()].map((name) => [name.toLowerCase(), name])),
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
      for (const [name, kind] of [...this.list(folder).entries].sort(([a], [b]) => compareText(a, b))) {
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
