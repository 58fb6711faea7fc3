import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { importsList, nuxtComponentsList } from "./support/auto-imports.js";
import { checked, command, expectCheckToAgree } from "./support/cli.js";
import { HIGH_LOW, letTimePass, project, urlOf, verify } from "./support/tree.js";

const UP = " // breaks: no-reverse-dependency";
const SOURCES = {
  "src/high/cart.ts": "export const useCart = () => 1, total = 1; export interface Cart {} export class Box {}",
  "src/high/focus.ts": "export const vFocus = {};",
  "src/high/CartBadge.vue": "<template><p /></template>",
  "src/high/Button.vue": "<template><p /></template>",
  "src/low/money.ts": "export const money = () => 1;",
};
const NUXT = {
  ...SOURCES,
  "package.json": { dependencies: { nuxt: "4" } },
  "nuxt.config.ts": "export default defineNuxtConfig({ srcDir: 'src' });",
  ".nuxt/types/imports.d.ts": importsList(
    {
      useCart: "../../src/high/cart",
      total: "../../src/high/cart",
      Box: "../../src/high/cart",
      everything: "../../src/high/cart#*",
      vFocus: "../../src/high/focus",
      money: "../../src/low/money",
      ref: "../../node_modules/.pnpm/vue@3/node_modules/vue",
    },
    { "Cart, Box, Cart as Basket": "../../src/high/cart" },
  ),
  ".nuxt/components.d.ts": nuxtComponentsList([
    ["CartBadge", "../src/high/CartBadge.vue"],
    ["Button", "../src/high/Button.vue"],
  ]),
};
const template = (markup) => `<template>\n${markup}\n</template>`;
const setup = (code, markup) => `<script setup lang="ts">\n${code}\n</script>\n${template(markup)}`;

