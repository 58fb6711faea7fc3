import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { command, expectCheckToAgree } from "../support/cli.js";
import { project } from "../support/tree.js";

const CONFIG = {
  checkPackages: true,
  forbid: [
    { from: "tag:ui", to: "server", transitive: true, reason: "Keep it | <b>off</b> the page." },
    { to: "old.ts", warn: true, reason: "Use new.ts." },
  ],
};
const FILES = {
  "package.json": { devDependencies: { dev: "1" } },
  "tsconfig.json": {},
  "ui/project.json": { tags: ["ui"] },
  "ui/a.ts": 'import "../lib";\nimport "../old";\nimport "dev";',
  "lib.ts": 'import "./server/a";',
  "server/a.ts": "",
  "server/b.ts": "",
  "old.ts": "",
};

test("check agrees with ESLint, and a warning alone does not fail it", async () => {
  const tree = project(CONFIG, FILES);
  expect((await expectCheckToAgree(tree)).map(({ rule }) => rule)).toEqual([
    "no-forbidden-import",
    "no-discouraged-import",
    "no-undeclared-dependency",
  ]);
  tree.write({ "ui/a.ts": 'import "../old";' });
  expect(await command(tree.root, "check")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 warning") });
});

test("the baseline hides what it records, not a new leak, and keeps an entry whose way cannot be read", async () => {
  const tree = project({ ...CONFIG, ignore: "lib.ts" }, FILES);
  const targets = () =>
    JSON.parse(readFileSync(tree.path("layers-baseline.json"), "utf8")).breaches.map((each) => each.target);
  await command(tree.root, "baseline");
  expect(targets()).toEqual(["old.ts", "server/a.ts", "dev"]);
  expect(await expectCheckToAgree(tree)).toEqual([]);

  tree.write({ "lib.ts": 'import "./server/a"; import "./server/b";' });
  expect((await command(tree.root, "check")).stdout).toMatch(/loads server\/b.ts through lib.ts[^]*1 problem/);

  tree.write({ "lib.ts": "import {" });
  expect(await command(tree.root, "baseline", "--prune")).toMatchObject({ status: 1 });
  expect(targets()).toContain("server/a.ts");
});

test("explain lists what holds for a file, and refuses an import only for an error", async () => {
  const { root } = project(CONFIG, FILES);
  const refused = await command(root, "explain", "ui/a.ts", "../lib");
  expect(refused).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Tags +"ui"[^]*Forbidden +"server" \(not even/),
  });
  expect(refused.stdout).toMatch(/server\/a.ts \(in no layer\): refused\s+through lib.ts/);
  const warned = await command(root, "explain", "ui/new.ts", "../old", "--format", "json");
  expect(warned.status).toBe(0);
  expect(JSON.parse(warned.stdout).configs).toMatchObject([
    {
      project: { folder: "ui", tags: ["ui"] },
      forbid: CONFIG.forbid,
      checkPackages: true,
      reaches: [{ breach: { rule: "no-discouraged-import" } }],
    },
  ]);
});

test("graph shows the entries and their breaches in every format, with no layers", async () => {
  const { root } = project(CONFIG, FILES);
  const drawn = async (format) => (await command(root, "graph", "--format", format)).stdout;
  const [{ forbid, otherBreaches }] = JSON.parse(await drawn("json")).configs;
  expect(forbid).toEqual(CONFIG.forbid);
  expect(otherBreaches).toMatchObject([{ target: "server/a.ts", through: ["lib.ts"] }, {}, {}]);
  for (const format of ["markdown", "mermaid", "svg", "html"]) {
    const text = await drawn(format);
    expect(text).toContain("not even through other files");
    expect(text).not.toMatch(/<b>off|NaN|Infinity|undefined"/);
  }
});

test("--prune drops a fixed entry, whatever an unrelated file is missing", async () => {
  const tree = project(
    { forbid: [{ from: "ui", to: "server", reason: "Why." }] },
    { "ui/a.ts": 'import "../server/a";', "server/a.ts": 'import "./generated";' },
  );
  await command(tree.root, "baseline");
  tree.write({ "ui/a.ts": "" });
  expect(await command(tree.root, "baseline", "--prune")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 removed"),
  });
});
