import { defineConfig, globalIgnores } from "eslint/config";
import { defineLayers } from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["breaches", "dist"]),
  tseslint.configs.recommended,
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  defineLayers({
    layers: [
      { name: "main", files: "src/main.ts" },
      { name: "server", files: "src/server", mayImport: ["ingest", "event"] },
      { name: "ingest", files: "src/ingest" },
      { name: "stage", files: "src/stages/<stage>", acyclic: true, mayImport: "event" },
      { name: "store", files: "src/store", database: true },
      { name: "event", files: "src/event", leaf: true },
    ],
    // The barrel for programs that embed the pipeline. Imports through it are still followed.
    ignore: "src/index.ts",
  }),
);
