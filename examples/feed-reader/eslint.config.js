import { defineConfig, globalIgnores } from "eslint/config";
import { defineLayers } from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["breaches", "dist"]),
  tseslint.configs.recommended,
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  defineLayers({
    layers: [
      { name: "main", files: "src/main.ts", database: true },
      {
        name: "adapters",
        files: "src/features/<feature>/adapters",
        isolated: true,
        mayImportTypes: "domain",
        database: true,
        globals: { own: "fetch" },
      },
      { name: "use-cases", files: "src/features/<feature>/use-cases", isolated: true, mayImportTypes: "domain" },
      { name: "domain", files: "src/features/<feature>/domain", isolated: true, mayImportTypes: "domain" },
    ],
  }),
);
