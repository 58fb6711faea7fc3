// An entry hides the import that was recorded and no other, and the command loses nothing that is not its own.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checked, command, commitAll, expectCheckToAgree, expectRefusal, git } from "../support/cli.js";
import { configText, HIGH_LOW, project, letTimePass } from "../support/tree.js";

const NAME = "layers-baseline.json";
const MAIN = "src/low/main.ts";
const stored = (tree) => JSON.parse(readFileSync(tree.path(NAME), "utf8"));
const forbid = (entry) => ({ forbid: [{ from: "src/low", ...entry, reason: "Why." }] });
const UPWARD = { file: MAIN, rule: "no-reverse-dependency", target: "src/high/index.ts" };
const FILES = {
  "package.json": { dependencies: { kit: "1" } },
  "src/high/index.ts": 'export * from "./a"; export { b } from "./b"; export * as c from "./c"; export * from "kit";',
  "src/high/a.ts": "export const a = 1, a2 = 2; export class A {}",
  "src/high/b.ts": "export const b = 1; export type B = 1;",
  "src/high/outer.ts": 'export * as inner from "./index";',
  "src/high/c.ts": "export const c = 1;",
  "lib/one.ts": 'import { a } from "../src/high/a"; export const one = a;',
  "lib/two.ts": 'import { a } from "../src/high/a"; export const two = a;',
  "lib/index.ts": 'export * from "kit";',
};

async function recorded(config, text, files = {}) {
  const tree = project(config, { ...FILES, [MAIN]: text, ...files });
  expect((await command(tree.root, "baseline")).status).toBe(0);
  return tree;
}

async function messagesAfter(tree, text) {
  tree.write({ [MAIN]: text });
  letTimePass();
  return (await expectCheckToAgree(tree)).map(({ message }) => message);
}

test.each([
  [
    "a value where a type was",
    HIGH_LOW,
    'import type { A } from "../high/a";',
    'import { type A, type a2 } from "../high/a";',
    'import { A } from "../high/a";',
    "records only a type import",
  ],
  [
    "a name that another file behind the barrel declares",
    HIGH_LOW,
    'import { a } from "../high";',
    'import { a2, type A } from "../high/index";',
    'import { a, b } from "../high";',
    "not for what src/high/b.ts declares",
  ],
  [
    "a name that the barrel has from a package",
    HIGH_LOW,
    'import * as high from "../high"; high.a;',
    'import { a } from "../high";',
    'import * as high from "../high"; high.a; high.render();',
    "not for what kit declares",
  ],
  [
    "the whole barrel",
    HIGH_LOW,
    'import { c } from "../high";',
    'import * as high from "../high"; high.c.c;',
    'export * from "../high"; import { c } from "../high";',
    "not for all that it exports",
  ],
  [
    "another member of a namespace that is a barrel too",
    HIGH_LOW,
    'import { inner } from "../high/outer"; inner.a;',
    'import * as outer from "../high/outer"; outer.inner.a2;',
    'import { inner } from "../high/outer"; inner.a; inner.b;',
    "not for what src/high/b.ts declares",
  ],
  [
    "another forbidden name",
    forbid({ packages: "kit", names: ["get", "set"] }),
    'import { get } from "kit";',
    'import kit, { free } from "kit"; kit.get();',
    'import { get, set } from "kit";',
    'imports "set" from',
  ],
  [
    "another forbidden name behind a barrel",
    forbid({ packages: "kit", names: ["get", "set"] }),
    'import { get } from "../../lib";',
    'import { get, free } from "../../lib";',
    'import { get, set } from "../../lib";',
    'not for the name "set"',
  ],
  [
    "a second way to a transitive target",
    forbid({ to: "src/high", transitive: true }),
    'import "../../lib/one";',
    'export { one } from "../../lib/one";',
    'import "../../lib/one"; import "../../lib/two";',
    "not for the path through lib/two.ts",
  ],
  [
    "a second helper in no layer",
    HIGH_LOW,
    'import { one } from "../../lib/one";',
    'export { one } from "../../lib/one";',
    'import { one } from "../../lib/one"; import { two } from "../../lib/two";',
    "not for what lib/two.ts declares",
  ],
])("a record does not hide %s", async (_, config, old, same, other, text) => {
  const tree = await recorded(config, old);
  expect(await messagesAfter(tree, same)).toEqual([]);
  expect(await messagesAfter(tree, other)).toContainEqual(expect.stringContaining(text));
  await command(tree.root, "baseline", "--prune");
  expect((await checked(tree)).messages.join()).toMatch(/imports|loads/);
  await command(tree.root, "baseline");
  expect(await checked(tree)).toMatchObject({ status: 0, keys: [] });
});

