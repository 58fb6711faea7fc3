// An edit that is offered compiles and loads. One that `--fix` applies also leaves what the program does as it is.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ESLint } from "eslint";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PROGRAM_LAYERS, runnableProgram } from "./support/programs.js";
import { project } from "./support/tree.js";

const CONFIG = {
  autofix: true,
  layers: [
    { name: "app", files: "src/app" },
    { name: "module", files: "src/<module>", entry: "index.{js,ts}", mayImportTypes: "app" },
  ],
};
const MAIN = "src/app/main.js";
const DEEP = 'import { total } from "../cart/total.js";';
const FIXED = 'import { total } from "../cart/index.js";';
const FILES = {
  "package.json": { type: "module", imports: { "#total": "./src/cart/total.js" } },
  "src/cart/total.js": "export const total = 1, count = 2; export default 3;",
  "src/cart/index.js": 'export * from "./total.js"; export { default } from "./total.js"; export const own = 0;',
};
const entry = (text, files) => ({ "src/cart/index.js": `export * from "./total.js";\n${text}`, ...files });
const kit = (keys) => ({
  "node_modules/kit/package.json": { name: "kit", type: "module", main: "index.js", ...keys },
  "node_modules/kit/index.js": "export const a = 1;",
});
const apply = (text, { range, text: replacement }) => text.slice(0, range[0]) + replacement + text.slice(range[1]);

/** The file after each edit of its first report, and whether that report has a fix. */
async function editsFor(files, text = DEEP, name = MAIN) {
  const whole = `${text}\nuse(total);`;
  const [{ suggestions = [], fix }] = await project(CONFIG, { ...FILES, ...files, [name]: whole }).lint({
    only: [name],
  });
  return {
    offered: suggestions.map((each) => apply(whole, each.fix).replace("\nuse(total);", "")),
    isFixed: fix !== undefined,
  };
}

async function fix(tree) {
  await ESLint.outputFixes(await tree.eslint({ fix: true }).lintFiles("src"));
  return (name) => readFileSync(tree.path(name), "utf8");
}

test.each([
  ["an initialiser that calls nothing", entry("export const made = { list: [1, 2], make: () => new Map() };")],
  ["a function with statements", entry("export function run() { console.log(1); }")],
  ["a package that has no effects", entry('export { a } from "kit";', kit({ sideEffects: false }))],
  ["a mock of another file", { "src/app/main.test.js": 'jest.mock("./other.js");', "src/app/other.js": "" }],
  ["a lazy import", entry('export const load = () => import("../app/main.js");')],
  [
    "a second star with the same binding",
    entry('export * from "./again.js";', { "src/cart/again.js": 'export { total } from "./total.js";' }),
  ],
  [
    "an effect that ran before too",
    { "src/cart/total.js": "console.log(1); export const total = 1; export default 3;" },
  ],
])("an entry with %s is applied", async (_, files) => {
  expect(await editsFor(files)).toEqual({ offered: [FIXED], isFixed: true });
});

test.each([
  ["a statement", entry("console.log(1);")],
  ["a call in an initialiser", entry('export const saved = JSON.parse(localStorage.getItem("cart"));')],
  ["new in an initialiser", entry("export const made = new Store();")],
  ["a call in a static field", entry("export class A { static id = next(); }")],
  ["a tagged template", entry("export const query = gql`{ a }`;")],
  ["a call as the default export", entry('export * from "./a.js";', { "src/cart/a.js": "export default start();" })],
  ["a package that may have effects", entry('export { a } from "kit";', kit({}))],
  ["a mock of it", { "src/app/main.test.js": 'vi.mock("../cart/index.js");' }],
  ["a mock by an alias of the runner", { "src/app/main.test.js": 'jest.mock("~/cart");' }],
  ["a mock of it in __mocks__", { "src/cart/__mocks__/index.js": "export const total = 0;" }],
  ["a condition", entry("if (globalThis.flag) run();")],
  ["a directive", { "src/cart/index.js": '"use client";\nexport * from "./total.js";' }],
  ["a bare import", entry('import "./quiet.js";', { "src/cart/quiet.js": "" })],
  ["a static block", entry("class A { static { run(); } }")],
  [
    "an effect two files away",
    entry('export * from "./a.js";', { "src/cart/a.js": 'export * from "./b.js";', "src/cart/b.js": "run();" }),
  ],
])("an entry with %s is offered, and not applied", async (_, files) => {
  expect(await editsFor(files)).toEqual({ offered: [FIXED], isFixed: false });
});

