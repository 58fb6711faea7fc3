import { expect, test } from "vitest";
import { project, verify } from "../support/tree.js";

const NO = "// breaks: no-restricted-global";
const layers = [{ name: "domain", files: "src", globals: { deny: ["console", "process.exit", "window.fetch"] } }];
const files = (lines, mark) => Object.fromEntries(lines.map((line, index) => [`src/${index}.ts`, `${line} ${mark}`]));

const USES = [
  "console.log(1);",
  'globalThis["console"]?.log(1);',
  "window.self.fetch(url);",
  "(process as any).exit!(1);",
  "const { exit } = process; exit(1); exit(2);",
  "const { process: { exit: quit } } = globalThis;",
  "const { log, error } = console;",
  "const p = process; p.exit(1);",
  "const services = { fetch };",
  "function f(get = fetch) {}",
  'import { exit } from "node:process"; exit(1);',
  'import proc from "process"; proc.exit(1);',
  'import * as proc from "node:process"; proc.default.exit(1);',
  'import { log } from "node:console";',
  'export { exit } from "node:process";',
  'require("node:process").exit(1);',
  'const { exit } = await import("node:process");',
  "declare const process: any; process.exit(1);",
];

test("a global is the same however it is reached", async () => {
  await verify({ layers }, files(USES, NO));
});

test("each use reads the same from disk, where an exception has to find it", async () => {
  const exceptions = USES.map((reason, index) => ({
    from: `src/${index}.ts`,
    to: ["console", "process.exit", "fetch"],
    reason,
  }));
  expect(await project({ layers, exceptions }, files(USES, "")).lint()).toEqual([]);
});

test("locals, members and types are not globals", async () => {
  const lines = [
    "process.cwd(); a.console.log(); const b = { console: 1, fetch() {} };",
    "const f = (console) => console.log(); try {} catch (fetch) { fetch(); }",
    'import { fetch } from "./http"; fetch();',
    "const self = this; self.fetch();",
    "type F = typeof fetch; interface A { console: 1; f(fetch: 1): void }",
    'import type { exit } from "node:process"; import { cwd } from "node:process";',
    "class A { fetch() {} console = 1; constructor(private process) { process.exit(); } }",
  ];
  await verify({ layers }, files(lines, ""));
});

test("the most specific owner has a global, and an exception may name one member", async () => {
  const owners = [
    { name: "cli", files: "src/cli", globals: { own: ["process", "console"] } },
    { name: "config", files: "src/config", globals: { own: "process.env" } },
  ];
  const exceptions = [{ from: "src/config", to: "console.warn", reason: "Warns of old keys." }];
  const messages = await verify(
    { layers: owners, exceptions },
    {
      "src/cli/a.ts": `process.exit(1);\nprocess.env.HOME; ${NO}`,
      "src/config/a.ts": `process.env.HOME;\nconsole.warn(1);\nprocess.exit(1); ${NO}\nuse(process); ${NO}\nconsole.log(1); ${NO}`,
    },
  );
  expect(messages[0]).toBe(
    'Layer "cli" uses the global "process.env", which only "config" may use. Call a function of "config" instead.',
  );
});

test("import.meta and its members can be restricted", async () => {
  const layers = [
    { name: "app", files: "src/app" },
    { name: "env", files: "src/env", globals: { own: "import.meta.env" } },
  ];
  await verify(
    { layers },
    {
      "src/env/a.js": "export const url = import.meta.env.URL;",
      "src/app/a.js": `import.meta.env.URL; // breaks: no-restricted-global
        const { env } = import.meta; // breaks: no-restricted-global
        import.meta.url;`,
    },
  );
});

test("a Vue template uses the few globals that Vue lets it see", () =>
  verify(
    { layers },
    {
      "src/a.vue": `<template><p :a="process.exit()" @click="\nconsole.log(1) ${NO}\n" /></template>`,
      "src/b.vue": '<script setup>const console = make();</script><template><p @click="console.log(1)" /></template>',
    },
  ));
