// A proposal is judged by the next commit: ordinary new code passes, and what the stack's teams forbid fails.
import { expect, test } from "vitest";
import { adopt } from "../support/adopt.js";
import { importsList } from "../support/auto-imports.js";
import { checked, command } from "../support/cli.js";
import { Tree } from "../support/tree.js";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const importing = (...specifiers) => specifiers.map((each) => `import "${each}";`).join("\n");
const namesOf = ({ layers }) => layers.map(({ name }) => name);
const UP = "no-reverse-dependency";

/** `next` has the imports of each new file: a specifier, or a specifier and the rule that it breaks. */
async function expectNextCommit({ tree, reports }, next) {
  expect(reports.map(({ key, message }) => `${key} ${message}`)).toEqual([]);
  const expected = [];
  for (const [path, imports] of Object.entries(next)) {
    const lines = imports.map((each) => [each].flat());
    tree.write({ [path]: importing(...lines.map(([specifier]) => specifier)) });
    expected.push(...lines.flatMap(([, rule], index) => (rule ? `${path}:${index + 1} ${rule}` : [])));
  }
  expect((await checked(tree)).keys.sort()).toEqual(expected.sort());
}

const NEST = { "@nestjs/common": "11", "@nestjs/core": "11", typeorm: "0.3", "@prisma/client": "6" };
const feature = (folder, name) => ({
  [`${folder}/${name}/${name}.module.ts`]: importing(
    "@nestjs/common",
    "typeorm",
    `./${name}.controller`,
    `./${name}.repository`,
  ),
  [`${folder}/${name}/${name}.controller.ts`]: importing(`./${name}.service`),
  [`${folder}/${name}/${name}.service.ts`]: `import { Rows } from "./${name}.repository";`,
  [`${folder}/${name}/${name}.repository.ts`]:
    'import { Repository } from "typeorm";\nexport class Rows extends Repository {}',
});

test("NestJS: roles by file name, also those that no file has yet", async () => {
  const adopted = await adopt({
    "package.json": { dependencies: NEST },
    ...feature("src/modules", "users"),
    ...feature("src/modules", "orders"),
    "src/app.module.ts": importing("./modules/users/users.module"),
    "src/common/roles.guard.ts": importing("../modules/users/users.service"),
    "src/modules/users/index.ts": 'export * from "./users.module";',
    "src/database/config.service.ts": importing("typeorm"),
  });
  expect(namesOf(adopted.calls[0])).toEqual([
    "wiring",
    "controller",
    "service",
    "repository",
    "dto",
    "entity",
    "database",
    "other",
  ]);
  await expectNextCommit(adopted, {
    "src/modules/carts/carts.module.ts": [
      "./carts.controller",
      "../users",
      ["../users/users.repository", "no-forbidden-import"],
    ],
    "src/modules/carts/carts.controller.ts": [
      "./carts.service",
      "./dto/add.dto",
      "../../common/roles.guard",
      ["typeorm", "no-direct-db"],
      ["./carts.repository", UP],
      ["../../database/config.service", UP],
    ],
    "src/modules/carts/carts.service.ts": [
      "../users/users.service",
      "./carts.repository",
      ["typeorm", "no-direct-db"],
      ["./carts.controller", UP],
      ["../users", UP],
      ["../users/users.repository", "no-forbidden-import"],
    ],
    "src/modules/carts/carts.repository.ts": ["typeorm", "./cart.entity", ["./carts.service", UP]],
    "src/modules/carts/cart.entity.ts": ["typeorm", "./status.enum", ["./carts.repository", UP]],
    "src/modules/carts/dto/add.dto.ts": ["../cart.entity", ["typeorm", "no-direct-db"], ["../carts.service", UP]],
    "src/modules/carts/status.enum.ts": [],
    "src/migrations/1-start.ts": ["typeorm"],
    "src/data-source.ts": ["typeorm", "./modules/carts/cart.entity"],
    "src/jobs/nightly.ts": ["../modules/carts/carts.service", ["../modules/carts/carts.controller", UP]],
  });
});

