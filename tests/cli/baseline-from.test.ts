import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { checked, command, commandWithThread, commitAll, expectRefusal, git } from "../support/cli.js";
import { moved, read } from "../support/moves.js";
import { HIGH_LOW, project } from "../support/tree.js";

const breach = (name) =>
  `import { top } from "../high/top";\nexport const ${name} = "only ${name} has this line" + top;\n`;
const FILES = { "src/high/top.ts": "export const top = 1;", "src/low/a.ts": breach("a"), "src/low/b.ts": breach("b") };

async function committed(files = FILES, options = {}) {
  const tree = project(HIGH_LOW, files, options);
  await command(tree.root, "baseline");
  commitAll(tree);
  return tree;
}

/** Records today's breaches, as anyone can, and then runs the check of CI. */
async function recordAndCheck(tree) {
  await command(tree.root, "baseline");
  expect((await checked(tree)).status).toBe(0);
  return checked(tree, "--baseline-from", "HEAD");
}

test("a new record hides nothing", async () => {
  const tree = await committed();
  tree.write({ "src/low/c.ts": breach("c"), "src/low/a.ts": "" });
  expect(await recordAndCheck(tree)).toMatchObject({
    status: 1,
    keys: ["src/low/c.ts:1 no-reverse-dependency"],
    stderr: expect.stringMatching(
      /1 fixed, 0 moved, 1 added\.\n {2}Fixed: .* src\/low\/a\.ts .*\n {2}Added: .* src\/low\/c\.ts/,
    ),
  });
  const { status, stdout } = await commandWithThread(tree.path("src"), "check", "--baseline-from", "HEAD");
  expect([status, stdout]).toEqual([1, expect.stringMatching(/c\.ts\n[^]*1 problem[^]*1 added/)]);
});

test("nor in a file that takes ESLint's own parser", async () => {
  const tree = await committed({ ...FILES, "src/low/C.vue": "<template><p /></template>" });
  tree.write({ "src/low/C.vue": `<template><p @click="import('../high/top')" /></template>` });
  expect((await recordAndCheck(tree)).keys).toEqual(["src/low/C.vue:1 no-reverse-dependency"]);
});

test("a record that has widened is new", async () => {
  const tree = await committed({ ...FILES, "src/low/a.ts": 'import type { top } from "../high/top";' });
  tree.write({ "src/low/a.ts": breach("a") });
  expect(await recordAndCheck(tree)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("0 fixed, 0 moved, 1 added"),
  });
});

test("a baseline that grew fails also where the breach is only a warning, or in another file", async () => {
  const tree = await committed(FILES, { rules: { "layer-boundaries/no-reverse-dependency": "warn" } });
  tree.write({ "src/low/c.ts": breach("c") });
  expect((await recordAndCheck(tree)).status).toBe(1);
  expect((await checked(tree, "src/low/a.ts", "--baseline-from", "HEAD")).status).toBe(1);
});

test("a record may follow its file or its target, under a new name too", async () => {
  const tree = await committed();
  await moved(tree, "src/high/top.ts", "src/high/sub");
  tree.write({ "src/low/renamed.ts": read(tree, "src/low/a.ts"), "src/low/a.ts": null });
  git(tree, "add", "--all");
  git(tree, "commit", "--message", "Move");
  await command(tree.root, "baseline");
  expect(await checked(tree, "--baseline-from", "HEAD~1")).toMatchObject({
    status: 0,
    stderr: "The baseline since HEAD~1: 0 fixed, 2 moved, 0 added.\n",
  });
});

test.each([
  ["a copy", { "src/low/c.ts": breach("a") }, "0 fixed, 0 moved, 1 added"],
  [
    "a second copy",
    { "src/low/a.ts": null, "src/low/c.ts": breach("a"), "src/low/d.ts": breach("a") },
    "0 fixed, 1 moved, 1 added",
  ],
  [
    "another file",
    { "src/low/a.ts": null, "src/low/c.ts": `import "../high/top";\n${"other();\n".repeat(3)}` },
    "1 fixed, 0 moved, 1 added",
  ],
])("%s is no move", async (_, files, counts) => {
  const tree = await committed();
  tree.write(files);
  expect(await recordAndCheck(tree)).toMatchObject({ status: 1, stderr: expect.stringContaining(counts) });
});

test("a baseline of version 1 may be tightened, however it was saved", async () => {
  const breaches = ["a", "b"].map((name) => ({
    file: `src\\low\\${name}.ts`,
    rule: "no-reverse-dependency",
    target: "src/high/top.ts",
  }));
  const text = `\uFEFF${JSON.stringify({ version: 1, breaches }, null, 2).replaceAll("\n", "\r\n")}`;
  const tree = project(HIGH_LOW, { ...FILES, "layers-baseline.json": text });
  commitAll(tree);
  expect(await recordAndCheck(tree)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("0 fixed, 0 moved, 0 added"),
  });
});

test("without a baseline at that ref, it says so and uses today's", async () => {
  const tree = project(HIGH_LOW, FILES);
  commitAll(tree);
  expect(await recordAndCheck(tree)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("no baseline layers-baseline.json at HEAD"),
  });
});

test("a baseline that has moved with its project is still compared", async () => {
  const tree = await committed();
  mkdirSync(tree.path("web"));
  git(tree, "mv", "src", "eslint.config.mjs", "layers-baseline.json", "web");
  tree.write({ "web/src/low/c.ts": breach("c") });
  await command(tree.path("web"), "baseline");
  const { status, stdout } = await command(tree.path("web"), "check", "--baseline-from", "HEAD");
  expect([status, stdout]).toEqual([1, expect.stringContaining("0 fixed, 2 moved, 1 added")]);
});

test("what it cannot compare, it refuses", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "layers-baseline.json": "{" });
  await expectRefusal(command(tree.root, "check", "--baseline-from", "HEAD"), "needs git");
  commitAll(tree);
  tree.write({ "layers-baseline.json": null });
  await expectRefusal(command(tree.root, "check", "--baseline-from", "origin/mian"), 'no commit "origin/mian"');
  await expectRefusal(command(tree.root, "check", "--baseline-from", "HEAD"), "is not valid JSON");
});
