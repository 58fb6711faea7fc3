// Finds the base path that ESLint matches a config's `files` from: the config file's folder, the working folder under
// `--config`, or the object's `basePath`. ESLint does not tell a rule which it is. But an element of `files` may be a
// list of tests that must all pass, in order, and a function among them gets the file's absolute path. So the list
// [start, "*/**", goUp, "*/*/**", goUp, ...] runs `goUp` once for each folder between the base path and the file.
import { isAbsolute, normalizePath, parentOf } from "../base/paths.js";

const MAX_DEPTH = 40;

interface BasePathProbe {
  /** An element for `files`. It matches no file. */
  readonly pattern: readonly (string | ((file: string) => boolean))[];
  /** The base path for each folder that ESLint has asked about. */
  readonly basePaths: () => ReadonlyMap<string, string>;
}

export function createBasePathProbe(): BasePathProbe {
  const basePaths = new Map<string, string>();
  let [current, folder, base] = ["", "", ""];
  const start = (file: string): boolean => {
    // Many configs may share one probe, and ESLint asks them all about a file in one go.
    if (file === current || !isAbsolute(file)) return false;
    // A later run may ask about the same file, from another base path.
    if (current === "") queueMicrotask(() => (current = ""));
    current = file;
    base = folder = parentOf(normalizePath(file));
    basePaths.set(folder, base);
    return true;
  };
  const goUp = (): boolean => {
    basePaths.set(folder, (base = parentOf(base)));
    return true;
  };
  const giveUp = (): boolean => !basePaths.delete(folder);
  const levels = Array.from({ length: MAX_DEPTH }, (_, depth) => [`${"*/".repeat(depth + 1)}**`, goUp]);
  return { pattern: [start, ...levels.flat(), giveUp], basePaths: () => basePaths };
}
