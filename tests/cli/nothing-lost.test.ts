// No command overwrites what it did not write, or drops an entry that it could not judge.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { format } from "prettier";
import { expect, test } from "vitest";
import { BIN, command, expectRefusal } from "../support/cli.js";
import { INSTALLED } from "../support/examples.js";
import { configText, HIGH_LOW, link, project, Tree } from "../support/tree.js";

const NAME = "layers-baseline.json";
const read = (tree, name = NAME) => readFileSync(tree.path(name), "utf8");
const entriesIn = (tree) => JSON.parse(read(tree)).breaches.map(({ file, target }) => `${file} ${target}`);
const FILES = { "src/high/a.js": "export const a = 1;", "src/low/a.js": 'import "../high/a.js";' };
const inShell = (tree, script) =>
  spawnSync("bash", ["-c", script, process.execPath, BIN], { cwd: tree.root, encoding: "utf8" });
const onLinux = test.skipIf(process.platform !== "linux");

test.each([
  ["README.md", "# Shop\n\nRun `npx layer-boundaries graph` to draw the layers.\n"],
  ["README.md", "# Shop\n\n<!-- Written by layer-boundaries graph. -->\n"],
  ["package.json", '{ "scripts": { "graph": "layer-boundaries graph" } }'],
  ["index.html", "<!doctype html><title>layer-boundaries graph</title>"],
])("graph does not replace a %s that names the command", async (name, text) => {
  const tree = project(HIGH_LOW, { ...FILES, [name]: text });
  await expectRefusal(command(tree.root, "graph", "--output", name), "is not a graph that this command wrote");
  expect(read(tree, name)).toBe(text);
});

test.each(["md", "html", "json", "svg", "mmd"])(
  "graph replaces a .%s of the first release, as saved on Windows or formatted",
  async (extension) => {
    const stored = readFileSync(new URL(`../stored/graph-v1.${extension}`, import.meta.url), "utf8");
    const formatted = /svg|mmd/.test(extension) ? stored : await format(stored, { filepath: `a.${extension}` });
    const name = `out.${extension}`;
    const tree = project(HIGH_LOW, { ...FILES, [name]: `\uFEFF${formatted.replaceAll("\n", "\r\n")}` });
    expect(await command(tree.root, "graph", "--output", name)).toMatchObject({ status: 0 });
  },
);

test("a run keeps the records of files that another config checks", async () => {
  const tree = new Tree({});
  const packages = ["a", "b"].map((name) => ({
    [`${name}/eslint.config.mjs`]: configText({
      root: tree.root,
      layers: ["high", "low"].map((layer) => ({ name: layer + name, files: `${name}/src/${layer}` })),
    }),
    ...Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`${name}/${path}`, text])),
  }));
  tree.write(Object.assign({}, ...packages));
  for (const name of ["a", "b"]) expect(await command(tree.path(name), "baseline")).toMatchObject({ status: 0 });
  expect(entriesIn(tree)).toEqual(["a/src/low/a.js a/src/high/a.js", "b/src/low/a.js b/src/high/a.js"]);
  expect(await command(tree.path("a"), "check")).toMatchObject({ status: 0 });
  tree.write({ "a/src/low/a.js": "", "b/src/low/a.js": null });
  await command(tree.path("a"), "baseline", "--prune");
  expect(entriesIn(tree)).toEqual(["b/src/low/a.js b/src/high/a.js"]);
});

test("with --config in a subfolder, the records outside it stay", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "src/low/deep/a.js": 'import "../../high/a.js";' });
  await command(tree.root, "baseline");
  tree.write({ "src/low/deep/a.js": "" });
  await command(tree.path("src/low/deep"), "baseline", "--config", "../../../eslint.config.mjs");
  expect(entriesIn(tree)).toEqual(["src/low/a.js src/high/a.js"]);
});

test.each(['{ ignores: ["src/low/a.js"] }', '{ rules: { "layer-boundaries/no-reverse-dependency": "off" } }'])(
  "under %s, an entry stays until its breach is gone",
  async (extra) => {
    const tree = project(HIGH_LOW, FILES);
    await command(tree.root, "baseline");
    tree.write({ "eslint.config.mjs": configText(HIGH_LOW, { extra }) });
    await command(tree.root, "baseline");
    expect(entriesIn(tree)).toHaveLength(1);
    tree.write({ "src/low/a.js": "" });
    await command(tree.root, "baseline", "--prune");
    expect(entriesIn(tree)).toEqual([]);
  },
);

const CYCLE = { "src/low/x/a.js": 'import "../y/a.js";', "src/low/y/a.js": 'import "../x/a.js";' };
const ALIASED = {
  "tsconfig.json": { extends: "./base.json" },
  "base.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
};

