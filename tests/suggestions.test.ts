import { readFileSync } from "node:fs";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { GENERATED_LAYERS, generatedProject } from "./support/generated.js";
import { project } from "./support/tree.js";

const CONFIG = {
  layers: [
    { name: "app", files: "src/app" },
    { name: "feature", files: "src/features/<feature>", entry: "index.ts", mayImportTypes: "app" },
    { name: "shared", files: ["src/shared", "kit"] },
  ],
};
const FILES = {
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
  "package.json": { workspaces: ["kit"], dependencies: { kit: "*" }, imports: { "#*": "./src/*.ts" } },
  "kit/package.json": { name: "kit", exports: { "./id": "./dist/id.js" } },
  "kit/src/id.ts": "export const id = 1;",
  "src/app/store.ts": `export class Store {} export default Store;
    export { money, default as round } from "../shared/money";
    export { id } from "kit/id";
    export * from "../features/cart/model";`,
  "src/app/patched.ts": 'import "./polyfill"; export * from "../shared/money";',
  "src/shared/money.ts": "export const money = 1; export default Math.round;",
  "src/shared/hash/index.ts": 'export { sha } from "./internal/sha";',
  "src/shared/hash/internal/sha.ts": "export const sha = 1;",
  "src/features/cart/index.ts": 'export { total, count as itemCount } from "./model"; export const secret = 0;',
  "src/features/cart/model.ts": "export const total = 1, count = 2, secret = 3;",
};
const VIEW = "src/features/user/view.ts";
const apply = (text, { range, text: replacement }) => text.slice(0, range[0]) + replacement + text.slice(range[1]);

async function editsFor(text, name = VIEW) {
  const [report, ...others] = await project(CONFIG, { ...FILES, [name]: text }).lint({ only: [name] });
  expect([report.ruleId, report.fix, others]).toEqual([expect.stringContaining("layer-boundaries/"), undefined, []]);
  return (report.suggestions ?? []).map(({ fix }) => apply(text, fix));
}

test.each([
  ["import { money } from '@/app/store' // why", "import { money } from '@/shared/money' // why"],
  ['import { money /* a */ } from "../../app/store.js";', 'import { money /* a */ } from "../../shared/money.js";'],
  ['import { money } from "#app/store";', 'import { money } from "#shared/money";'],
  ['import { id as money } from "../../app/store";', 'import { id as money } from "kit/id";'],
  ['import { round as money } from "@/app/store";', 'import money from "@/shared/money";'],
  ['import { count as money } from "../cart/model";', 'import { itemCount as money } from "../cart";'],
  ['import { total as money } from "@/app/store";', 'import { total as money } from "@/features/cart";'],
  ['import { sha as money } from "@/shared/hash/internal/sha";', 'import { sha as money } from "@/shared/hash";'],
  ['export { count } from "../cart/model";', 'export { itemCount as count } from "../cart";'],
  [
    'import {Store, money} from "@/app/store"; let a: Store;',
    'import type {Store} from "@/app/store";\nimport {money} from "@/shared/money"; let a: Store;',
  ],
  [
    'import S, { type Store } from "@/app/store"; let a: S | Store;',
    'import type { default as S, Store } from "@/app/store"; let a: S | Store;',
  ],
  [
    'import * as all from "@/app/store"; let a: all.Store;',
    'import type * as all from "@/app/store"; let a: all.Store;',
  ],
  [
    'import {\r\n\t// why\r\n\tmoney, // cents\r\n\ttype Store,\r\n} from "@/app/store";',
    'import {\r\n\ttype Store,\r\n} from "@/app/store";\r\nimport {\r\n\t// why\r\n\tmoney, // cents\r\n} from "@/shared/money";',
  ],
])("%j becomes %j", async (before, after) => {
  expect(await editsFor(`${before}\nuse(money);`)).toEqual([`${after}\nuse(money);`]);
});

test.each([
  ['// keep\nimport { Store } from "@/app/store";\nexport {};', "// keep\nexport {};"],
  ['import { /* keep */ Store } from "@/app/store";\nuse();', "/* keep */\n\nuse();"],
  ['import { Store } from "@/app/store";\nconst name = 1;', "export {};\nconst name = 1;"],
])("the unused import in %j is removed", async (before, after) => {
  expect(await editsFor(before)).toEqual([after]);
});

