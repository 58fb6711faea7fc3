import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "../support/tree.js";

const PRIVATE = "// breaks: no-private-import";
const features = (settings) => ({
  layers: [
    { name: "app", files: "src/app" },
    { name: "feature", files: "src/features/<feature>", entry: ["index.*", "public"], ...settings },
  ],
});

test("code outside a module's folder goes through its entry", async () => {
  const messages = await verify(features(), {
    "src/features/cart/index.tsx": 'import "./model/index";',
    "src/features/cart/model/index.ts": "",
    "src/app/a.ts": `import "../features/cart";\nimport "../features/cart/public/a";\nimport "../features/cart/model"; ${PRIVATE}`,
    "src/features/user/a.ts": `import "../cart/model"; ${PRIVATE}`,
    "scripts/seed.ts": `import "../src/features/cart/model"; ${PRIVATE}`,
  });
  expect(messages.join("\n")).toContain('Import it from "src/features/cart/index.*" or "src/features/cart/public"');
});

test("what except opens, siblings may import past the entry", async () => {
  await verify(features({ isolated: { except: "@x" } }), {
    "src/features/user/a.ts": 'import "../cart/@x/user";',
    "src/app/a.ts": `import "../features/cart/@x/user"; ${PRIVATE}`,
  });
});

test("an internal folder is private to its parent, which may offer it", async () => {
  await verify(
    {
      layers: [
        { name: "app", files: "src/app" },
        { name: "cas", files: "src/cas/internal" },
      ],
    },
    {
      "src/cas/internal/hash.ts": `export const hash = 1;\nimport "./deep/internal/a"; ${PRIVATE}`,
      "src/cas/internal.js": "",
      "src/cas/index.ts": 'export * from "./internal/hash";',
      "src/app/a.ts": `import { hash } from "../cas";\nimport "../cas/internal.js";\nimport "../cas/internal/hash"; ${PRIVATE}`,
    },
    { folder: "internal/project" },
  );
});

test("internalFolders replaces the name", async () => {
  await verify(
    { ...HIGH_LOW, internalFolders: "_lib/" },
    { "src/high/a.ts": `import "../low/internal/a";\nimport "../low/_lib/a"; ${PRIVATE}` },
  );
});

test.each([false, true])("a test file is private while checkTests is %s", async (checkTests) => {
  await verify(
    { ...HIGH_LOW, checkTests },
    {
      "src/low/b.test.ts": "",
      "src/low/a.ts": `import "./api.spec.json";\nimport.meta.glob("./*.ts");\nimport "./b.test"; ${checkTests ? "" : PRIVATE}`,
    },
  );
});

test("exports that name .tsx files do not offer a .ts file, so no edit leads there", async () => {
  const tree = project(
    { checkPackages: true },
    {
      "package.json": { workspaces: ["app", "ui"] },
      "app/package.json": { name: "app", dependencies: { ui: "*" } },
      "ui/package.json": { name: "ui", exports: { "./*": "./src/*.tsx" } },
      "ui/src/cn.ts": "export const cn = 1;",
      "ui/src/card.tsx": "export const card = 1;",
      "app/a.ts": `import { cn } from "../ui/src/cn"; // breaks: no-private-import
        import { card } from "../ui/src/card"; // breaks: no-private-import
        export default [cn, card];`,
    },
  );
  const reports = await tree.verify();
  expect(reports.map(({ suggestions = [] }) => suggestions.map(({ desc }) => desc))).toEqual([
    [],
    [expect.stringContaining('"ui/card"')],
  ]);
  expect(reports[0].message).toContain('Add it to that package\'s "exports"');
});
