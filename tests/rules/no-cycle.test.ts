import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { Cycles } from "../../src/graph/cycles.js";
import { project, verify } from "../support/tree.js";

const CYCLE = "// breaks: no-cycle";
const config = (settings) => ({
  layers: [
    { name: "app", files: "src/app" },
    { name: "lib", files: "src/lib/<module>", acyclic: true, ...settings },
  ],
});
const FILES = { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } };

test("a cycle of modules reads the same from each import, and names its easiest link", async () => {
  const messages = await verify(config(), {
    "src/lib/b/1.ts": `import "../c/2"; ${CYCLE}\nimport "./2";`,
    "src/lib/b/2.ts": 'import "./1";\nimport "../d/1";',
    "src/lib/c/1.ts": `import "../a/2"; ${CYCLE}\nimport type { A } from "../a/3"; ${CYCLE}`,
    "src/lib/a/1.ts": `import "../b/3"; ${CYCLE}\nimport "../../../barrel"; ${CYCLE}`,
    "barrel.ts": 'export * from "./src/lib/b/1";',
  });
  const cycle =
    "src/lib/a → src/lib/b → src/lib/c → src/lib/a. The easiest link to cut is src/lib/b → src/lib/c (1 import)";
  expect(messages.filter((message) => !message.includes(cycle))).toEqual([]);
});

test.each([
  ["an unchecked test", config(), { "src/lib/b/a.test.ts": 'import "../a/a";' }],
  ["a freed type", config({ mayImportTypes: "lib" }), { "src/lib/b/a.ts": 'import type { A } from "../a/a";' }],
  [
    "an exception",
    { ...config(), exceptions: [{ from: "src/lib/b", to: "src/lib/a", reason: "Known." }] },
    { "src/lib/b/a.ts": 'import "../a/a";' },
  ],
])("%s closes no cycle", async (_, layers, files) => {
  const reports = await project(layers, { "src/app/a.ts": "", "src/lib/a/a.ts": 'import "../b/b";', ...files }).lint();
  expect(reports).toEqual([]);
});

test("cycles of files count what runs at load time, through files in no layer too", async () => {
  await verify(
    config(),
    {
      "src/app/a.ts": `import "../../relay"; ${CYCLE}\nimport "./c";`,
      "relay.cjs": `require("./src/app/b"); ${CYCLE}`,
      "src/app/b.ts": `export * from "./a"; ${CYCLE}`,
      "src/app/c.ts": 'import type { A } from "./a";\nexport const later = () => [import("./a"), require("./a")];',
    },
    FILES,
  );
});

test("a cycle of 10,000 files ends", async () => {
  const ring = Array.from({ length: 10_000 }, (_, index) => [
    `src/app/${index}.ts`,
    `import "./${(index + 1) % 10_000}"; ${index ? "" : CYCLE}`,
  ]);
  const [message] = await verify(config(), Object.fromEntries(ring), { ...FILES, only: ["src/app/0.ts"] });
  expect(message).toContain("(9991 more)");
});

test("a link is on a cycle exactly if its target is another node, and reaches its source", () => {
  const node = fc.constantFrom(..."abcdefg");
  const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 14 }), node, node, (links, from, to) => {
    const graphOf = (list) => new Cycles(list.map(([from, to]) => ({ from, to, importer: from })));
    const reached = new Set([to]);
    for (const name of reached) for (const [a, b] of links) if (a === name) reached.add(b);
    const cycle = graphOf(links).through(from, to);
    expect(cycle !== undefined).toBe(from !== to && reached.has(from));
    expect(graphOf(links.toReversed()).through(from, to)).toEqual(cycle);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ["types", 'import type { B } from "./b"; export let a: B;'],
  ["lazy", 'export const a = () => import("./b");'],
])("with the option %s, such an import closes a cycle of files", async (option, text) => {
  const files = (mark) => ({
    "src/app/a.ts": `${text} ${mark}`,
    "src/app/b.ts": `import { a } from "./a"; export class B { a = a } ${mark}`,
  });
  const others = { types: true, lazy: true, [option]: false };
  const rules = (options) => ({ rules: { "layer-boundaries/no-cycle": ["error", { files: true, ...options }] } });
  await verify(config(), files(""), rules(others));
  await verify(config(), files(CYCLE), rules({ [option]: true }));
});

