// An import is judged by the file that runs, not only by what the compiler sees.
import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

const withLow = (settings) => ({ layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], ...settings }] });
const TWINS = { "src/high/a.js": "export const a = 1;", "src/high/a.d.ts": "export declare const a: 1;" };

test("a script counts, whether or not a declaration stands beside it", async () => {
  const layers = ["high", "low"].map((name) => ({ name, files: `src/${name}/**/*.js` }));
  const messages = await verify(
    { layers },
    {
      ...TWINS,
      "src/high/index.js": "",
      "src/high/index.d.ts": "",
      "src/low/use.js":
        'import "../high/a.js"; // breaks: no-reverse-dependency\nimport "../high"; // breaks: no-reverse-dependency',
      "src/low/use.d.ts": 'import "../high/a.js"; // breaks: no-reverse-dependency',
    },
  );
  expect(messages.join()).toMatch(/\(src\/high\/a\.js\).*\(src\/high\/index\.js\)/);
});

test.each(["index.js", "index.d.ts"])("the entry %s opens both the script and its declaration", async (entry) => {
  await verify(withLow({ entry }), {
    "src/low/index.js": "",
    "src/low/index.d.ts": "",
    "src/high/use.ts": 'import "../low";',
  });
});

test("an exception or a baseline that names the declaration still holds", async () => {
  const exceptions = [{ from: "src/low/a.js", to: "src/high/a.d.ts", reason: "Old." }];
  const breaches = [{ file: "src/low/b.js", rule: "no-reverse-dependency", target: "src/high/a.d.ts" }];
  const tree = project(
    { ...HIGH_LOW, exceptions },
    {
      ...TWINS,
      "layers-baseline.json": { version: 1, breaches },
      "src/low/a.js": 'import "../high/a";',
      "src/low/b.js": 'import "../high/a";',
    },
  );
  expect(await tree.lint()).toEqual([]);
});

test("a package whose types lie elsewhere is judged by its script", async () => {
  await verify(
    { layers: [{ name: "high", files: "shop/src" }, HIGH_LOW.layers[1]] },
    {
      "package.json": { workspaces: ["shop"] },
      "shop/package.json": { name: "shop", exports: { types: "./types/shop.d.ts", default: "./src/main.js" } },
      "shop/types/shop.d.ts": "",
      "shop/src/main.js": "",
      "src/low/a.ts": 'import "shop"; // breaks: no-reverse-dependency',
    },
  );
});

test.each([{ "*": ["./types/*"] }, { pg: ["./types/pg.d.ts"], shapes: ["./types/shapes.d.ts"] }])(
  "the shim %j hides no package",
  async (paths) => {
    await verify(HIGH_LOW, {
      "package.json": { dependencies: { pg: "8" } },
      "tsconfig.json": { compilerOptions: { paths } },
      "types/pg.d.ts": "export declare class Pool {}",
      "types/shapes.d.ts": "export type Shape = 1;",
      "src/low/a.ts": 'import { Pool } from "pg"; // breaks: no-direct-db\nimport type { Shape } from "shapes";',
    });
  },
);

test.each([
  [{ "@types/node": "22" }, undefined, ""],
  [{}, ["node"], ""],
  [{ "@types/node": "22" }, [], " // breaks: no-reverse-dependency"],
  [{}, undefined, " // breaks: no-reverse-dependency"],
])(
  "with %j and the types %j, a built-in and a folder of its name are told apart",
  async (devDependencies, types, mark) => {
    await verify(
      { layers: [{ name: "high", files: "src/http" }, HIGH_LOW.layers[1]] },
      {
        "package.json": { devDependencies },
        "tsconfig.json": { compilerOptions: { baseUrl: "src", types } },
        "src/http/index.ts": "",
        "src/low/a.ts": `import "http";${mark}\nimport "http/index"; // breaks: no-reverse-dependency`,
      },
    );
  },
);

const NATIVE = { "package.json": { dependencies: { "react-native": "0.80" } }, "src/high/a.ts": "" };

