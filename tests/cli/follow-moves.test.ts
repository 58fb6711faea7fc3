import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { command } from "../support/cli.js";
import { configText, HIGH_LOW, project } from "../support/tree.js";

const body = (name) => `export const ${name} = "only ${name} has this line";\n`;
const breach = (name, target = "../high/top.js") => `import "${target}";\n${body(name)}`;
const entriesOf = (tree, name = "layers-baseline.json") =>
  JSON.parse(readFileSync(tree.path(name), "utf8")).breaches.map(({ file, target }) => `${file} ${target}`);

const git = (tree, ...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
    cwd: tree.root,
    stdio: "pipe",
  }).toString();

function commit(tree) {
  git(tree, "add", "-A");
  git(tree, "commit", "--no-gpg-sign", "-m", "Change");
}

async function recorded(files, { config = HIGH_LOW, withGit = true } = {}) {
  const tree = project(config, { "src/high/top.js": body("top"), "src/low/clean.js": body("clean"), ...files });
  expect(await command(tree.root, "baseline")).toMatchObject({ status: 0 });
  if (withGit) git(tree, "init");
  if (withGit) commit(tree);
  return tree;
}

function move(tree, from, to) {
  mkdirSync(dirname(tree.path(to)), { recursive: true });
  renameSync(tree.path(from), tree.path(to));
}

async function follow(tree) {
  const { stdout, stderr } = await command(tree.root, "baseline", "--follow-moves");
  expect(stderr).toBe("");
  const reports = tree.reportsIn(JSON.parse((await command(tree.root, "check", "-f", "json")).stdout));
  return { stdout, reported: reports.map(({ file }) => file) };
}

describe.each(["unstaged", "staged", "committed", "without git"])("%s", (state) => {
  const withGit = state !== "without git";
  const settle = (tree) => (state === "staged" ? git(tree, "add", "-A") : state === "committed" && commit(tree));

  test("of a renamed folder with 50 breaches, only a planted one is reported", async () => {
    // Names and texts repeat, so only the folders tell the files apart.
    const text = 'import "../../../high/top.js";\n';
    const files = Array.from({ length: 50 }, (_, index) => [`src/low/old/m${index}/index.js`, text]);
    const tree = await recorded(Object.fromEntries(files), { withGit });
    move(tree, "src/low/old", "src/low/new");
    tree.write({ "src/low/new/planted/index.js": text });
    settle(tree);
    const status = withGit && git(tree, "status", "--porcelain", "--", "src");
    expect(await follow(tree)).toEqual({
      stdout: expect.stringContaining("50 breaches recorded (50 carried over, 0 removed).\nNot recorded: 1 new breach"),
      reported: ["src/low/new/planted/index.js"],
    });
    expect(withGit && git(tree, "status", "--porcelain", "--", "src")).toBe(status);
  });

  test("both sides may move at once, and a template's folder too", async () => {
    const tree = await recorded(
      {
        "src/high/pages/home.js": body("home"),
        "src/low/a.js": `${breach("a")}import(\`../high/pages/\${page}.js\`);\n`,
        "src/low/fixed.js": breach("fixed"),
      },
      { withGit },
    );
    move(tree, "src/high/top.js", "src/high/deep/top.js");
    move(tree, "src/high/pages", "src/high/views");
    const moved = `${breach("a", "../../high/deep/top.js")}import(\`../../high/views/\${page}.js\`);\n`;
    tree.write({ "src/low/a.js": null, "src/low/sub/a.ts": moved, "src/low/fixed.js": body("fixed") });
    settle(tree);
    expect(await follow(tree)).toMatchObject({ reported: [] });
    expect(entriesOf(tree)).toEqual(["src/low/sub/a.ts src/high/deep/top.js", "src/low/sub/a.ts src/high/views/*.js"]);
  });

  test("a pairing in doubt is left alone", async () => {
    const tree = await recorded({ "src/low/old/a.js": breach("a", "../../high/top.js") }, { withGit });
    const copy = breach("a", "../../high/top.js");
    tree.write({ "src/low/old": null, "src/low/one/a.js": copy, "src/low/two/a.js": copy });
    settle(tree);
    expect(await follow(tree)).toEqual({
      stdout: expect.stringContaining("Left alone"),
      reported: ["eslint.config.mjs", "src/low/one/a.js", "src/low/two/a.js"],
    });
    expect(entriesOf(tree)).toEqual(["src/low/old/a.js src/high/top.js"]);
  });

  test("a file that replaces another, a swapped target and a moved file's new import are new breaches", async () => {
    const tree = await recorded(
      {
        "src/high/gone.js": body("gone"),
        "src/high/other.js": body("other"),
        "src/low/a.js": breach("a"),
        "src/low/b.js": breach("b", "../high/gone.js"),
        "src/low/c.js": breach("c"),
      },
      { withGit },
    );
    tree.write({
      ...{ "src/low/a.js": null, "src/low/fresh.js": breach("fresh") },
      ...{ "src/high/gone.js": null, "src/low/b.js": breach("b", "../high/other.js") },
      ...{ "src/low/c.js": null, "src/low/x/c.js": `import "../../high/other.js";${breach("c", "../../high/top.js")}` },
    });
    settle(tree);
    expect((await follow(tree)).reported).toEqual(["src/low/b.js", "src/low/fresh.js", "src/low/x/c.js"]);
    expect(entriesOf(tree)).toEqual(["src/low/x/c.js src/high/top.js"]);
  });
});