const ERASED = [
  ['import type { Line } from "./line"; export let a: Line;', { verbatimModuleSyntax: true }],
  ['import { Line } from "./line"; class A { @use a: Line | null }', { emitDecoratorMetadata: true, strict: true }],
  ['import { Line } from "./line"; export let a: Line;', {}],
  ['import { Line } from "./line"; export let a: typeof Line; export class A implements Line {}', {}],
  ['import * as all from "./line"; export let a: all.Line;', {}],
  ['import all = require("./line"); export let a: all.Line;', {}],
  ['import { Line } from "./line"; export const a = (Line: number) => ({ Line }).Line;', {}],
  ['import {} from "./line";', {}],
  ['export { Shape } from "./line";', {}],
  ['import { Shape } from "./line"; export { Shape };', {}],
  ['import { Side } from "./line"; export const a = Side.Left;', {}],
  ['import { Line } from "./line"; @use class A { constructor(line: Line) {} }', {}],
  [
    'import { Shape, Line } from "./line"; @use class A { constructor(a: Shape, b: Line[]) {} }',
    { emitDecoratorMetadata: true },
  ],
];
const KEPT = [
  ['import { type Line } from "./line"; export let a: Line;', { verbatimModuleSyntax: true }],
  ['import { Line } from "./line"; class A { @use a: Line | null }', { emitDecoratorMetadata: true, strict: false }],
  ['import { Line } from "./line"; export let a: Line;', { verbatimModuleSyntax: true }],
  ['import { Line } from "./line"; export let a: Line;', { importsNotUsedAsValues: "preserve" }],
  ['import { Line } from "./line"; export class A extends Line {}', {}],
  ['import { Line } from "./line"; export const a = { Line };', {}],
  ['import { Line } from "./line"; class A { a(@use(Line) Line: number) {} }', {}],
  ['export { Line } from "./line";', {}],
  ['export * from "./line";', {}],
  ['import { Line } from "./line"; export default Line;', {}],
  ['import { Side } from "./line"; export const a = Side.Left;', { isolatedModules: true }],
  ['import { Line } from "./line"; @use class A { constructor(line: Line) {} }', { emitDecoratorMetadata: true }],
];

test.each([...ERASED.map((row) => [...row, false]), ...KEPT.map((row) => [...row, true])])(
  "%s, with %j, closes a cycle only if the compiler keeps it",
  async (text, compilerOptions, isKept) => {
    const mark = isKept ? " // breaks: no-cycle" : "";
    const options = { module: "preserve", experimentalDecorators: true, ...compilerOptions };
    const tree = project(
      { layers: [{ name: "all", files: "src" }] },
      {
        "tsconfig.json": { compilerOptions: options },
        "src/order.ts": text + mark,
        "src/line.ts": `import "./order";${mark}\nexport class Line {} export interface Shape {} export const enum Side { Left }`,
      },
      { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } },
    );
    await tree.verify();
    let output;
    const settings = { ...ts.convertCompilerOptionsFromJson(options, tree.root).options, noLib: true, types: [] };
    const program = ts.createProgram([tree.path("src/order.ts")], settings);
    program.emit(program.getSourceFile(tree.path("src/order.ts")), (_, written) => (output = written));
    // TypeScript 6 no longer knows the older option.
    if (!compilerOptions.importsNotUsedAsValues) expect(output.includes("./line")).toBe(isKept);
  },
);

test("an unsaved use as a value closes the cycle", async () => {
  const files = { "src/a.ts": 'import { B } from "./b"; let b: B;', "src/b.ts": 'import "./a"; export class B {}' };
  const tree = project({ layers: [{ name: "all", files: "src" }] }, files, {
    rules: { "layer-boundaries/no-cycle": ["error", { files: true }] },
  });
  const [{ messages }] = await tree.eslint().lintText(`${files["src/a.ts"]} new B();`, { filePath: "src/a.ts" });
  expect(messages).toMatchObject([{ ruleId: "layer-boundaries/no-cycle" }]);
});

test("a file that imports itself is no cycle", () =>
  verify(config(), { "src/app/bus.ts": 'export * as Bus from "./bus";' }, FILES));
