import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HIGH_LOW, project, REPOSITORY, urlOf, letTimePass } from "./support/tree.js";

const alias = (target) => ({ compilerOptions: { paths: { "~a": [target] } } });
const [UP, DOWN] = ['export * from "../src/high/a";', 'export * from "../src/low/b";'];
const LAYERS = {
  layers: [
    HIGH_LOW.layers[0],
    { name: "low", files: "src/low" },
    { name: "lib", files: "src/lib/<module>", acyclic: true },
  ],
};

test.for([
  ["a changed barrel", "../../lib/a", { "lib/a.ts": DOWN }, { "lib/a.ts": UP }],
  ["a new barrel", "../../lib", { "lib/index.js": "" }, { "lib/index.ts": UP }],
  ["a deleted file", "../../lib/a", { "lib/a.ts": DOWN, "lib/a.js": UP }, { "lib/a.ts": null }],
  [
    "a changed base tsconfig",
    "~a",
    { "tsconfig.json": { extends: "./base" }, "base.json": alias("src/low/b") },
    { "base.json": alias("src/high/a") },
  ],
  ["a new tsconfig", "~a", { "tsconfig.json": alias("src/low/b") }, { "src/tsconfig.json": alias("high/a") }],
  [
    "a changed manifest",
    "#a",
    { "package.json": { imports: { "#a": "./src/low/b.ts" } } },
    { "package.json": { imports: { "#a": "./src/high/a.ts" } } },
  ],
  [
    "a folder's entry",
    "../../lib",
    { "lib/package.json": { main: "a.ts" }, "lib/a.ts": DOWN, "lib/b.ts": UP },
    { "lib/package.json": { main: "b.ts" } },
  ],
  [
    "a new workspace package",
    "a/a",
    { "package.json": { workspaces: ["src/*"], dependencies: { a: "*" } } },
    { "src/high/package.json": { name: "a" } },
  ],
])(
  "a long-lived process sees %s within a second, and its undoing",
  async ([, specifier, before, change], { onTestFinished }) => {
    const files = { "src/high/a.ts": "", "src/low/b.ts": "", "src/low/a.ts": `import "${specifier}";`, ...before };
    const tree = project(LAYERS, files, { onTestFinished });
    const eslint = tree.eslint();
    const rules = async () => tree.reportsIn(await eslint.lintFiles("src/low/a.ts")).map(({ rule }) => rule);
    // Files that were written a moment ago are never trusted, which would hide a stale cache.
    letTimePass();
    expect(await rules()).toEqual([]);
    tree.write(change);
    letTimePass();
    expect(await rules()).toEqual(["no-reverse-dependency"]);
    tree.write(Object.fromEntries(Object.keys(change).map((name) => [name, before[name] ?? null])));
    letTimePass();
    expect(await rules()).toEqual([]);
  },
);

test("a cycle comes and goes with other files, and a buffer is judged by its own text", async () => {
  const tree = project({ layers: LAYERS.layers.slice(-1) }, { "src/lib/a/a.ts": "", "src/lib/b/b.ts": "" });
  const eslint = tree.eslint();
  const rules = async (name) =>
    tree.reportsIn(await eslint.lintText('import "../b/b";', { filePath: name })).map(({ rule }) => rule);
  expect(await rules("src/lib/a/a.ts")).toEqual([]);
  tree.write({ "src/lib/b/deep/new.ts": 'import "../../a/a";' });
  letTimePass();
  expect([await rules("src/lib/a/a.ts"), await rules("src/lib/a/not-on-disk.ts")]).toEqual([
    ["no-cycle"],
    ["no-cycle"],
  ]);
  tree.write({ "src/lib/b/deep": null });
  letTimePass();
  expect(await rules("src/lib/a/a.ts")).toEqual([]);
});

test("a file that is deleted in mid-run gives a report, not a crash", () => {
  const tree = project(HIGH_LOW, {
    "lib/a.js": "",
    "lib/b.js": "",
    "src/low/a.js": 'import "../../lib/a";',
    "src/low/b.js": 'import "../../lib/b";',
  });
  const script = `const { ESLint } = await import(${urlOf("eslint")});
    const eslint = new ESLint();
    await eslint.lintFiles("src/low/a.js");
    fs.rmSync("lib/b.js");
    console.log(JSON.stringify((await eslint.lintFiles("src/low/b.js"))[0].messages));`;
  expect(withOwnClocks(script, tree)).toMatchObject([
    { ruleId: "layer-boundaries/no-unresolved-import", message: expect.stringContaining("(no such file)") },
  ]);
});

/**
 * Runs a script in a process whose clocks it sets. `lint(name)` gives a file's count of reports, and `clock` is what
 * `performance.now()` says.
 */
function withOwnClocks(
  script,
  tree = project(HIGH_LOW, { "src/high/a.ts": "", "src/low/b.ts": "", "lib/a.ts": DOWN.padEnd(UP.length) }),
) {
  const start = `import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { Linter } from ${urlOf("eslint")};
    import config from "./eslint.config.mjs";
    let clock = 0;
    performance.now = () => clock;
    const lint = (name) => new Linter().verify('import "../../lib/a";', config, "src/low/" + name + ".js").length;
    const breakBarrel = () => fs.writeFileSync("lib/a.ts", ${JSON.stringify(UP)});`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", start + script], {
    cwd: tree.root,
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

test.each([
  ["a few milliseconds", 1_700_000_000_004, 10],
  ["two seconds", 1_700_000_000_000, 1500],
])("a second write is seen where a tick of the file system's clock lasts %s", (_, tick, since) => {
  // Both writes have the same size and time, and the file is read between them.
  const counts = withOwnClocks(`const { statSync } = fs;
    fs.statSync = (...args) => Object.assign(statSync(...args) ?? { isFile: () => false, isDirectory: () => false }, { ctimeMs: ${tick}, mtimeMs: ${tick} });
    syncBuiltinESMExports();
    Date.now = () => ${tick + since} + clock;
    const before = lint("a");
    breakBarrel();
    clock += 5000;
    console.log([before, lint("a")]);`);
  expect(counts).toEqual([0, 1]);
});

test.each([
  ["a file comes a second time", "", "first"],
  ["a pause", "clock += 900;", "last"],
  ["the process has been idle", "await new Promise((resolve) => setTimeout(resolve, 200));", "last"],
])("a batch run sees one state of the disk, until %s", (_, between, last) => {
  const counts = withOwnClocks(`const counts = [lint("first")];
    breakBarrel();
    for (const name of ["b", "c", "d"]) (clock += 500), counts.push(lint(name));
    ${between}
    console.log([...counts, lint("${last}")]);`);
  expect(counts).toEqual([0, 0, 0, 0, 1]);
});

test("nothing keeps a process alive", () => {
  const tree = project(HIGH_LOW, { "lib/a.ts": UP, "src/low/a.ts": 'import "../../lib/a";' });
  const script = `const { ESLint } = require(${JSON.stringify(join(REPOSITORY, "node_modules/eslint/lib/api.js"))});
    new ESLint().lintFiles(".").then(() => setImmediate(() => console.log(process.getActiveResourcesInfo().filter((kind) => /Timeout|FSEvent|Watcher|Worker|Port/.test(kind)))));`;
  expect(spawnSync(process.execPath, ["-e", script], { cwd: tree.root, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "[]\n",
  });
});