test("git's history shows a new name, and tells another file of the same name apart", async () => {
  const tree = await recorded({ "src/low/a.js": breach("a"), "src/low/x/b.js": breach("b", "../../high/top.js") });
  move(tree, "src/high/top.js", "src/high/summit.js");
  tree.write({ "src/low/a.js": null, "src/low/ä [1].js": breach("a", "../high/summit.js").replaceAll("\n", "\r\n") });
  commit(tree);
  tree.write({ "src/low/x": null, "src/low/y/b.js": breach("unrelated", "../../high/summit.js") });
  expect((await follow(tree)).reported).toEqual(["src/low/y/b.js"]);
  expect(entriesOf(tree)).toEqual(["src/low/ä [1].js src/high/summit.js"]);
});

test("a namesake in a shallow clone, and a new file in a folder that moved, are in doubt", async () => {
  const deep = (name) => breach(name, "../../high/top.js");
  const files = {
    "src/low/old/utils.js": deep("old"),
    "src/low/other/utils.js": body("other"),
    "src/low/a/index.js": deep("a"),
  };
  const tree = await recorded({ ...files, "src/low/a/one.js": body("one"), "src/low/a/two.js": body("two") });
  tree.write({ "src/low/old": null });
  git(tree, "checkout", "--orphan", "shallow");
  commit(tree);
  move(tree, "src/low/a", "src/low/z");
  tree.write({ "src/low/other/utils.js": deep("other"), "src/low/z/index.js": deep("unrelated") });
  expect((await follow(tree)).stdout).toMatch(/0 carried over.*\nNot recorded: 2 new breaches/);
});

test("records outlast a config that still names the old folder", async () => {
  const tree = await recorded({ "src/low/a.js": breach("a") });
  move(tree, "src/low", "src/core");
  expect(await command(tree.root, "baseline", "--follow-moves")).toMatchObject({ status: 1 });
  tree.write({ "eslint.config.mjs": configText({ layers: [HIGH_LOW.layers[0], { name: "low", files: "src/core" }] }) });
  expect((await follow(tree)).reported).toEqual([]);
  expect(entriesOf(tree)).toEqual(["src/core/a.js src/high/top.js"]);
});

test("records outlast imports that still name the old paths, and those that go are listed", async () => {
  const tree = await recorded({
    "src/low/a.js": breach("a", "../high/top"),
    "src/low/b.js": breach("b"),
    "src/low/c.js": breach("c"),
  });
  move(tree, "src/high/top.js", "src/high/summit.js");
  move(tree, "src/low/b.js", "src/low/deep/b.js");
  tree.write({ "src/low/c.js": "" });
  expect((await follow(tree)).stdout).toMatch(/^Removed: .*c\.js.*\n(Kept until .*\n){2}/);
  tree.write({
    "src/low/a.js": breach("a", "../high/summit"),
    "src/low/deep/b.js": breach("b", "../../high/summit.js"),
  });
  expect((await follow(tree)).reported).toEqual([]);
});

test("a record moves to the baseline of its file's new root", async () => {
  const config = ["src/high", "src/low"].map((root) => ({ root, forbid: [{ packages: "fs", reason: "No." }] }));
  const tree = await recorded({ "src/low/a.js": breach("a", "node:fs") }, { config });
  move(tree, "src/low/a.js", "src/high/a.js");
  expect((await follow(tree)).reported).toEqual([]);
  expect(config.map(({ root }) => entriesOf(tree, `${root}/layers-baseline.json`))).toEqual([["a.js node:fs"], []]);
});

test("only a report on a record whose file or target is gone names the flag, and baseline lists what it adds", async () => {
  const tree = await recorded({
    "src/high/gone.js": "",
    "src/low/a.js": breach("a"),
    "src/low/b.js": breach("b", "../high/gone.js"),
    "src/low/c.js": breach("c"),
  });
  tree.write({ "src/low/a.js": null, "src/high/gone.js": null, "src/low/b.js": "", "src/low/c.js": "" });
  const messages = (await tree.lint({ only: ["eslint.config.mjs"] })).map(({ message }) => message);
  expect(messages.map((message) => /If (\S+) was moved.*--follow-moves/.exec(message)?.[1])).toEqual([
    "src/low/a.js",
    "src/high/gone.js",
    undefined,
  ]);
  tree.write({ "src/low/c.js": breach("c"), "src/low/d.js": breach("d") });
  expect((await command(tree.root, "baseline")).stdout).toBe(
    'Added: no-reverse-dependency in src/low/d.js on "src/high/top.js"\n' +
      "layers-baseline.json: 2 breaches recorded (1 added, 2 removed).\n",
  );
});

describe("among many files of one name", () => {
  const SAME = 'import "../../high/top.js";\n';
  const modules = (filesOf) =>
    Object.fromEntries(
      Array.from({ length: 30 }, (_, n) =>
        Object.entries(filesOf(n)).map(([name, text]) => [`src/low/m${n}/${name}`, text]),
      ).flat(),
    );

  test.each([
    ["a line of its own", (n) => ({ "index.js": SAME + body(`m${n}`) }), "30 carried over"],
    ["its neighbour", (n) => ({ "index.js": SAME, [`f${n}.js`]: body(`m${n}`) }), "30 carried over"],
    ["nothing, and so stays", () => ({ "index.js": SAME }), "0 carried over"],
  ])("one in a renamed folder is known by %s", async (_, filesOf, carried) => {
    const tree = await recorded(modules(filesOf));
    for (let n = 0; n < 30; n++) move(tree, `src/low/m${n}`, `src/low/renamed${n}`);
    expect((await follow(tree)).stdout).toContain(`30 breaches recorded (${carried}, 0 removed)`);
  });
});
