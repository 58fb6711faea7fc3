import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { importsList } from "../support/auto-imports.js";
import { BIN, checked, command, commitAll, expectRefusal, git } from "../support/cli.js";
import { breachesIn, moved, read, snapshotOf } from "../support/moves.js";
import { HIGH_LOW, link, project } from "../support/tree.js";

const A = "export const a = 1;\n";
const KEEP = { "src/high/keep.ts": "", "src/low/keep.ts": "" };
const ALIAS = { "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } } };
const SLICES = {
  layers: [
    { name: "app", files: "src/app" },
    { name: "feature", files: "src/features/<feature>", isolated: true, entry: "index.ts" },
    { name: "entity", files: "src/entities/<entity>", isolated: true, entry: "index.ts" },
  ],
};
const treeOf = (files, config = HIGH_LOW) => project(config, { ...(config === HIGH_LOW && KEEP), ...files });

async function expectUnchanged(tree, args, status, text) {
  const before = snapshotOf(tree);
  expect(await command(tree.root, "move", ...args)).toMatchObject({ status, stderr: expect.stringContaining(text) });
  expect(snapshotOf(tree)).toEqual(before);
}

describe("imports", () => {
  test.each([
    'import { a } from "./a";',
    "import {a} from './a.js'",
    'import * as all from "./a.ts";',
    'import type { A } from "@/high/a";',
    'import "./a";',
    'export * from "./a";',
    'export { a as b } from "@/high/a.js";',
    'const { a } = require("./a");',
    'import all = require("./a");',
    "const later = () => import(`./a`);",
    'type A = import("./a").A;',
    'import text from "./a.ts?raw";',
    'import text from "raw-loader!./a.ts";',
    'jest.mock("./a");',
    'vi.mock(import("./a"));',
    'require.resolve("./a");',
    'new Worker(new URL("./a.ts", import.meta.url));',
    '/** @type {import("./a").A} */',
    '/// <reference path="./a.ts" />',
    'declare module "./a" {}',
  ])("keep their style: %s", async (code) => {
    const tree = treeOf({ ...ALIAS, "src/high/a.ts": A, "src/high/user.ts": code });
    expect(await moved(tree, "src/high/a.ts", "src/low/sub")).toEqual([]);
    expect(read(tree, "src/high/user.ts")).toBe(code.replace("./a", "../low/sub/a").replace("@/high/a", "@/low/sub/a"));
    expect(read(tree, "src/low/sub/a.ts")).toBe(A);
  });

  test("are rewritten in the moved files, in tests, in components and in files that ESLint ignores", async () => {
    const tree = project(
      HIGH_LOW,
      {
        ...KEEP,
        "src/high/card/index.ts":
          'import "../../low/keep"; import "./part"; import "./card.css"; import "../../low/gone";',
        "src/high/card/part.ts": 'import "."; import data from "../../low/data.json" with { type: "json" };',
        "src/high/card/card.css": "",
        "src/low/data.json": "{}",
        "src/high/Page.vue": '<script setup>\nimport "./card";\n</script>\n<style src="./card/card.css"></style>',
        "tests/card.test.ts": 'import "../src/high/card/index.js";',
        ".storybook/preview.js": 'require(path.join(__dirname, "../src/high/card"));',
      },
      { extra: '{ ignores: [".storybook"] }' },
    );
    expect(await moved(tree, "src\\high\\card\\", "src/low/ui/")).toEqual([]);
    expect(read(tree, "src/low/ui/card/index.ts")).toBe(
      'import "../../keep"; import "./part"; import "./card.css"; import "../../gone";',
    );
    expect(read(tree, "src/low/ui/card/part.ts")).toBe(
      'import "."; import data from "../../data.json" with { type: "json" };',
    );
    expect(read(tree, "src/high/Page.vue")).toBe(
      '<script setup>\nimport "../low/ui/card";\n</script>\n<style src="../low/ui/card/card.css"></style>',
    );
    expect(read(tree, "tests/card.test.ts")).toBe('import "../src/low/ui/card/index.js";');
    expect(read(tree, ".storybook/preview.js")).toContain('"../src/low/ui/card"');
    expect(existsSync(tree.path("src/high/card"))).toBe(false);
  });

  test("of another file still lead there when the new file has its name", async () => {
    const tree = treeOf({ "src/high/a.ts": A, "src/low/a/index.ts": A, "src/low/user.ts": 'import "./a";' });
    await moved(tree, "src/high/a.ts", "src/low");
    expect(read(tree, "src/low/user.ts")).toBe('import "./a/index";');
  });

  test.each([
    ["@/low", ALIAS],
    ["/@/low", { "tsconfig.json": { compilerOptions: { baseUrl: "src", paths: { "~/*": ["*"], "/@/*": ["*"] } } } }],
    ["low", { "tsconfig.json": { compilerOptions: { baseUrl: "src", paths: { "@/*": ["*"] } } } }],
  ])("get the alias %s where the project writes it for every import of another layer", async (low, tsconfig) => {
    const others = Array.from({ length: 20 }, (_, n) => [`src/high/f${n}.ts`, `import "${low}/keep";`]);
    const tree = treeOf({
      ...tsconfig,
      ...Object.fromEntries(others),
      "src/high/a.ts": A,
      "src/high/user.ts": 'import "./a";',
    });
    await moved(tree, "src/high/a.ts", "src/low");
    expect(read(tree, "src/high/user.ts")).toBe(`import "${low}/a";`);
  });

  test("go from one alias to another, and not by baseUrl", async () => {
    const tree = treeOf({
      "tsconfig.json": { compilerOptions: { baseUrl: "src", paths: { "@high/*": ["high/*"], "@low/*": ["low/*"] } } },
      "src/high/a.ts": A,
      "src/high/user.ts": 'import "@high/a";',
    });
    await moved(tree, "src/high/a.ts", "src/low");
    expect(read(tree, "src/high/user.ts")).toBe('import "@low/a";');
  });

  test.each([true, false])(
    "of another package go by its name and through its entry, with checkPackages: %s",
    async (checkPackages) => {
      const tree = project(
        {
          checkPackages,
          layers: ["app", "kit"].map((name) => ({ name, files: `packages/${name}` })),
          ignore: "*.mjs",
        },
        {
          "package.json": { workspaces: ["packages/*"] },
          "packages/app/package.json": { name: "app", dependencies: { kit: "*" } },
          "packages/app/main.ts": 'import { a } from "./a";',
          "packages/app/a.ts": 'import { b } from "kit";\nexport const a = b;',
          "packages/kit/package.json": { name: "kit", exports: "./index.ts" },
          "packages/kit/index.ts": 'export { b } from "./b";\n',
          "packages/kit/b.ts": "export const b = 1;",
        },
      );
      expect(await moved(tree, "packages/app/a.ts", "packages/kit")).toEqual([]);
      expect(["app/main.ts", "kit/a.ts", "kit/index.ts"].map((name) => read(tree, `packages/${name}`))).toEqual([
        'import { a } from "kit";',
        'import { b } from "./b";\nexport const a = b;',
        'export { b } from "./b";\nexport { a } from "./a";\n',
      ]);
    },
  );

  test("get the extension that Node needs where a package's name becomes a path", async () => {
    const tree = project(
      { layers: ["app", "kit"].map((name) => ({ name, files: `packages/${name}` })) },
      {
        "package.json": { workspaces: ["packages/*"] },
        "packages/app/package.json": { name: "app", type: "module", dependencies: { kit: "*" } },
        "packages/app/keep.js": "",
        "packages/app/a.js": 'import { b } from "kit";',
        "packages/kit/package.json": { name: "kit", type: "module", exports: "./index.js" },
        "packages/kit/index.js": 'export { b } from "./b.js";',
        "packages/kit/b.js": "export const b = 1;",
      },
    );
    await moved(tree, "packages/app/a.js", "packages/kit");
    expect(read(tree, "packages/kit/a.js")).toBe('import { b } from "./b.js";');
  });

  test("leave a file its byte order mark, line breaks and mode", async () => {
    const text = (path) => `\uFEFF// é\r\nimport { a } from "${path}";\r\n`;
    const tree = treeOf({ "src/high/a.ts": A, "src/high/user.ts": text("./a") });
    for (const name of ["a", "user"]) chmodSync(tree.path(`src/high/${name}.ts`), 0o755);
    await moved(tree, "src/high/a", "src/low");
    expect(read(tree, "src/high/user.ts")).toBe(text("../low/a"));
    for (const name of ["low/a", "high/user"]) expect(statSync(tree.path(`src/${name}.ts`)).mode & 0o777).toBe(0o755);
  });
});

describe("barrels", () => {
  const BARREL = {
    "src/high/index.ts": 'export * from "./a";\nexport { default as b } from "./b";\n',
    "src/high/a.ts": A,
    "src/high/b.ts": "export default 2;",
  };

  test("go on, and only the imports through them that are breaches are rewritten", async () => {
    const tree = treeOf({
      ...BARREL,
      "src/high/legal.ts": 'import { a } from ".";',
      "src/low/one.ts": 'import { a } from "../high";',
      "src/low/both.ts": "import { a, b } from '../high'",
      "src/low/lazy.ts": 'const { a } = await import("../high");',
    });
    await moved(tree, "src/high/a.ts", "src/low");
    expect(
      ["high/index", "high/legal", "low/one", "low/both", "low/lazy"].map((name) => read(tree, `src/${name}.ts`)),
    ).toEqual([
      'export * from "../low/a";\nexport { default as b } from "./b";\n',
      'import { a } from ".";',
      'import { a } from "./a";',
      "import { b } from '../high'\nimport { a } from './a'",
      'const { a } = await import("./a");',
    ]);
    await moved(tree, "src/high/b.ts", "src/low");
    expect(read(tree, "src/low/both.ts")).toBe("import b from './b'\nimport { a } from './a'");
    expect(await breachesIn(tree)).toEqual([]);
  });

  test("of CommonJS are skipped too", async () => {
    const tree = treeOf({
      "src/high/index.js": 'module.exports = { ...require("./a") };',
      "src/high/a.js": "exports.a = 1;",
      "src/low/user.js": 'const { a } = require("../high");',
    });
    await moved(tree, "src/high/a.js", "src/low");
    expect(read(tree, "src/low/user.js")).toBe('const { a } = require("./a");');
  });

  test("drop what they may no longer pass on, and its importers go round", async () => {
    const tree = treeOf({
      "src/low/index.ts": 'export * from "./a";\nexport { b } from "./b";\n',
      "src/low/a.ts": A,
      "src/low/b.ts": "export const b = 1;",
      "src/high/user.ts": 'import { a, b } from "../low";',
      "src/high/user.test.ts": 'import { a } from "../low";',
    });
    expect(await moved(tree, "src/low/a.ts", "src/high")).toEqual([
      expect.stringContaining('src/low/index.ts no longer exports "a"'),
    ]);
    expect(["low/index", "high/user", "high/user.test"].map((name) => read(tree, `src/${name}.ts`))).toEqual([
      'export { b } from "./b";\n',
      'import { b } from "../low";\nimport { a } from "./a";',
      'import { a } from "./a";',
    ]);
  });

  test("do not drop what an import of the whole barrel reads", async () => {
    const tree = treeOf({
      "src/low/index.ts": 'export { a } from "./a";',
      "src/low/a.ts": A,
      "src/high/user.ts": 'import * as low from "../low";\nlow.a;',
    });
    await expectUnchanged(tree, ["src/low/a.ts", "src/high"], 1, 'src/high/user.ts:1 takes "a" from "../low"');
  });

  test.each([
    ["a new entry", {}, ""],
    ["the entry", { "src/entities/price/index.ts": "export const zero = 0;" }, "export const zero = 0;\n"],
  ])("in a module with an entry, %s exports what others need", async (_, files, start) => {
    const tree = treeOf(
      {
        ...files,
        "src/app/main.ts": 'import { Tag } from "../features/catalog";',
        "src/features/catalog/index.ts": 'export * from "./price";\nexport { default as Tag } from "./tag";\n',
        "src/features/catalog/price.ts": "export const price = 1;\nexport type Price = number;",
        "src/features/catalog/tag.ts": "export default function Tag() {}",
        "src/features/cart/index.ts": 'import { price } from "../catalog";',
      },
      SLICES,
    );
    await moved(tree, "src/features/catalog/price.ts", "src/features/catalog/tag.ts", "src/entities/price");
    expect(read(tree, "src/entities/price/index.ts")).toBe(
      `${start}export { price, type Price } from "./price";\nexport { default as Tag } from "./tag";\n`,
    );
    expect(read(tree, "src/features/catalog/index.ts")).toBe(
      'export { price, type Price } from "../../entities/price";\nexport { Tag } from "../../entities/price";\n',
    );
    expect(read(tree, "src/features/cart/index.ts")).toBe('import { price } from "../../entities/price";');
    expect((await checked(tree)).keys).toEqual([]);
  });
});

describe("what goes along", () => {
  test("a test, story, snapshot, mock, declaration or style sheet of the same name", async () => {
    const along = ["Card.test.tsx", "Card.stories.tsx", "Card.module.scss", "Card.css", "Card.ios.tsx"];
    along.push("__tests__/Card.spec.tsx", "__snapshots__/Card.test.tsx.snap", "__mocks__/Card.tsx");
    along.push("Card.integration.test.tsx");
    const staying = ["Card.api.ts", "Card.api.test.ts", "CardList.test.tsx", "__snapshots__/Card.api.test.ts.snap"];
    const tree = treeOf(Object.fromEntries(["Card.tsx", ...along, ...staying].map((name) => [`src/high/${name}`, ""])));
    await moved(tree, "src/high/Card.tsx", "src/low");
    const isIn = (layer) => (name) => existsSync(tree.path(`src/${layer}/${name}`));
    expect([[...along, ...staying].filter(isIn("low")), [...along, ...staying].filter(isIn("high"))]).toEqual([
      along,
      staying,
    ]);
  });

  test("style sheets still find each other", async () => {
    const tree = treeOf({
      "src/high/card.ts": 'import "./card.scss";',
      "src/high/card.scss":
        '@use "vars"; @use "sass:math";\na { background: url(./dot.png), url(https://a.example/dot.png); }',
      "src/high/_vars.scss": "",
      "src/high/dot.png": "",
      "src/high/all.scss": "@import './card';",
    });
    expect(await moved(tree, "src/high/card.ts", "src/low")).toEqual([]);
    expect(read(tree, "src/low/card.scss")).toBe(
      '@use "../high/vars"; @use "sass:math";\na { background: url(../high/dot.png), url(https://a.example/dot.png); }',
    );
    expect(read(tree, "src/high/all.scss")).toBe("@import '../low/card';");
  });

  test("the URL of an asset still leads to it", async () => {
    const code = (to) =>
      `new URL("${to}/a.svg", import.meta.url);\nnew Worker(new URL("${to}/keep.ts", import.meta.url));`;
    const tree = treeOf({ "src/low/a.ts": code("."), "src/low/a.svg": "" });
    expect(await moved(tree, "src/low/a.ts", "src/high")).toEqual([]);
    expect(read(tree, "src/high/a.ts")).toBe(code("../low"));
  });

  test("all that a folder holds", async () => {
    const tree = treeOf({
      "src/high/a/a.ts": A,
      "src/high/a/.env": "x",
      "src/high/a/to": link("a.ts"),
      "src/low/a/b.ts": "",
    });
    await moved(tree, "src/high/a", "src/low");
    expect(
      Object.keys(snapshotOf(tree))
        .filter((name) => /^src\/\w+\/a\/[^/]+$/.test(name))
        .sort(),
    ).toEqual([".env", "a.ts", "b.ts", "to"].map((name) => `src/low/a/${name}`));
  });

  test.each([1, 2])("the baseline of version %i", async (version) => {
    const tree = project(
      { layers: ["top", "high", "low"].map((name) => ({ name, files: `src/${name}` })) },
      {
        "src/top/top.ts": "",
        "src/high/keep.ts": "",
        "src/high/a.ts": 'import "../top/top";',
        "src/low/user.ts": 'import "../high/a";',
        "layers-baseline.json": {
          version,
          owner: "Platform",
          breaches: [
            { file: "src/high/a.ts", rule: "no-reverse-dependency", target: "src/top/top.ts", note: "Goes in spring." },
            { file: "src/low/user.ts", rule: "no-reverse-dependency", target: "src/high/a.ts" },
          ],
        },
      },
    );
    await moved(tree, "src/high/a.ts", "src/low");
    expect(JSON.parse(read(tree, "layers-baseline.json"))).toMatchObject({
      owner: "Platform",
      breaches: [{ file: "src/low/a.ts", target: "src/top/top.ts", note: "Goes in spring." }],
    });
    expect(await checked(tree)).toMatchObject({ status: 0, keys: [] });
  });
});

describe("cautions", () => {
  const BARREL = {
    "src/high/index.ts": 'export * from "./a";\nexport * from "./b";',
    "src/high/b.ts": "export const b = 1;",
  };
  const THROUGH = { ...BARREL, "src/low/user.ts": 'import { a } from "../high";\nuse(a);' };

  test.each([
    [{ "README.md": "See\n[a](src/high/a.ts)." }, "The old path src/high/a.ts is still named at README.md:2."],
    [{ "package.json": { scripts: { a: "node ./src/high/a.ts" } } }, "named at package.json:1"],
    [{ "jest.config.js": 'export default ["<rootDir>/src/high/a"];' }, "named at jest.config.js:1"],
    [{ "src/high/b.test.ts": 'mock.module("./a");' }, "named at src/high/b.test.ts:1"],
    [
      { "src/high/a.ts": 'readFileSync(join(__dirname, "./a.sql"));', "src/high/a.sql": "" },
      'The path "./a.sql" at src/low/a.ts:1',
    ],
    [{ "src/high/b.ts": 'const path = "./a";\nimport(path);' }, 'Fix the import of "./a" at src/high/b.ts:2'],
    [
      { "src/high/b.ts": 'import.meta.glob("./*.ts");' },
      'The pattern "./*.ts" in src/high/b.ts no longer matches src/high/a.ts.',
    ],
    [{ "src/low/b.ts": "import(`./${name}.ts`);" }, "in src/low/b.ts now matches src/low/a.ts."],
    [
      { ...THROUGH, "src/low/user.test.ts": 'import "./user";\nvi.mock("../high");' },
      "The mock of src/high/index.ts in src/low/user.test.ts no longer covers an import in src/low/user.ts.",
    ],
    [{ ...THROUGH, "src/high/b.ts": 'console.log("b");\nexport const b = 1;' }, "the side effects of src/high/b.ts"],
    [{ "src/high/a.ts": 'const top = resolve(import.meta.dirname, "../..");' }, "src/low/a.ts:1 builds a path"],
    [
      { "src/high/keep.ts": null, "package.json": { scripts: { write: "tool -o ./src/high" } } },
      "The old path src/high is still named",
    ],
    [
      {
        "src/high/package.json": { type: "module" },
        "src/high/tsconfig.json": { compilerOptions: { module: "nodenext" } },
        "src/low/tsconfig.json": { compilerOptions: { module: "nodenext" } },
      },
      "src/low/a.ts as CommonJS",
    ],
    [{ "src/high/keep.ts": null }, "The config needs a change."],
  ])("name what is left to a person: %#", async (files, caution) => {
    const tree = treeOf({ "src/high/a.ts": A });
    tree.write(files);
    expect((await moved(tree, "src/high/a.ts", "src/low")).join("\n")).toContain(caution);
  });

  test("are not given without cause", async () => {
    const tree = treeOf({
      ...THROUGH,
      "src/high/a.ts": `${A}console.log("a");`,
      "src/high/other.test.ts": 'vi.mock("./index");',
      "README.md": "See src/high/api.ts, lib/high/a.ts and a/b. It is a.",
    });
    expect(await moved(tree, "src/high/a.ts", "src/low")).toEqual([]);
  });

  test("a template in a moved file still leads to its folder", async () => {
    const tree = treeOf({ "src/high/a.ts": "import(`../low/lang/${name}.ts`);", "src/low/lang/de.ts": "" });
    expect(await moved(tree, "src/high/a.ts", "src/low/sub")).toEqual([]);
    expect(read(tree, "src/low/sub/a.ts")).toBe("import(`../lang/${name}.ts`);");
  });
});

describe("it changes nothing", () => {
  const NEXT = { "package.json": { dependencies: { next: "15" } } };

  test.each([
    [{ "src/low/a.ts": "" }, ["src/high/a.ts", "src/low"], "src/low/a.ts exists"],
    [{ "src/low/A.ts": "" }, ["src/high/a.ts", "src/low"], "src/low/A.ts exists"],
    [{ "src/low/a.ts": link("gone") }, ["src/high/a.ts", "src/low"], "src/low/a.ts exists"],
    [{ "src/high/a.test.ts": "", "src/low/a.test.ts": "" }, ["src/high/a.ts", "src/low"], "src/low/a.test.ts exists"],
    [{ "src/high/b/a.ts": "" }, ["src/high/a.ts", "src/high/b/a.ts", "src/low"], "would both become src/low/a.ts"],
    [{}, ["src/high/a.ts", "src/low/keep.ts/sub"], "src/low/keep.ts exists"],
    [{ "src/high/a.ts": 'import "./keep";' }, ["src/high/a.ts", "src/low"], "It would add 1 breach:\n  src/low/a.ts:1"],
    [{}, ["src/high/a.ts", "src/other"], "no-unassigned-file"],
    [{ ...NEXT, "pages/b.tsx": "" }, ["pages/b.tsx", "src/low"], "pages/b.tsx is a route"],
    [NEXT, ["src/high/a.ts", "pages/api"], "pages/api/a.ts would be a new route"],
    [{ ...NEXT, "app/cart/page.tsx": "" }, ["app/cart", "app/shop"], "app/cart/page.tsx is a route"],
    [{ "src/high/a.ts": "import {{" }, ["src/high/a.ts", "src/low"], "cannot be parsed"],
    [{}, ["eslint.config.mjs", "src/low"], "Move it by hand."],
    [
      {
        "package.json": { devDependencies: { "unplugin-auto-import": "*" } },
        "auto-imports.d.ts": `// Generated by unplugin-auto-import\n${importsList({ a: "./src/high/a" })}`,
        "src/high/user.ts": "use(a);",
      },
      ["src/high/a.ts", "src/low"],
      'gets "a" by an auto-import',
    ],
  ])("if it refuses: %#", async (files, args, text) => {
    await expectUnchanged(treeOf({ "src/high/a.ts": A, ...files }), args, 1, text);
  });

  test.each([
    [["src/hihg/a.ts", "src/low"], 'Did you mean "src/high/a.ts"?'],
    [["src/high/a.ts", "src/low/b.ts"], "is no folder"],
    [["src/high", "src/high/sub"], "into itself"],
    [["src/high/a.ts", "src/high"], "in that folder already"],
    [["src/high/a.ts", ".."], "outside the project"],
    [["src/high/a.ts"], "move takes <path>... <folder>"],
  ])("on a slip: %j", async (args, text) => {
    await expectUnchanged(treeOf({ "src/high/a.ts": A }), args, 2, text);
  });

  test("if a file to edit is not UTF-8, or is read-only", async () => {
    const tree = treeOf({ "src/high/a.ts": A, "src/high/b.ts": Buffer.from('import "./a"; // \xe9', "latin1") });
    await expectUnchanged(tree, ["src/high/a.ts", "src/low/new"], 2, "is not UTF-8");
    tree.write({ "src/high/b.ts": 'import "./a";' });
    chmodSync(tree.path("src/high/b.ts"), 0o444);
    await expectUnchanged(tree, ["src/high/a.ts", "src/low/new"], 2, "it is read-only");
  });

  test("if any step fails", async () => {
    const tree = treeOf(
      {
        "src/app/main.ts": "",
        "src/entities/user/index.ts": "",
        "src/features/catalog/index.ts": 'export { a } from "./a";',
        "src/features/catalog/a.ts": A,
        "src/features/catalog/a.test.ts": 'import "../cart";',
        "src/features/cart/index.ts": 'import { a } from "../catalog";',
      },
      SLICES,
    );
    await command(tree.root, "baseline");
    const before = snapshotOf(tree);
    const failAt = (step) => {
      tree.write({
        "../fault.mjs": `import fs from "node:fs"; import { syncBuiltinESMExports } from "node:module";
          const { renameSync } = fs; let number = 0;
          fs.renameSync = (...paths) => { if (++number === ${step}) throw new Error("The disk failed"); renameSync(...paths); };
          syncBuiltinESMExports();`,
      });
      const args = ["--import", pathToFileURL(tree.path("../fault.mjs")).href, BIN, "move"];
      return spawnSync(process.execPath, [...args, "src/features/catalog/a.ts", "src/entities/price/lib"], {
        cwd: tree.root,
        encoding: "utf8",
      });
    };
    let step = 1;
    for (let result = failAt(step); result.status !== 0; result = failAt(++step)) {
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("No file was changed.") });
      expect(snapshotOf(tree)).toEqual(before);
    }
    // The baseline, four other texts and two renames.
    expect(step).toBe(8);
  });

  test("with --dry-run, whose diff makes the same change", async () => {
    const files = {
      "src/high/index.ts": 'export * from "./a";\r\n',
      "src/high/a.ts": `import "../low/keep";\n${A}`,
      "src/high/a.test.ts": "",
      "src/low/user.ts": 'import { a } from "../high";',
    };
    const [tried, real] = [treeOf(files), treeOf(files)];
    const before = snapshotOf(tried);
    const { status, stdout } = await command(tried.root, "move", "src/high/a.ts", "src/low/lib", "--dry-run");
    expect([status, snapshotOf(tried)]).toEqual([0, before]);
    expect(stdout).toContain("This would move 2 files to src/low/lib, edit 3 files, and clear 1 breach.");
    commitAll(tried);
    tried.write({ "../move.diff": stdout });
    git(tried, "apply", "../move.diff");
    await moved(real, "src/high/a.ts", "src/low/lib");
    expect(snapshotOf(tried)).toEqual(snapshotOf(real));
  });
});

