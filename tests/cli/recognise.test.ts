import { expect, test } from "vitest";
import { adopt } from "../support/adopt.js";

const TOOLS = { "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" };
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const importing = (...specifiers) => specifiers.map((each) => `import "${each}";`).join("\n");
const keysOf = ({ reports }) => reports.map(({ key }) => key);
const namesOf = ({ layers }) => layers.map(({ name }) => name);

test("Feature-Sliced Design gets its standard order, whatever the imports say", async () => {
  const adopted = await adopt({
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    ...empty(
      "src/app/store.ts",
      "src/shared/ui/button.ts",
      "src/entities/user/index.ts",
      "src/entities/user/model/user.ts",
    ),
    ...empty("src/entities/user/@x/order.ts", "src/entities/user/@x/review.ts", "src/features/cart/add/index.ts"),
    "src/main.ts": importing("@/app/store"),
    "src/pages/home/index.ts": importing("@/app/store", "@/entities/user", "@/entities/user/model/user"),
    "src/features/cart/remove/index.ts": importing("@/features/cart/add"),
    "src/entities/order/index.ts": importing("@/entities/user/@x/order", "@/entities/user/@x/review"),
  });
  expect(adopted.stdout).toContain("has the folders of Feature-Sliced Design");
  expect(namesOf(adopted.calls[0])).toEqual(["app", "pages", "widgets", "features", "entities", "shared"]);
  expect(keysOf(adopted)).toEqual([
    "src/entities/order/index.ts:2 format-isolation",
    "src/features/cart/remove/index.ts:1 format-isolation",
    "src/pages/home/index.ts:1 no-reverse-dependency",
    "src/pages/home/index.ts:3 no-private-import",
  ]);
});

test("roles that repeat in modules are a second call", async () => {
  const module = (name) => ({
    [`src/modules/${name}/${name}.module.ts`]: importing("./infrastructure/table"),
    [`src/modules/${name}/infrastructure/table.ts`]: importing("../application/create", "./table.port"),
    [`src/modules/${name}/application/create.ts`]: importing("../domain/entity", "../infrastructure/table.port"),
    ...empty(`src/modules/${name}/domain/entity.ts`, `src/modules/${name}/infrastructure/table.port.ts`),
  });
  const adopted = await adopt({
    ...module("user"),
    ...module("wallet"),
    "src/modules/user/domain/bad.ts": importing("../infrastructure/table"),
  });
  expect(adopted.calls.map(namesOf)).toEqual([
    ["modules", "other"],
    ["infrastructure", "application", "domain"],
  ]);
  expect(keysOf(adopted)).toEqual(["src/modules/user/domain/bad.ts:1 no-reverse-dependency"]);
});

test("controllers and resolvers are presentation in any folder, and a helper of a like name is not", async () => {
  const module = (name) => ({
    ...empty(`src/modules/${name}/dtos/reply.ts`, `src/modules/${name}/domain/path-resolver.ts`),
    [`src/modules/${name}/domain/entity.ts`]: importing("./path-resolver"),
    [`src/modules/${name}/commands/create.http.controller.ts`]: importing("../dtos/reply"),
    [`src/modules/${name}/commands/create.graphql-resolver.ts`]: importing("../dtos/reply"),
  });
  const adopted = await adopt({
    ...module("user"),
    ...module("wallet"),
    "src/modules/user/commands/create.service.ts": importing("../dtos/reply"),
  });
  expect(keysOf(adopted)).toEqual(["src/modules/user/commands/create.service.ts:1 no-reverse-dependency"]);
});

function packages(folders, more = () => ({})) {
  const own = folders.flatMap((folder) => [
    [`${folder}/package.json`, { name: `@own/${folder.split("/").at(-1)}`, ...more(folder) }],
    [`${folder}/src/index.js`, ""],
  ]);
  return {
    "package.json": { workspaces: ["apps/*", "packages/*", "packages/*/*", "tools/*"], devDependencies: TOOLS },
    ...Object.fromEntries(own),
  };
}