test.each([
  ['import { Store } from "@/app/store"; new Store();'],
  ['import { Store } from "@/app/store"; export { Store };'],
  ['import { Store } from "@/app/store"; @Injectable() class A { constructor(store: Store) {} }'],
  ['import { Store } from "@/app/store"; class A { @Inject() store: Store }'],
  ['import { Store, money } from "@/app/store"; new Store(money);'],
  ['import { secret } from "../cart/model"; use(secret);'],
  ['import { money } from "@/app/patched"; use(money);'],
  ['import { money } from "@/app/store?worker"; use(money);'],
  ['import "@/app/store";'],
  ['import { Store } from "@/app/store"; let a: Store;', "src/shared/view.ts"],
  ['import { Store } from "@/app/store"; <Store />;', "src/shared/view.jsx"],
  ['import { Store } from "@/app/store"; /** @type {Store} */ let a;', "src/features/user/view.js"],
  [
    '<script lang="ts">import { Store } from "@/app/store";</script><template><store /></template>',
    "src/features/user/View.vue",
  ],
])("%j gets no edit", async (text, name) => {
  expect(await editsFor(text, name)).toEqual([]);
});

test("with autofix, --fix keeps every name, and a second run changes nothing", async () => {
  const text =
    'import { money, Store } from "@/app/store";\nimport Unused from "@/app/store";\nexport const a: Store = money;\n';
  const eslint = project({ ...CONFIG, autofix: true }, FILES).eslint({ fix: true });
  const [{ output, messages }] = await eslint.lintText(text, { filePath: VIEW });
  expect(output).toBe(
    text.replace(/.*/, 'import { money } from "@/shared/money";\nimport type { Store } from "@/app/store";'),
  );
  expect(messages).toMatchObject([{ line: 3 }]);
  expect((await eslint.lintText(output, { filePath: VIEW }))[0].output).toBeUndefined();
});

test("half-typed code never crashes a rule", async () => {
  const text = `import S, { type Store, money as m } from "@/app/store" with { a: "b" };
    export * as a from "../cart/model"; import b = require("#app/store"); type C = import("kit/id").D;
    import.meta.glob(["../**/[a{*.ts", "!"], { base: "" }); require.context("/", true, /a/g); import(\`@/\${m}/\`);
    /** @import { A } from "file:///%" @type {import("npm:").A} */ const { log } = console; vi.mock("\\0"); require("C:\\\\a");`;
  const layers = CONFIG.layers.map((layer) => ({ ...layer, globals: { deny: "console.log" } }));
  const eslint = project({ layers }, FILES).eslint();
  const rules = new Set();
  for (let end = 0; end < text.length; end++) {
    for (const typed of [text.slice(0, end), text.slice(0, end) + text.slice(end + 1)]) {
      for (const { ruleId } of (await eslint.lintText(typed, { filePath: VIEW }))[0].messages) rules.add(ruleId);
    }
  }
  expect(rules.size).toBeGreaterThan(4);
});

function compileErrors(tree, name, text) {
  const options = {
    module: ts.ModuleKind.Preserve,
    strict: true,
    verbatimModuleSyntax: true,
    noLib: true,
    types: [],
    paths: { "@/*": [tree.path("*")] },
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => (path === tree.path(name) ? text : readFileSync(path, "utf8"));
  const program = ts.createProgram(
    [...tree.marks.keys()].filter((each) => each.endsWith(".ts")).map((each) => tree.path(each)),
    options,
    host,
  );
  return [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()].map(
    ({ messageText }) => messageText,
  );
}

test("every edit in a generated project compiles, clears its report, adds none and keeps comments", async () => {
  const kinds = new Set();
  const property = fc.asyncProperty(generatedProject, async (files) => {
    const tree = project(GENERATED_LAYERS, files);
    const eslint = tree.eslint();
    const reports = await tree.lint();
    for (const report of reports) {
      for (const { fix, desc } of report.suggestions ?? []) {
        kinds.add(desc.split(" ")[0]);
        const [before, after] = [files[report.file], apply(files[report.file], fix)];
        const [{ messages }] = await eslint.lintText(after, { filePath: tree.path(report.file) });
        const others = reports.filter((each) => each.file === report.file && each !== report);
        expect(messages.map(({ message }) => message)).toEqual(others.map(({ message }) => message));
        expect(compileErrors(tree, report.file, after)).toEqual([]);
        expect(after.match(/\/\/ .*/g)?.sort()).toEqual(before.match(/\/\/ .*/g)?.sort());
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 30, endOnFailure: true });
  expect([...kinds].sort()).toEqual(["Export", "Import", "Remove", "Use"]);
});
