// Node takes about half a millisecond for each module, and ESLint loads the plugin on every run.
import { rmSync } from "node:fs";
import { isAbsolute } from "node:path";
import { build } from "rolldown";

rmSync("dist", { recursive: true, force: true });
await build({
  input: { index: "src/index.ts", "cli/bin": "src/cli/bin.ts" },
  external: (id) => !id.startsWith(".") && !isAbsolute(id),
  platform: "node",
  output: { dir: "dist", chunkFileNames: "chunks/[name].js" },
});
