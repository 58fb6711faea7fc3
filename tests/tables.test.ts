// The keys with which a config says what a team's own table of permissions says.
import { describe, expect, test } from "vitest";
import { command, expectCheckToAgree } from "./support/cli.js";
import { project, require, verify } from "./support/tree.js";

const { defineLayers } = require("eslint-plugin-layer-boundaries");
const forbid = (...items) => ({ forbid: items.map((item) => ({ reason: "No.", ...item })) });
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const faultsOfSetUp = async (tree) => (await tree.lint({ only: ["eslint.config.mjs"] })).map(({ message }) => message);

describe("mayImport", () => {
  const layers = [
    { name: "ui", files: "src/ui" },
    { name: "store", files: "src/store", entry: "index.js" },
    { name: "api", files: "src/api", mayImport: "store" },
    { name: "util", files: "src/util" },
    { name: "legacy", files: "src/legacy", mayImport: "*" },
  ];
  const files = {
    ...empty("src/ui/a.js", "src/util/a.js", "src/store/rows.js"),
    "src/store/index.js": 'import "../api/a.js";',
    "src/legacy/a.js": 'import "../ui/a.js";',
    "src/api/a.js": `import "../store/index.js";
      import "../store/rows.js"; // breaks: no-private-import
      import "../ui/a.js"; // breaks: no-reverse-dependency
      import "../util/a.js"; // breaks: no-reverse-dependency`,
  };

  test("names higher layers, and the advice names only what it lists", async () => {
    expect((await verify({ layers }, files))[1]).toContain('Move that file to "store"');
  });

  test("the commands follow it", async () => {
    const { root } = project({ layers }, files);
    expect((await command(root, "explain", "src/api/a.js")).stdout).toMatch(/May import +its own layer, "store"\n/);
    expect((await command(root, "where", "src/store/index.js")).stdout).toContain("src/api");
    const [graph] = JSON.parse((await command(root, "graph", "--format", "json")).stdout).configs;
    const upward = graph.edges.filter(({ from }) => from === "api").map(({ to, declared }) => [to, declared]);
    expect(Object.fromEntries(upward)).toEqual({ ui: false, store: true, util: false });
  });
});

describe("only", () => {
  test("frees what it lists, the importer's own module, and packages", async () => {
    const messages = await verify(forbid({ from: "src/features/*", only: ["src/shared", "!src/shared/db"] }), {
      ...empty("src/shared/db/a.js", "src/features/user/a.js", "src/features/cart/deep/b.js", "main.js"),
      "src/shared/a.js": 'export * from "../../main.js";',
      "src/features/cart/a.js": `import "node:path";
        import "./deep/b.js";
        import * as shared from "../../shared/a.js";
        import "../../shared/db/a.js"; // breaks: no-forbidden-import
        import "../user/a.js"; // breaks: no-forbidden-import
        import "../../../main.js"; // breaks: no-forbidden-import`,
      "src/features/loose.js": 'import "./user/a.js"; // breaks: no-forbidden-import',
    });
    expect(messages[0]).toContain('It may import only its own module and "src/shared" and "!src/shared/db". No.');
  });

  test("a project's own module leaves out a project inside it", async () => {
    await verify(forbid({ from: "tag:ui", only: [] }), {
      "libs/a/project.json": { tags: ["ui"] },
      "libs/a/inner/project.json": { tags: [] },
      ...empty("libs/a/src/b.js", "libs/a/inner/c.js"),
      "libs/a/a.js": 'import "./src/b.js";\nimport "./inner/c.js"; // breaks: no-forbidden-import',
    });
  });

  test("with transitive, it holds for all that loads", async () => {
    await verify(forbid({ from: "src/a", only: "src/b", transitive: true }), {
      ...empty("src/c/i.js", "src/b/plain.js"),
      "src/b/i.js": 'import "../c/i.js";',
      "src/a/i.js": 'import "../b/plain.js";\nimport "../b/i.js"; // breaks: no-forbidden-import',
    });
  });
});

