import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { orderByImports } from "../../src/base/import-order.js";
import { checked, command, commitAll, expectCheckToAgree, expectRefusal } from "../support/cli.js";
import { exampleFiles, INSTALLED } from "../support/examples.js";
import { HIGH_LOW, Tree, urlOf } from "../support/tree.js";

async function layersIn(tree, name = "eslint.config.mjs") {
  const { default: config } = await import(pathToFileURL(tree.path(name)).href);
  return Object.values([config].flat().at(-1).settings["layer-boundaries"])[0].layers;
}

test("it finds the registry's architecture, and three commands make the run green", async () => {
  const tree = new Tree({
    ...exampleFiles("registry", { breaches: false }),
    ".gitignore": "generated/\r\n",
    "src/generated/a.ts": "{",
    "dist/a.js": "{",
  });
  tree.write({ "eslint.config.js": null, "src/datastore/stray.ts": 'import "../cas/digest.js";' });
  const { status, stdout } = await command(tree.root, "init");
  expect({ status, stdout }).toEqual({
    status: 0,
    stdout: expect.stringContaining("1 breach remains: 1 no-reverse-dependency"),
  });
  const layers = await layersIn(tree);
  expect(layers[0].name).toBe("main");
  expect(layers[1]).toEqual({ name: "format", files: "src/format/<format>", isolated: true });
  expect(layers).toContainEqual(expect.objectContaining({ files: "src/datastore", database: true }));
  expect(await expectCheckToAgree(tree)).toHaveLength(1);
  await command(tree.root, "baseline");
  expect(await command(tree.root, "check")).toMatchObject({ status: 0 });
});

test("beside a config it writes a file of its own, and never overwrites", async () => {
  const tree = new Tree({
    ...INSTALLED,
    "eslint.config.cjs": "module.exports = [];",
    "src/a/index.js": "",
    "src/b/index.js": 'import "../a/index.js";',
  });
  expect((await command(tree.root, "init")).stdout).toContain('const layers = require("./eslint.layers.mjs").default;');
  expect(await layersIn(tree, "eslint.layers.mjs")).toEqual([
    { name: "b", files: "src/b" },
    { name: "a", files: "src/a" },
    { name: "other", files: "src", mayImport: ["b", "a"], optional: true },
  ]);
  tree.write({ "eslint.layers.mjs": "// mine" });
  await expectRefusal(command(tree.root, "init"), "never overwrites");
  expect(["eslint.layers.mjs", "eslint.config.cjs"].map((name) => readFileSync(tree.path(name), "utf8"))).toEqual([
    "// mine",
    "module.exports = [];",
  ]);
});

test("hostile folder names stay text, and components get their parsers", async () => {
  const names = ['"); throw 1; ("', "<script>", "{a,b}", "!not", "`${a}`", "a\nb", "a*"];
  const tree = new Tree({
    ...INSTALLED,
    ...Object.fromEntries(names.map((name) => [`${name}/a.js`, ""])),
    "ui/A.vue": "<template />",
    "ui/B.svelte": "<p></p>",
    "ui/C.astro": "<p />",
  });
  expect(await command(tree.root, "init")).toMatchObject({ status: 0 });
  for (const name of names) {
    const { stdout } = await command(tree.root, "explain", `${name}/a.js`, "--format", "json");
    expect(JSON.parse(stdout).configs[0].layer, name).toMatch(/^ui\+/);
  }
  expect((await tree.lint({ only: ["."] })).filter(({ rule }) => rule !== "valid-config")).toEqual([]);
});

test("a flat folder is one layer, and it says that this orders nothing", async () => {
  const tree = new Tree({ ...INSTALLED, "src/a.js": 'import "./b.js";', "src/b.js": "" });
  expect((await command(tree.root, "init")).stdout).toContain("With only one layer, there is no order to check");
  expect(await layersIn(tree)).toEqual([{ name: "src", files: "src" }]);
});

test.each([
  ["pnpm add -D", { "pnpm-lock.yaml": "" }],
  ["pnpm add -D -w", { "pnpm-lock.yaml": "", "pnpm-workspace.yaml": "packages: [apps/*]" }],
  ["yarn add -D", { "yarn.lock": "__metadata:", "package.json": { workspaces: ["apps/*"] } }],
  ["yarn add -D -W", { "yarn.lock": "# yarn lockfile v1", "package.json": { workspaces: ["apps/*"] } }],
  ["bun add -D", { "bun.lock": "" }],
])("it says %s where the lock file asks for that", async (add, files) => {
  const { stdout } = await command(new Tree({ ...files, "src/a/a.ts": "" }).root, "init");
  expect(stdout).toContain(`\n  ${add} typescript-eslint`);
});

