// ESLint does not tell a rule which config file it has loaded, so `defineLayers` notes who calls it.
import { fileURLToPath } from "node:url";
import { normalizePath } from "../base/paths.js";

const FRAME = /(?:\(|at (?:async )?)((?:node:|file:\/\/|[A-Za-z]:[\\/]|[\\/]).*?)(?:\?.*)?:\d+:\d+\)?$/gm;

/**
 * The file whose top level makes a call, perhaps by way of helpers. `stack` starts at the frame that makes it.
 * Undefined if that file belongs to an installed package.
 */
export function callerIn(stack: string): string | undefined {
  let caller: string | undefined;
  for (const [, place = ""] of stack.matchAll(FRAME)) {
    const isInstalled = /[\\/]node_modules[\\/]/.test(place);
    // Below a file's top level lies the loader, which is Node's or a package.
    if (place.startsWith("node:") || (isInstalled && caller !== undefined)) break;
    if (!isInstalled) caller = place;
  }
  return caller && normalizePath(caller.startsWith("file:") ? fileURLToPath(caller) : caller);
}