test("runtime folders across many packages give a few layers, and close browser and node to each other", async () => {
  const folders = Array.from({ length: 12 }, (_, index) => `packages/p${index}`);
  const adopted = await adopt({
    ...packages(folders),
    ...empty(...folders.flatMap((folder) => ["common", "browser", "node"].map((role) => `${folder}/src/${role}/a.js`))),
    "packages/p1/src/browser/b.js": importing("../common/a.js", "../node/a.js"),
    "packages/p1/src/node/b.js": importing("../common/a.js", "../browser/a.js"),
  });
  expect(adopted.calls.map(namesOf)).toEqual([["packages"], ["browser", "node", "common"]]);
  expect(keysOf(adopted)).toEqual(
    ["browser", "node"].map((role) => `packages/p1/src/${role}/b.js:2 no-reverse-dependency`),
  );
});

test("a workspace gets a layer for each folder, and each nested config the line that it needs", async () => {
  const adopted = await adopt({
    ...packages(["apps/web", "apps/admin", "packages/db", "packages/kit/icons", "tools/lint"], (folder) => ({
      dependencies: folder === "tools/lint" ? {} : { "@own/lint": "*", pg: "*" },
    })),
    "apps/web/eslint.config.mjs": "export default [{}];",
    "apps/web/src/page.js": importing("@own/db"),
    "packages/db/eslint.config.mjs": "export default [{}];",
    "packages/db/src/index.js": importing("pg"),
  });
  expect(adopted.calls).toEqual([
    {
      root: adopted.tree.root,
      checkPackages: true,
      layers: [
        { name: "apps", files: "apps/<app>", isolated: true },
        { name: "packages", files: "packages/<package>", markers: "package.json", acyclic: true, database: true },
        { name: "tools", files: "tools/<tool>", acyclic: true },
      ],
    },
  ]);
  expect(adopted.stdout).toContain('packages/db/eslint.config.mjs: import layers from "../../eslint.layers.mjs";');
  expect(keysOf(adopted)).toEqual(["apps/web/src/page.js:1 no-undeclared-dependency"]);
});

test("each app with features gets a call, and the App Router its entry", async () => {
  const app = (folder, dependencies) => ({
    [`${folder}/package.json`]: { dependencies },
    ...empty(`${folder}/src/features/cart/a.js`, `${folder}/src/components/a.js`, `${folder}/src/env.js`),
    [`${folder}/src/app/layout.js`]: importing("../features/cart/a.js"),
    [`${folder}/src/testing/render.js`]: importing("../app/layout.js"),
    [`${folder}/src/features/user/a.js`]: importing("../cart/a.js", "../../env.js"),
  });
  const adopted = await adopt({
    ...app("apps/next", { next: "*" }),
    ...app("apps/vite", {}),
    "apps/next/src/lib/session.js": importing("next/headers"),
    "apps/next/src/components/menu.js": `"use client";\n${importing("../lib/session.js")}`,
  });
  expect(adopted.calls[1].layers).toEqual([
    { name: "app", files: ["apps/vite/src/{app,testing}", "apps/vite/src/*.*"], optional: true },
    { name: "features", files: "apps/vite/src/features/<feature>", isolated: true },
    { name: "shared", files: ["apps/vite/src", "apps/vite/src/env.js"] },
  ]);
  expect(keysOf(adopted)).toEqual([
    "apps/next/src/components/menu.js:2 no-forbidden-import",
    "apps/next/src/features/user/a.js:1 format-isolation",
    "apps/vite/src/features/user/a.js:1 format-isolation",
  ]);
});

test("the count leaves out what a comment disables, and takes in dot folders", async () => {
  const breach = importing("../../app/a.js");
  const adopted = await adopt({
    "eslint.config.mjs": "export default [{}];",
    ...empty("src/app/a.js", "src/shared/a.js"),
    "src/features/cart/a.js": `/* eslint-disable */\n${breach}\n/* eslint-enable */\n${breach}\n// eslint-disable-next-line -- Soon.\n${breach}`,
    "src/features/cart/.hidden/a.js": importing("../../../app/a.js"),
  });
  expect(adopted.reports).toHaveLength(2);
});