test("a type that may cross needs no record", async () => {
  const layers = [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], mayImportTypes: "high" }];
  const tree = await recorded({ layers }, 'import { a } from "../high";');
  expect(await messagesAfter(tree, 'import { a, type b } from "../high";')).toEqual([]);
});

test("while a file behind the barrel is broken, its record hides what it hid and stays", async () => {
  const tree = await recorded(HIGH_LOW, 'import { a } from "../high";', {
    "src/high/index.ts": 'export * from "./a";',
  });
  const before = stored(tree);
  tree.write({ "src/high/a.ts": 'import { from "./b"; export const a = 1;' });
  expect((await checked(tree)).keys).toEqual([expect.stringContaining("src/high/a.ts:1 Parsing error")]);
  await command(tree.root, "baseline");
  expect(stored(tree)).toEqual(before);
});

test.each([[[]], [["--prune"]], [["--follow-moves"]]])(
  "version 1 hides what it hid, and baseline %j tightens it and keeps what people added",
  async (flags) => {
    const added = { note: "Ask the cart team.", config: { ticket: [1] } };
    const tree = project(HIGH_LOW, {
      ...FILES,
      [MAIN]: 'import { a } from "../high";\nimport type { b } from "../high";',
      [NAME]: { $schema: "./schema.json", version: 1, breaches: [{ ...UPWARD, ...added }] },
    });
    expect(await expectCheckToAgree(tree)).toEqual([]);
    expect((await command(tree.root, "baseline", ...flags)).stdout).toContain("0 removed");
    const kept = { note: added.note, _config: added.config };
    const tight = {
      version: 2,
      $schema: "./schema.json",
      breaches: [
        { ...UPWARD, declaredIn: "src/high/a.ts", ...kept },
        { ...UPWARD, declaredIn: "src/high/b.ts", typeOnly: true, ...kept },
      ],
    };
    expect(stored(tree)).toEqual(tight);
    await command(tree.root, "baseline", ...flags);
    expect(stored(tree)).toEqual(tight);
    expect(await messagesAfter(tree, 'import { a, type b, c } from "../high";')).toHaveLength(1);
  },
);

test("a note stays when its import changes, and follows a move of the declaring file", async () => {
  const entry = { ...UPWARD, declaredIn: "src/high/a.ts", note: "Soon." };
  const tree = project(HIGH_LOW, {
    ...FILES,
    [MAIN]: 'import { A } from "../high";',
    [NAME]: { version: 2, breaches: [{ ...entry, typeOnly: true }] },
  });
  await command(tree.root, "baseline");
  expect(stored(tree).breaches).toEqual([entry]);
  commitAll(tree);
  git(tree, "mv", "src/high/a.ts", "src/high/first.ts");
  tree.write({ "src/high/index.ts": 'export * from "./first";', lib: null });
  await command(tree.root, "baseline", "--follow-moves");
  expect(stored(tree).breaches).toEqual([{ ...entry, declaredIn: "src/high/first.ts" }]);
});

test("a detail of the wrong type is refused", async () => {
  const tree = project(HIGH_LOW, { ...FILES, [NAME]: { version: 2, breaches: [{ ...UPWARD, typeOnly: "yes" }] } });
  await expectRefusal(command(tree.root, "baseline"), 'has no boolean for "typeOnly" in record 1');
});

