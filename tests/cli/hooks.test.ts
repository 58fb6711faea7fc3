// `check` as hooks and CI run it.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { checked, command, expectRefusal } from "../support/cli.js";
import { configText, HIGH_LOW, project, Tree } from "../support/tree.js";

const UP = 'import "../high/a.js";';
const FILES = { "src/high/a.js": "", "src/low/a.js": UP, "src/low/clean.js": "" };
const RULE = "layer-boundaries/no-reverse-dependency";

test("paths that are ignored or hold no code are skipped", async () => {
  const others = { "README.md": "", "../outside.md": "", "src/low/old.js": UP, "dist/a.js": "", "src/low/a.css": "" };
  const tree = project(HIGH_LOW, { ...FILES, ...others }, { extra: '{ ignores: ["dist", "**/old.js"] }' });
  const skipped = [...Object.keys(others), "dist"];
  expect(await checked(tree, ...skipped, "src/low/a.js")).toMatchObject({
    status: 1,
    keys: ["src/low/a.js:1 no-reverse-dependency"],
  });
  expect(await checked(tree, ...skipped, "src/low/clean.js")).toMatchObject({ status: 0, stderr: "" });
  expect(await checked(tree, ...skipped)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("only the set-up"),
  });
  await expectRefusal(command(tree.root, "check", "README.md", "scr"), 'no file matches "scr"');
  tree.write({ "eslint.config.mjs": "export default [{}];" });
  await expectRefusal(command(tree.root, "check", "README.md"), "declares no layers");
});

test("--max-warnings and --quiet work as in ESLint", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "src/low/b.js": UP }, { rules: { [RULE]: "warn" } });
  const statusOf = async (...flags) => (await command(tree.root, "check", ...flags)).status;
  const limits = ["1", "2", "-1"].map((limit) => statusOf("--max-warnings", limit));
  expect(await Promise.all([statusOf(), ...limits])).toEqual([0, 1, 0, 0]);
  expect(await command(tree.root, "check", "--quiet")).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(await command(tree.root, "check", "--quiet", "--max-warnings=0")).toEqual({
    status: 1,
    stdout: "",
    stderr: "Found too many warnings (maximum: 0).\n",
  });
  tree.write({ "src/stray.js": "" });
  expect(await checked(tree, "--quiet")).toMatchObject({ status: 1, keys: ["src/stray.js:1 no-unassigned-file"] });
  await expectRefusal(command(tree.root, "check", "--max-warnings", "few"), "needs a whole number");
});

test.each([
  [{ "src/low/a.js": { [RULE]: { count: 1 } }, "src/low/clean.js": { semi: { count: 1 } } }, [], 0],
  [{ "src/low/a.js": { [RULE]: { count: 2 } } }, [], 2],
  [{ "src/low/clean.js": { [RULE]: { count: 1 } } }, [], 2],
  [{ "src/low/clean.js": { [RULE]: { count: 1 } } }, ["src/low/a.js"], 1],
])("the suppressions %j, on %j, give the exit code %i", async (suppressions, paths, status) => {
  const tree = project(HIGH_LOW, { ...FILES, "eslint-suppressions.json": suppressions });
  const result = await command(tree.root, "check", ...paths);
  expect([result.status, result.stderr.includes("--prune-suppressions")]).toEqual([status, status === 2]);
});

test("--fix leaves an unused disable comment as it is", async () => {
  const text = `// eslint-disable-next-line ${RULE}, no-console -- The log is wanted.\nconsole.log(1);\n`;
  const tree = project(HIGH_LOW, { ...FILES, "src/low/a.js": text });
  expect((await checked(tree, "--fix")).messages).toEqual([expect.stringContaining("Unused eslint-disable")]);
  expect(readFileSync(tree.path("src/low/a.js"), "utf8")).toBe(text);
});

describe("components for which ESLint has no parser", () => {
  const treeWith = (files) =>
    new Tree({
      "eslint.config.mjs": configText(HIGH_LOW, { extra: '{ ignores: ["**/old.vue"] }' }),
      ...FILES,
      "src/low/a.js": "",
      ...files,
    });

  test("are checked by their scripts, and can be recorded", async () => {
    const tree = treeWith({
      "src/low/a.astro": `---\n${UP}\n---\n<p />`,
      "src/low/a.svelte": `<p>{"<!--"}</p>\n<script>\n${UP}\n</script>`,
      "src/low/a.vue": `<template><p /></template>\r\n<script setup lang="ts">\r\n\r\n${UP}\r\n</script>`,
      "src/low/known.vue": `<script>\n${UP} // eslint-disable-line ${RULE}\n</script>`,
      "src/low/prose.astro": "<p>You can import (CSV or JSON) at {import.meta.env.BASE_URL}</p>",
      "src/low/old.vue": `<script>${UP}</script>`,
    });
    expect(await checked(tree)).toMatchObject({
      status: 1,
      keys: ["a.astro:2", "a.svelte:3", "a.vue:4"].map((place) => `src/low/${place} no-reverse-dependency`),
      stderr: expect.stringContaining("vue-eslint-parser"),
    });
    expect((await command(tree.root, "check", "--format", "html")).stdout).toContain("a.vue");
    await command(tree.root, "baseline");
    expect(await checked(tree)).toMatchObject({ status: 0, keys: [] });
    expect(await tree.lint({ only: ["."] })).toEqual([]);
  });

  test("are not let off by a comment for another plugin's rule of the same name", async () => {
    const text = `<script>\n${UP} // eslint-disable-line other/no-reverse-dependency\n</script>`;
    expect((await checked(treeWith({ "src/low/a.vue": text }))).keys).toEqual([
      "src/low/a.vue:2 no-reverse-dependency",
    ]);
  });

  test.each([
    ["a.svelte", '{#await import("../high/a.js")}{/await}', "Add svelte-eslint-parser"],
    ["a.vue", "<script>import from from from;</script>", "cannot be parsed"],
  ])("fail where that does not tell all: %s", async (name, text, message) => {
    expect(await checked(treeWith({ [`src/low/${name}`]: text }))).toMatchObject({
      status: 1,
      messages: [expect.stringContaining(message)],
    });
  });
});