describe("regex: and glob:", () => {
  test("a named group is a placeholder, whose value is plain text, also in a lookahead", async () => {
    const items = [
      { from: "regex:^src/(?<part>[^/]+)/(?!index)", to: "regex:^src/(?!(?<part>[^/]+)/).*/inner\\.js$" },
      { from: "src/<part>", to: "regex:^styles/(?<part>a\\.b|c)\\.js$" },
    ];
    const tree = project(forbid(...items), {
      ...empty("src/a.b/inner.js", "src/axb/inner.js", "styles/a.b.js", "styles/c.js", "styles/axb.js"),
      "src/a.b/index.js": 'import "../axb/inner.js";',
      "src/axb/work.js": 'import "../../styles/axb.js";',
      "src/a.b/work.js": `import "./inner.js";
        import "../axb/inner.js"; // breaks: no-forbidden-import
        import "../../styles/c.js";
        import "../../styles/a.b.js"; // breaks: no-forbidden-import`,
    });
    await tree.verify();
    expect(await expectCheckToAgree(tree)).toHaveLength(2);
  });

  test("they work in ignore, tests, exceptions and devFiles", async () => {
    const config = {
      ...forbid({ from: "glob:./src/!(db)/**", to: "glob:src/db/*" }),
      ignore: "glob:!src/**",
      tests: "regex:Check\\.js$",
      exceptions: [{ from: "regex:/old\\d+", to: "glob:**/rows.js", reason: "Old." }],
      checkPackages: { devFiles: "regex:\\.dev\\." },
    };
    const breach = 'import "../db/rows.js";';
    await verify(config, {
      "package.json": { devDependencies: { msw: "*" } },
      ...empty("src/db/rows.js", "src/db/deep/a.js"),
      "main.js": 'import "msw";',
      "src/ui/aCheck.js": breach,
      "src/ui/old1.js": breach,
      "src/ui/a.dev.js": 'import "msw";\nimport "../db/deep/a.js";',
      "src/ui/old.js": `${breach} // breaks: no-forbidden-import`,
    });
  });

  test.each([
    [forbid({ to: "regex:^src/(" }), '"regex:^src/(" is not a valid regular expression: unterminated group'],
    [forbid({ packages: "regex:[" }), "is not a valid regular expression"],
    [forbid({ packages: "npm:regex:[" }), "is not a valid regular expression"],
    [forbid({ to: "glob:src/!(a" }), "an unmatched parenthesis"],
    [forbid({ to: "regex:" }), "is empty"],
    [{ layers: [{ name: "a", files: "glob:src/*" }] }, "works in forbid, exceptions"],
    [forbid({ from: "a", to: "b", only: "c" }), 'cannot go with "to"'],
    [forbid({ only: "c" }), 'needs "from"'],
    [forbid({ to: "a", names: "!b" }), "does not start with"],
    [forbid({ to: "a", allow: "types", transitive: { types: true } }), "Remove one of the two"],
  ])("%j is refused", (config, text) => {
    expect(() => defineLayers(config)).toThrow(text);
  });
});

test("optional spares only its own patterns the report that they cover nothing", async () => {
  const configWith = (optional) => ({
    layers: [
      { name: "ui", files: "src/ui" },
      { name: "later", files: "src/later", entry: "index.js", optional },
    ],
    ...forbid({ from: "src/ui", to: "regex:^src/gone", optional }, { from: "src/ui", only: "src/typo" }),
    exceptions: [{ from: "src/ui", to: "src/old", optional, reason: "Old." }],
  });
  expect(await faultsOfSetUp(project(configWith(false), empty("src/ui/a.js")))).toHaveLength(4);
  expect(await faultsOfSetUp(project(configWith(true), empty("src/ui/a.js")))).toEqual([
    expect.stringContaining('"src/typo" in forbid[1].only covers no file'),
  ]);
});

test("names and packages take stars, negations and expressions", async () => {
  const config = forbid(
    { from: "src/a.js", to: "src/*Kit.js", names: "use*" },
    { from: "src/b.js", to: "src/*Kit.js", names: ["*", "!Button"] },
    { from: "src/c.js", packages: "regex:^(@mui/[^/]+|fs)$" },
    { from: "src/d.js", packages: "node:fs", names: "regex:Sync$" },
  );
  await verify(config, {
    "package.json": { dependencies: { "@mui/lab": "*" } },
    "src/uiKit.js": "export const Button = 1, Card = 2, useTheme = 3;",
    "src/plainKit.js": "export const Button = 1;",
    "src/a.js": `import { Card } from "./uiKit.js";
      import { useTheme } from "./uiKit.js"; // breaks: no-forbidden-import
      export * from "./plainKit.js";
      export * from "./uiKit.js"; // breaks: no-forbidden-import`,
    "src/b.js": `import { Button } from "./uiKit.js";
      import { Card } from "./uiKit.js"; // breaks: no-forbidden-import
      export * from "./plainKit.js";`,
    "src/c.js": `import "@mui/lab/Tabs";
      import "@mui/lab"; // breaks: no-forbidden-import
      import "node:fs"; // breaks: no-forbidden-import`,
    "src/d.js": `import { stat } from "fs";
      import { statSync } from "fs"; // breaks: no-forbidden-import
      export * from "fs"; // breaks: no-forbidden-import`,
  });
});

