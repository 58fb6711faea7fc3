import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "./support/tree.js";

const UP = " // breaks: no-reverse-dependency";

test("a name in deno.jsonc leads to what it maps to", async () => {
  const layers = [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], packages: { deny: "@std/fs" } }];
  await verify(
    { layers, checkPackages: true },
    {
      "deno.jsonc": `\uFEFF{\r
        // The longest prefix wins.\r
        "imports": {
          "@/": "./src/low/", "@/up/": "./src/high/", "cart": "./src/high/cart.ts", "db": "npm:pg@8", "fs": "jsr:@std/fs@^1",
          "$fresh/": "https://example.test/fresh/", "tools/": "npm:/tools@3/",
        },
        "scopes": { "./src/low/old/": { "cart": "./src/low/cart.ts" } },
      }`,
      "src/high/cart.ts": "",
      "src/low/cart.ts": "",
      "src/low/old/a.ts": `import "cart";\nimport "@/up/cart.ts";${UP}`,
      "src/low/a.ts": `import "@/cart.ts";
import "$fresh/server.ts";
import "tools/plugin.js";
import "@/up/cart.ts";${UP}
import "cart";${UP}
import "cart/more"; // breaks: no-unresolved-import
import "db"; // breaks: no-direct-db
import "fs/walk"; // breaks: no-restricted-package`,
    },
  );
});

test("a member of a workspace has its own map, that of the root, and the names of the other members", async () => {
  await verify(HIGH_LOW, {
    "deno.json": { workspace: ["./src/*"], importMap: "maps/import_map.json" },
    "maps/import_map.json": { imports: { up: "../src/high/mod.ts", own: "../src/high/mod.ts" } },
    "src/high/deno.json": { name: "@shop/high", exports: { ".": "./mod.ts", "./tax": "./mod.ts" } },
    "src/high/mod.ts": "",
    "src/low/deno.json": { imports: { own: "./b.ts" } },
    "src/low/b.ts": "",
    "src/low/a.ts": `import "own";\nimport "up";${UP}\nimport "@shop/high";${UP}\nimport "@shop/high/tax";${UP}`,
  });
});

test("a map for publishing does not hide a package of a Node workspace", async () => {
  await verify(HIGH_LOW, {
    "package.json": { workspaces: ["src/*"] },
    "src/high/package.json": { name: "@shop/high" },
    "src/high/index.js": "",
    "src/low/deno.json": { imports: { "@shop/high": "jsr:@shop/high@1" } },
    "src/low/a.js": `import "@shop/high";${UP}`,
  });
});

test("a broken deno.json is reported", async () => {
  const files = {
    "deno.json": '{ "imports": ',
    "src/high/a.ts": "// breaks: valid-config",
    "src/low/a.ts": "// breaks: valid-config",
  };
  expect((await verify(HIGH_LOW, files))[0]).toContain("deno.json is not valid JSON");
});
