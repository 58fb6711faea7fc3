import { isSource } from "../base/file-kinds.js";
import { childOf, parentOf, relativePath } from "../base/paths.js";
import { quote, slipFor } from "../base/text.js";
import type { Host } from "./host.js";

/** What to do about a path that is not on disk: a guess at the one that was meant, or else where paths start. */
export function adviceForMissingPath({ project: { disk }, cwd }: Host, path: string): string {
  let folder = parentOf(path);
  while (!disk.isFolder(folder) && parentOf(folder) !== folder) folder = parentOf(folder);
  const [missing, ...rest] = relativePath(folder, path).split("/");
  const names = [...disk.list(folder).entries.keys()];
  const withExtension = names.find((name) => isSource(name) && name.replace(/\.[^.]+$/, "") === missing);
  const meant = withExtension ?? slipFor(missing!, names);
  return meant === undefined || meant === missing
    ? `Correct the path, which starts at ${cwd}.`
    : `Did you mean ${quote(relativePath(cwd, childOf(folder, [meant, ...rest].join("/"))))}?`;
}