test("NestJS without repositories, in a workspace whose other app has a driver too", async () => {
  const adopted = await adopt({
    "package.json": {
      workspaces: ["apps/*"],
      devDependencies: { "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" },
    },
    "apps/api/package.json": { name: "api", dependencies: NEST },
    "apps/api/src/app.module.ts": importing("@nestjs/common"),
    "apps/api/src/prisma/prisma.service.ts":
      'import { PrismaClient } from "@prisma/client";\nexport class PrismaService extends PrismaClient {}',
    "apps/api/src/users/users.service.ts": 'import { PrismaService } from "../prisma/prisma.service";',
    "apps/api/src/users/users.controller.ts": 'import type { User } from "@prisma/client";',
    "apps/jobs/package.json": { name: "jobs", dependencies: { pg: "8" } },
    "apps/jobs/a.js": importing("pg"),
  });
  await expectNextCommit(adopted, {
    "apps/api/src/carts/carts.service.ts": ["@prisma/client", "../prisma/prisma.service"],
    "apps/api/src/carts/carts.controller.ts": [
      ["@prisma/client", "no-direct-db"],
      ["../prisma/prisma.service", UP],
    ],
    "apps/jobs/b.js": ["pg"],
  });
});

test("NestJS's own monorepo: each app has its wiring, and they share only the libraries", async () => {
  const app = (name) => ({
    ...feature(`apps/${name}/src`, "users"),
    [`apps/${name}/src/main.ts`]: importing("./users/users.module"),
  });
  const adopted = await adopt({
    "package.json": { dependencies: NEST },
    ...app("api"),
    ...app("jobs"),
    "libs/log/src/log.service.ts": "",
  });
  await expectNextCommit(adopted, {
    "apps/jobs/src/mail/mail.service.ts": [
      "../../../../libs/log/src/log.service",
      ["../../../api/src/users/users.service", "format-isolation"],
      ["../users/users.repository", "no-forbidden-import"],
    ],
    "libs/log/src/file.service.ts": [["../../../apps/api/src/users/users.service", UP]],
  });
});

test("Next.js's components may call the server actions among its routes", async () => {
  const adopted = await adopt({
    "package.json": { dependencies: { next: "16" } },
    "app/page.js": importing("../components/a.js"),
    "components/a.js": "",
  });
  await expectNextCommit(adopted, {
    "app/cart/actions.js": [],
    "components/b.js": ["../app/cart/actions.js", ["../app/page.js", UP]],
  });
});

const NUXT = { "package.json": { dependencies: { nuxt: "4", pg: "8" } }, "nuxt.config.js": "export default {};" };

test("Nuxt: the app and the server meet in shared, and its layers are features", async () => {
  const layer = (name) => ({ [`layers/${name}/nuxt.config.js`]: "", [`layers/${name}/app/${name}.js`]: "" });
  const adopted = await adopt({
    ...NUXT,
    ...layer("shared"),
    ...layer("auth"),
    ...layer("cart"),
    ...layer("shop"),
    ...empty("app/a.js", "server/a.js"),
    ".nuxt/types/imports.d.ts": importsList({ useUser: "../../layers/auth/app/auth" }),
    "layers/cart/app/a.js": "useUser();",
    "layers/shop/app/a.js": "useUser();",
  });
  await expectNextCommit(adopted, {
    "app/b.js": ["#layers/cart/app/a.js", "#shared/tax.js", ["~~/server/a.js", UP], ["pg", "no-direct-db"]],
    "server/b.js": ["pg", "#shared/tax.js", ["~/a.js", UP]],
    "shared/tax.js": [["~~/server/a.js", UP]],
    "layers/blog/server/a.js": ["pg", ["../app/a.js", UP]],
    "layers/blog/app/a.js": [
      "#layers/shared/app/shared.js",
      "#layers/auth/app/auth.js",
      ["#layers/cart/app/a.js", "format-isolation"],
      ["~~/app/a.js", UP],
    ],
    "layers/blog/server/b.js": [["~~/server/a.js", UP]],
    "layers/shared/app/b.js": [["#layers/cart/app/a.js", UP]],
  });
});

test("Nuxt 3, at the root of a workspace that is only for its docs", async () => {
  const adopted = await adopt({
    ...NUXT,
    "pnpm-workspace.yaml": "packages: [docs]",
    "docs/package.json": { name: "docs" },
    ...empty("docs/a.js", "pages/a.js", "constants/a.js", ".nuxt/types/imports.d.ts"),
    "server/a.js": importing("~/constants/a.js"),
    "scripts/seed.js": importing("pg", "../server/a.js"),
  });
  expect(adopted.calls.map(namesOf)).toEqual([["app", "server", "shared"]]);
  expect(adopted.text).toContain('ignores: [".nuxt/", ".output/"]');
  await expectNextCommit(adopted, {
    "scripts/more.js": ["pg"],
    "lib/a.js": ["~/constants/a.js", ["~/server/a.js", UP]],
    "server/b.js": [["~/pages/a.js", UP]],
  });
});

