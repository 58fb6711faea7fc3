import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { SETTING_MEANINGS } from "../src/views/graph/browser/words.js";
import { command } from "./support/cli.js";
import { exampleFiles } from "./support/examples.js";
import { HIGH_LOW, project, REPOSITORY, Tree, urlOf } from "./support/tree.js";

const FORMATS = ["html", "svg", "mermaid", "markdown"];

async function graph(tree, format) {
  const { status, stdout, stderr } = await command(tree.root, "graph", "--format", format);
  expect(status, stderr).toBe(0);
  return stdout;
}

/** One breach of each state on an edge, one on no edge, and a file that does not parse. */
async function breached() {
  const tree = project(
    {
      layers: [
        { name: "high", files: "src/high", description: "Serves requests.", mayImport: "low" },
        { name: "middle", files: "src/middle/<part>", isolated: true, database: true },
        { name: "low", files: "src/low", packages: { deny: "node:fs" } },
      ],
      exceptions: [{ from: "src/low/excepted.ts", to: "src/high/**", reason: "Moves next year." }],
    },
    {
      "src/high/a.ts": 'import "../low/plain.js";\nimport "../low/old.js";',
      "src/middle/one/a.ts": "",
      "src/low/plain.ts": "",
      "src/low/old.ts": 'import "../middle/one/a.js";',
      "src/low/excepted.ts": 'import "../high/a.js";',
    },
  );
  expect((await command(tree.root, "baseline")).status).toBe(0);
  tree.write({
    "src/middle/two/a.ts": 'import "../one/a.js";',
    "src/low/disk.ts": 'import "node:fs";\nimport "../high/a.js";',
    "src/low/broken.ts": "import { from",
  });
  return tree;
}

