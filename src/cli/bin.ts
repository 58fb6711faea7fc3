#!/usr/bin/env node
import { availableParallelism } from "node:os";
import { writeToStream } from "../disk/write.js";
import { COULD_NOT_RUN } from "./command.js";
import { main } from "./main.js";

process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (code === "EPIPE") return;
  process.stderr.write(`layer-boundaries: cannot write the output (${code}), so it is incomplete.\n`);
  process.exit(COULD_NOT_RUN);
});
// There is nowhere left to report a failure of standard error, and the exit code still tells the result.
process.stderr.on("error", () => undefined);
process.exitCode = await main(process.argv.slice(2), {
  cwd: () => process.cwd(),
  hasSecondCore: availableParallelism() > 1,
  out: (text) => writeToStream(process.stdout, text),
  error: (text) => void process.stderr.write(text),
});
