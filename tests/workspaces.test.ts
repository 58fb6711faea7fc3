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
  ["a path to the unbuilt package", "../../shop", "src/index.ts", shop({ main: "dist/index.js" })],
])("with %s, a package leads to its sources", async (_, specifier, source, files) => {
  const importer = { "packages/kit/src/a.ts": `import "${specifier}"; // breaks: no-reverse-dependency` };
  const [message] = await verify(LAYERS, { ...BASE, ...files, ...importer }, { cwd: "packages/kit" });
  expect(message).toContain(`(packages/shop/${source})`);
});

test.each([
  ["no source was found", { ...shop({ main: "dist/bundle.js" }), "packages/shop/dist/bundle.js": "" }],
  ["no source was found", { ...shop({ main: "lib/bundle.js" }), "packages/shop/lib/bundle.js": "" }],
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