test.for(FORMATS)("%s tells the states apart, drops nothing, and is the same in any folder", async (format) => {
  const [tree, twin] = await Promise.all([breached(), breached()]);
  const text = await graph(tree, format);
  for (const part of [
    "1 import · ✕ 1 open",
    "1 import · △ 1 baselined",
    "2 imports · ✕ 1 open, ○ 1 excepted",
    "isolated",
    "database",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).toContain("may import low");
  expect(text).toContain("src/low/disk.ts");
  expect(text).toContain("src/low/broken.ts");
  expect(text).toContain("stroke-dasharray");
  expect(await graph(twin, format)).toBe(text);
});

test.for(FORMATS)("%s draws each config, and may replace its own output", async (format) => {
  const tree = project(
    ["client", "server"].map((name) => ({ ...HIGH_LOW, name: `the-${name}`, root: name })),
    { "client/src/high/a.ts": "", "server/src/low/a.ts": "" },
  );
  for (let round = 0; round < 2; round++) {
    expect(await command(tree.root, "graph", "--format", format, "--output", "out")).toMatchObject({ status: 0 });
  }
  expect(readFileSync(tree.path("out"), "utf8")).toMatch(/the-client[^]*the-server/);
});

test("mermaid holds the layers in order, and styles the links that are breaches", async () => {
  const lines = (await graph(await breached(), "mermaid")).split("\n").map((line) => line.trim());
  const links = lines.filter((line) => /^l\d /.test(line));
  expect(links.slice(0, 2)).toEqual(["l0 ~~~ l1", "l1 ~~~ l2"]);
  expect(links).toContain('l0 -->|"2 imports"| l2');
  const styled = lines.flatMap((line) => /^linkStyle (\S+)/.exec(line)?.[1].split(",") ?? []);
  expect(styled.map((place) => links[place]).sort()).toEqual(links.filter((link) => link.includes("-.->")).sort());
});

test("markdown lists layers and breaches, and stays the same when lines move", async () => {
  const tree = await breached();
  const page = await graph(tree, "markdown");
  expect(page).toContain("| `high` | Serves requests. | `src/high` | `low` |");
  expect(page).toContain("| ○ excepted: Moves next year. | `src/low/excepted.ts` (low) | `src/high/a.ts` (high) |");
  tree.write({
    "src/low/disk.ts": '\n\nimport "../high/a.js";\n\nimport "node:fs";',
    "src/low/broken.ts": "\n\nimport { from",
  });
  expect(await graph(tree, "markdown")).toBe(page);
});

test("hostile names stay text", async () => {
  const hostile = "</script><img src=x onerror=alert(1)> \"' ``` | ] --> %% # \u0001\u001b\nend\ndirection LR";
  const tree = project(
    {
      layers: [
        { name: "end", files: "src/high", description: hostile },
        { name: hostile, files: "src/low" },
      ],
    },
    {
      "src/high/a.ts": "",
      "src/low/<img onerror=x>|`]\n\u0001.ts": 'import "../high/a.js";\nimport "./missing.js";',
    },
  );
  const [html, svg, mermaid, markdown] = await Promise.all(FORMATS.map((format) => graph(tree, format)));
  for (const text of [html, svg, mermaid, markdown]) expect(text).not.toMatch(/(?<!\\)<img|[^\P{Cc}\n]/u);
  expect(html.match(/<\/script>/g)).toHaveLength(2);

  const labels = [...mermaid.matchAll(/"(.*)"/g)].map(([, label]) => label.replace(/#\d+;|<\/?b>|<br\/>/g, ""));
  expect(labels.join()).not.toMatch(/["`|\]<>%#]|direction LR/);
  expect(mermaid).not.toMatch(/^\s*end/m);

  expect(markdown.match(/```/g)).toHaveLength(2);
  const tables = markdown
    .trimEnd()
    .split("\n\n")
    .filter((block) => block.startsWith("|"));
  expect(tables).toHaveLength(2);
  for (const table of tables) {
    const cells = table.split("\n").map((row) => row.replace(/\\./g, "").split("|").length);
    expect(new Set(cells).size).toBe(1);
  }
});

test("the JSON keeps every key that the first release wrote", async () => {
  const keysOf = (value, path = "") =>
    Array.isArray(value)
      ? value.flatMap((each) => keysOf(each, path))
      : Object.entries(value instanceof Object ? value : {}).flatMap(([key, each]) => [
          `${path}.${key}`,
          ...(key === "declaration" ? [] : keysOf(each, `${path}.${key}`)),
        ]);
  const stored = JSON.parse(readFileSync(join(REPOSITORY, "tests/stored/graph-v1.json"), "utf8"));
  const today = JSON.parse(await graph(await breached(), "json"));
  expect(keysOf(today)).toEqual(expect.arrayContaining([...new Set(keysOf(stored))]));
});

describe("unused permissions", () => {
  const config = {
    layers: [
      { name: "app", files: "src/app", mayImport: ["feature", "reports", "store"], mayImportTypes: "store" },
      {
        name: "feature",
        files: "src/features/<feature>",
        isolated: { except: ["api.ts", "@x/<feature>.ts", "events.ts"] },
        mayImportTypes: ["app", "feature"],
        packages: { allow: ["zod", "@ui/*", "lodash"] },
        database: true,
      },
      { name: "reports", files: "src/reports", database: true },
      { name: "store", files: "src/store", database: true },
    ],
    exceptions: [
      { from: "src/store", to: "src/app", reason: "Needed." },
      { from: "src/reports", to: "src/app", reason: "Not needed." },
    ],
  };
  const files = {
    "package.json": { dependencies: { zod: "4", "@ui/kit": "1", lodash: "4", pg: "8" } },
    "src/app/a.ts": 'import "../features/cart/api.js";\nimport type { Row } from "../store/pool.js";',
    "src/features/cart/api.ts": 'import "zod/v4";\nimport "@ui/kit";\nimport "./events.js";',
    "src/features/cart/events.ts": 'import type { A } from "../../app/a.js";\nimport "../user/@x/cart.js";',
    "src/features/user/@x/cart.ts":
      'import type { B } from "../own.js";\nimport { find } from "../../../store/pool.js";',
    "src/features/user/own.ts": "",
    "src/reports/a.ts": 'import { pool } from "../store/pool.js";',
    "src/store/pool.ts": `import "../app/a.js";
      import { Pool } from "pg";
      export const pool = new Pool();
      export const find = () => [];`,
  };
  const unusedIn = async (tree) =>
    JSON.parse(await graph(tree, "json")).configs[0].unusedPermissions.map((each) =>
      Object.values(each).join(" ").trim(),
    );

  test("each kind is listed, and ESLint reports nothing once they are all taken out", async () => {
    const tree = project(config, files);
    expect(await unusedIn(tree)).toEqual([
      "app mayImport reports",
      "app mayImport store",
      "feature mayImportTypes feature",
      "feature packages.allow lodash",
      "feature database true",
      "feature isolated.except api.ts",
      "feature isolated.except events.ts",
      "exceptions src/reports → src/app",
    ]);
    expect(await graph(tree, "markdown")).toMatch(/## Unused permissions[^]*\| `app` \| `mayImport` \| `reports` \|/);

    const [app, feature, ...rest] = config.layers;
    const tight = {
      isolated: { except: "@x/<feature>.ts" },
      mayImportTypes: "app",
      packages: { allow: ["zod", "@ui/*"] },
    };
    const layers = [{ ...app, mayImport: "feature" }, { ...feature, ...tight, database: false }, ...rest];
    const tightened = project({ layers, exceptions: config.exceptions.slice(0, 1) }, files);
    expect(await tightened.lint()).toEqual([]);
    expect(await unusedIn(tightened)).toEqual([]);
  });

  test("what a code block or another call's driver may use is not listed", async () => {
    const blocks = { "src/app/guide.md": '```js\nimport "../reports/a.js";\n```' };
    const markdown = `(await import(${urlOf("@eslint/markdown")})).default`;
    const extra = `{ files: ["**/*.md"], processor: ${markdown}.processors.markdown },`;
    expect((await unusedIn(project(config, { ...files, ...blocks }, { extra }))).join()).not.toContain("app mayImport");
    const other = { name: "other", layers: [{ name: "all", files: "src" }], database: { packages: "zod" } };
    const { configs } = JSON.parse(await graph(project([config, other], files), "json"));
    expect(configs.flatMap(({ unusedPermissions }) => unusedPermissions.map(({ key }) => key))).toEqual(
      expect.not.arrayContaining(["database"]),
    );
  });

  test("what an unread file or a method call may use is not listed", async () => {
    const unread = project(config, { ...files, "src/features/user/broken.ts": "import {" });
    expect((await unusedIn(unread)).filter((each) => !each.startsWith("exceptions"))).toEqual([
      "app mayImport reports",
      "app mayImport store",
    ]);
    expect((await unusedIn(project({ ...config, checkCalls: true }, files))).join()).not.toMatch(/mayImport |database/);
  });
});

test("each setting that the page explains is worded as the page expects", async () => {
  const settings = { isolated: true, acyclic: true, leaf: true, database: true, entry: "a.ts", markers: "a.ts" };
  const layers = [{ name: "all", files: "src/<part>", ...settings, packages: { allow: "a", own: "b" } }];
  const row = /^\| `all` .*\| (.*) \|$/m.exec(await graph(project({ layers }, { "src/a/a.ts": "" }), "markdown"));
  const starts = Object.keys(SETTING_MEANINGS);
  expect(
    row[1]
      .split("; ")
      .map((text) => starts.find((start) => text.startsWith(start)))
      .sort(),
  ).toEqual(starts.sort());
});

// To renew it: npx vitest run tests/graph.test.ts --update
test("docs/graph.svg is the registry example with its breaches", async () => {
  const tree = new Tree(exampleFiles("registry", { breaches: true }));
  await expect(await graph(tree, "svg")).toMatchFileSnapshot(join(REPOSITORY, "docs/graph.svg"));
});
