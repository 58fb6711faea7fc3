import { parentOf, relativePath } from "../../base/paths.js";
import type { Host } from "../../host/host.js";

/** GitHub takes paths from the top of the repository, wherever the command ran. */
export function pathInRepository({ project, folder }: Host, path: string): string {
  let top = folder;
  while (!project.disk.list(top).children.has(".git") && parentOf(top) !== top) top = parentOf(top);
  return relativePath(parentOf(top) === top ? folder : top, path);
}
