import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { defineLayers } from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } } },
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  {
    files: ["src/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowTypedFunctionExpressions: true }] },
  },
  defineLayers({
    layers: [
      { name: "plugin", files: "src/index.ts" },
      { name: "rules", files: "src/rules" },
      { name: "project", files: "src/project" },
      { name: "checks", files: "src/checks", mayImport: ["config", "layers"], mayImportTypes: "resolve" },
      { name: "resolve", files: "src/resolve" },
      { name: "imports", files: "src/imports" },
      { name: "disk", files: "src/disk" },
      { name: "config", files: "src/config" },
      { name: "layers", files: "src/layers", leaf: true, packages: { allow: "minimatch" } },
    ],
  }),
);
