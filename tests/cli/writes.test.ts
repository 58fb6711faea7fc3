// A write keeps all that a file has beside its text, and leaves nothing behind.
import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, linkSync, readdirSync, readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { BIN, command, expectRefusal } from "../support/cli.js";
import { project } from "../support/tree.js";

const CONFIG = { layers: [{ name: "module", files: "src/<module>", entry: "index.js" }] };
const [DEEP, FIXED] = ["total", "index"].map((name) => `import { total } from "../cart/${name}.js";\nuse(total);`);
const NAMES = ["src/app/a.js", "src/app/b.js"];
const newTree = () =>
  project(CONFIG, {
    "src/cart/total.js": "export const total = 1;",
    "src/cart/index.js": 'export * from "./total.js";',
    ...Object.fromEntries(NAMES.map((name) => [name, DEEP])),
  });
const stateOf = (tree) =>
  readdirSync(tree.path("src/app")).map((name) => readFileSync(tree.path(`src/app/${name}`), "utf8"));

/** Runs `check --fix` with code that comes before each rename, and knows its number. */
function fixWith(tree, code) {
  tree.write({
    "../fault.mjs": `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
      const { renameSync } = fs; let number = 0;
      fs.renameSync = (...paths) => { number++; ${code}; renameSync(...paths); };
      syncBuiltinESMExports();`,
  });
  const args = ["--import", pathToFileURL(tree.path("../fault.mjs")).href, BIN, "check", "--fix"];
  return spawnSync(process.execPath, args, { cwd: tree.root, encoding: "utf8" });
}

test("a file keeps its owner, its mode and its hard links", async () => {
  const tree = newTree();
  const [first, second] = NAMES.map((name) => tree.path(name));
  // Only root may give a file away.
  if (process.getuid() === 0) chownSync(first, 1234, 5678);
  chmodSync(first, 0o764);
  linkSync(second, tree.path("../link.js"));
  const { uid, gid, mode } = statSync(first);
  await command(tree.root, "check", "--fix");
  expect(statSync(first)).toMatchObject({ uid, gid, mode });
  expect([...stateOf(tree), readFileSync(tree.path("../link.js"), "utf8")]).toEqual([FIXED, FIXED, FIXED]);
});

test("a read-only file stops the run before any is changed", async () => {
  const tree = newTree();
  chmodSync(tree.path(NAMES[1]), 0o444);
  await expectRefusal(command(tree.root, "check", "--fix"), "b.js (it is read-only). No file was changed.");
  expect(stateOf(tree)).toEqual([DEEP, DEEP]);
});

test("an interrupt waits for the files to be written", () => {
  const tree = newTree();
  expect(fixWith(tree, 'if (number === 1) process.kill(process.pid, "SIGINT")').signal).toBe("SIGINT");
  expect(stateOf(tree)).toEqual([FIXED, FIXED]);
});

test("a failure midway takes the other files back", () => {
  const tree = newTree();
  const { status, stderr } = fixWith(tree, 'if (number === 2) throw Object.assign(new Error(), { code: "EIO" })');
  expect([status, stderr]).toEqual([2, expect.stringContaining("b.js (EIO). No file was changed.")]);
  expect(stateOf(tree)).toEqual([DEEP, DEEP]);
});
