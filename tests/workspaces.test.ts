import { expect, test } from "vitest";
import { link, verify } from "./support/tree.js";

const LAYERS = {
  layers: [
    { name: "high", files: "packages/shop" },
    { name: "low", files: "packages/kit" },
  ],
};
const BASE = {
  "package.json": { workspaces: ["packages/*"] },
  "packages/kit/package.json": { name: "kit", dependencies: { shop: "*" } },
  "packages/shop/package.json": { name: "shop", main: "src/index.ts" },
  "packages/shop/src/index.ts": "",
};
const shop = (fields) => ({ "packages/shop/package.json": { name: "shop", ...fields } });
const kitNeeds = (dependencies) => ({ "packages/kit/package.json": { name: "kit", dependencies } });
const outDir = (rootDir, to) => ({ "packages/shop/tsconfig.build.json": { compilerOptions: { rootDir, outDir: to } } });

test.each([
  ["nothing installed", "shop", "src/index.ts", {}],
  ["a link alone", "shop", "src/index.ts", { "package.json": {}, "node_modules/shop": link("../packages/shop") }],
  ["a copy in node_modules", "shop", "src/index.ts", { "node_modules/shop/index.js": "" }],
  ["Yarn's object form", "shop", "src/index.ts", { "package.json": { workspaces: { packages: ["./packages/**/"] } } }],
  [
    "pnpm",
    "shop",
    "src/index.ts",
    { "package.json": {}, "pnpm-workspace.yaml": "\uFEFFpackages:\r\n  # all\r\n  - 'packages/*'\r\n" },
  ],
  ["a file: version", "store", "src/index.ts", { "package.json": {}, ...kitNeeds({ store: "file:../shop" }) }],
  ["a workspace: alias", "store", "src/index.ts", kitNeeds({ store: "workspace:shop@*" })],
  ["no entry field", "shop", "src/index.ts", shop({})],
  [
    "unbuilt output",
    "shop",
    "src/index.ts",
    shop({ exports: { types: "./dist/index.d.ts", import: "./dist/esm/index.mjs" } }),
  ],
  ["built output", "shop", "src/index.ts", { ...shop({ main: "lib/index.js" }), "packages/shop/lib/index.js": "" }],
  [
    "outDir and rootDir",
    "shop/cart",
    "code/cart.tsx",
    { ...shop({ exports: { "./*": "./a/b/*.js" } }), ...outDir("code", "a/b"), "packages/shop/code/cart.tsx": "" },
  ],
  [
    "output beside the sources",
    "shop",
    "src/index.ts",
    { ...shop({ main: "index.js" }), "packages/shop/index.js": "" },
  ],
  ["a bundle named by its format", "shop", "src/index.ts", shop({ main: "dist/index.esm.js" })],
  ["a hand-written lib", "shop", "lib/a.ts", { ...shop({ main: "lib/a.ts" }), "packages/shop/lib/a.ts": "" }],
  ["a deep import", "shop/dist/cart", "src/cart/index.ts", { "packages/shop/src/cart/index.ts": "" }],
  ["a path into the output", "../../shop/dist/index.js", "src/index.ts", { "packages/shop/dist/index.js": "" }],
  [
    "a range that it meets",
    "shop",
    "src/index.ts",
    { ...shop({ version: "1.2.0-beta.1" }), ...kitNeeds({ shop: "^1.0.0" }) },
  ],
  [
    "a catalog",
    "shop",
    "src/index.ts",
    { ...kitNeeds({ shop: "catalog:" }), "pnpm-workspace.yaml": "catalog:\n  shop: workspace:*" },
  ],
  [
    "an override",
    "shop",
    "src/index.ts",
    {
      ...shop({ version: "2.0.0" }),
      ...kitNeeds({ shop: "1" }),
      "pnpm-workspace.yaml": "overrides:\n  shop: workspace:*",
    },
  ],
  ["Lerna", "shop", "src/index.ts", { "package.json": {}, "lerna.json": { version: "1.0.0" } }],
  [
    "Rush",
    "shop",
    "src/index.ts",
    {
      "package.json": {},
      "rush.json": '/** Rush */ { "projects": [{ "packageName": "shop", "projectFolder": "packages/shop" }] }',
    },
  ],
  [
    "a workspace in a workspace",
    "shop",
    "src/index.ts",
    {
      "package.json": { workspaces: ["packages/kit", "group"] },
      "group/package.json": { workspaces: ["../packages/shop"] },
    },
  ],
  [
    "a pnpm-workspace.yaml in UTF-16",
    "shop",
    "src/index.ts",
    { "package.json": {}, "pnpm-workspace.yaml": Buffer.from("\uFEFFpackages:\r\n  - packages/*\r\n", "utf16le") },
  ],
  ["a path to the unbuilt package", "../../shop", "src/index.ts", shop({ main: "dist/index.js" })],
])("with %s, a package leads to its sources", async (_, specifier, source, files) => {
  const importer = { "packages/kit/src/a.ts": `import "${specifier}"; // breaks: no-reverse-dependency` };
  const [message] = await verify(LAYERS, { ...BASE, ...files, ...importer }, { cwd: "packages/kit" });
  expect(message).toContain(`(packages/shop/${source})`);
});