test("npm: leaves out built-ins and the workspace's own packages", async () => {
  await verify(forbid({ from: "a", packages: ["npm:*", "!zod"] }), {
    "package.json": { workspaces: ["a", "b"], dependencies: { zod: "*", ms: "*" } },
    "b/package.json": { name: "b" },
    "b/index.js": "",
    "a/i.js": 'import "b";\nimport "fs";\nimport "zod";\nimport "ms"; // breaks: no-forbidden-import',
  });
});

test.each([true, false])("transitive with types: %s", async (types) => {
  const mark = types ? " // breaks: no-forbidden-import" : "";
  await verify(forbid({ from: "src/ui", to: "src/db", transitive: { types } }), {
    "src/db/row.d.ts": "export type Row = 1;",
    "src/mid/m.ts": 'import { Row } from "../db/row";\nexport type M = Row;',
    "src/ui/a.ts": `import type { M } from "../mid/m";${mark}\nimport type { Row } from "../db/row";${mark}`,
  });
});

test.each([
  [{ allowDev: true }, ["vue"]],
  [{ allowRoot: true }, ["ms"]],
  [{ allowDev: true, allowRoot: true }, ["vue", "ms", "msw"]],
])("checkPackages with %j frees %j", async (checkPackages, free) => {
  const line = (name) => `import "${name}";${free.includes(name) ? "" : " // breaks: no-undeclared-dependency"}`;
  const files = {
    "package.json": { workspaces: ["web"], dependencies: { ms: "2" }, devDependencies: { msw: "2" } },
    "web/package.json": { name: "web", devDependencies: { vue: "3" } },
    "web/src/a.js": ["vue", "ms", "msw"].map(line).join("\n"),
  };
  await verify({ checkPackages, ignore: "eslint.config.mjs" }, files);
});

test("a cycle of files needs no layer, and gets one report under several configs", async () => {
  const cycle = (folder) => ({
    [`${folder}/a.js`]: 'import "./b.js"; // breaks: no-cycle',
    [`${folder}/b.js`]: 'import "./a.js"; // breaks: no-cycle',
  });
  const configs = [forbid({ packages: "x" }), { scope: [], layers: [{ name: "a", files: "src/a" }] }];
  const files = { ...cycle("src/a"), ...cycle("src/b"), ...cycle("tools/.hidden"), ...cycle("build") };
  await verify(configs, files, { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } });
});

test("in an Nx workspace, tags follow from what a project is, and the base's aliases hold everywhere", async () => {
  const config = forbid(
    { from: "tag:**", to: "tag:nx:app" },
    { from: "tag:npm:public&ui", to: "tag:npm:private" },
    { from: "libs/plain", to: "tag:*" },
  );
  const paths = Object.fromEntries(["app", "remote", "secret"].map((name) => [`@w/${name}`, [`./libs/${name}/i.js`]]));
  await verify(config, {
    "nx.json": {},
    "package.json": { workspaces: ["libs/*"] },
    "tsconfig.base.json": { compilerOptions: { paths } },
    "libs/app/package.json": { name: "app" },
    "libs/remote/project.json": { projectType: "application" },
    "libs/remote/module-federation.config.js": "export default { exposes: {} };",
    "libs/secret/package.json": { name: "secret", private: true, main: "i.js" },
    "libs/ui/package.json": { name: "ui", main: "i.js", nx: { tags: ["ui"] } },
    "libs/plain/package.json": { name: "plain", main: "i.js" },
    "libs/plain/tsconfig.json": {},
    ...empty("libs/app/i.js", "libs/remote/i.js", "libs/secret/i.js"),
    "libs/ui/i.js": 'import "@w/secret"; // breaks: no-forbidden-import',
    "libs/plain/i.js": 'import "@w/secret";\nimport "@w/remote";\nimport "@w/app"; // breaks: no-forbidden-import',
  });
});
