import { expect, test } from "vitest";
import { command, expectCheckToAgree } from "../support/cli.js";
import { INSTALLED } from "../support/examples.js";
import { HIGH_LOW, link, Tree } from "../support/tree.js";

const IMPORT = 'import { defineLayers } from "eslint-plugin-layer-boundaries";';
const call = (config = HIGH_LOW, root = "import.meta.dirname") =>
  `defineLayers({ ...${JSON.stringify(config)}, root: ${root} })`;
const FILES = {
  ...INSTALLED,
  "package.json": { workspaces: ["tools/*"] },
  "eslint.config.mjs": `${IMPORT} export default [${call()}];`,
  "src/high/a.js": "",
  "src/low/a.js": 'import "../high/a.js";',
};
const OWN_FILE = {
  "eslint.layers.mjs": `${IMPORT} export default ${call()};`,
  "eslint.config.mjs": 'import layers from "./eslint.layers.mjs"; export default [layers];',
};
const rulesIn = async (tree) => (await expectCheckToAgree(tree)).map(({ rule }) => rule);

test.each([
  ["eslint.config.mjs", "export default [{}, @];", {}],
  ["eslint.config.cjs", "module.exports = [{}, @];", {}],
  ["eslint.config.mjs", "export default [{}, @];", OWN_FILE],
  ["eslint.config.mjs", `${IMPORT} export default [${call({ layers: [{ name: "all", files: "." }] })}, @];`, {}],
])("a nested %s without the layers is reported, with a line that mends it: %#", async (name, text, more) => {
  const files = (line) => ({ ...FILES, ...more, [`src/low/${name}`]: text.replace("@", line) });
  const [report, ...others] = await expectCheckToAgree(new Tree(files("")));
  expect([report, ...others].map(({ key }) => key)).toEqual([
    "eslint.config.mjs:1 valid-config",
    "src/high/a.js:1 valid-config",
  ]);
  expect(report.message).toContain(`src/low/${name} does not have these layers`);
  const [, line] = report.message.split('"ignore": ');
  expect(await rulesIn(new Tree(files(line)))).toEqual(["no-reverse-dependency"]);
});

test("the advice asks for a root where there is none", async () => {
  const files = {
    "eslint.config.mjs": `${IMPORT} export default [${call(HIGH_LOW, "undefined")}];`,
    "src/eslint.config.mjs": "export default [{}];",
  };
  const reports = await new Tree({ ...FILES, ...files }).lint({ only: ["eslint.config.mjs"], version: 9 });
  expect(reports).toMatchObject([{ message: expect.stringContaining('Give defineLayers an absolute "root"') }]);
});

test.each([
  [
    "repeats the call",
    { "src/low/eslint.config.mjs": `${IMPORT} export default [${call(HIGH_LOW, 'import.meta.dirname + "/../.."')}];` },
  ],
  [
    "has them from a workspace package",
    {
      "tools/lint/package.json": { name: "lint", exports: "./base.mjs" },
      "tools/lint/base.mjs": 'export { default } from "../../eslint.config.mjs";',
      "src/node_modules/lint": link("../../tools/lint"),
      "src/low/eslint.config.mjs": 'export { default } from "lint";',
    },
  ],
  ["governs no file in a layer", { "docs/eslint.config.mjs": "export default [{}];", "docs/a.js": "" }],
  ["governs only tests", { "src/low/tests/eslint.config.mjs": "export default [{}];", "src/low/tests/a.js": "" }],
])("a nested config that %s is not reported", async (_, files) => {
  expect(await rulesIn(new Tree({ ...FILES, ...files }))).toEqual(["no-reverse-dependency"]);
});

test("with no config at the root, a package's config reports on the others", async () => {
  const tree = new Tree({
    ...FILES,
    ...OWN_FILE,
    "src/high/eslint.config.mjs": 'import layers from "../../eslint.layers.mjs"; export default [layers];',
    "src/low/eslint.config.mjs": "export default [{}];",
  });
  tree.write({ "eslint.config.mjs": null });
  expect(await tree.lint({ only: ["src/high/eslint.config.mjs"] })).toMatchObject([
    { message: expect.stringContaining("../low/eslint.config.mjs does not have these layers") },
  ]);
});

