// What a file's name says about it.
import { nameOf } from "./paths.js";

export const SCRIPT_EXTENSIONS: readonly string[] = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];
export const COMPONENT_EXTENSIONS: readonly string[] = ["vue", "svelte", "astro"];
export const ESLINT_CONFIGS: readonly string[] = ["js", "mjs", "cjs", "ts", "mts", "cts"].map(
  (extension) => `eslint.config.${extension}`,
);

const SOURCE_EXTENSIONS: ReadonlySet<string> = new Set([...SCRIPT_EXTENSIONS, ...COMPONENT_EXTENSIONS]);
const COMPONENT = new RegExp(`\\.(?:${COMPONENT_EXTENSIONS.join("|")})$`);
const TEST_FOLDERS: ReadonlySet<string> = new Set(["__tests__", "__mocks__", "test", "tests", "e2e"]);

export function isSource(path: string): boolean {
  return path.includes(".") && SOURCE_EXTENSIONS.has(path.slice(path.lastIndexOf(".") + 1));
}

/** What bundlers commonly import beside code. Any other ending, as in `user.service`, is part of a name. */
export function isAsset(path: string): boolean {
  return /\.(?:json5?|ya?ml|s?css|less|svg|png|jpe?g|gif|webp|avif|woff2?|wasm|node|html|mdx?|txt|graphql|gql)$/.test(
    path,
  );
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

export function isEslintConfig(path: string): boolean {
  return ESLINT_CONFIGS.includes(nameOf(path));
}

/** A file of test cases, as opposed to a helper, story or mock. */
export function isTestSuite(path: string): boolean {
  return /\.(?:test|spec)\.[^/]+$/.test(path) && isSource(path);
}

/** A test, story or mock, by its own name. */
export function isTestName(name: string): boolean {
  return /\.(?:test|spec|stories)\./.test(name);
}

/** Whether a folder is, or lies in, one such as `__tests__`. A package that is named "test" or "e2e" is none. */
export function isTestFolder(segments: readonly string[], isPackage: (folder: string) => boolean): boolean {
  return segments.some((name, index) => TEST_FOLDERS.has(name) && !isPackage(segments.slice(0, index + 1).join("/")));
}

/** `a.js` for `a.d.ts`, and undefined for a file that is no declaration. */
export function implementationOf(path: string): string | undefined {
  const script = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
  return script === path ? undefined : script;
}