test("each platform's twin counts, in a project that has platforms", async () => {
  const files = (mark) => ({
    "glue/menu.ts": "",
    "glue/menu.ios.ts": 'import "../src/high/a";',
    "glue/bar/index.android.tsx": 'import "../../src/high/a";',
    "src/low/a.ts": `import "../../glue/menu";${mark}\nimport "../../glue/bar";${mark}\nimport "../../glue/menu.ts";`,
  });
  await verify(HIGH_LOW, { ...NATIVE, ...files(" // breaks: no-reverse-dependency") });
  await verify(HIGH_LOW, { ...NATIVE, "package.json": {}, ...files(""), "glue/bar.ts": "" });
});

test("a twin counts behind export * too", async () => {
  await verify(HIGH_LOW, {
    ...NATIVE,
    "glue/index.ts": 'export * from "./menu";',
    "glue/menu.ts": "export const menu = 1;",
    "glue/menu.web.ts": 'import "../src/high/a"; export const menu = 2;',
    "src/low/a.ts": 'import { menu } from "../../glue"; // breaks: no-reverse-dependency',
  });
});

test("a module that exists only for each platform is found, and is its module's entry", async () => {
  await verify(withLow({ entry: "menu.js" }), {
    ...NATIVE,
    "jsconfig.json": { compilerOptions: { baseUrl: "src" } },
    "src/low/menu.ios.js": "",
    "src/low/menu.android.js": "",
    "src/high/use.js": 'import "low/menu";\nimport "low/menu.ios"; // breaks: no-private-import',
  });
});

test("a tsconfig of another name owns the files that it includes", async () => {
  const config = (folder) => ({ include: [folder], compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });
  await verify(HIGH_LOW, {
    "tsconfig.json": config("client"),
    "tsconfig.base.json": { compilerOptions: { paths: { "@/*": ["./other/*"] } } },
    "tsconfig.server.json": config("src"),
    "src/high/a.ts": "",
    "src/low/a.ts": 'import "@/high/a"; // breaks: no-reverse-dependency',
  });
});

test.each([
  'require(__dirname + "/../high/a.js");',
  "require(`${__dirname}/../high/${name}.js`);",
  'require(path.join(__dirname, "..", "high", "a.js"));',
  'require(path.resolve(path.dirname(__filename), "../high", name));',
  'const here = dirname(fileURLToPath(import.meta.url)); import(pathToFileURL(join(here, "../high/a.js")).href);',
  'import(new URL("../high/a.js", import.meta.url).href);',
  'import(import.meta.dirname + "/../high/a.js");',
  'import(flag ? "./b.js" : "../high/a.js");',
  'import(process.env.PLUGIN ?? "../high/a.js");',
  'import(`../${flag ? "high" : "low"}/a.js`);',
  'const path = "../high/a.js"; import(path);',
  'const pages = { a: "../high/a.js", b: "./b.js" }; import(pages[name]);',
  'const url = new URL("../high/a.js", import.meta.url); new Worker(url);',
  'new Worker(path.join(__dirname, "../high/a.js"));',
])("%s is followed", async (text) => {
  await verify(HIGH_LOW, {
    "src/high/a.js": "",
    "src/low/b.js": "",
    "glue.js": text.replaceAll("../", "./src/").replace('"..", ', '"src", '),
    "src/low/a.js": `${text} // breaks: no-reverse-dependency\nimport "../../glue.js"; // breaks: no-reverse-dependency`,
  });
});

test.each([
  'require(path.join(process.cwd(), "../high/a.js"));',
  'require(path.join("..", "high", "a.js"));',
  'const load = (__dirname) => require(__dirname + "/../high/a.js");',
  'const pages = { a: "../high/a.js", b: "./b.js" }; import(pages.b);',
  "const a = b, b = a; import(a);",
  'new Worker("../high/a.js"); new Worker(new URL(import.meta.url)); new Worker(__filename);',
  'new URL("../high/a.js", import.meta.url);',
])("%s is no import of it", async (text) => {
  await verify(HIGH_LOW, { "src/high/a.js": "", "src/low/b.js": "", "src/low/a.js": text });
});
