import { LAYERS_FILE } from "../../base/file-kinds.js";
import { isInside, nameOf, parentOf } from "../../base/paths.js";
import type { Architecture } from "../../graph/architecture.js";
import type { PlacedFile } from "../../graph/target.js";
import { holdsManifest, looksLikeTest } from "../../graph/test-files.js";

/** Whether a file serves only development, and so may use `devDependencies`. */
export function isDevFile(architecture: Architecture, file: PlacedFile): boolean {
  const { policy, resolver, root } = architecture;
  if (looksLikeTest(policy, file) || policy.devFiles.covers(file) || nameOf(file.path).startsWith("test-setup."))
    return true;
  // A whole project or checkout may lie in a folder such as `scripts` or `.work`.
  const { home = root } = resolver.importerOf(file.absolute, file.folder.absolute);
  const top = file.project?.folder ?? (isInside(home, root) ? home : root);
  for (let path = file.absolute; path !== top && parentOf(path) !== path; path = parentOf(path)) {
    const name = nameOf(path);
    const isForTools =
      name.startsWith(".") ||
      (path === file.absolute ? /\.(?:config|preset)\./.test(name) || name === LAYERS_FILE : name === "scripts");
    if (isForTools && holdsManifest(architecture, parentOf(path))) return true;
  }
  return false;
}