/** An "¶" marks the end of a line that gets a report. */
const USED = [
  ["ts", "money(ref(1));\nuseCart();¶\nuseCart();"],
  ["ts", "useCart();¶\nexport default { total };¶"],
  ["ts", "export let a: Cart;¶"],
  ["ts", "export let a: Basket;¶"],
  ["ts", "export type A = ReturnType<typeof useCart>;¶"],
  ["ts", "export class A extends Box {}¶"],
  ["ts", "const Cart = 1;\nexport const a: Cart = Cart;¶"],
  ["ts", "declare const total: number;\nexport default total;¶"],
  ["js", "function a(useCart) {}\neverything.total;¶"],
  ["jsx", "export default <Box total />;¶"],
  ["tsx", "export default <CartBadge />;¶"],
  ["vue", setup('import { CartBadge } from "#components";¶', "<CartBadge />")],
  ["ts", 'export default resolveComponent("cart-badge");¶'],
  ["ts", 'import { money } from "#imports";\nimport { useCart } from "#imports";¶'],
  ["ts", 'import { CartBadge } from "#components";¶'],
  ["vue", template("<div>\n<cart-badge />¶\n<CartBadge></CartBadge></div>")],
  ["vue", template("<LazyCartBadge />¶")],
  ["vue", template('<component is="CartBadge" />¶')],
  ["vue", template("<component :is=\"resolveComponent('CartBadge')\" />¶")],
  ["vue", template("<Button />¶")],
  ["vue", template("<input v-focus>¶")],
  ["vue", template("<p>{{ 1 < 2 &&\ntotal }}</p>¶")],
  ["vue", template('<p @click="a = 1; useCart()" />¶')],
  ["vue", template('<p v-if="a &amp;&amp; total" />¶')],
  ["vue", template("<p :total />¶")],
  ["vue", template('<p :[total]="1" />¶')],
  ["vue", template('<p v-for="total in\ntotal" />¶')],
  ["vue", template('<div><p v-for="total of all"><br>{{ total }}</p>\n{{ total }}</div>¶')],
  ["vue", template('<List #default="{ total }" :a="total" />¶')],
  ["vue", `${template("{{ total }}¶")}\n<script setup>\ntotal;\n</script>`],
  ["vue", setup('import type { CartBadge } from "./money";', "<CartBadge />¶")],
  ["vue", '<template lang="pug">\ndiv\n  cart-badge¶\n  p(:title="total")¶\n</template>'],
  ["svelte", "<script>\nuseCart();¶\n</script>\n{#if total}<p />{/if}¶"],
  ["astro", "---\nconst a = 1;\n---\n<Box />¶\n<script>\nuseCart();¶\n</script>"],
];
const NOT_USED = [
  ["ts", "const useCart = () => 2;\nexport default [useCart(), { total: 1 }.total, 'total']; // total"],
  ["ts", 'import { money as total } from "./money";\nexport default total;'],
  ["ts", "export function a() { return total; var total; }"],
  ["ts", "interface Cart {}\nexport function a<Box>(cart: Cart, box: Box, other: ns.Basket) {}"],
  ["jsx", "export default <total useCart />;"],
  ["vue", template('<div title="total" total>total <button /><!-- <CartBadge /> {{ total }} --></div>')],
  ["vue", template("<div v-pre><CartBadge />{{ total }}</div>")],
  ["vue", template("<p :a=\"{ total: a.total, b: 'total', c: (total) => total }\" />")],
  ["vue", template('<p v-for="({ total }, useCart) in all" :key="total">{{ useCart }}</p>')],
  ["vue", template('<List><template #row="{ a: total }">{{ total }}</template></List>')],
  ["vue", setup('import CartBadge from "./money"; const total = 1, vFocus = {};', "<cart-badge v-focus :total />")],
  ["vue", setup("interface Props { total: number }\ndefineProps<Props>();", "{{ total }}")],
  ["vue", setup('defineProps(["total"]);', "{{ total }}")],
  [
    "vue",
    `<script>\nexport default { components: { CartBadge: {} }, computed: { total() {} } };\n</script>\n${template("<CartBadge :total />")}`,
  ],
  ["svelte", "{#each [] as total}{total}{/each}"],
];

