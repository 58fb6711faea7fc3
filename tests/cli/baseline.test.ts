import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { commandWithThread as command, expectCheckToAgree, expectRefusal } from "../support/cli.js";
import { HIGH_LOW, project, letTimePass } from "../support/tree.js";

const NAME = "layers-baseline.json";
const read = (tree, name = NAME) => readFileSync(tree.path(name), "utf8");
const FILES = { "src/high/a.js": "", "src/high/b.js": "", "src/low/a.js": 'import "../high/a.js";' };
// As version 1 stores it. Later releases must still read exactly this.
const VERSION_1 = `{
  "version": 1,
  "breaches": [
    { "file": "src/low/a.js", "rule": "no-reverse-dependency", "target": "src/high/a.js" }
  ]
}
`;
const VERSION_2 = VERSION_1.replace("1", "2");

async function keysAfter(tree, files) {
  tree.write(files);
  letTimePass();
  return (await expectCheckToAgree(tree)).map(({ key }) => key);
}

test("a moved breach stays hidden, a swapped one does not, and --prune only removes", async () => {
  const tree = project(HIGH_LOW, FILES);
  expect(await command(tree.path("src/high"), "baseline")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 breach recorded"),
  });
  expect(read(tree)).toBe(VERSION_2);
  expect(await keysAfter(tree, { "src/low/a.js": '\n\nimport "/src/high/a";' })).toEqual([]);
  expect(await keysAfter(tree, { "src/low/a.js": 'import "../high/b.js";' })).toEqual([
    "eslint.config.mjs:1 valid-config",
    "src/low/a.js:1 no-reverse-dependency",
  ]);
  expect((await command(tree.root, "baseline", "--prune")).stdout).toContain("Not recorded: 1 new breach");
  expect(await keysAfter(tree, {})).toEqual(["src/low/a.js:1 no-reverse-dependency"]);
});

test("every kind of breach can be recorded, and none under a disable comment is", async () => {
  const layers = [
    HIGH_LOW.layers[0],
    { name: "low", files: "src/low/<module>", acyclic: true, mayCall: [], globals: { deny: "fetch" } },
    { name: "base", files: "src/base" },
  ];
  const tree = project(
    { layers, checkCalls: true },
    {
      "tsconfig.json": { compilerOptions: { lib: ["es5"], types: [] } },
      "lib.ts": 'export * from "./src/high/a"; export * from "./src/high/b";',
      "src/high/a.ts": "",
      "src/high/b.ts": "",
      "src/base/a.ts": "export const base = { run() {} };",
      "src/low/a/a.ts":
        'import "../../../lib"; import "../b/b"; import "gone"; fetch(); import { base } from "../../base/a"; base.run();',
      "src/low/b/b.ts":
        'import "../a/a";\nimport "../../high/a"; // eslint-disable-line layer-boundaries/no-reverse-dependency',
      "src/stray.ts": "",
    },
    { typed: true },
  );
  await command(tree.root, "baseline");
  expect(JSON.parse(read(tree)).breaches.map((entry) => Object.values(entry).join(" "))).toEqual([
    "src/low/a/a.ts no-cycle src/low/b/b.ts",
    "src/low/a/a.ts no-layer-bypass src/base/a.ts#run",
    "src/low/a/a.ts no-restricted-global fetch",
    "src/low/a/a.ts no-reverse-dependency src/high/a.ts",
    "src/low/a/a.ts no-reverse-dependency src/high/b.ts",
    "src/low/a/a.ts no-unresolved-import gone",
    "src/low/b/b.ts no-cycle src/low/a/a.ts",
    "src/stray.ts no-unassigned-file ",
  ]);
  expect(await keysAfter(tree, {})).toEqual([]);
  expect(
    await keysAfter(tree, {
      "lib.ts": 'export * from "./src/high/a"; export * from "./src/high/b"; import "./src/high/c";',
    }),
  ).toEqual(["src/low/a/a.ts:1 no-reverse-dependency"]);
});

test("each root has its own file", async () => {
  const files = Object.fromEntries(
    ["a", "b"].flatMap((root) => Object.entries(FILES).map(([name, text]) => [`${root}/${name}`, text])),
  );
  const tree = project(
    ["a", "b"].map((root) => ({ ...HIGH_LOW, root })),
    files,
  );
  await command(tree.root, "baseline");
  expect([read(tree, `a/${NAME}`), read(tree, `b/${NAME}`), existsSync(tree.path(NAME))]).toEqual([
    VERSION_2,
    VERSION_2,
    false,
  ]);
  expect(await keysAfter(tree, {})).toEqual([]);
});

test("the records of a file that cannot be parsed are kept", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "src/low/a.js": "import {", [NAME]: VERSION_1 });
  expect(await command(tree.root, "baseline", "--prune")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Parsing error"),
  });
  expect(read(tree)).toBe(VERSION_1);
});

test("--cache sees a changed baseline", async () => {
  const tree = project(HIGH_LOW, { ...FILES, [NAME]: VERSION_1 });
  const lint = () => tree.lint({ cache: true, cacheLocation: tree.path(".eslintcache"), only: ["src"] });
  expect(await lint()).toEqual([]);
  tree.write({ [NAME]: null });
  letTimePass();
  expect(await lint()).toHaveLength(1);
});

test.each([VERSION_1, `\uFEFF${VERSION_1.replaceAll("\n", "\r\n")}`, VERSION_1.replaceAll("/", "\\\\")])(
  "%j hides its breach",
  async (text) => {
    expect(await project(HIGH_LOW, { ...FILES, [NAME]: text }).lint()).toEqual([]);
  },
);

test.each([
  ["is not valid JSON", VERSION_1.slice(0, 40)],
  ["is not valid JSON", ""],
  [
    "merge conflict. Keep the records of both sides",
    VERSION_1.replace("    {", "<<<<<<< HEAD\n=======\n>>>>>>> main\n    {"),
  ],
  ["has version 3, and this release reads only versions up to 2. Upgrade", VERSION_1.replace("1", "3")],
  ["in record 1", VERSION_1.replace('"rule"', '"rules"')],
])("a baseline that %s is refused and left alone", async (cause, text) => {
  const tree = project(HIGH_LOW, { ...FILES, [NAME]: text });
  await Promise.all([["baseline"], ["check"]].map((args) => expectRefusal(command(tree.root, ...args), cause)));
  expect(read(tree)).toBe(text);
  expect(await tree.lint({ only: ["src/low/a.js"] })).toMatchObject([
    { rule: "valid-config", message: expect.stringContaining(cause) },
    { rule: "no-reverse-dependency" },
  ]);
});
