import { expect, test } from "vitest";
import { HIGH_LOW, link, project, verify } from "../support/tree.js";

const FILES = { "src/high/a.ts": "", "src/low/a.ts": "" };
const onConfig = (config, files = FILES) => project(config, files).lint({ only: ["eslint.config.mjs"] });
const withFiles = (files) => ({ layers: [{ name: "high", files }, HIGH_LOW.layers[1]] });

test.each([
  ["src/hihg", 'Did you mean "src/high"?', {}],
  ["src/{high,gone}", '"src/gone" (from "src/{high,gone}")', {}],
  [["src/high", "src/lo*"], 'belong to "src/low" of layer "low"', {}],
  ["src/linked", "is a symbolic link", { "src/linked": link("high") }],
])("the pattern %j covers no file", async (files, cause, more) => {
  const reports = await onConfig(withFiles(files), { ...FILES, ...more });
  expect(reports).toMatchObject([{ rule: "valid-config", message: expect.stringContaining(cause) }]);
  expect(reports[0].line).toBeGreaterThan(1);
});

test.each(["src/high/**/*.{ts,tsx}", ["src/high", "!src/high/legacy"]])("%j is sound", async (files) => {
  expect(await onConfig(withFiles(files))).toEqual([]);
});

test("a scope that covers no file is reported", async () => {
  expect(await onConfig({ ...HIGH_LOW, scope: "scr" })).toMatchObject([
    { message: expect.stringContaining('scope "scr"') },
  ]);
});

test("an exception must cover a breach", async () => {
  const exceptions = [
    { from: "src/low", to: "src/high/a.ts", reason: "In use." },
    { from: "src/high", to: "src/low", reason: "Legal anyway." },
  ];
  const reports = await onConfig(
    { ...HIGH_LOW, exceptions },
    { "src/low/a.ts": 'import "../high/a";', "src/high/a.ts": 'import "../low/a";' },
  );
  expect(reports).toMatchObject([
    { message: expect.stringContaining('from "src/high" to "src/low" covers no breach') },
  ]);
});

test.each([
  ["tsconfig.json is not valid JSON (value expected on line 2)", { "tsconfig.json": '{\n"compilerOptions": }' }],
  ["base.json is not a JSON object", { "tsconfig.json": { extends: "./base.json" }, "base.json": "[]" }],
  ["extends itself", { "tsconfig.json": { extends: "./tsconfig.json" } }],
  [
    "tsconfig.app.json is not valid",
    { "tsconfig.json": { files: [], references: [{ path: "tsconfig.app.json" }] }, "tsconfig.app.json": "{" },
  ],
  ["src/package.json is not valid", { "src/package.json": '{"name": "a",}' }],
  ["pnpm-workspace.yaml is not valid YAML", { "pnpm-workspace.yaml": "packages: [a" }],
])("each governed file says that %s, and is still judged", async (cause, files) => {
  const messages = await verify(HIGH_LOW, {
    ...files,
    "src/high/a.ts": "export {}; // breaks: valid-config",
    "src/low/a.ts": 'export {}; // breaks: valid-config\nimport "../high/a"; // breaks: no-reverse-dependency',
  });
  expect(messages[0]).toContain(cause);
  expect(messages.at(-1)).toContain("(src/high/a.ts)");
});

test("a root under which no layer exists is reported on every file", async () => {
  const [message] = await verify(
    { ...HIGH_LOW, root: "elsewhere" },
    { "src/low/a.ts": "export {}; // breaks: valid-config" },
  );
  expect(message).toMatch(/No layer exists under the root .*elsewhere/);
});

const withLow = (settings, more) => ({ layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], ...settings }], ...more });
const NAMED = {
  "package.json": { name: "app", dependencies: { sql: "npm:pg@8" }, workspaces: ["kit"] },
  "kit/package.json": { name: "kit", main: "a.js" },
  "kit/a.js": "",
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
  "src/high/a.ts": "",
  "src/low/a.ts": "",
};
const configReports = (config) => project(config, NAMED).lint({ only: ["eslint.config.mjs"] });

