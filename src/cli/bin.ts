#!/usr/bin/env node
import { COULD_NOT_RUN } from "./command.js";
import { main } from "./main.js";
import { warn } from "./terminal.js";

process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (code === "EPIPE") return;
  warn(`layer-boundaries: cannot write the output (${code}), so it is incomplete.`);
  process.exit(COULD_NOT_RUN);
});
// There is nowhere left to report a failure of standard error, and the exit code still tells the result.
process.stderr.on("error", () => undefined);
process.exitCode = await main(process.argv.slice(2));