test.each([
  [
    "a barrel has a syntax error",
    { "lib.js": 'export * from "./src/high/a.js";', "src/low/x/a.js": 'import { a } from "../../../lib.js";' },
    { "lib.js": "export {" },
  ],
  [
    "a barrel is not generated yet",
    { "lib.js": 'export * from "./src/high/a.js";', "src/low/x/a.js": 'import { a } from "../../../lib.js";' },
    { "lib.js": null },
  ],
  [
    "a workspace package's manifest is broken",
    {
      "package.json": { workspaces: ["src/high"], dependencies: { high: "*" } },
      "src/high/package.json": { name: "high", main: "a.js" },
      "src/low/x/a.js": 'import "high";',
    },
    { "src/high/package.json": '{"name":' },
  ],
  ["an extends is missing", { ...ALIASED, "src/low/x/a.js": 'import "@/high/a.js";' }, { "base.json": null }],
  [
    "a missing extends turns an alias into a virtual module",
    { ...ALIASED, "a.d.ts": 'declare module "*.css";', "src/low/x/a.js": 'import "@/high/a.css";' },
    { "base.json": null },
  ],
  ["another file of a cycle has a syntax error", CYCLE, { "src/low/y/a.js": "export {" }],
])("records stay as they are while %s, and fixed ones go", async (_, files, fault) => {
  const layers = [HIGH_LOW.layers[0], { name: "low", files: "src/low/<part>", acyclic: true }];
  const tree = project(
    { layers },
    { "src/high/a.js": FILES["src/high/a.js"], "src/low/z/a.js": 'import "../../high/a.js";', ...files },
  );
  await command(tree.root, "baseline");
  const expected = entriesIn(tree).filter((entry) => !entry.startsWith("src/low/z"));
  expect(expected.length).toBeGreaterThan(0);
  tree.write({ ...fault, "src/low/z/a.js": "" });
  for (const flags of [["--prune"], []]) {
    const { status, stdout } = await command(tree.root, "baseline", ...flags);
    expect([status, entriesIn(tree)]).toEqual([1, expected]);
    expect(stdout).toContain("The records of src/low/x/a.js could not be checked");
  }
});

const TEMPLATE = {
  "src/high/a.js": "",
  "src/high/b.js": "",
  "src/high/internal/c.js": "",
  "src/other/internal/d.js": "",
  "src/low/load.js": "export const load = (name) => import(`../${name}`);",
};
const WITH_OTHER = { layers: [...HIGH_LOW.layers, { name: "other", files: "src/other" }] };

test("a template gets one record, which outlives a rename", async () => {
  const tree = project(WITH_OTHER, TEMPLATE);
  await command(tree.root, "baseline");
  expect(entriesIn(tree)).toEqual(["src/low/load.js src/*"]);
  tree.write({ "src/high/a.js": null, "src/high/e.js": "" });
  expect(await command(tree.root, "check")).toMatchObject({ status: 0 });
});

test("the records that the first release wrote for a template hide it, until baseline makes them one", async () => {
  const stored = readFileSync(new URL("../stored/layers-baseline-v1-template.json", import.meta.url), "utf8");
  const tree = project(WITH_OTHER, { ...TEMPLATE, [NAME]: stored });
  expect(await command(tree.root, "check")).toMatchObject({ status: 0 });
  await command(tree.root, "baseline", "--prune");
  expect(JSON.parse(read(tree)).breaches).toEqual(JSON.parse(stored).breaches);
  await command(tree.root, "baseline");
  expect(entriesIn(tree)).toEqual(["src/low/load.js src/*"]);
});

const MANY = Object.fromEntries(
  Array.from({ length: 100 }, (_, index) => [`src/low/f${index}.js`, FILES["src/low/a.js"]]),
);

onLinux("a write that does not fit leaves the old file, and no other", async () => {
  const tree = project(HIGH_LOW, FILES);
  await command(tree.root, "baseline");
  const [before, names] = [read(tree), readdirSync(tree.root)];
  tree.write(MANY);
  await expectRefusal(inShell(tree, 'ulimit -f 4; "$0" "$1" baseline'), "EFBIG");
  expect([read(tree), readdirSync(tree.root)]).toEqual([before, names]);
});

onLinux("a new file that does not fit is not left behind", async () => {
  const tree = project(HIGH_LOW, FILES);
  await expectRefusal(inShell(tree, 'ulimit -f 0; "$0" "$1" init'), "EFBIG");
  expect(existsSync(tree.path("eslint.layers.mjs"))).toBe(false);
});

onLinux.each([
  ['"$0" "$1" check > /dev/full', "cannot write the output (ENOSPC)"],
  ['ulimit -f 1; "$0" "$1" check --format json > out.json', "cannot write the output (EFBIG)"],
  ['mkdir gone; cd gone; rmdir ../gone; "$0" "$1" check', "the working folder no longer exists"],
  ['mkfifo pipe.md; "$0" "$1" graph --output pipe.md', "it is not a file"],
])("%s is refused in plain words", async (script, text) => {
  await expectRefusal(inShell(project(HIGH_LOW, { ...FILES, ...MANY }), script), text);
});

onLinux("a baseline keeps its permissions, and a link to it stays a link", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "real.json": { version: 1, breaches: [] }, [NAME]: link("real.json") });
  chmodSync(tree.path("real.json"), 0o664);
  await command(tree.root, "baseline");
  expect([read(tree, "real.json").includes("src/low/a.js"), statSync(tree.path("real.json")).mode & 0o777]).toEqual([
    true,
    0o664,
  ]);
});

test.each([{ ".eslintrc.json": {} }, { "src/low/.eslintrc.cjs": "" }, { "package.json": { eslintConfig: {} } }])(
  "beside %j, init writes a whole config that turns nothing off, and says how to run it",
  async (legacy) => {
    const tree = new Tree({ ...INSTALLED, ...FILES, ...legacy });
    expect((await command(tree.root, "init")).stdout).toContain("layer-boundaries check --config eslint.layers.mjs");
    expect(existsSync(tree.path("eslint.config.mjs"))).toBe(false);
    await expectRefusal(command(tree.root, "check"), "Pass --config eslint.layers.mjs");
    expect(await command(tree.root, "check", "--config", "eslint.layers.mjs")).toMatchObject({ status: 0 });
    tree.write({ "src/high/b.js": 'import "../low/a.js";' });
    expect(await command(tree.path("src"), "check", "--config", "../eslint.layers.mjs")).toMatchObject({ status: 1 });
  },
);