describe("Nuxt", () => {
  test("the first use of a listed name is a dependency, in ESLint, `check` and `graph`, with CRLF too", async () => {
    const files = { ...NUXT };
    for (const [index, [extension, text]] of [...USED, ...NOT_USED].entries()) {
      files[`src/low/a${index}.${extension}`] = text.replaceAll("¶", UP);
      files[`src/low/b${index}.${extension}`] = `\uFEFF${text.replaceAll("¶", UP).replaceAll("\n", "\r\n")}`;
    }
    const tree = project(HIGH_LOW, files);
    const reports = await tree.verify();
    expect(reports[0]).toMatchObject({ column: 1, endColumn: 8 });
    expect(reports[0].message).toContain('"high" (src/high/cart.ts) through the auto-import "useCart"');
    await expectCheckToAgree(tree);
    const [{ edges }] = JSON.parse((await command(tree.root, "graph", "-f", "json")).stdout).configs;
    const drawn = edges.flatMap(({ imports }) => imports).filter(({ target }) => target.startsWith("src/high"));
    expect(drawn.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(
      reports.map(({ file, line }) => `${file}:${line}`).sort(),
    );
  });

  test("a type, a lazy component and a package count as what they are", async () => {
    const layers = [
      HIGH_LOW.layers[0],
      { ...HIGH_LOW.layers[1], mayImportTypes: "high" },
      { name: "pure", files: "src/pure", packages: { deny: "vue" } },
    ];
    const forbid = [{ from: "src/high/lazy", to: "src/high/CartBadge.vue", allow: "lazy", reason: "It is large." }];
    await verify(
      { layers, forbid, checkPackages: true, ignore: ".nuxt" },
      {
        ...NUXT,
        "src/low/a.ts": `let a: Box, b: typeof total = ref(1);\nnew Box();${UP}`,
        "tsconfig.json": { compilerOptions: { paths: { "#components": ["./.nuxt/components.d.ts"] } } },
        "src/low/b.ts": `import type { Button } from "#components";\nimport { CartBadge } from "#components";${UP}`,
        "src/pure/a.ts": "ref(1); // breaks: no-restricted-package",
        "src/high/lazy/A.vue": template("<LazyCartBadge />"),
        "src/high/lazy/B.vue": template("<div><LazyCartBadge />\n<CartBadge /></div> // breaks: no-forbidden-import"),
      },
    );
  });

  test("they are followed: through a file in no layer, to a connection, and around a cycle", async () => {
    const layers = [...HIGH_LOW.layers, { name: "store", files: "src/store", database: true }];
    await verify(
      { layers },
      {
        ...NUXT,
        ".nuxt/types/imports.d.ts": importsList({
          total: "../../src/high/cart",
          glue: "../../lib/glue",
          Pool: "pg",
          db: "../../src/store/db",
          rows: "../../src/store/db",
          one: "../../src/low/one",
          two: "../../src/low/two",
        }),
        "package.json": { dependencies: { nuxt: "4", pg: "8" } },
        "lib/glue.ts": "export default total;\nexport const glue = () => total;",
        "src/store/db.ts": "export const rows = () => new Pool().query('');\nexport const db = new Pool();",
        "src/low/a.ts": `glue();${UP}\nrows();\ndb.query(""); // breaks: no-direct-db`,
        "src/low/one.ts": "export const one = () => two(); // breaks: no-cycle",
        "src/low/two.ts": "export const two = () => one(); // breaks: no-cycle",
      },
      { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } },
    );
  });

  test("server code has its own list, and another package has none", async () => {
    const layers = [HIGH_LOW.layers[0], { name: "low", files: ["src/low", "server", "shared", "layers", "packages"] }];
    await verify(
      { layers },
      {
        ...NUXT,
        ".nuxt/types/nitro-imports.d.ts": importsList({
          useCart: "../../server/utils/cart",
          secret: "../../src/high/cart#total",
        }),
        "server/utils/cart.ts": "export const useCart = () => 1;",
        "server/api/a.ts": `useCart(total);\nsecret;${UP}`,
        "layers/cart/server/a.ts": `useCart(total);\nsecret;${UP}`,
        "shared/a.ts": `useCart();${UP}\nsecret;${UP}`,
        "src/low/a.ts": "secret;",
        "packages/kit/package.json": { name: "kit" },
        "packages/kit/a.ts": "useCart();",
      },
    );
  });

  test("a layer elsewhere in the workspace gets the lists of the app that extends it, and `~` means that layer first", async () => {
    const layers = [
      { name: "high", files: "apps/web" },
      { name: "low", files: "packages/base" },
    ];
    await verify(
      { layers },
      {
        "package.json": { workspaces: ["apps/*", "packages/*"] },
        "apps/web/package.json": { name: "web", dependencies: { base: "*" } },
        "apps/web/nuxt.config.ts": 'export default defineNuxtConfig({ extends: ["base"] });',
        "apps/web/.nuxt/types/imports.d.ts": importsList({ useCart: "../../app/cart" }),
        "apps/web/app/cart.ts": "",
        "apps/web/app/both.ts": "",
        "packages/base/package.json": { name: "base" },
        "packages/base/nuxt.config.ts": "export default {};",
        "packages/base/app/both.ts": "",
        "packages/base/app/a.ts": `import "~/both";\nimport "~/cart";${UP}\nuseCart();${UP}`,
      },
    );
  });

  test("an editor sees a list that is written again", async () => {
    const tree = project(HIGH_LOW, {
      ...NUXT,
      "src/low/a.ts": "fresh();",
      "src/low/b.ts": 'import "../../lib/a";',
      "lib/a.ts": "fresh();",
    });
    await tree.verify();
    tree.write({ ".nuxt/types/imports.d.ts": importsList({ fresh: "../../src/high/cart#total" }) });
    letTimePass();
    expect((await tree.lint()).map(({ file }) => file)).toEqual(["src/low/a.ts", "src/low/b.ts"]);
  });

  test("`check` obeys a disable comment in a template where ESLint does", async () => {
    const comment = "<!-- eslint-disable-next-line layer-boundaries/no-reverse-dependency -->";
    const extra = `...(await import(${urlOf("eslint-plugin-vue")})).default.configs["flat/base"],`;
    const tree = project(
      HIGH_LOW,
      { ...NUXT, "src/low/A.vue": template(`<div>${comment}\n<CartBadge />\n<Button /></div>`) },
      { extra },
    );
    expect((await checked(tree)).keys).toEqual(["src/low/A.vue:4 no-reverse-dependency"]);
  });
});