test("it says first that a list of auto-imports is missing", async () => {
  const { stdout } = await command(new Tree({ ...NUXT, "app/utils/a.js": "" }).root, "init");
  expect(stdout).toMatch(/`nuxt prepare`[^]*uses Nuxt/);
});

const SRC = 'path.resolve(__dirname, "src")';
test.each([
  ["vite.config.js", `export default { resolve: { alias: { "@": ${SRC} } } };`],
  ["vite.config.ts", 'export default defineConfig(() => ({ resolve: { alias: { "@/": "/src/" } } }));'],
  [
    "vite.config.js",
    `const root = ${SRC}, alias = [{ find: /^@\\/(.*)/, replacement: \`\${root}/$1\` }];\nexport default { resolve: { alias } };`,
  ],
  [
    "vite.config.js",
    'export default { resolve: { alias: [{ find: "@", replacement: new URL("./src", import.meta.url).pathname }] } };',
  ],
  [
    "config/webpack.base.js",
    'module.exports = { resolve: { alias: { "@": path.join(__dirname, "..", "src"), vue$: "vue/dist/vue.js" } } };',
  ],
  [
    "vue.config.js",
    'module.exports = { chainWebpack: (config) => config.resolve.alias.set("a", "b").set("@", resolve("src")) };',
  ],
  ["next.config.js", `export default { webpack(config) { config.resolve.alias["@"] = ${SRC}; } };`],
  ["package.json", { devDependencies: { "@vue/cli-service": "5" } }],
])("an alias in %s is written down (%#)", async (name, text) => {
  const adopted = await adopt({ [name]: text, "src/low/a.js": "", "src/zenith/a.js": importing("@/low/a.js") });
  expect(adopted.calls[0].aliases).toEqual({ "@": "src" });
  await expectNextCommit(adopted, { "src/low/b.js": [["@/zenith/a.js", UP]] });
});

test("an alias that puts a mock in place of a package is left out", async () => {
  const { calls } = await adopt({
    "package.json": { dependencies: { pg: "8" } },
    "vite.config.js": 'export default { test: { alias: { pg: "./mocks/pg.js" } } };',
    "mocks/pg.js": "",
    "src/store/a.js": importing("pg"),
    "src/views/a.js": importing("../store/a.js"),
    "src/views/b.js": "",
  });
  expect(calls[0].aliases).toBeUndefined();
});

test("the folders below webpack's `modules` become aliases", async () => {
  const { calls } = await adopt({
    "webpack.config.js": `module.exports = { resolve: { modules: [${SRC}, "node_modules"] } };`,
    "src/low/a.js": "",
    "src/zenith/a.js": importing("low/a.js"),
  });
  expect(calls[0].aliases).toEqual({ low: "src/low" });
});

test("each app of a workspace keeps its own meaning of an alias", async () => {
  const app = (name) => ({
    [`apps/${name}/package.json`]: { name },
    [`apps/${name}/vite.config.js`]: 'export default { resolve: { alias: { "@": "/src" } } };',
    [`apps/${name}/src/features/a/a.js`]: importing("@/lib/a.js"),
    [`apps/${name}/src/lib/a.js`]: "",
  });
  const devDependencies = { "eslint-plugin-layer-boundaries": "*" };
  const adopted = await adopt({
    "package.json": { workspaces: ["apps/*"], devDependencies },
    ...app("web"),
    ...app("admin"),
  });
  await expectNextCommit(adopted, { "apps/web/src/lib/b.js": [["@/features/a/a.js", UP]] });
});

test("it says first that many imports are unresolved", async () => {
  const { stdout, calls } = await adopt({
    "vite.config.js": 'export default { resolve: { alias: { "@": paths.source } } };',
    ...empty("src/api/a.js"),
    "src/views/a.js": importing("@/api/a.js", "@/api/b.js", "@/api/c.js"),
  });
  expect(calls[0].aliases).toBeUndefined();
  expect(stdout).toMatch(/3 imports are unresolved, most of them starting with "@"[^]*from the top down/);
});

test("Feature-Sliced Design at any depth, with the layers that are still to come", async () => {
  const adopted = await adopt({
    ...empty(
      "src/main/index.js",
      "src/renderer/app/a.js",
      "src/renderer/entities/user/index.js",
      "src/renderer/env.js",
    ),
    "src/renderer/pages/home/index.js": importing("../../entities/user/index.js"),
    "src/renderer/shared/a.js": importing("../env.js"),
  });
  expect(adopted.stdout).toContain('No layer covers the code in "src/main".');
  await expectNextCommit(adopted, {
    "src/renderer/start.js": ["./app/a.js"],
    "src/renderer/features/pay/index.js": ["../../entities/user/index.js", "../../env.js", ["../../app/a.js", UP]],
    "src/renderer/features/ship/index.js": [["../pay/index.js", "format-isolation"]],
    "src/renderer/pages/cart/index.js": [["../../app/a.js", UP]],
  });
});

