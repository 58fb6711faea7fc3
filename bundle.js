// Node takes about half a millisecond for each module, and ESLint loads the plugin on every run.
import { readFileSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });
const page = await build({
  input: "src/views/graph/browser/page.ts",
  write: false,
  output: { format: "iife", strict: true, minify: true },
});
await build({
  input: {
    index: "src/index.ts",
    "cli/bin": "src/cli/bin.ts",
    // The tests call the command in their own process, and set the clock.
    "cli/main": "src/cli/main.ts",
    clock: "src/disk/clock.ts",
    "cli/lint-thread": "src/host/lint/thread.ts",
    "cli/read-old-configs": "src/adopt/convert/read/process.ts",
  },
  external: (id) => !id.startsWith(".") && !isAbsolute(id),
  platform: "node",
  transform: {
    define: {
      PAGE_SCRIPT: JSON.stringify(page.output[0].code),
      PAGE_STYLE: JSON.stringify(readFileSync("src/views/graph/browser/page.css", "utf8")),
    },
  },
  output: { dir: "dist", chunkFileNames: "chunks/[name].js" },
});
