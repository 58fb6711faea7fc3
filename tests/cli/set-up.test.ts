// A fault of the set-up shows however the project is linted.
import { describe, expect, test } from "vitest";
import { checked, command } from "../support/cli.js";
import { configText, HIGH_LOW, project, Tree } from "../support/tree.js";

const TYPO = { ...HIGH_LOW, forbid: [{ from: "src/low", to: "src/hgih", reason: "Why." }] };
const FILES = { "src/high/a.js": "", "src/high/b.js": "", "src/low/a.js": "", "src/low/b.js": "" };
const limited = (config) =>
  configText(config).replace("defineLayers(config))", '({ ...defineLayers(config), files: ["src/**"] }))');
const WAYS = [
  ["the paths leave the config out", configText, "src"],
  ["the config is ignored", (config) => configText(config, { extra: '{ ignores: ["*.config.mjs"] }' }), "."],
  ["the call is limited to src", limited, "."],
];

describe.each(WAYS)("where %s", (_, textOf, path) => {
  test.each([9, 10])("ESLint %i reports a typo on one file", async (version) => {
    const tree = new Tree({ ...FILES, "eslint.config.mjs": textOf(TYPO) });
    expect(await tree.lint({ only: [path], version })).toMatchObject([
      { key: "src/high/a.js:1 valid-config", message: expect.stringMatching(/^In eslint.config.mjs: .*"src\/high"\?/) },
    ]);
    expect(await tree.lint({ only: ["src/low", "src/high/b.js"], version })).toEqual([]);
  });

  test("ESLint reports a nested config that drops the layers", async () => {
    const tree = new Tree({
      ...FILES,
      "eslint.config.mjs": textOf(HIGH_LOW),
      "src/high/eslint.config.mjs": "export default [{}];",
    });
    expect(await tree.lint({ only: [path] })).toMatchObject([
      {
        key: "src/low/a.js:1 valid-config",
        message: expect.stringContaining("src/high/eslint.config.mjs does not have"),
      },
    ]);
    expect(await checked(tree, "src/high/a.js")).toMatchObject({
      status: 1,
      keys: ["eslint.config.mjs:1 valid-config"],
    });
  });

  test("check reports the typo on the config, and the stale entries of the files that it is given", async () => {
    const text = textOf(TYPO);
    const breaches = [{ file: "src/low/b.js", rule: "no-reverse-dependency", target: "src/high/a.js" }];
    const tree = new Tree({ ...FILES, "eslint.config.mjs": text, "layers-baseline.json": { version: 2, breaches } });
    const line = text.split("\n").findIndex((each) => each.includes("hgih")) + 1;
    expect(await checked(tree, "src/low/b.js")).toMatchObject({
      status: 1,
      keys: ["eslint.config.mjs:1 valid-config", `eslint.config.mjs:${line} valid-config`],
    });
    expect((await checked(tree, "src/low/a.js")).keys).toEqual([`eslint.config.mjs:${line} valid-config`]);
    expect((await command(tree.root, "check", "--format", "html", "src/low/b.js")).stdout).toContain("hgih");
    expect(await command(tree.root, "baseline")).toMatchObject({ status: 1, stdout: expect.stringContaining("hgih") });
  });
});

test("the file that repeats a fault is none that is ignored or disabled", async () => {
  const files = { ...FILES, "src/high/b.js": "/* eslint-disable */ a;", "src/high/a.test.js": "" };
  const tree = project(TYPO, files, {
    extra: '{ ignores: ["**/high/a.js"], }, { linterOptions: { reportUnusedDisableDirectives: "off" } }',
  });
  expect((await tree.lint({ only: ["src"] })).map(({ key }) => key)).toEqual(["src/low/a.js:1 valid-config"]);
});

test.each([
  ["all but src is ignored", '{ ignores: ["**/*", "!src/", "!src/**"] }', {}, "src/high/a.js"],
  ["a comment disables another rule", "", { "src/high/a.js": "// eslint-disable-line no-var" }, "src/high/a.js"],
  ["the config reads .gitignore", '{ name: ".gitignore" }', { ".gitignore": "a.js" }, "src/high/b.js"],
  ["the project is in TypeScript", "", { "src/low/c.ts": "" }, "src/low/c.ts"],
])("where %s, a fitting file repeats it", async (_, extra, files, name) => {
  const reports = await project(TYPO, { ...FILES, ...files }, { extra }).lint({ only: ["src"] });
  expect(reports.filter(({ rule }) => rule === "valid-config").map(({ file }) => file)).toEqual([name]);
});

test("a typo in the only from is reported too", async () => {
  const tree = project({ forbid: [{ from: "src/lwo", to: "src/high", reason: "Why." }] }, FILES);
  expect((await tree.lint({ only: ["src"] })).map(({ key }) => key)).toEqual(["src/high/a.js:1 valid-config"]);
});

test("a disable comment in the config holds for the repeat, and for check", async () => {
  const text = configText(TYPO).replace('"src/hgih",', "$& // eslint-disable-line layer-boundaries/valid-config");
  const tree = new Tree({ ...FILES, "eslint.config.mjs": text });
  expect(await tree.lint({ only: ["."] })).toEqual([]);
  expect(await checked(tree, "src")).toMatchObject({ status: 0, keys: [] });
});

test.each([
  ["../shared/api.js", "which it cannot leave"],
  ["src/cart/public-api.js", 'as in "public-api.js"'],
  ["cart/public-api.js", 'as in "public-api.js"'],
  ["public-api", 'Did you mean "public-api.js"?'],
  ["pubilc-api.js", 'Did you mean "public-api.js"?'],
  ["@x/<feture>.js", 'Did you mean "feature"?'],
  ["{public-api,evnets}.js", 'Did you mean "events.js"?'],
  ["**/pubilc-api.js", 'Did you mean "**/public-api.js"?'],
  ["src/*/contracts", "from the module's folder"],
  ["contracts.js", undefined],
  ["@x/<feature>.js", undefined],
  ["public-api.{js,ts}", undefined],
])("isolated.except %j gives the advice %j", async (except, advice) => {
  const layers = [{ name: "feature", files: "src/<feature>", isolated: { except } }];
  const tree = project({ layers }, { "src/cart/public-api.js": "", "src/cart/events.js": "", "src/user/a.js": "" });
  const reports = await tree.lint({ only: ["eslint.config.mjs"] });
  expect(reports.map(({ message }) => message)).toEqual(advice ? [expect.stringContaining(advice)] : []);
});