describe("the plugins for bundlers", () => {
  const components = (start) => `// Generated by unplugin-vue-components
declare module 'vue' {
  export interface GlobalComponents {
    'CartBadge': (typeof import("${start}/high/CartBadge.vue"))["default"];
    // Button: typeof import('${start}/high/Button.vue')['default']
  }
  export interface GlobalDirectives {
    vFocus: typeof import('${start}/high/focus.ts')['vFocus']
  }
}`;
  const uses = {
    "src/low/A.vue": setup(`useCart();${UP}`, `<div><Button /><CartBadge />${UP}\n<p v-focus /></div>${UP}`),
  };

  test("lists under their usual names", async () => {
    const lists = {
      "auto-imports.d.ts": importsList({ useCart: "./src/high/cart" }),
      "src/components.d.ts": components("."),
    };
    await verify(HIGH_LOW, { ...SOURCES, ...uses, ...lists, "package.json": {} });
  });

  test("lists anywhere, which get no reports themselves, while declarations by hand are no list", async () => {
    const tree = project(HIGH_LOW, {
      ...SOURCES,
      ...uses,
      "package.json": { devDependencies: { "unplugin-auto-import": "*", "unplugin-vue-components": "*" } },
      "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
      "src/low/types/auto.d.ts": `// Generated by 'unplugin-auto-import'\n${importsList({ useCart: "@/high/cart" })}`,
      "types/tags.d.ts": components("../src"),
      "types/own.d.ts": importsList({ total: "../src/high/cart" }),
      "src/low/a.ts": "total;",
    });
    await tree.verify();
    await expectCheckToAgree(tree);
  });
});