test.each([
  ...[
    "router#useParams",
    "./src/high",
    "!lodash",
    "lodash@4",
    "@scope/a@4",
    "npm:pg",
    "{a,b}",
    "@/high/a",
    "@/high/*",
  ].map((deny) => [deny, withLow({ packages: { deny } })]),
  ['Write the real name, "pg"', withLow({ packages: { own: "sql" } })],
  ["database.packages", withLow({}, { database: { packages: "src\\db" } })],
  ["new Date", withLow({ globals: { deny: "new Date()" } })],
  ["process.env['HOME']", withLow({ globals: { own: "process.env['HOME']" } })],
  ['Did you mean "low"?', withLow({}, { database: { files: "src/lov/a.ts" } })],
  ["matches no file of any module", withLow({ entry: "src/low/a.ts" })],
  ['Did you mean "high"?', withLow({}, { aliases: { "@high": "src/hihg/parts" } })],
])("a setting that can never match is reported: %s", async (text, config) => {
  expect(await configReports(config)).toMatchObject([{ rule: "valid-config", message: expect.stringContaining(text) }]);
});

test("names that merely are not in use are not reported", async () => {
  const deny = [
    "*",
    "left-pad",
    "@scope/*",
    "@scope/a/b",
    "lodash.*",
    "node:*",
    "fs/promises",
    "kit",
    "kit/*",
    "app",
    "#app",
    "virtual:icons",
    "$app/stores",
    "https://esm.sh/a@1",
  ];
  const globals = { deny: ["console.*", "Date.now()", "window.fetch", "import.meta.env.VITE_*"] };
  const config = withLow(
    { packages: { deny }, globals, entry: ["a.ts", "@x/*.ts"] },
    { aliases: { "@made": "src/generated" } },
  );
  expect(await configReports(config)).toEqual([]);
});

const forbidding = (entry) => ({ forbid: [{ from: "src/low", to: "src/high", reason: "Why.", ...entry }] });
const FORBID_FILES = {
  ...FILES,
  "package.json": { dependencies: { sdk: "1" } },
  "src/low/project.json": { tags: ["type:low"] },
  "src/tests/a.ts": "",
};

test.each([
  [{ from: ["src/low", "src/lov"] }, '"src/lov" in forbid[0].from covers no checked file. Did you mean "src/low"?'],
  [{ from: "src/tests" }, "It covers only tests"],
  [{ from: "tag:type:lov" }, 'No project has that tag. Did you mean "tag:type:low"?'],
  [{ to: "src/{high,gone}" }, '"src/gone" (from "src/{high,gone}") in forbid[0].to covers no file'],
  [{ packages: "src/high" }, 'Name those files in "to"'],
  [{ to: "sdk" }, 'Name a package in "packages"'],
  [{ from: "src/<part>", to: ["src/*", "!src/<prat>"] }, 'A "!" pattern takes out all that it matches'],
  [
    { packages: "./src/high" },
    'in forbid[0].packages can never match. It is a path, and only packages can be listed here. Name those files in "to".',
  ],
])("the entry %j forbids less than it says", async (entry, text) => {
  expect(await onConfig(forbidding(entry), FORBID_FILES)).toMatchObject([{ message: expect.stringContaining(text) }]);
});

test.each([
  { from: "directive:use client", to: ["src/tests", "!src/gone"], packages: ["@sdk/*", "!@sdk/types"] },
  { from: "src/<part>", to: ["src/*", "!src/<part>"] },
])("the entry %j is sound", async (entry) => {
  expect(await onConfig(forbidding(entry), FORBID_FILES)).toEqual([]);
});

test.each([
  [{ ...forbidding({}), root: "src" }, 'nothing there matches "src/low" or "src/high"'],
  [{ checkPackages: true, root: "scr" }, "it has no files"],
])("a call with no layers and a wrong root says so on each file: %j", async (config, text) => {
  expect(await project(config, FILES).lint({ only: ["src/low/a.ts"] })).toMatchObject([
    { rule: "valid-config", message: expect.stringContaining(text) },
  ]);
});
