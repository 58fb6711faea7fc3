// What a file's name says about it.
import { nameOf } from "./paths.js";

export const SCRIPT_EXTENSIONS: readonly string[] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];
export const SCRIPT_ENDING: RegExp = /\.[cm]?[jt]sx?$/;
export const COMPONENT_EXTENSIONS: readonly string[] = ["vue", "svelte", "astro"];
export const ESLINT_CONFIGS: readonly string[] = ["js", "mjs", "cjs", "ts", "mts", "cts"].map(
  (extension) => `eslint.config.${extension}`,
);
/** The file that `init` writes beside an ESLint config. */
export const LAYERS_FILE = "eslint.layers.mjs";
/** It marks the root of an Nx workspace. */
export const NX_ROOT = "nx.json";

const SOURCE_EXTENSIONS: ReadonlySet<string> = new Set([...SCRIPT_EXTENSIONS, ...COMPONENT_EXTENSIONS]);
const COMPONENT = new RegExp(`\\.(?:${COMPONENT_EXTENSIONS.join("|")})$`);

export function isSource(path: string): boolean {
  return path.includes(".") && SOURCE_EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1));
}

/** What bundlers commonly import beside code. Any other ending, as in `user.service`, is part of a name. */
export function isAsset(path: string): boolean {
  return /\.(?:json5?|ya?ml|s?css|less|svg|png|jpe?g|gif|webp|avif|woff2?|wasm|node|html|mdx?|txt|graphql|gql)$/.test(
    path,
  );
}

export function isStyleSheet(path: string): boolean {
  return /\.(?:p?css|s[ac]ss|less|styl)$/.test(path);
}

export function isComponent(path: string): boolean {
  return COMPONENT.test(path);
}

export function isTypeScript(path: string): boolean {
  return /\.(?:[cm]?ts|tsx)$/.test(path);
}

export function isDeclaration(path: string): boolean {
  return /\.d\.(?:[cm]?ts|[^./]+\.ts)$/.test(path);
}

/** A name that, at the top of a package, means build output. */
export function isOutputName(name: string): boolean {
  return /^(?:dist|build|out)(?:[-_][^.]*)?$/.test(name);
}

/** Such as `tsconfig.json`, `tsconfig.app.json` and `jsconfig.json`. */
export function isTsconfigName(name: string): boolean {
  return name.startsWith("sconfig", 1) && /^[jt]sconfig.*\.json$/.test(name);
}

export function isEslintConfig(path: string): boolean {
  return ESLINT_CONFIGS.includes(nameOf(path));
}

/** Test cases by their name alone, as Jest, Vitest, Playwright and NestJS find them. */
export function isTestCaseName(name: string): boolean {
  return /\.(?:test|spec|(?:test|spec)-d|e2e-spec)\./.test(name);
}

/** A name that node:test, Jest, Vitest or Cypress runs, but that production code may have too, as `ab-test.ts`. */
export function mayBeTestCaseName(name: string): boolean {
  return /(?:^(?:test|spec|test-.*)|[-_]test|\.(?:cy|bench|benchmark))\.[cm]?[jt]sx?$/.test(name);
}

/** Test cases, stories, and the files that set a test runner up. */
export function isTestName(name: string): boolean {
  const setUp = /^(?:(?:tests?|jest|vitest|mocha)[.-]?setup|setup[.-]?(?:tests|jest|vitest))\./i;
  return isTestCaseName(name) || name.includes(".stories.") || setUp.test(name);
}

/** The name of a tool's file, if it lies beside a package.json. */
export function isToolFileName(name: string): boolean {
  const byEnding = /\.(?:config|conf|preset|setup|teardown|workspace)\./;
  const byStart =
    /^(?:(?:gulp|grunt|jake|danger|plop)file|global-?(?:setup|teardown)|jest|vitest|webpack|rollup|esbuild|knip|codegen)\./i;
  return byEnding.test(name) || byStart.test(name);
}

/** `a.js` for `a.d.ts`, and undefined for a file that is no declaration. */
export function implementationOf(path: string): string | undefined {
  const script = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
  return script === path ? undefined : script;
}

/** Whether a folder's name shows that tools write it. Reading all of it would be slow, and is seldom needed. */
export function isSeldomLinted(folderName: string): boolean {
  return folderName.startsWith(".") || isOutputName(folderName) || folderName === "coverage";
}
