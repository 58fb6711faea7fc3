import { setFlagsFromString } from "node:v8";
import type { LintedFile } from "../host/files.js";
import type { Host } from "../host/host.js";
import { Stage } from "../moves/stage.js";

/** The stage for a command that tries out moves. The arguments are those of `Stage`. */
export function stageFor(host: Host, files: readonly LintedFile[], base?: string): Stage {
  // Inlining costs V8's compiler more time than it saves in a run this short.
  setFlagsFromString("--no-turbo-inlining");
  return new Stage(host, files, base);
}
