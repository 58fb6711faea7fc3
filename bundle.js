// Node takes about half a millisecond for each module, and ESLint loads the plugin on every run.
import { readFileSync, rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });
const page = await build({
  input: "src/cli/graph/browser/page.ts",
  write: false,
  output: { format: "iife", strict: true, minify: true },
});
await build({
  input: {
    index: "src/index.ts",
    "cli/bin": "src/cli/bin.ts",
    "cli/lint-thread": "src/cli/lint/thread.ts",
    "cli/read-old-configs": "src/cli/init/convert/read/process.ts",
  },
  external: (id) => !id.startsWith(".") && !isAbsolute(id),
  platform: "node",
  transform: {
    define: {
      PAGE_SCRIPT: JSON.stringify(page.output[0].code),
      PAGE_STYLE: JSON.stringify(readFileSync("src/cli/graph/browser/page.css", "utf8")),
    },
  },
  output: { dir: "dist", chunkFileNames: "chunks/[name].js" },
});
