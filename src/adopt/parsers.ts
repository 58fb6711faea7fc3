// The parsers that ESLint needs for a project's files. The commands need none.
import { COMPONENT_EXTENSIONS } from "../base/file-kinds.js";
import { groupBy } from "../base/maps.js";
import { isAbsolute } from "../base/paths.js";
import { Expression, literal } from "./code-text.js";
import type { OldParser } from "./convert/read/messages.js";
import type { Tree } from "./tree.js";

/** The compilers that typescript-eslint takes as its peer. TypeScript 7 has no API that it could call. */
const COMPILERS_OF_TYPESCRIPT_ESLINT = /^\D*(?:[45]\b|6(?:\.0\b|$))/;
const SET_UP_ANYWAY = /^(?:espree|@typescript-eslint\/parser|(?:vue|svelte|astro)-eslint-parser)$/;
const BABEL = "@babel/eslint-parser";
const BABEL_OPTIONS = `const babel = (...syntax) => ({
  requireConfigFile: false,
  babelOptions: {
    babelrc: false,
    configFile: false,
    parserOpts: { plugins: [...syntax, "decorators-legacy", "decoratorAutoAccessors"] },
  },
});`;

export interface Parser {
  /** The package to import. */
  readonly name: string;
  /** How to install it: the packages, and any command that must come first. */
  readonly install: { readonly before?: string; readonly packages: readonly string[] };
  /** The variable that holds it. */
  readonly variable: string;
  /** The export that is the parser. Without one, the whole package is. */
  readonly exported?: string;
  /** Code that must come before its blocks. */
  readonly preamble?: string;
  /** The objects of the ESLint config that use it. */
  readonly blocks: readonly object[];
}

/**
 * The parser that the project has already. Otherwise typescript-eslint if it supports the project's TypeScript, or else
 * Babel's parser, which needs no compiler.
 */
export function typeScriptParser({ project: { resolver }, root }: Tree): Parser {
  const folderOf = (name: string): string | undefined => resolver.packages.folderOf(root, name);
  const listed = (name: string): string | undefined =>
    resolver.manifests.above(root).flatMap(({ dependencies }) => dependencies.get(name) ?? [])[0];
  const installed = folderOf("typescript");
  const compiler = installed ? String(resolver.manifests.in(installed)?.json.version) : listed("typescript");
  const fits = compiler === undefined || COMPILERS_OF_TYPESCRIPT_ESLINT.test(compiler);
  const name =
    ["typescript-eslint", "@typescript-eslint/parser", BABEL].find((each) => listed(each) ?? folderOf(each)) ??
    (fits ? "typescript-eslint" : BABEL);
  const variable = "tsParser";
  const parser = new Expression(variable);
  if (name !== BABEL) {
    const blocks = [{ files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: { parser } }];
    return {
      name,
      install: { packages: [name] },
      variable,
      exported: name === "typescript-eslint" ? "parser" : "default",
      blocks,
    };
  }
  const blocks = [
    {
      files: ["**/*.{ts,tsx,mts,cts}"],
      languageOptions: { parser, parserOptions: new Expression('babel("typescript")') },
    },
    { files: ["**/*.tsx"], languageOptions: { parserOptions: new Expression('babel("typescript", "jsx")') } },
    {
      files: ["**/*.d.{ts,mts,cts}"],
      languageOptions: { parserOptions: new Expression('babel(["typescript", { dts: true }])') },
    },
  ];
  return { name, install: babelInstall(listed), variable, preamble: BABEL_OPTIONS, blocks };
}

/**
 * Only version 8 of Babel's parser works with ESLint 10, and on Node 20 npm would pick 7. Version 8 runs on Babel 7
 * too, but its peer range does not say so, which takes an override.
 */
function babelInstall(listed: (name: string) => string | undefined): Parser["install"] {
  if (listed(BABEL) !== undefined) return { packages: [BABEL] };
  if (!/^\D*7/.test(listed("@babel/core") ?? "")) return { packages: [`${BABEL}@8`, "@babel/core@8"] };
  return { before: `npm pkg set 'overrides.${BABEL}.@babel/core=$@babel/core'`, packages: [`${BABEL}@8`] };
}

/** The parsers of an `.eslintrc*`, except those that a new config gets anyway. */
export function keptParsers(old: readonly OldParser[]): Parser[] {
  const own = old.filter(({ name }) => !SET_UP_ANYWAY.test(name) && !isAbsolute(name));
  return [...groupBy(own, ({ name }) => name)].map(([name, uses], index) => {
    const variable = index === 0 ? "ownParser" : `ownParser${index + 1}`;
    const blocks = uses.map(({ files = ["**/*.{js,jsx,mjs,cjs}"], options }) => ({
      files,
      languageOptions: {
        parser: new Expression(variable),
        parserOptions: Object.keys(options).length > 0 ? options : undefined,
      },
    }));
    return { name, install: { packages: [name] }, variable, blocks };
  });
}

export function componentKindsIn(sources: readonly string[]): string[] {
  return COMPONENT_EXTENSIONS.filter((extension) => sources.some((path) => path.endsWith(`.${extension}`)));
}

/** The parser for Vue, Svelte or Astro files. `inner` parses the TypeScript in them. */
export function componentParser(kind: string, inner: Parser | undefined): Parser {
  const [name, variable] = [`${kind}-eslint-parser`, `${kind}Parser`];
  const parserOptions =
    inner && new Expression(`{ parser: ${inner.variable}${inner.preamble ? ', ...babel("typescript")' : ""} }`);
  const blocks = [{ files: [`**/*.${kind}`], languageOptions: { parser: new Expression(variable), parserOptions } }];
  return { name, install: { packages: [name] }, variable, blocks };
}

/** With `mayBeMissing`, the config loads without it, so that the commands work before it is installed. */
export function importLineOf(
  { name, variable, exported }: Parser,
  { mayBeMissing }: { mayBeMissing: boolean },
): string {
  if (mayBeMissing)
    return exported === undefined
      ? `const ${variable} = await import(${literal(name)}).catch(() => undefined);`
      : `const { ${exported}: ${variable} } = await import(${literal(name)}).catch(() => ({}));`;
  const binding =
    exported === undefined ? `* as ${variable}` : exported === "default" ? variable : `{ ${exported} as ${variable} }`;
  return `import ${binding} from ${literal(name)};`;
}
