import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { checked, command, expectRefusal } from "../support/cli.js";
import { exampleFiles } from "../support/examples.js";
import { followPlan, moved, planOf, snapshotOf } from "../support/moves.js";
import { HIGH_LOW, project, Tree } from "../support/tree.js";

const layers = (...names) => ({ layers: names.map((name) => ({ name, files: `src/${name}` })) });
const users = (layer, name, amount) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [`src/${layer}/${name}${n}.ts`, `import { ${name} } from "../high";`]),
  );
const HIGH = {
  "src/high/index.ts": ["a", "b", "c"].map((name) => `export * from "./${name}";\n`).join(""),
  "src/high/a.ts": "export const a = 1;",
  "src/high/b.ts": 'import { helper } from "./helper";\nexport const b = helper;',
  "src/high/c.ts": "export const c = 1;",
  "src/high/helper.ts": "export const helper = 1;",
};

test("the plan of the example changes nothing, and its moves keep the program as it is", async () => {
  const tree = new Tree(exampleFiles("shop", { breaches: false }));
  const run = () => execFileSync(process.execPath, ["src/app.js"], { cwd: tree.root, encoding: "utf8" });
  const [before, printed] = [snapshotOf(tree), run()];
  const { stdout } = await command(tree.root, "plan");
  expect(snapshotOf(tree)).toEqual(before);
  for (const [, line] of stdout.matchAll(/layer-boundaries move (.*)/g)) await moved(tree, ...line.split(" "));
  expect([run(), (await checked(tree)).status, (await planOf(tree)).breaches]).toEqual([printed, 0, 2]);
});

test("the moves that clear most come first, each with its helpers, in the highest layer that serves", async () => {
  const files = {
    ...HIGH,
    ...users("low", "a", 1),
    ...users("middle", "a", 1),
    ...users("middle", "b", 3),
    ...users("low", "c", 1),
  };
  const tree = project(layers("high", "middle", "low"), files);
  expect((await planOf(tree, "--limit", "1")).remaining).toBe(3);
  const { messages } = await checked(tree);
  const plan = await followPlan(tree);
  expect(plan).toEqual({
    version: 1,
    breaches: 6,
    moves: [
      { paths: ["src/high/b.ts", "src/high/helper.ts"], to: "src/middle", layer: "middle", clears: 3, cautions: [] },
      { paths: ["src/high/a.ts"], to: "src/low", layer: "low", clears: 2, cautions: [] },
      { paths: ["src/high/c.ts"], to: "src/low", layer: "low", clears: 1, cautions: [] },
    ],
    remaining: 0,
  });
  for (const { paths, to, layer, clears } of plan.moves)
    expect(messages.filter((each) => each.includes(paths[0]) && each.includes(`to "${layer}" (${to})`))).toHaveLength(
      clears,
    );
});

test("files that one import needs move together, and a component takes its folder", async () => {
  const tree = project(HIGH_LOW, {
    "src/high/index.ts": 'export * from "./a";\nexport * from "./Card";',
    "src/high/a.ts": "export const a = 1;",
    "src/high/Card/index.ts": 'export * from "./Card";',
    "src/high/Card/Card.tsx": 'import "./Card.css";\nexport const Card = 1;',
    "src/high/Card/Card.css": "",
    "src/low/user.ts": 'import { a, Card } from "../high";',
  });
  expect((await followPlan(tree)).moves).toMatchObject([{ paths: ["src/high/Card", "src/high/a.ts"], clears: 1 }]);
});

test("it counts as check does, and the baseline too", async () => {
  const tree = project(HIGH_LOW, { ...HIGH, ...users("low", "a", 2) });
  await command(tree.root, "baseline");
  tree.write({
    "src/low/disabled.ts":
      '// eslint-disable-next-line layer-boundaries/no-reverse-dependency\nimport { a } from "../high";',
    "src/low/a.test.ts": 'import { a } from "../high";',
    "src/low/unresolved.ts": 'import "nowhere";',
  });
  expect(await planOf(tree)).toMatchObject({ breaches: 3, moves: [{ clears: 2 }], remaining: 1 });
});