test("under --config, a nested config is not taken for the one that declares the layers", async () => {
  const nested = {
    "src/high/eslint.config.mjs": "export default [{}];",
    "src/low/eslint.config.mjs": "export default [{}];",
  };
  const reports = await new Tree({ ...FILES, ...nested }).lint({
    only: ["src"],
    overrideConfigFile: "eslint.config.mjs",
  });
  expect(reports.map(({ key }) => key)).toEqual(["src/low/a.js:1 no-reverse-dependency"]);
});

const SHARED = {
  "tools/all.mjs": 'export * from "./parts.mjs";',
  "tools/parts.mjs": `${IMPORT} export const base = {}; const own = ${call(HIGH_LOW, 'import.meta.dirname + "/.."')}; export { own as layers };`,
  "eslint.config.mjs": 'import { base, layers } from "./tools/all.mjs"; export default [base, layers];',
};

test.each([
  ['import { base } from "../../tools/all.mjs"; export default [base];', "valid-config"],
  ['import { base, layers } from "../../tools/all.mjs"; export default [base];', "valid-config"],
  ['// To do: eslint-plugin-layer-boundaries, for "high" and "low".\nexport default [{}];', "valid-config"],
  [
    'import * as all from "../../tools/all.mjs"; const list = []; list.push(all.layers); export default list;',
    "no-reverse-dependency",
  ],
])("a nested config is judged by the names that it uses: %s", async (text, rule) => {
  expect(await rulesIn(new Tree({ ...FILES, ...SHARED, "src/low/eslint.config.mjs": text }))).toEqual(
    rule === "valid-config" ? [rule, rule] : [rule],
  );
});

test("a call that two configs share needs a root", async () => {
  const tree = new Tree({
    ...FILES,
    "eslint.config.mjs": `${IMPORT} export default [${call(HIGH_LOW, "undefined")}];`,
    "src/low/eslint.config.mjs": 'export { default } from "../../eslint.config.mjs";',
  });
  expect(await tree.lint({ only: ["eslint.config.mjs"] })).toMatchObject([
    { message: expect.stringContaining("starts their patterns at src/low") },
  ]);
});

test("check names such a config even where ESLint ignores the one with the layers", async () => {
  const ignoring = { "eslint.config.mjs": `${IMPORT} export default [{ ignores: ["*.config.*"] }, ${call()}];` };
  const stderrWith = async (text) =>
    (await command(new Tree({ ...FILES, ...ignoring, "src/low/eslint.config.mjs": text }).root, "check")).stderr;
  expect(await stderrWith("export default [{}];")).toContain("Not checked: the files below src/low/eslint.config.mjs");
  expect(await stderrWith('export { default } from "../../eslint.config.mjs";')).toBe("");
});

test("a broken link with the name of a config is none", async () => {
  const tree = new Tree({
    ...FILES,
    "eslint.config.mjs": `${IMPORT} export default [${call(HIGH_LOW, "undefined")}];`,
    "src/low/eslint.config.mts": link("nowhere"),
  });
  const { status, stdout, stderr } = await command(tree.root, "check", "-f", "json");
  expect([status, stderr]).toEqual([1, ""]);
  const rules = JSON.parse(stdout).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  expect(rules).toEqual(["layer-boundaries/no-reverse-dependency"]);
});

test.each([{ forbid: [{ from: "src/low", to: "src/high", reason: "Why." }] }, { checkPackages: true }])(
  "a nested config that leaves out %j is reported",
  async (config) => {
    const tree = new Tree({
      ...FILES,
      "eslint.config.mjs": `${IMPORT} export default [${call(config)}];`,
      "src/low/eslint.config.mjs": `${IMPORT} export default [${call({ layers: [{ name: "all", files: "." }] })}];`,
    });
    const reports = await tree.lint({ only: ["eslint.config.mjs"] });
    expect(reports.find(({ rule }) => rule === "valid-config").message).toContain(
      "src/low/eslint.config.mjs does not have these checks",
    );
    expect((await command(tree.root, "check")).stderr).toContain("files below src/low/eslint.config.mjs");
  },
);
