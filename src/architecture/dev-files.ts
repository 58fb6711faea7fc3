import { isToolFileName, LAYERS_FILE } from "../base/file-kinds.js";
import { isInside, nameOf, parentOf } from "../base/paths.js";
import type { PlacedFile, PolicyOnDisk } from "./placed.js";
import { isTopOfProject } from "./project-top.js";
import { looksLikeTest } from "./test-files.js";

const TEST_UTILITY = /^(?:test-?(?:setup|utils?|helpers?))\./i;
const TOOL_FOLDER = /^(?:\..*|scripts|playwright)$/;

/** Whether a file serves only development, and so may use `devDependencies` and test utilities. */
export function isDevFile(context: PolicyOnDisk, file: PlacedFile): boolean {
  const { policy, resolver, root } = context;
  if (looksLikeTest(policy, file) || policy.devFiles.covers(file) || TEST_UTILITY.test(nameOf(file.path))) return true;
  // The search stops at the top of the project, which may itself lie in a folder such as `scripts` or `.work`.
  const { home = root } = resolver.importerOf(file.absolute, file.folder.absolute);
  const top = file.project?.folder ?? (isInside(home, root) ? home : root);
  for (let path = file.absolute; path !== top && parentOf(path) !== path; path = parentOf(path)) {
    const name = nameOf(path);
    const isForTools =
      path === file.absolute
        ? name.startsWith(".") || isToolFileName(name) || name === LAYERS_FILE
        : TOOL_FOLDER.test(name);
    if (isForTools && (parentOf(path) === root || isTopOfProject(context, parentOf(path)))) return true;
  }
  return false;
}
