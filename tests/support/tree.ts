// Lays a project out in a temporary folder, and lints it with real ESLint and the built plugin.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";

/** Node loads the build itself, so that tests, configs and commands share one copy. */
export const require = createRequire(import.meta.url);
export const REPOSITORY = join(import.meta.dirname, "../..");
export const ESLINTS = { 9: "eslint9", 10: "eslint" };

export const urlOf = (name) => JSON.stringify(pathToFileURL(require.resolve(name)).href);
export const link = (target) => ({ linkTo: target });

const { clock } = require(join(REPOSITORY, "dist/clock.js"));
let skipped = 0;
clock.elapsed = () => performance.now() + skipped;
clock.date = () => Date.now() + skipped;

/** Puts the cache's clock forward by the second within which a change on disk must be seen. */
export const letTimePass = () => void (skipped += 1000);

/** A line that ends in `// breaks: rule, rule` must get those reports, and no other line may get any. */
const MARK = / *\/\/ breaks: (.+)$/;
const SOURCE = /\.([cm]?[jt]sx?|vue|svelte|astro)$/;
const SET_UP_RULES = ["valid-config", "no-unassigned-file"];

export const HIGH_LOW = {
  layers: [
    { name: "high", files: "src/high" },
    { name: "low", files: "src/low" },
  ],
};

/** Loading typescript-eslint takes longer than most tests, so the first file that needs it does that. */
const LAZY_TYPESCRIPT_PARSER = `{ meta: { name: "typescript-eslint/parser" }, parseForESLint: (...input) => createRequire(import.meta.url)(${JSON.stringify(require.resolve("@typescript-eslint/parser"))}).parseForESLint(...input) }`;

export function configText(configs, { rules = {}, typed = false, extra = "" } = {}) {
  const types = typed ? "projectService: true, " : "";
  return `import { defineLayers } from ${urlOf("eslint-plugin-layer-boundaries")};
import { createRequire } from "node:module"; const ts = ${LAZY_TYPESCRIPT_PARSER};
export default [
  { files: ["**/*.{ts,tsx,mts,cts}"], languageOptions: { parser: ts, parserOptions: { ${types}tsconfigRootDir: import.meta.dirname } } },
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
  ...${JSON.stringify([configs].flat(), null, 1)}.map((config) => defineLayers(config)),
  { rules: ${JSON.stringify(rules)} },
  ${extra}
];
`;
}

function componentConfigs(names) {
  const used = ["vue", "svelte", "astro"].filter((kind) => names.some((name) => name.endsWith(`.${kind}`)));
  const parser = (kind) => `await import(${urlOf(`${kind}-eslint-parser`)}).then((m) => m.default ?? m)`;
  return used
    .map(
      (kind) =>
        `{ files: ["**/*.${kind}"], languageOptions: { parser: ${parser(kind)}, parserOptions: { parser: ts, tsconfigRootDir: import.meta.dirname } } },`,
    )
    .join("\n");
}

export class Tree {
  marks = new Map();

  constructor(files, folder = "project", whenFinished = onTestFinished) {
    const scratch = realpathSync(mkdtempSync(join(tmpdir(), "layer-boundaries-")));
    whenFinished(() => rmSync(scratch, { recursive: true, force: true }));
    this.root = join(scratch, folder);
    mkdirSync(this.root, { recursive: true });
    this.write(files);
  }

  path(name) {
    return join(this.root, name);
  }

  /** A value is text, bytes, an object to write as JSON, a `link()`, or null to delete the file. */
  write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.path(name);
      mkdirSync(dirname(path), { recursive: true });
      this.marks.delete(name);
      if (content === null) rmSync(path, { recursive: true });
      else if (content.linkTo) symlinkSync(content.linkTo, path);
      else if (Buffer.isBuffer(content)) writeFileSync(path, content);
      else if (typeof content !== "string") writeFileSync(path, JSON.stringify(content));
      else {
        const lines = content.split("\n");
        const marks = lines.flatMap((line, index) =>
          (MARK.exec(line.trimEnd())?.[1].split(", ") ?? []).map((rule) => `${name}:${index + 1} ${rule}`),
        );
        if (SOURCE.test(name) && !/(^|\/)(node_modules|dist)\//.test(name)) this.marks.set(name, marks);
        writeFileSync(path, lines.map((line) => line.replace(/ *\/\/ breaks: [^\r]+/, "")).join("\n"));
      }
    }
  }

  eslint({ version = 10, cwd = ".", ...options } = {}) {
    const { ESLint } = require(ESLINTS[version]);
    // typescript-eslint cannot guess its root in a process that has loaded several configs.
    const overrideConfig = { languageOptions: { parserOptions: { tsconfigRootDir: this.root } } };
    return new ESLint({ cwd: this.path(cwd), overrideConfig, ...options });
  }

  reportsIn(results) {
    return results.flatMap(({ filePath, messages }) =>
      messages.map((message) => {
        const [file, rule] = [
          relative(this.root, filePath),
          message.ruleId?.replace("layer-boundaries/", "") ?? message.message,
        ];
        return { ...message, file, rule, key: `${file}:${message.line} ${rule}` };
      }),
    );
  }

  async lint({ only = [...this.marks.keys()], ...options } = {}) {
    return this.reportsIn(await this.eslint(options).lintFiles(only.map((name) => this.path(name))));
  }

  /** Holds both ESLint versions to the marks. Reports on the set-up count only with `setUp`, or where one is marked. */
  async verify({ setUp = false, ...options } = {}) {
    const expected = [...this.marks.values()].flat().sort();
    const isConfig = (name) => name.startsWith("eslint.config.");
    const counts = ({ rule, file }) =>
      !SET_UP_RULES.includes(rule) ||
      expected.some((key) => key.endsWith(rule) && isConfig(key) === isConfig(file)) ||
      (setUp && !isConfig(file));
    const reports = await this.lint(options);
    expect(
      reports
        .filter(counts)
        .map(({ key }) => key)
        .sort(),
    ).toEqual(expected);
    expect(await this.lint({ ...options, version: 9 })).toMatchObject(
      reports.map(({ key, message }) => ({ key, message })),
    );
    return setUp ? reports : reports.filter(counts);
  }
}

export function project(config, files, { folder, extra = "", onTestFinished: whenFinished, ...options } = {}) {
  const text = configText(config, { ...options, extra: componentConfigs(Object.keys(files)) + extra });
  return new Tree({ "eslint.config.mjs": text, ...files }, folder, whenFinished);
}

/** Checks a project against its marks, and gives its messages. */
export async function verify(config, files, { setUp, cwd, only, ...options } = {}) {
  const reports = await project(config, files, options).verify({ setUp, cwd, only });
  return reports.map(({ message }) => message);
}
