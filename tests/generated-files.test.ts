// The verdict is the same before and after a build or a generator.
import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

/** Holds a project to its marks without and with the files that a tool writes, and gives its messages. */
async function verifyBoth(config, files, written) {
  const only = Object.keys(files).filter((name) => /\.tsx?$/.test(name));
  const before = await verify(config, files, { only });
  expect(await verify(config, { ...files, ...written }, { only })).toEqual(before);
  return before;
}

test.each([".react-router/types", "generated"])(
  "types that are generated into %s stand where they are imported",
  async (root) => {
    await verifyBoth(
      HIGH_LOW,
      {
        "tsconfig.json": { compilerOptions: { rootDirs: [".", root] } },
        "src/high/root.ts": "",
        "src/low/route.ts": `import type { Route } from "./+types/route";
        import type { Root } from "../high/+types/root"; // breaks: no-reverse-dependency`,
      },
      {
        [`${root}/src/low/+types/route.ts`]: 'export type Route = typeof import("/src/high/root");',
        [`${root}/src/high/+types/root.ts`]: "export type Root = 1;",
      },
    );
  },
);

test("a generated list of components is followed name by name", async () => {
  await verify(HIGH_LOW, {
    "tsconfig.json": { compilerOptions: { paths: { "#components": ["./.nuxt/components"] } } },
    ".nuxt/components.d.ts": `interface All { Cart: typeof import("../src/high/cart")["default"] }
      export const Icon: typeof import("../src/low/icon")["default"];
      export const LazyIcon: Lazy<typeof import("../src/low/icon")["default"]>;
      export const Cart: typeof import("../src/high/cart")["default"];`,
    "src/high/cart.ts": "",
    "src/low/icon.ts": "",
    "src/low/list.ts": `import { Icon, LazyIcon } from "#components";
      import { Cart } from "#components"; // breaks: no-reverse-dependency`,
  });
});

test("a referenced tsconfig that is not generated yet is named", async () => {
  const [message] = await verify(HIGH_LOW, {
    "tsconfig.json": { files: [], references: [{ path: "./.nuxt/tsconfig.app.json" }] },
    "src/low/a.ts": 'import "~/cart"; // breaks: no-unresolved-import',
  });
  expect(message).toContain('tsconfig.json references ".nuxt/tsconfig.app.json", which is missing');
});

const WORKSPACE = {
  "package.json": { workspaces: ["packages/*"] },
  "packages/ui/package.json": { name: "ui", exports: { ".": "./dist/ui.esm.js", "./styles.css": "./dist/ui.css" } },
  "packages/ui/vite.config.ts": "",
  "packages/ui/src/main.ts": "",
  "packages/ui/src/parts/button.ts": "",
};
const BUNDLE = { "packages/ui/dist/ui.esm.js": "", "packages/ui/dist/ui.css": "" };
const around = (...middle) => ({
  layers: [{ name: "app", files: "packages/app" }, ...middle, { name: "base", files: "packages/base" }],
});
const importers = (fromAbove, fromBelow) => {
  const text = (rule) => `import { a } from "ui";${rule ? ` // breaks: ${rule}` : ""}`;
  return { "packages/app/a.ts": text(fromAbove), "packages/base/a.ts": text(fromBelow) };
};
const UI = { name: "ui", files: "packages/ui/src" };

test.each([
  ["one layer", [UI], undefined, "no-reverse-dependency"],
  ["two layers", [UI, { name: "parts", files: "packages/ui/src/parts" }], undefined, "no-reverse-dependency"],
  ["a layer with an entry", [{ ...UI, entry: "main.ts" }], undefined, "no-reverse-dependency"],
  [
    "a layer and outside it",
    [{ name: "parts", files: "packages/ui/src/parts" }],
    "no-unresolved-import",
    "no-unresolved-import",
  ],
  ["no layer", [], "no-unresolved-import", "no-unresolved-import"],
])(
  "a bundle with no known source, of a package in %s, is judged where its place decides",
  async (_, layers, above, below) => {
    const messages = await verifyBoth(around(...layers), { ...WORKSPACE, ...importers(above, below) }, BUNDLE);
    expect(messages.at(-1)).toContain(below === "no-unresolved-import" ? "no source was found" : "(packages/ui)");
  },
);

test("a bundle of a database layer passes only if no file of it has a connection under that name", async () => {
  await verify(around({ ...UI, database: true }), {
    ...WORKSPACE,
    "packages/ui/src/main.ts":
      'import { Pool } from "npm:pg"; export const pool = new Pool(); export const count = () => 1;',
    "packages/app/a.ts": 'import { count } from "ui";\nimport { pool } from "ui"; // breaks: no-unresolved-import',
  });
});

test("a subpath with no known source may be past the entry", async () => {
  const files = {
    "packages/ui/package.json": { name: "ui", exports: { "./*": "./dist/*.js" } },
    "packages/app/a.ts": 'import "ui/kit"; // breaks: no-unresolved-import',
  };
  await verify(around({ ...UI, entry: "main.ts" }), { ...WORKSPACE, ...files });
});

test("a built style sheet needs no source", async () => {
  await verifyBoth(around(), { ...WORKSPACE, "packages/app/a.ts": 'import "ui/styles.css";' }, BUNDLE);
});

test.each([
  ["shop", "./dist/shop", "dist/shop"],
  ["@shop", "./dist/projects/shop", "dist/projects/shop"],
])("the alias %s, to %s in the root's output, leads to the library", async (alias, target, output) => {
  await verifyBoth(
    { layers: ["shop", "kit"].map((name) => ({ name, files: `projects/${name}` })) },
    {
      "package.json": { name: "root" },
      "tsconfig.json": { compilerOptions: { paths: { [alias]: [target] } } },
      "projects/shop/package.json": { name: "shop" },
      "projects/shop/src/public-api.ts": "",
      "projects/kit/a.ts": `import "${alias}"; // breaks: no-reverse-dependency`,
    },
    { [`${output}/package.json`]: { name: "shop", typings: "index.d.ts" }, [`${output}/index.d.ts`]: "" },
  );
});

test("a script in a folder named build is no library's output", async () => {
  const tree = project(HIGH_LOW, {
    "package.json": {},
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
    "src/high/package.json": { name: "high" },
    "src/high/index.ts": "",
    "build/high.js": "",
    "src/low/a.ts": 'import "@/build/high";',
  });
  expect(await tree.lint({ only: ["src/low/a.ts"] })).toEqual([]);
});
