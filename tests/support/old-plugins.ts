// A project for the old ESLint plugins, in which every file comes to import every other.
import { empty, eslint, expectSameVerdicts, importingAll, installed } from "./old-tools.js";

export const PATHS = [
  "src/main.js",
  "src/app/routes.js",
  "src/app/routes.test.js",
  "src/app/theme.js",
  "src/features/index.js",
  "src/features/cart/index.js",
  "src/features/cart/model.js",
  "src/features/cart/components/row/index.js",
  "src/features/user/index.js",
  "src/features/user/model.js",
  "src/features/user/@x/cart.js",
  "src/components/button/index.js",
  "src/components/button/style.js",
  "src/components/card/index.js",
  "src/shared/money.js",
  "src/shared/text/trim.js",
];
const PACKAGES = ["node:fs", "react", "react-dom/client", "@acme/kit", "pg"];

export const TYPESCRIPT = {
  paths: PATHS.map((path) => path.replace(/js$/, "ts")),
  hasTypeScript: true,
};

/** `plugins` maps a prefix to a package. Only every third file is there when the config is converted. */
export function comparePlugin(plugins, blocks, { paths = PATHS, version, hasTypeScript, files, ...spelling } = {}) {
  const loaded = Object.entries(plugins).map(([prefix, name]) => `"${prefix}": (await import("${name}")).default`);
  const parser = '{ files: ["**/*.ts"], languageOptions: { parser: (await import("typescript-eslint")).parser } },';
  const config = `export default [{ plugins: { ${loaded} } }, ${hasTypeScript ? parser : ""} ...${JSON.stringify(blocks)}];`;
  const before = {
    ...installed(["react"]),
    ...empty(paths.filter((_, index) => index % 3 === 1)),
    "eslint.config.mjs": config,
    ...files,
  };
  return expectSameVerdicts(eslint(version), before, importingAll(paths, PACKAGES, spelling), blocks);
}
