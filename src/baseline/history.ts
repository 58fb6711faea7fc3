// What git knows of files that are gone.
import { isSource } from "../base/file-kinds.js";
import { childOf, extensionOf, relativePath } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import { git, repositoryOf, splitAtNul } from "../disk/git.js";

/** How the files on disk differ from those of one commit. */
export interface Difference {
  /** The files that only the commit has, each with its text. */
  readonly gone: ReadonlyMap<string, string>;
  /** The files that only the disk has, staged or not. */
  readonly added: readonly string[];
}

/**
 * The difference to HEAD and, for each `wanted` path that an earlier commit removed, the difference to that commit's
 * parent. A path that git never had is in none of them.
 */
export function differencesFor(disk: Disk, folder: string, wanted: readonly string[]): Difference[] {
  const top = repositoryOf(folder);
  if (top === undefined) return [];
  const differences = [differenceTo(disk, top, "HEAD", wanted)];
  for (const path of wanted) {
    if (differences.some(({ gone }) => gone.has(path))) continue;
    const removal = git(top, ["rev-list", "-1", "HEAD", "--", relativePath(top, path)])?.toString();
    if (removal) differences.push(differenceTo(disk, top, `${removal.trim()}^`, wanted));
  }
  return differences;
}

/** Only source files count, and files with the extension of a `wanted` path. `top` is the repository's folder. */
export function differenceTo(disk: Disk, top: string, commit: string, wanted: readonly string[]): Difference {
  const extensions = new Set(wanted.map(extensionOf));
  const isRelevant = (path: string): boolean => isSource(path) || extensions.has(extensionOf(path));
  const absolute = (path: string): string => childOf(top, path);
  const present = splitAtNul(git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]))
    .map(absolute)
    .filter((path) => isRelevant(path) && disk.isFile(path));
  // Each line is "<mode> blob <id>\t<path>".
  const ids = new Map(
    splitAtNul(git(top, ["ls-tree", "-r", "-z", commit])).flatMap((line) => {
      const [, id, path] = /^\d+ blob (\w+)\t(.*)$/s.exec(line) ?? [];
      return id && path ? [[absolute(path), id] as const] : [];
    }),
  );
  const gone = [...ids].filter(([path]) => isRelevant(path) && !disk.isFile(path));
  return { gone: readBlobs(top, gone), added: [...new Set(present)].filter((path) => !ids.has(path)) };
}

/** git answers each id with a line "<id> blob <size>", the bytes and a line break. */
function readBlobs(top: string, files: readonly (readonly [path: string, id: string])[]): Map<string, string> {
  const output = git(top, ["cat-file", "--batch"], files.map(([, id]) => `${id}\n`).join("")) ?? Buffer.alloc(0);
  let position = 0;
  const texts = new Map<string, string>();
  for (const [path] of files) {
    const start = output.indexOf("\n", position) + 1;
    const size = output.toString("utf8", position, start).split(" ")[2];
    position = size === undefined ? start : start + Number(size) + 1;
    texts.set(path, output.toString("utf8", start, position - 1));
  }
  return texts;
}