test.each([
  ["leads back to the importer", entry('export * from "../app/main.js";')],
  ["has two stars for the name", entry('export * from "./a.js";', { "src/cart/a.js": "export const total = 2;" })],
  ["loads a package that is not there", entry('export { a } from "gone";')],
  ["loads JSX, which Node cannot", entry('export * from "./view.jsx";', { "src/cart/view.jsx": "" })],
  ["loads JSON without its attribute", entry('export { default as a } from "./a.json";', { "src/cart/a.json": {} })],
  ["leaves out an extension", { "src/cart/index.js": 'export * from "./total";' }],
  ["has a star to a package", entry('export * from "node:fs";')],
  ["loads a file that is missing", entry('export { a } from "./gone.js";')],
  ["is on a cycle with the file", { "src/cart/total.js": 'import { own } from "./index.js"; export const total = 1;' }],
  ["has a declaration without the name", { "src/cart/index.d.ts": "export {};" }],
  [
    "exports a copy of a variable",
    {
      "src/cart/total.js": "export let total = 1;",
      "src/cart/index.js": 'import { total } from "./total.js"; export default total;',
    },
  ],
])("an entry that %s is not offered", async (_, files) => {
  expect(await editsFor(files)).toEqual({ offered: [], isFixed: false });
});

test("where a bundler runs the file, an entry with a style sheet is offered, and not applied", async () => {
  const files = entry('export { default as css } from "./a.css";', { "src/cart/a.css": "" });
  expect(await editsFor(files, DEEP.replace(".js", ""))).toEqual({
    offered: ['import { total } from "../cart";'],
    isFixed: false,
  });
});

test("an effect is not moved across a package that is imported for its own", async () => {
  const files = entry("run();", { "src/app/server.js": 'import "../cart/index.js";' });
  expect(await editsFor(files, `${DEEP}\nimport "./server.js";`)).toMatchObject({ isFixed: true });
  expect(await editsFor(files, `${DEEP}\nimport "npm:dotenv/config";\nimport "./server.js";`)).toMatchObject({
    isFixed: false,
  });
});

test("a type is taken from an entry that exports it as one", async () => {
  const files = {
    "src/kit/item.ts": "export class Item {}",
    "src/kit/index.ts": 'export type { Item } from "./item";',
  };
  const edit = (use) => editsFor(files, `import { Item } from "../kit/item"; ${use}`, "src/app/main.ts");
  expect(await edit("let a: Item;")).toEqual({
    offered: ['import { Item } from "../kit"; let a: Item;'],
    isFixed: true,
  });
  expect(await edit("new Item();")).toEqual({ offered: [], isFixed: false });
});

test("a typed import is not sent to a script without types", async () => {
  const files = { "tsconfig.json": {}, "src/cart/total.d.ts": "export const total: 1;" };
  expect((await editsFor(files, DEEP, "src/app/main.ts")).offered).toEqual([]);
});

test("a copy of a constant is as good as the constant", async () => {
  const files = { "src/cart/index.js": 'import { total } from "./total.js"; export default total;' };
  expect(await editsFor(files)).toEqual({ offered: ['import total from "../cart/index.js";'], isFixed: true });
});

test("a barrel is not skipped where a condition picks the file behind it", async () => {
  const files = {
    "package.json": {
      type: "module",
      imports: { "#total": { browser: "./src/kit/web.js", default: "./src/kit/index.js" } },
    },
    "src/app/all.js": 'export { total } from "#total";',
    "src/kit/index.js": "export const total = 1;",
    "src/kit/web.js": "export const total = 2;",
  };
  expect((await editsFor(files, 'import { total } from "../app/all.js";', "src/cart/view.js")).offered).toEqual([]);
});

test("a directive on the way counts, even if its file loads anyway", async () => {
  const files = { "src/cart/index.js": '"use client";\nexport * from "./total.js"; export const own = 0;' };
  expect(await editsFor(files, `import { own } from "../cart/index.js";\n${DEEP}`)).toMatchObject({ isFixed: false });
});

