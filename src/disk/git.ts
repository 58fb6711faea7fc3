// Asks git. It only reads: the index and the objects stay as they are.
import { spawnSync } from "node:child_process";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { childOf, normalizePath } from "../base/paths.js";

/** Undefined if git is missing or fails, as it does outside a repository. */
export function git(cwd: string, args: readonly string[], input?: string): Buffer | undefined {
  const { status, stdout } = spawnSync("git", ["--literal-pathspecs", ...args], { cwd, input, maxBuffer: Infinity });
  return status === 0 ? stdout : undefined;
}

/** For the output of a command with `-z`. */
export function splitAtNul(output: Buffer | undefined): string[] {
  return output?.toString().split("\0").filter(Boolean) ?? [];
}

export function repositoryOf(folder: string): string | undefined {
  const top = git(folder, ["rev-parse", "--show-toplevel"])?.toString().replace(/\n$/, "");
  return top && normalizePath(top);
}

/** Undefined if the repository of a folder has no such commit. */
export function commitOf(folder: string, ref: string): string | undefined {
  return git(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])
    ?.toString()
    .trim();
}

/** The absolute paths of the files in a commit. */
export function filesAt(top: string, commit: string): string[] {
  return splitAtNul(git(top, ["ls-tree", "-r", "-z", "--name-only", commit])).map((path) => childOf(top, path));
}

/** The text of a file in a commit, or undefined if that has none. `path` starts at `top`. */
export function fileAt(top: string, commit: string, path: string): string | undefined {
  if (splitAtNul(git(top, ["ls-tree", "-z", commit, "--", path])).length === 0) return undefined;
  // A partial clone may fail to fetch the file. Empty text then, so that it is not taken for a commit without it.
  return legacyHookDecode(git(top, ["cat-file", "blob", `${commit}:${path}`]) ?? Buffer.alloc(0));
}

/** The files that git is told not to check out, and the submodules, in the repository of a folder. */
export function optionalPaths(folder: string): string[] {
  const top = repositoryOf(folder);
  if (top === undefined) return [];
  // Each line is "<tag> <mode> <id> <stage>\t<path>".
  return splitAtNul(git(top, ["ls-files", "-t", "--stage", "-z"])).flatMap((line) =>
    /^(?:S|. 160000) /.test(line) ? childOf(top, line.slice(line.indexOf("\t") + 1)) : [],
  );
}

/** The files below a folder that git tracks, in submodules too. None outside a repository. */
export function trackedFiles(folder: string): string[] {
  return splitAtNul(git(folder, ["ls-files", "-z", "--recurse-submodules"])).map((path) => childOf(folder, path));
}
