import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import { defineLayers } from "eslint-plugin-layer-boundaries";
import tseslint from "typescript-eslint";

const PURE = {
  packages: {
    allow: ["fastest-levenshtein", "minimatch", "node:path"],
    deny: { "node:*": "This layer does no I/O: take the data as an argument." },
  },
  globals: { deny: ["console", "process", "fetch"] },
};

export default defineConfig(
  globalIgnores(["dist"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: {
      globals: { console: "readonly", process: "readonly", URL: "readonly", performance: "readonly" },
    },
  },
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  {
    files: ["src/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowTypedFunctionExpressions: true }] },
  },
  defineLayers({
    layers: [
      {
        name: "cli",
        files: "src/cli",
        mayImport: [
          "graph page",
          "writing",
          "eslint",
          "engine",
          "rules",
          "graph",
          "resolve",
          "syntax",
          "disk",
          "config",
          "layers",
          "base",
        ],
        globals: { own: ["console", "process.exit", "process.exitCode", "process.stdout", "process.stderr"] },
        packages: { own: ["@eslint-community/regexpp", "jiti", "picomatch", "yaml"] },
      },
      {
        name: "graph page",
        files: ["src/cli/graph/browser", "src/cli/graph/page-format.ts"],
        mayImport: "base",
        packages: { allow: [], deny: "node:*" },
      },
      { name: "writing", files: "src/disk/write.ts", packages: { own: "node:fs" } },
      { name: "plugin", files: "src/index.ts" },
      { name: "eslint", files: "src/eslint" },
      { name: "engine", files: "src/engine" },
      { name: "rules", files: "src/rules" },
      { name: "graph", files: "src/graph" },
      { name: "resolve", files: "src/resolve", packages: { own: ["oxc-resolver", "semver", "yaml"] } },
      { name: "syntax", files: "src/syntax", packages: { own: "oxc-parser" } },
      { name: "disk", files: "src/disk", packages: { own: "node:fs" } },
      { name: "config", files: "src/config" },
      { name: "layers", files: "src/layers", ...PURE },
      { name: "base", files: "src/base", leaf: true, ...PURE },
    ],
  }),
  { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } },
);