test.each([
  ["do not offer it", shop({ exports: { "./cart": "./src/index.ts" } })],
  ["packages/shop/package.json is not valid JSON", { "packages/shop/package.json": '{"name": "shop", "main": }' }],
  [
    "no package of that name",
    { "package.json": { workspaces: ["packages/*", "!packages/shop"] }, ...kitNeeds({ shop: "workspace:^" }) },
  ],
])("a package that cannot be followed is reported: %s", async (cause, files) => {
  const [message] = await verify(LAYERS, {
    ...BASE,
    ...files,
    "packages/kit/a.ts": 'import "shop"; // breaks: no-unresolved-import',
  });
  expect(message).toContain(cause);
});

test("a published release of a workspace package is a package", async () => {
  await verify(LAYERS, {
    ...BASE,
    ...shop({ version: "2.0.0" }),
    ...kitNeeds({ shop: "^1.0.0" }),
    "packages/kit/node_modules/shop/package.json": { version: "1.0.0" },
    "packages/kit/a.ts": 'import "shop";',
  });
});

test.each(["^1.0.0", "npm:^1.0.0", "github:other/shop", "catalog:", "catalog:old"])(
  "the version %s, which the workspace's package does not meet, is a package before any install",
  async (version) => {
    await verify(LAYERS, {
      ...BASE,
      ...shop({ version: "2.0.0" }),
      ...kitNeeds({ shop: version }),
      "pnpm-workspace.yaml": "catalog:\n  shop: 1\ncatalogs:\n  old:\n    shop: ~1.4.0",
      "packages/kit/a.ts": 'import "shop";',
    });
  },
);

test.each([
  { "pnpm-workspace.yaml": "catalogs:\n  data:\n    sql: npm:pg@8" },
  { ".yarnrc.yml": "catalogs:\n  data:\n    sql: npm:pg@8" },
  { "package.json": { workspaces: { packages: ["packages/*"], catalogs: { data: { sql: "npm:pg@8" } } } } },
])("a driver is known under an alias in the catalog of %j", async (files) => {
  await verify(LAYERS, {
    ...BASE,
    ...files,
    ...kitNeeds({ sql: "catalog:data" }),
    "packages/kit/pool.ts": 'import { Pool } from "sql"; // breaks: no-direct-db\nexport const pool = new Pool();',
    "packages/kit/use.ts": 'import { pool } from "./pool"; // breaks: no-direct-db',
  });
});

test.each([
  ["workspace:*", " // breaks: no-reverse-dependency"],
  ["^3.0.0", " // breaks: no-reverse-dependency"],
  ["^2.0.0", ""],
])("a dependency on the root package as %s", async (version, mark) => {
  const layers = [{ name: "high", files: "src" }, LAYERS.layers[1]];
  await verify(
    { layers },
    {
      "package.json": { name: "main", version: "3.1.0", main: "dist/index.js", workspaces: ["packages/*"] },
      "src/index.ts": "",
      ...kitNeeds({ main: version }),
      "packages/kit/a.ts": `import "main";${mark}`,
    },
  );
});

test.each(["a line of text", Buffer.from("packages: [a]", "utf16le")])(
  "a workspace file that holds %j is reported",
  async (text) => {
    const files = { ...BASE, "pnpm-workspace.yaml": text, "packages/shop/src/index.ts": "// breaks: valid-config" };
    expect((await verify(LAYERS, files))[0]).toContain("pnpm-workspace.yaml");
  },
);

test("an app with no version is not the package of its name", async () => {
  await verify(LAYERS, {
    ...BASE,
    ...shop({ private: true }),
    ...kitNeeds({ shop: "^9.0.0" }),
    "packages/kit/a.ts": 'import "shop";',
  });
});

test("a merge key in a catalog hides no driver", () =>
  verify(LAYERS, {
    ...BASE,
    ...kitNeeds({ sql: "catalog:" }),
    "pnpm-workspace.yaml": 'packages: ["packages/*"]\nshared: &shared\n  sql: npm:pg@8\ncatalog:\n  <<: *shared\n',
    "packages/kit/a.ts": 'import "sql"; // breaks: no-direct-db',
  }));

test("an npm: alias that pnpm links to the workspace leads to that package", () =>
  verify(LAYERS, {
    ...BASE,
    ...kitNeeds({ store: "npm:shop@*" }),
    "packages/kit/node_modules/store": link("../../shop"),
    "packages/kit/a.ts": 'import "store"; // breaks: no-reverse-dependency',
  }));
