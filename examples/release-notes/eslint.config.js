import { defineConfig, globalIgnores } from "eslint/config";
import { defineLayers } from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["breaches", "dist"]),
  tseslint.configs.recommended,
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  defineLayers({
    layers: [
      { name: "shell", files: "src/shell", globals: { own: ["console", "process"] } },
      { name: "commands", files: "src/commands" },
      { name: "git", files: "src/adapters/git", mayImport: "domain", packages: { own: "node:child_process" } },
      { name: "files", files: "src/adapters/files" },
      {
        name: "domain",
        files: "src/domain/<topic>",
        entry: "index.ts",
        packages: { deny: { "node:fs": 'Take the text as an argument, and let "files" read or write it.' } },
      },
    ],
  }),
);
