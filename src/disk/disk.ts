import { readdirSync, readFileSync, realpathSync, type Dirent } from "node:fs";
import { childOf, nameOf, normalizePath, parentOf } from "../layers/paths.js";
import { Cache, type Memo } from "./cache.js";

/** Why a file or folder is of no use. `problem` completes a sentence that starts with the path. */
export interface Unreadable {
  readonly path: string;
  readonly problem: string;
}

export interface Listing {
  readonly entries: ReadonlyMap<string, "file" | "folder" | "link">;
  readonly problem?: string;
}

const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(["node_modules", ".git"]);
const decoder = new TextDecoder();

export function describeFailure(error: unknown): string {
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

  readText(path: string): string | Unreadable {
    if (!this.isFile(path)) return { path, problem: "cannot be read (no such file)" };
    try {
      return decoder.decode(readFileSync(path));
    } catch (error) {
      return { path, problem: describeFailure(error) };
    }
  }

  list(folder: string): Listing {
    return this.isFolder(folder) ? this.#listing(folder) : { entries: new Map() };
  }

  readonly #listing: Memo<Listing> = this.cache.lasting((folder) => {
    this.cache.status(folder);
    try {
      const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
      return { entries: new Map(entries.map((entry) => [entry.name, kindOf(entry)])) };
    } catch (error) {
      return { entries: new Map(), problem: describeFailure(error) };
    }
  });

  /** The path behind any symbolic link, in the letter case of the disk. What does not exist is kept as it is. */
  realPath(path: string): string {
    const parent = parentOf(path);
    if (parent === path) return path;
    const folder = this.realFolder(parent);
    const { entries } = this.list(folder);
    const name = entries.has(nameOf(path)) ? nameOf(path) : this.#spellings(folder).get(nameOf(path).toLowerCase());
    const real = childOf(folder, name ?? nameOf(path));
    return name !== undefined && entries.get(name) === "link" ? this.#behindLinks(real) : real;
  }

  readonly realFolder: Memo<string> = this.cache.brief((folder) =>
    this.isFolder(folder) ? this.#behindLinks(folder) : this.realPath(folder),
  );

  readonly #spellings: Memo<ReadonlyMap<string, string>> = this.cache.brief(
    (folder) => new Map([...this.list(folder).entries.keys()].map((name) => [name.toLowerCase(), name])),
  );

  #behindLinks(path: string): string {
    this.cache.status(path);
    try {
      return normalizePath(realpathSync.native(path));
    } catch {
      // A dangling link, or a loop of them, stands where it is.
      return path;
    }
  }

  /** A memo of all that `find` gives in a folder and in those above it, nearest first. */
  upward<Found>(find: (folder: string) => Found | undefined): Memo<readonly Found[]> {
    const above: Memo<readonly Found[]> = this.cache.brief((folder) => {
      const found = find(folder);
      const rest = parentOf(folder) === folder ? [] : above(parentOf(folder));
      return found === undefined ? rest : [found, ...rest];
    });
    return above;
  }

  /** The files below a folder, in a fixed order. Links are not followed, so a loop of them is harmless. */
  *walk(top: string, enters: (folder: string) => boolean = (): boolean => true): Generator<string> {
    const pending = [top];
    for (const folder of pending) {
      for (const [name, kind] of this.list(folder).entries) {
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
