import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

const UP = " // breaks: no-reverse-dependency";
const HIGH = { "src/high/card.ts": "export const card = 1;", "src/high/deep/menu.ts": "export {};" };

const COUNTED = {
  "a.ts": [
    'import { card } from "../high/card";',
    'import "../high/card";',
    'import type { Card } from "../high/card";',
    'import {} from "../high/card";',
    'export * from "../high/card";',
    'export * as all from "../high/card";',
    'export { card } from "../high/card";',
    'export {} from "../high/card";',
    'import cards = require("../high/card");',
    'type Card = import("../high/card").Card;',
    'type Cards = typeof import("../high/card");',
    'declare module "../high/card" { interface Card { id: 1 } }',
    'import("../high/card" as string);',
    'import("../high" + `/${"card"}`);',
    "import(`../high/${name}.js`);",
    'import("../high/" + name);',
    "import(`../${layer}/deep/menu`);",
    'import.meta.resolve("../high/card");',
    'import.meta.glob("../*/card.ts");',
    'import.meta.glob(["/src/**/*.ts", "!**/card.ts"]);',
    'import.meta.webpackContext("../high", { regExp: /menu/ });',
    'require.context("..", true, /menu\\.ts$/);',
    'new Worker(new URL("../high/card.ts", import.meta.url));',
    'new SharedWorker(new URL("../high/card.ts", import.meta.url));',
    'new Worker(new URL("../high/card.ts", import.meta.url).href);',
    '/// <reference types="../high/card" />',
    '/** @param card {import("../high/card").Card} */',
    '/** @type {import ( "../high/card" ).Card} */',
    'import "../high/card?a=b!c";',
    'vi.mock("../high/card");',
    'vi.importActual("../high/card");',
    'vi.importMock("../high/card");',
    'jest.resetModules().requireActual("../high/card");',
    'import { vi as mocker } from "vitest"; mocker.importActual("../high/card");',
    'declare const require: any; require("../high/card");',
    '/// <reference path="../high/card.ts" />',
  ],
  "a.cjs": [
    'require("../high/card");',
    'require.resolve("../high/card");',
    'module.require("../high/card");',
    'require("..\\\\high\\\\card");',
  ],
  "a.mjs": [
    'import { createRequire } from "node:module"; const load = createRequire(import.meta.url); load("../high/card");',
    'import m from "node:module"; m.createRequire(import.meta.url)("../high/card");',
    '/** @import { Card } from "../high/card.js" */',
    '/** @param {{ a: Array<import("../high/card.js").Card> }} cards */',
  ],
};

const NOT_COUNTED = [
  'const f = (require) => require("../high/card");',
  'function f() { if (f) { var require = f; } require("../high/card"); }',
  'const vi = { mock() {} }; vi.mock("../high/card");',
  'Promise.resolve("../high/card");',
  'new URL("../high/card.ts", import.meta.url);',
  "import(name); require(); import(`${folder}/card`); import(`@scope/${name}`);",
  "import(`../high/${name}.json`);",
  'import.meta.glob(["../high/*.ts", "!../high/card.ts"]);',
  'require.context("../high", false, /menu/);',
  '/** @example\n * const { card } = await import("../high/card"); */',
  '// import "../high/card";',
];

const files = (lines, name, mark) =>
  Object.fromEntries(lines.map((line, index) => [`src/low/${index}${name}`, line + mark]));
const manifest = { "package.json": { devDependencies: { vitest: "4" } } };

test.each(Object.entries(COUNTED))("every static form counts in %s", async (name, lines) => {
  await verify(HIGH_LOW, { ...HIGH, ...manifest, ...files(lines, name, UP) });
});

test("each form reads the same from disk, where an exception has to find it", async () => {
  const all = Object.assign({}, ...Object.entries(COUNTED).map(([name, lines]) => files(lines, name, "")));
  const exceptions = Object.keys(all).map((from) => ({ from, to: "src/high", reason: from }));
  expect(await verify({ ...HIGH_LOW, exceptions }, { ...HIGH, ...manifest, ...all }, { setUp: true })).toEqual([]);
});

test("look-alikes and computed specifiers do not count", async () => {
  await verify(HIGH_LOW, { ...HIGH, ...files(NOT_COUNTED, "a.ts", "") });
});

test("components count", async () => {
  await verify(HIGH_LOW, {
    ...HIGH,
    "src/low/A.vue": `<script setup lang="ts">\nimport { card } from "../high/card";${UP}\n</script>\n<template>{{ card }}</template>`,
    "src/low/D.vue": `<script src="../high/card.ts"></script>${UP}\n<template><a @click="import('../high/card')" /></template>${UP}`,
    "src/low/B.svelte": `<script lang="ts">\nimport { card } from "../high/card";${UP}\n</script>\n{card}`,
    "src/low/C.astro": `---\nimport { card } from "../high/card";${UP}\n---\n<p>{card}</p>`,
  });
});

test("the squiggle is on the specifier, with a BOM and CRLF too", async () => {
  const text = '\uFEFF// é😀\r\nimport { card } from "../high/card";\r\n/** @import { A } from "../high/card" */\r\n';
  const reports = await project(HIGH_LOW, { ...HIGH, "src/low/a.js": text }).lint({ only: ["src/low/a.js"] });
  expect(reports).toMatchObject([
    { line: 2, column: 22, endColumn: 36 },
    { line: 3, column: 24, endColumn: 38 },
  ]);
});
