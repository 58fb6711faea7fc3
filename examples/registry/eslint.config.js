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
      { name: "format", files: "src/format/<format>", isolated: true },
      { name: "shared", files: "src/{cas,auth}" },
      { name: "datastore", files: "src/datastore", database: true },
      { name: "contract", files: "src/format/format.ts", leaf: true },
    ],
  }),
);
