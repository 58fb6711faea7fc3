// ESLint does not tell a rule which config file it has loaded, so `defineLayers` notes who calls it.
import { fileURLToPath } from "node:url";
import { normalizePath } from "../base/paths.js";

const FRAME = /(?:\(|at (?:async )?)((?:node:|file:\/\/|[A-Za-z]:[\\/]|[\\/]).*?)(?:\?.*)?:\d+:\d+\)?$/gm;

/** The file of each frame, innermost first. Those of Node itself start with "node:". */
export function filesInStack(stack: string): string[] {
  return Array.from(stack.matchAll(FRAME), ([, place = ""]) =>
    place.startsWith("node:") ? place : normalizePath(place.startsWith("file:") ? fileURLToPath(place) : place),
  );
}

/**
 * The file whose top level calls `defineLayers`, perhaps through other functions. `files` start at the direct caller.
 * Undefined if that file belongs to an installed package.
 */
export function callerAmong(files: readonly string[]): string | undefined {
  let caller: string | undefined;
  for (const file of files) {
    const isInstalled = file.includes("/node_modules/");
    // Below a file's top level lies the loader, which is Node's or a package.
    if (file.startsWith("node:") || (isInstalled && caller !== undefined)) break;
    if (!isInstalled) caller = file;
  }
  return caller;
}
