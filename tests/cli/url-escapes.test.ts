// Node reads the specifier of an ES module as a URL, in which "%23" stands for "#".
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { breachesIn, moved, read } from "../support/moves.js";
import { HIGH_LOW, project } from "../support/tree.js";

const A = "export const a = 1;\n";
const FILES = {
  "package.json": { type: "module", imports: { "#src/*": "./src/*" } },
  "src/high/keep.js": "",
  "src/low/keep.js": "",
};
const importOf = (specifier) => `import { a } from "${specifier}";\nconsole.log(a);\n`;

function expectToRun(tree, name) {
  const { stdout, stderr } = spawnSync(process.execPath, [tree.path(name)], { encoding: "utf8" });
  expect(stdout, stderr).toBe("1\n");
}

test.each([
  ["a#b.js", "./a%23b.js", "src/high/a#b.js", "../low/a%23b.js"],
  ["a b.js", "./a%20b.js", "src/high/a b.js", "../low/a%20b.js"],
  ["100%.js", "./100%25.js", "src/high/100%.js", "../low/100%25.js"],
  ["c#/a.js", "./c%23/a.js", "src/high/c#", "../low/c%23/a.js"],
  ["c#/a.js", "./c%23/a.js", "src/high/c#/a.js", "../low/a.js"],
  ["a#b.js", "#src/high/a%23b.js", "src/high/a#b.js", "../low/a%23b.js"],
])("move rewrites an import of %s as %s", async (name, before, path, after) => {
  const tree = project(HIGH_LOW, { ...FILES, [`src/high/${name}`]: A, "src/high/user.js": importOf(before) });
  expectToRun(tree, "src/high/user.js");
  expect(await moved(tree, path, "src/low")).toEqual([]);
  expect(read(tree, "src/high/user.js")).toBe(importOf(after));
  expectToRun(tree, "src/high/user.js");
  expect(await breachesIn(tree)).toEqual([]);
});

test("an import stays as it is if both files move", async () => {
  const tree = project(HIGH_LOW, { ...FILES, "src/high/a#b.js": A, "src/high/user.js": importOf("./a%23b.js") });
  await moved(tree, "src/high/a#b.js", "src/high/user.js", "src/low");
  expect(read(tree, "src/low/user.js")).toBe(importOf("./a%23b.js"));
});

test("an export that move adds to an entry has the escape too", async () => {
  const layers = [
    { name: "high", files: "src/high" },
    { name: "low", files: "src/low", entry: "index.js" },
  ];
  const tree = project({ layers }, { ...FILES, "src/high/a#b.js": A, "src/high/user.js": importOf("./a%23b.js") });
  await moved(tree, "src/high/a#b.js", "src/low");
  expect(read(tree, "src/low/index.js")).toBe('export { a } from "./a%23b.js";\n');
  expectToRun(tree, "src/high/user.js");
});

test("a file with the escape in its own name comes first", async () => {
  const files = { "src/high/a%23b.js": A, "src/high/a#b.js": A, "src/high/user.js": importOf("./a%23b.js") };
  const tree = project(HIGH_LOW, { ...FILES, ...files });
  await moved(tree, "src/high/a%23b.js", "src/low");
  expect(read(tree, "src/high/user.js")).toBe(importOf("../low/a%23b.js"));
});

test.each(['require("./a%23b.js");', 'import "./a%2523b.js";', 'import "./a%E0b.js";', 'import "./sub%2Fc.js";'])(
  "move leaves an import that Node would not decode to the file: %s",
  async (code) => {
    const tree = project(HIGH_LOW, {
      ...FILES,
      "src/high/a#b.js": A,
      "src/high/sub/c.js": A,
      "src/high/user.js": code,
    });
    await moved(tree, "src/high/a#b.js", "src/high/sub/c.js", "src/low");
    expect(read(tree, "src/high/user.js")).toBe(code);
  },
);

test("check follows such an import through a barrel", async () => {
  const tree = project(HIGH_LOW, {
    ...FILES,
    "src/high/a.js": A,
    "src/all #1.js": 'export * from "./high/a.js";',
    "src/low/user.js": importOf("../all%20%231.js"),
  });
  expectToRun(tree, "src/low/user.js");
  expect(await breachesIn(tree)).toContainEqual(expect.stringContaining("no-reverse-dependency"));
});
