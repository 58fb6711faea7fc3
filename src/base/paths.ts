// Every path in the program has forward slashes, so that patterns and messages are the same on every system.
import { posix } from "node:path";

const WINDOWS_ABSOLUTE = /^(?:[a-z]:[\\/]|\\\\)/i;
const NETWORK_SHARE = /^\/\/[^/]+(?:\/[^/]+)?$/;

/** Takes an absolute path from outside the program. Editors on Windows send the drive letter in either case. */
export function normalizePath(path: string): string {
  if (!WINDOWS_ABSOLUTE.test(path)) return path;
  const plain = path.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "");
  return withSlashes(plain.charAt(0).toUpperCase() + plain.slice(1));
}

export function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || WINDOWS_ABSOLUTE.test(path);
}

/** The folder that holds a path. The top of a file system is its own parent: "/", "C:/" or "//server/share". */
export function parentOf(path: string): string {
  if (path.startsWith("//") && NETWORK_SHARE.test(path)) return path;
  const slash = path.lastIndexOf("/");
  const isTop = slash === 0 || (slash === 2 && path[1] === ":");
  return path.slice(0, isTop ? slash + 1 : Math.max(slash, 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** From the last dot on. */
export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf("."));
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** Resolves a path as people type it, relative or absolute, against a folder. The result has no trailing slash. */
export function resolvePath(folder: string, typed: string): string {
  const whole = isAbsolute(typed) ? withSlashes(normalizePath(typed)) : childOf(folder, withSlashes(typed));
  const networkPrefix = whole.startsWith("//") ? "/" : "";
  const path = /\/\.{0,2}\/|\/\.{1,2}$/.test(whole) ? networkPrefix + posix.normalize(whole) : whole;
  return path.endsWith("/") ? parentOf(path) : path;
}

export function isInside(folder: string, path: string): boolean {
  return (
    path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/" || folder.endsWith("/"))
  );
}

/** Leaves out each path that lies inside another. */
export function outermostOf(paths: readonly string[]): string[] {
  return paths.filter((path) => !paths.some((other) => other !== path && isInside(other, path)));
}

export function relativePath(folder: string, path: string): string {
  if (isInside(folder, path)) return path.slice(childOf(folder, "").length);
  return posix.relative(`/${folder}`, `/${path}`);
}

/** Makes the absolute paths in a sentence relative to `root`, so that a message is the same on every machine. */
export function withRelativePaths(root: string, text: string): string {
  let shortened = text;
  for (let folder = root, up = ""; up === "" || parentOf(folder) !== folder; folder = parentOf(folder), up += "../") {
    const pieces = shortened.split(childOf(folder, ""));
    shortened = pieces.reduce((all, piece) => all + (/(?:^|[\s"(])$/.test(all) ? up : childOf(folder, "")) + piece);
  }
  return shortened;
}