describe("a name that is newer than the list", () => {
  const VUE = "<template><p /></template>";
  const layers = [
    { name: "high", files: ["app", "server/utils", "shared", "layers", "utils", "src"] },
    { name: "low", files: ["app/pages", "server/api", "src/pages"] },
  ];
  const lines = (used, unused) => [...used.map((each) => each + UP), ...unused].join("\n");
  const tags = (used, unused) =>
    template(
      `<div>\n${lines(
        used.map((name) => `<${name} />`),
        unused.map((name) => `<${name} />`),
      )}\n</div>`,
    );
  const nuxt = (options = "") => ({
    "package.json": { dependencies: { nuxt: "4" } },
    "nuxt.config.ts": `export default defineNuxtConfig({ ${options} });`,
    ".nuxt/types/imports.d.ts": importsList({}),
    ".nuxt/types/nitro-imports.d.ts": importsList({}),
  });

  // Nuxt 4.7 gives these files the same names.
  test("is found in the folders that Nuxt scans", async () => {
    const components = [
      "cart/line/Item",
      "cart/line/LineTotal",
      "base/button/index",
      "global/Logo",
      "(admin)/Panel",
      "map.client",
      "form/FormatDate",
    ];
    const tree = project(
      { layers },
      {
        ...nuxt('imports: { dirs: ["~/more/**"] }'),
        ...Object.fromEntries(components.map((path) => [`app/components/${path}.vue`, VUE])),
        "app/composables/use-cart.ts": "export default () => 1;",
        "app/composables/index.ts": 'export * from "./deep/all";\nexport { one as renamed } from "./deep/some";',
        "app/composables/deep/all.ts": "export const byStar = 1;",
        "app/composables/deep/some.ts": "export const one = 1;",
        "app/utils/kinds.ts": "export interface Kind {}",
        "app/stores/user.ts": "export const useUser = 1;",
        "app/more/a/b.ts": "export const more = 1;",
        "shared/utils/money.ts": "export const money = 1;",
        "server/utils/a/db.ts": "export const db = 1;",
        "layers/kit/nuxt.config.ts":
          'export default { components: [{ path: "./ui", prefix: "Kit", pathPrefix: false }] };',
        "layers/kit/ui/a/Box.vue": VUE,
        "layers/kit/components/Unscanned.vue": VUE,
        "app/pages/a.ts": lines(
          ["useCart();", "byStar;", "renamed;", "let a: Kind;", "more;", "money;"],
          ["one, db, useUser, Kind;"],
        ),
        "app/pages/A.vue": tags(
          ["CartLineItem", "cart-line-total", "LazyBaseButton", "Logo", "Panel", "Map", "FormFormatDate", "KitBox"],
          ["Item", "GlobalLogo", "Unscanned"],
        ),
        "server/api/a.ts": lines(["db;", "money;"], ["useCart();"]),
      },
    );
    await tree.verify();
    await expectCheckToAgree(tree);
  });

  test("counts in `stores` if the list shows that the app scans it, and not where scanning is off", async () => {
    await verify(
      { layers },
      {
        ...nuxt(),
        ".nuxt/types/imports.d.ts": importsList({ useOld: "../../app/stores/user" }),
        "app/stores/user.ts": "export const useOld = 1, useUser = 1;",
        "app/pages/a.ts": `useUser();${UP}`,
      },
    );
    await verify(
      { layers },
      {
        ...nuxt("imports: { scan: false }, components: false"),
        "app/utils/a.ts": "export const status = 1;",
        "app/components/Logo.vue": VUE,
        "app/pages/A.vue": setup("status;", "<Logo />"),
      },
    );
  });

  test("is found in the folders of Nitro and of the plugins for bundlers", async () => {
    await verify(
      { layers },
      {
        "nitro.config.ts": 'export default { srcDir: "server" };',
        ".nitro/types/nitro-imports.d.ts": importsList({}),
        "server/utils/db.ts": "export const db = 1;",
        "server/api/a.ts": `db;${UP}`,
      },
    );
    await verify(
      { layers },
      {
        "package.json": { devDependencies: { "unplugin-auto-import": "*", "unplugin-vue-components": "*" } },
        "build/plugins.ts": `import Auto from "unplugin-auto-import/vite";
        import Components from "unplugin-vue-components/vite";
        export default [Auto({ dirs: ["./src/hooks/"] }), Components()];`,
        "auto-imports.d.ts": importsList({}),
        "components.d.ts": "",
        "src/hooks/cart.ts": "export const useCart = 1;",
        "src/other/total.ts": "export const total = 1;",
        "src/components/cart/Badge.vue": VUE,
        "src/pages/A.vue": setup(`total;\nuseCart();${UP}`, `<Badge />${UP}`),
      },
    );
  });

  test("shows in an editor once its file is saved", async () => {
    const tree = project(
      {
        layers: [
          { name: "high", files: "app/utils" },
          { name: "low", files: "app/pages" },
        ],
      },
      { ...nuxt(), "app/utils/a.ts": "", "app/pages/a.ts": "fresh();" },
    );
    await tree.verify();
    tree.write({ "app/utils/a.ts": "export const fresh = 1;" });
    letTimePass();
    expect((await tree.lint()).map(({ file }) => file)).toEqual(["app/pages/a.ts"]);
  });
});

