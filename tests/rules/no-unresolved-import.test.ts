import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "../support/tree.js";

const LOST = "// breaks: no-unresolved-import";

test("what is installed, declared, built in or virtual passes", async () => {
  const known = [
    "declared/deep",
    "installed",
    "unist",
    "@babel/core",
    "node:test",
    "virtual:icons",
    "https://example.com/a.js",
    "$app/stores",
    "host/api",
    "ambient",
    "@assets/a.svg",
    "/logo.png",
  ];
  await verify(
    { ...HIGH_LOW, virtualModules: "host" },
    {
      "package.json": {
        peerDependencies: { declared: "1" },
        devDependencies: { "@types/unist": "3", "@types/babel__core": "7" },
      },
      "node_modules/installed/index.js": "",
      "public/logo.png": "",
      "types/env.d.ts": 'declare module "ambient";\ndeclare module "*.svg";\ndeclare module "*";',
      "src/low/a.ts": known.map((name) => `import "${name}";`).join("\n"),
      "src/low/b.ts": ["@/high/a", "#gone", "/gone.png", "", "@scope"]
        .map((name) => `import "${name}"; ${LOST}`)
        .join("\n"),
      "src/low/c.ts": `import(\`@/high/\${name}.ts\`); ${LOST}\nimport(\`declared/\${name}\`);`,
      "types/vue.d.ts": '/* declare module "commented"; */ declare module "*.vue" {\nexport default 1;\n}',
      "types/more.d.ts": 'export {};\ndeclare module "augmented" {}',
      "src/low/d.ts": ["commented", "augmented", "@/high/A.vue"].map((name) => `import "${name}"; ${LOST}`).join("\n"),
      "scripts/a.ts": 'import "gone";',
    },
  );
});

test.each([
  ['Did you mean "lodash"?', { "package.json": { dependencies: { lodash: "4" } } }],
  [
    'tsconfig.json extends "./.generated/tsconfig.json", which is missing',
    { "tsconfig.json": { extends: "./.generated/tsconfig.json" } },
  ],
  ["fix tsconfig.json first", { "tsconfig.json": "{" }],
])("the message gives the cause: %s", async (cause, files) => {
  const [message] = await verify(HIGH_LOW, { ...files, "src/low/a.ts": `import "lodahs"; ${LOST}` });
  expect(message).toContain(cause);
});

test("a file URL that names no path is reported, not thrown", async () => {
  const urls = ["file:///caf%E9.js", "file:///a%2Fb.js", "file:///100%.js"];
  await verify(HIGH_LOW, { "src/low/a.ts": urls.map((url) => `import "${url}"; ${LOST}`).join("\n") });
});

test("a missing file is reported unless a layer would cover it, or a framework writes it", () =>
  verify(HIGH_LOW, {
    "lib/barrel.ts": 'export * from "./gone";',
    "src/low/a.ts": `import "./gone";
      import "../../.svelte-kit/root";
      import "../routeTree.gen";
      import "../../lib/gone"; ${LOST}
      import "../hgih/a"; ${LOST}
      import { a } from "../../lib/barrel"; ${LOST}`,
  }));