test("no move leaves or enters a folder that a router reads", async () => {
  const tree = project(
    {
      layers: [
        { name: "high", files: ["src/high", "pages"] },
        { name: "low", files: "app" },
      ],
    },
    {
      "package.json": { dependencies: { next: "15" } },
      "src/high/a.ts": "",
      "pages/b.ts": "",
      "app/page.ts": 'import "../src/high/a"; import "../pages/b";',
    },
  );
  expect(await planOf(tree)).toMatchObject({ breaches: 2, moves: [] });
});

test("a move is left out if it adds a breach in a file that it does not touch", async () => {
  const forbid = [{ from: "src/top", to: "src/low/**/a.ts", transitive: true, optional: true, reason: "No." }];
  const tree = project(
    { ...layers("top", "high", "low"), forbid },
    { ...HIGH, "src/top/main.ts": 'import "../high/index";', ...users("low", "a", 2), ...users("low", "c", 1) },
  );
  expect((await followPlan(tree)).moves).toMatchObject([{ paths: ["src/high/c.ts"] }]);
});

test("a move that cuts a cycle is credited with all of it", async () => {
  const tree = project(
    {
      layers: [
        { name: "part", files: "src/parts/<part>", acyclic: true },
        { name: "low", files: "src/low" },
      ],
    },
    {
      "src/parts/a/a.ts": 'import "../b/small";',
      "src/parts/b/b.ts": 'import "../a/a";',
      "src/parts/b/small.ts": "",
      "src/low/user.ts": 'import "../parts/b/small";',
    },
  );
  expect((await followPlan(tree)).moves).toMatchObject([{ clears: 3 }]);
});

test("a cycle of modules is cut at its easiest link", async () => {
  const tree = project(
    {
      layers: [
        { name: "part", files: "src/parts/<part>", acyclic: true },
        { name: "low", files: "src/low" },
      ],
    },
    {
      "src/parts/a/one.ts": 'import "../b/big";',
      "src/parts/a/two.ts": 'import "../b/big";',
      "src/parts/a/small.ts": "",
      "src/parts/b/big.ts": 'import "../a/small";',
      "src/low/keep.ts": "",
    },
  );
  expect((await followPlan(tree)).moves).toMatchObject([{ paths: ["src/parts/a/small.ts"], layer: "low", clears: 3 }]);
});

test("without layers, the groups are folders", async () => {
  const tree = project(
    { forbid: [{ from: "src/ui", to: "src/db", reason: "No." }] },
    { "src/ui/deep/a.ts": 'import "../../db/a";', "src/db/a.ts": "" },
  );
  expect((await command(tree.root, "plan")).stdout).toContain('1  "src/ui" imports "src/db"');
});

test("what remains is grouped, largest first", async () => {
  const tree = project(
    { layers: [{ name: "part", files: "src/<part>", isolated: true }] },
    {
      "src/cart/a.ts": 'import "../user/a";',
      "src/user/a.ts": 'import "../cart/a"; import "nowhere";',
      "src/user/b.ts": 'import "../cart/a";',
      "src/shop/a.ts": 'import "../cart/a"; import "../cart/a";',
    },
  );
  expect((await command(tree.root, "plan")).stdout).toBe(`6 breaches. No move of a few files clears any of them.

6 remain. Most need a decision, and these are the largest groups:

  3  "user" and "cart" import each other: 2 one way, 1 the other
  2  "shop" imports "cart"
  1  Breaches of no-unresolved-import
`);
});

test("a command can be pasted into a shell, from the working folder", async () => {
  const tree = project(HIGH_LOW, {
    "src/high/keep.ts": "",
    "src/high/it's $x.ts": "",
    "src/low/a.ts": `import "../high/it's $x";`,
  });
  const { stdout } = await command(tree.path("src/low"), "plan");
  const [, words] = /layer-boundaries move (.*)/.exec(stdout);
  expect(execFileSync("sh", ["-c", `printf '%s\\n' ${words}`], { encoding: "utf8" })).toBe("../high/it's $x.ts\n.\n");
});

test("it says what it could not count", async () => {
  const tree = project(layers("high", "lwo"), { "src/high/a.ts": "import {{" });
  const { stdout, stderr } = await command(tree.root, "plan");
  expect(stdout).toBe("No breaches. There is nothing to move.\n");
  expect(stderr).toMatch(/The set-up has 1 fault.*\nThe imports of 1 file cannot be read/);
  await expectRefusal(command(tree.root, "plan", "--limit", "few"), "--limit needs a whole number");
});
