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
    rules: {
      "@typescript-eslint/no-non-null-assertion": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_$" }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowTypedFunctionExpressions: true }],
    },
  },
  defineLayers({
    layers: [
      {
        name: "cli",
        files: "src/cli",
        globals: { own: ["console", "process.exit", "process.exitCode", "process.stdout"] },
      },
      {
        name: "adopt",
        files: "src/adopt",
        packages: { own: ["@eslint-community/regexpp", "jiti", "picomatch", "yaml"] },
      },
      { name: "views", files: "src/views", packages: { own: "diff" } },
      {
        name: "graph page",
        files: ["src/views/graph/browser", "src/views/graph/page-format.ts", "src/views/plan/format.ts"],
        mayImport: "base",
        packages: { allow: [], deny: "node:*" },
      },
      { name: "moves", files: "src/moves" },
      { name: "baseline", files: "src/baseline" },
      { name: "host", files: "src/host" },
      { name: "writing", files: "src/disk/write.ts", packages: { own: "node:fs" } },
      { name: "plugin", files: "src/index.ts" },
      { name: "eslint", files: "src/eslint" },
      { name: "report", files: "src/report" },
      { name: "repair", files: "src/repair" },
      { name: "check", files: "src/check" },
      { name: "rules", files: "src/rules" },
      { name: "dependencies", files: "src/dependencies" },
      { name: "architecture", files: "src/architecture" },
      { name: "graph", files: "src/graph", mayImport: ["resolve", "syntax", "disk", "base"] },
      { name: "resolve", files: "src/resolve", packages: { own: ["oxc-resolver", "scule", "semver", "yaml"] } },
      { name: "syntax", files: "src/syntax", packages: { own: ["@vue/shared", "oxc-parser"] } },
      { name: "disk", files: "src/disk", packages: { own: "node:fs" } },
      { name: "config", files: "src/config" },
      { name: "layers", files: "src/layers", ...PURE },
      { name: "base", files: "src/base", leaf: true, ...PURE },
    ],
  }),
  { rules: { "layer-boundaries/no-cycle": ["error", { files: true, types: true, lazy: true }] } },
);