test("an unknown layout gets a few tiers, one pattern for the rest, and assets at the bottom", async () => {
  const adopted = await adopt({
    "package.json": { dependencies: { vue: "3" } },
    ...empty(
      "src/logo/a.svg",
      "src/composables/a.js",
      "src/utils/a.js",
      "src/types/a.js",
      "src/settings.js",
      "src/form/a.js",
    ),
    "src/main.js": importing("./App.js", "./router/a.js"),
    "src/App.js": importing("./logo/a.svg"),
    "src/index.js": 'export * from "./views/a.js";',
    "src/router/a.js": importing("../views/a.js"),
    "src/views/a.js": importing("../components/a.js", "../form/a.js", "vue"),
    "src/components/a.js": importing("../composables/a.js", "../settings.js"),
    "src/stores/a.js": importing("../router/a.js"),
  });
  expect(namesOf(adopted.calls[0])).toEqual([
    "main",
    "views",
    "components+form",
    "composables+stores",
    "types+utils",
    "other",
    "assets",
  ]);
  expect(adopted.text).not.toContain("settings");
  await expectNextCommit(adopted, {
    "src/fresh.js": ["./components/a.js", ["./main.js", UP]],
    "src/hooks/a.js": ["../stores/a.js", ["../components/a.js", "no-forbidden-import"]],
    "src/charts/a.js": ["../components/a.js"],
    "src/composables/b.js": ["vue", "../stores/a.js", "../fresh.js", "../router/a.js", ["../components/a.js", UP]],
    "src/utils/deep/b.js": ["../../logo/a.svg", "../../types/a.js", ["../../stores/a.js", UP], ["../../index.js", UP]],
    "src/views/b.js": ["../charts/a.js", ["../App.js", UP]],
  });
});

test("many unknown folders still give a handful of layers, and a leaf takes evidence", async () => {
  const chain = Array.from({ length: 12 }, (_, index) => [
    `src/f${index}/a.js`,
    importing("vue", index < 11 ? `../f${index + 1}/a.js` : "../rules/0.js"),
  ]);
  const adopted = await adopt({
    "package.json": { dependencies: { vue: "3" } },
    ...Object.fromEntries(chain),
    ...empty(...Array.from({ length: 10 }, (_, index) => `src/rules/${index}.js`)),
    "src/f11/b.js": importing(...Array.from({ length: 10 }, (_, index) => `../rules/${index}.js`)),
  });
  expect(adopted.calls[0].layers).toHaveLength(6);
  await expectNextCommit(adopted, {
    "src/f11/c.js": ["vue", ["../f0/a.js", UP]],
    "src/rules/b.js": [["vue", "leaf-package"]],
  });
});

test("a name that the imports contradict has no say, and queries stay with the connection", async () => {
  const handlers = Array.from({ length: 4 }, (_, index) => [`src/api/${index}.js`, importing("../controllers/a.js")]);
  const adopted = await adopt({
    "package.json": { dependencies: { pg: "8" } },
    ...Object.fromEntries(handlers),
    "src/controllers/a.js": importing("../services/a.js", "../services/b.js"),
    "src/services/a.js": 'import { pool } from "../db/pool.js";',
    "src/services/b.js": 'import { pool } from "../db/pool.js";',
    "src/db/pool.js": 'import { Pool } from "pg";\nexport const pool = new Pool();',
  });
  await expectNextCommit(adopted, {
    "src/controllers/b.js": [
      ["../api/0.js", UP],
      ["pg", "no-direct-db"],
    ],
  });
});

test("an app at the root of a workspace gets layers, and its packages may not import it", async () => {
  const adopted = await adopt({
    "package.json": { workspaces: ["packages/*"], devDependencies: { "eslint-plugin-layer-boundaries": "*" } },
    "packages/kit/package.json": { name: "kit" },
    ...empty("packages/kit/index.js", "shared/a.js"),
    "app/a.js": importing("../shared/a.js", "kit"),
    "server/a.js": importing("../shared/a.js"),
  });
  await expectNextCommit(adopted, {
    "shared/b.js": [["../server/a.js", UP]],
    "app/b.js": [["../server/a.js", "format-isolation"]],
    "packages/kit/b.js": [["../../app/a.js", UP]],
  });
});