test.each([
  ["the nearest and a named one", []],
  ["two named ones", ["--config", "first.config.mjs"]],
])("configs with one root keep each other's records: %s", async (_, first) => {
  const second = ["--config", "second.config.mjs"];
  const tree = project(HIGH_LOW, {
    ...FILES,
    "second.config.mjs": configText(forbid({ packages: "kit" })),
    [MAIN]: 'import "../high/a";\nimport "kit";',
  });
  if (first.length > 0) tree.write({ "eslint.config.mjs": null, "first.config.mjs": configText(HIGH_LOW) });
  const targets = () => stored(tree).breaches.map(({ target }) => target);
  for (const flags of [first, second, first]) await command(tree.root, "baseline", ...flags);
  expect(targets()).toEqual(["kit", "src/high/a.ts"]);
  for (const flags of [first, second]) expect(await checked(tree, ...flags)).toMatchObject({ status: 0, keys: [] });

  tree.write({ [MAIN]: "" });
  expect((await checked(tree, ...second)).messages).toEqual([expect.stringContaining('on "kit" covers no breach')]);
  await command(tree.root, "baseline", "--prune", ...second);
  expect(targets()).toEqual(["src/high/a.ts"]);
  await command(tree.root, "baseline", "--prune", ...first);
  expect(targets()).toEqual([]);
});

test("so do two configs that take their calls from one file", async () => {
  const calls = configText([HIGH_LOW, forbid({ packages: "kit" })]);
  const tree = project(HIGH_LOW, { ...FILES, [MAIN]: 'import "../high/a";\nimport "kit";', "calls.mjs": calls });
  const without = (index) => `import all from "./calls.mjs"; export default all.toSpliced(${index}, 1);`;
  tree.write({ "eslint.config.mjs": without(3), "ci.config.mjs": without(2) });
  const named = ["--config", "ci.config.mjs"];
  for (const flags of [named, [], named, ["--prune"]]) await command(tree.root, "baseline", ...flags);
  expect(stored(tree).breaches.map(({ config }) => config)).toEqual(["ci.config.mjs", undefined]);
  expect(await expectCheckToAgree(tree)).toEqual([]);
  expect(await checked(tree, ...named)).toMatchObject({ status: 0, keys: [] });
});

test("the records of a submodule that is not checked out stay", async () => {
  const tree = await recorded(HIGH_LOW, "", { "src/low/sub/a.ts": 'import "../../high/a";' });
  tree.write({ "src/low/sub/a.ts": null });
  commitAll(tree);
  git(tree, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},src/low/sub`);
  await command(tree.root, "baseline", "--prune");
  expect(stored(tree).breaches).toHaveLength(1);
  expect(await checked(tree)).toMatchObject({ status: 0 });
});

describe("in a sparse checkout", () => {
  const layers = [{ name: "top", files: "src/top" }, ...HIGH_LOW.layers, { name: "base", files: "src/base" }];

  test.each([[[]], [["--prune"]], [["--follow-moves"]]])("baseline %j removes only what is fixed", async (flags) => {
    const tree = await recorded({ layers }, 'import "../high/a";', {
      "src/top/a.ts": "export const top = 1;",
      "src/base/a.ts": 'import "../high/a";',
      "src/low/far.ts": 'import { top } from "../top/a";',
    });
    const before = stored(tree).breaches;
    commitAll(tree);
    git(tree, "sparse-checkout", "set", "src/low", "src/high", "lib");
    tree.write({ [MAIN]: "" });
    expect((await command(tree.root, "baseline", ...flags)).status).toBe(0);
    expect(stored(tree).breaches).toEqual(before.filter(({ file }) => file !== MAIN));
    expect((await checked(tree)).keys.filter((key) => key.endsWith("valid-config"))).toEqual([]);
    git(tree, "sparse-checkout", "disable");
    expect(await checked(tree)).toMatchObject({ status: 0 });
  });
});
