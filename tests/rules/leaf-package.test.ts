import { test } from "vitest";
import { verify } from "../support/tree.js";

const layers = (leaf) => [
  { name: "app", files: "src/app" },
  { name: "kit", files: "src/kit", leaf: true, ...leaf },
  { name: "base", files: "src/base" },
];
const manifest = { "package.json": { dependencies: { zod: "4", react: "19", pg: "8" } } };

test("a leaf has its own files, built-ins and what it lists", async () => {
  await verify(
    { layers: layers({ packages: { allow: "zod" }, mayImportTypes: "base" }) },
    {
      ...manifest,
      "src/kit/a.ts": `import "./b";
      import "fs";
      import "zod/v4";
      import type { A } from "../base/a";
      import "../base/a"; // breaks: leaf-package
      import "../app/a"; // breaks: leaf-package
      import "../../scripts/a"; // breaks: leaf-package
      import "virtual:icons"; // breaks: leaf-package
      import type { FC } from "react"; // breaks: leaf-package
      import "pg"; // breaks: no-direct-db`,
    },
  );
});

test('"*" frees the types of packages too', async () => {
  await verify(
    { layers: layers({ mayImportTypes: "*" }) },
    { ...manifest, "src/kit/a.ts": 'import type { FC } from "react";' },
  );
});

test("with the rule off, the next rule takes the import", async () => {
  await verify(
    { layers: layers() },
    { "src/kit/a.ts": 'import "../app/a"; // breaks: no-reverse-dependency' },
    { rules: { "layer-boundaries/leaf-package": "off" } },
  );
});

test("a workspace package can be listed by its name", async () => {
  await verify(
    {
      layers: [
        { name: "kit", files: "kit", leaf: true, packages: { allow: "@demo/base" } },
        { name: "base", files: "base" },
      ],
    },
    {
      "package.json": { workspaces: ["kit", "base"] },
      "kit/package.json": { name: "@demo/kit" },
      "base/package.json": { name: "@demo/base" },
      "base/index.ts": "",
      "kit/a.ts": 'import "@demo/base";\nimport "../base/index";',
    },
  );
});