test("it names the parser that is missing, and refuses an empty folder", async () => {
  expect((await command(new Tree({ "src/a/a.ts": "" }).root, "init")).stdout).toContain(
    "npm install --save-dev typescript-eslint eslint-plugin",
  );
  await expectRefusal(command(new Tree({}).root, "init"), "no source files");
});

test("no order has fewer upward imports than the one it finds", () => {
  const orders = (items) =>
    items.length === 0
      ? [[]]
      : items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
  const row = fc.array(fc.oneof(fc.constant(0), fc.nat(9)), { minLength: 5, maxLength: 5 });
  const property = fc.property(fc.array(row, { minLength: 5, maxLength: 5 }), (weights) => {
    const cost = (order) =>
      order.reduce((sum, from, index) => order.slice(0, index).reduce((all, to) => all + weights[from][to], sum), 0);
    const items = [0, 1, 2, 3, 4];
    expect(cost(orderByImports(items, (from, to) => weights[from][to]))).toBe(Math.min(...orders(items).map(cost)));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
  const ring = Array.from({ length: 40 }, (_, index) => index);
  expect(orderByImports(ring.toReversed(), (from, to) => (to > from ? 3 : 1))).toEqual(ring);
});

test("it ignores no tracked source, and prints what it ignores", async () => {
  const tree = new Tree({
    ...INSTALLED,
    "package.json": { type: "module", workspaces: ["packages/*"] },
    "packages/core/package.json": { name: "core" },
    "packages/core/build/a.js": "",
    "packages/core/src/features/build/a.js": "",
    "packages/core/src/cache/a.js": "",
  });
  commitAll(tree);
  tree.write({
    ".gitignore": "cache\nnode_modules\n",
    "packages/core/build-steps/a.js": "",
    "packages/core/dist/a.js": "",
    "cache/a.js": "",
  });
  const { stdout } = await command(tree.root, "init");
  expect(stdout).toContain("names them:\n\n  cache/\n  packages/core/dist/\n\n");
  expect(readFileSync(tree.path("eslint.config.mjs"), "utf8")).toContain('ignores: ["cache/", "packages/core/dist/"]');
});

test.each([
  [{ typescript: "^7.0.0" }, "@babel/eslint-parser@8 @babel/core@8"],
  [{ typescript: "^7.0.0", "@babel/core": "^7.1.0" }, "@babel/eslint-parser@8"],
  [{ typescript: "~6.0.2" }, "typescript-eslint"],
  [{ typescript: "5.4.5", "@babel/eslint-parser": "8" }, "@babel/eslint-parser"],
  [{ typescript: "5.4.5", "@typescript-eslint/parser": "8" }, "@typescript-eslint/parser"],
])("with %j, a config without a parser gets %s", async (devDependencies, packages) => {
  const tree = new Tree({
    "package.json": { devDependencies },
    "eslint.config.mjs": "export default [];",
    "src/a/a.ts": "",
  });
  const { stdout } = await command(tree.root, "init");
  expect(stdout).toContain(`npm install --save-dev ${packages} eslint-plugin-layer-boundaries`);
  expect(stdout).toContain("`...layers`");
  expect(readFileSync(tree.path("eslint.layers.mjs"), "utf8")).toContain(`import("${packages.split(/@\d/)[0]}")`);
});

test("check needs no parser for TypeScript, and obeys its disable comments", async () => {
  const tree = new Tree({
    "eslint.config.mjs": `import { defineLayers } from ${urlOf("eslint-plugin-layer-boundaries")};
      export default [defineLayers(${JSON.stringify(HIGH_LOW)})];`,
    "src/high/a.ts": "export interface A {}",
    "src/low/a.ts":
      'import type { A } from "../high/a";\n// eslint-disable-next-line layer-boundaries/no-reverse-dependency\nimport "../high/a";\nexport let a: A;',
  });
  expect((await checked(tree)).keys).toEqual(["src/low/a.ts:1 no-reverse-dependency"]);
});