describe("a missing list", () => {
  const vite = (plugin, options) => ({
    "package.json": { devDependencies: { [plugin]: "*" } },
    "config/plugins.ts": `import Plugin from "${plugin}/vite";\nexport default [Plugin(${options})];`,
  });
  const nuxt = (options, version = "4") => ({
    "package.json": { dependencies: { nuxt: version } },
    "nuxt.config.ts": `export default defineNuxtConfig({ srcDir: "src/", ${options} });`,
    "src/low/a.ts": 'import "~/low/money";\nimport "~~/src/low/money";',
  });
  const folders = { "src/components/A.vue": "<template />", "src/utils/a.ts": "" };

  test.each([
    ["`nuxt prepare`", { ...nuxt(""), ...folders }],
    ["`nuxt prepare`", nuxt("imports: { autoImport: false }")],
    ["`nuxt prepare`", { "package.json": { dependencies: { nuxt: "4" } }, "app.vue": "<template />" }],
    ["`nitro prepare`", { "package.json": {}, "nitro.config.ts": 'export default { srcDir: "src" };', ...folders }],
    ['"dts"', vite("unplugin-auto-import", '{ dirs: ["src/high"], dts: false }')],
    ['"dts"', vite("unplugin-auto-import", '{ imports: ["vue", { "@/high/cart": ["useCart"] }] }')],
    ['"dts"', vite("unplugin-auto-import", "optionsFromElsewhere")],
    ['"dts"', { ...vite("unplugin-vue-components", ""), ...folders }],
    [undefined, { "package.json": { devDependencies: { nuxt: "4" } }, ...folders }],
    [undefined, { ...nuxt("imports: { autoImport: false }, components: { dirs: [] }"), ...folders }],
    [undefined, { ...nuxt("", "^2.17.0"), ...folders }],
    [undefined, { ...vite("unplugin-auto-import", '{ imports: ["vue", { axios: ["get"] }] }'), ...folders }],
    [undefined, { ...vite("unplugin-vue-components", "{ dirs: [], resolvers: [] }"), ...folders }],
  ])("is reported once, with %s (%#)", async (advice, files) => {
    const tree = project([HIGH_LOW, { layers: [{ name: "all", files: "src" }] }], { ...SOURCES, ...files });
    const { stdout } = await command(tree.root, "check", "--format", "json");
    const onConfig = tree.reportsIn(JSON.parse(stdout)).filter(({ messageId }) => messageId !== "repeated");
    expect(onConfig).toMatchObject(advice ? [{ rule: "valid-config", message: expect.stringContaining(advice) }] : []);
  });

  test.each([
    ["is missing", { ".nuxt": null }],
    [
      "is out of date: src/high/cart does not exist",
      { "src/high/cart.ts": null, "src/high/basket.ts": SOURCES["src/high/cart.ts"] },
    ],
  ])("takes no record out of the baseline, and shows in the graph, if it %s", async (fault, change) => {
    const tree = project(HIGH_LOW, { ...NUXT, "src/low/a.ts": "useCart();" });
    const read = () => readFileSync(tree.path("layers-baseline.json"), "utf8");
    await command(tree.root, "baseline");
    const recorded = read();
    expect(recorded).toContain("src/high/cart.ts");
    tree.write(change);
    expect((await command(tree.root, "check")).stdout).toContain(fault);
    await command(tree.root, "baseline", "--prune");
    await command(tree.root, "baseline", "--follow-moves");
    expect(read()).toBe(recorded);
    const [{ unread }] = JSON.parse((await command(tree.root, "graph", "-f", "json")).stdout).configs;
    expect(unread).toMatchObject([{ problem: expect.stringContaining("auto-imports that are not shown") }]);
  });
});