test.each([
  [MAIN, {}, 'import { total } from "#total";', FIXED],
  [
    MAIN,
    { "jsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } } },
    'import { total } from "#total";',
    FIXED,
  ],
  [
    MAIN,
    { "src/app/a.js": "" },
    'import "./a"; import { total } from "#total";',
    'import "./a"; import { total } from "../cart";',
  ],
  [
    "src/app/main.ts",
    { "tsconfig.json": { compilerOptions: { module: "nodenext" } } },
    'import { total } from "#total";',
    FIXED,
  ],
  ["src/app/main.ts", {}, 'import { total } from "#total";', 'import { total } from "../cart";'],
])("in %s with %j, %s becomes what its loader takes", async (name, files, before, after) => {
  expect((await editsFor(files, before, name)).offered).toEqual([after]);
});

test.each([
  [`import { own } from "../cart/index.js";\n${DEEP}`, 'import { own, total } from "../cart/index.js";'],
  [
    `${DEEP}\nimport "node:fs";\nimport {own} from '../cart';`,
    `import "node:fs";\nimport {own, total} from '../cart';`,
  ],
  [`import three from "../cart/index.js";\n${DEEP}`, 'import three, { total } from "../cart/index.js";'],
  [
    'import { own } from "../cart/index.js";\nimport total from "../cart/total.js";',
    'import total, { own } from "../cart/index.js";',
  ],
  [
    `import {\n  own // why\n} from "../cart/index.js";\n${DEEP}`,
    'import {\n  own, // why\n  total\n} from "../cart/index.js";',
  ],
  [
    'export { own } from "../cart/index.js";\nexport { count } from "../cart/total.js";',
    'export { own, count } from "../cart/index.js";',
  ],
  [
    `${DEEP}\nrun();\nimport { own } from "../cart/index.js";`,
    `${FIXED}\nrun();\nimport { own } from "../cart/index.js";`,
  ],
  [`import * as all from "../cart/index.js";\n${DEEP}`, `import * as all from "../cart/index.js";\n${FIXED}`],
])("%j joins the import that is there, where it can", async (before, after) => {
  expect(await editsFor({}, before)).toEqual({ offered: [after], isFixed: true });
});

test("an entry with an effect is joined if the file imports it already", async () => {
  const files = entry("export const own = 0; run();");
  expect(await editsFor(files, `import { own } from "../cart/index.js";\n${DEEP}`)).toMatchObject({ isFixed: true });
});

test("empty braces do not stay beside the name of an import type", async () => {
  const files = { "src/app/store.ts": "export default class Store {}" };
  const { offered } = await editsFor(files, 'import Store, {} from "../app/store"; let a: Store;', "src/cart/view.ts");
  expect(offered).toEqual(['import type Store from "../app/store"; let a: Store;']);
});

test.each([
  [{}, true],
  [{ verbatimModuleSyntax: true }, false],
])("with %j, import type is applied only if it drops no effect", async (compilerOptions, isFixed) => {
  const files = { "tsconfig.json": { compilerOptions }, "src/app/store.ts": "run(); export class Store {}" };
  expect(
    await editsFor(files, 'import { Store } from "../app/store"; let a: Store;', "src/cart/view.ts"),
  ).toMatchObject({ isFixed });
});

test.each([3, 9, 30])("one run of --fix mends %i deep imports", async (amount) => {
  const names = Array.from({ length: amount }, (_, index) => `a${index}`);
  const tree = project(CONFIG, {
    ...FILES,
    "src/cart/total.js": names.map((name) => `export const ${name} = 1;`).join("\n") + "export default 3;",
    [MAIN]: `${names.map((name) => DEEP.replace("total", name)).join("\n")}\nuse(${names});`,
  });
  const text = (await fix(tree))(MAIN);
  expect([text.includes("total.js"), text.match(/^import/gm).length]).toEqual([false, amount < 10 ? 1 : amount]);
});

test("two fixes that would close a cycle together are both left", async () => {
  const module = (own, other) => ({
    [`src/${own}/index.js`]: 'export * from "./sum.js"; export * from "./value.js";',
    [`src/${own}/value.js`]: `export const ${own} = 1;`,
    [`src/${own}/sum.js`]: `import { ${other} } from "../${other}/value.js"; export const ${own}Sum = ${other} + 1;`,
  });
  const reports = await project(CONFIG, { [MAIN]: "", ...module("cart", "tax"), ...module("tax", "cart") }).lint({
    only: ["src"],
  });
  expect(reports.map(({ fix, suggestions }) => [fix, suggestions.length])).toEqual(Array(2).fill([undefined, 1]));
});

test("a generated program prints the same before and after --fix", async () => {
  const outcomes = { fixed: 0, left: 0 };
  const property = fc.asyncProperty(runnableProgram, async (files) => {
    const tree = project(PROGRAM_LAYERS, files);
    const output = () => {
      const { status, stdout } = spawnSync(process.execPath, [MAIN], { cwd: tree.root, encoding: "utf8" });
      return { status, stdout };
    };
    const before = output();
    fc.pre(before.status === 0);
    for (const report of await tree.lint()) outcomes[report.fix ? "fixed" : "left"] += report.suggestions ? 1 : 0;
    await fix(tree);
    expect(output()).toEqual(before);
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 10),
    numRuns: Number(process.env.RUNS ?? 20),
    endOnFailure: true,
  });
  expect(Math.min(outcomes.fixed, outcomes.left), JSON.stringify(outcomes)).toBeGreaterThan(20);
});