test("a route may move into a group, which leaves its URL as it is", async () => {
  const tree = treeOf({ "package.json": { dependencies: { next: "15" } }, "app/cart/page.tsx": "" });
  expect(await moved(tree, "app/cart", "app/(shop)")).toEqual([]);
});

test("it looks at the whole package, but not into what git ignores", async () => {
  const tree = project(HIGH_LOW, { ...KEEP, "src/high/a.ts": A }, { folder: "repository/package/web" });
  const use = (path) => `import "${path}/a";`;
  tree.write({
    "../../.gitignore": "dist",
    "../package.json": {},
    "../tool.js": use("./web/src/high"),
    "../dist/tool.js": use("../web/src/high"),
  });
  git({ root: tree.path("../..") }, "init");
  expect(await moved(tree, "src/high/a.ts", "src/low")).toEqual([]);
  expect([read(tree, "../tool.js"), read(tree, "../dist/tool.js")]).toEqual([
    use("./web/src/low"),
    use("../web/src/high"),
  ]);
});

test("paths start at the working folder", async () => {
  const tree = treeOf({ "src/high/a.ts": A, "src/low/user.ts": 'import "../high/a";' });
  expect((await command(tree.path("src/low"), "move", "../high/a.ts", ".")).stdout).toBe(
    "Moved 1 file to ., edited 1 file, and cleared 1 breach.\n  ../high/a.ts → a.ts\n",
  );
  await expectRefusal(command(tree.root, "move", "a.ts", "src/high"), "is not on disk");
});
