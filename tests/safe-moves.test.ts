// Generated programs compile, and print the same, after any move that is not refused and after every move of the plan.
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { command } from "./support/cli.js";
import { breachesIn, followPlan, snapshotOf } from "./support/moves.js";
import { project, require } from "./support/tree.js";

const FOLDERS = [
  "features/cart",
  "features/user",
  "features/user/ui",
  "entities/item",
  "entities/role",
  "shared",
  "shared/lib",
];
const MODULES = FOLDERS.map((folder) => folder.replace(/\/(?:ui|lib)$/, ""));
const SIZE = 10;
const OPTIONS = {
  module: "nodenext",
  target: "es2022",
  strict: true,
  verbatimModuleSyntax: true,
  types: [],
  lib: ["es2022"],
  rootDir: "src",
  outDir: "out",
};

const rarely = (odds) => fc.nat(odds - 1).map((number) => number === 0);
const use = fc.record({
  id: fc.nat(SIZE - 1),
  way: fc.constantFrom("file", "barrel", "barrel", "barrel"),
  form: fc.constantFrom("named", "named", "named", "default", "type", "whole", "lazy"),
});
const file = fc.record({
  folder: fc.nat(FOLDERS.length - 1),
  uses: fc.array(use, { maxLength: 3 }),
  isStar: fc.boolean(),
  prints: rarely(6),
});
const scenario = fc.record({
  files: fc.array(file, { minLength: SIZE, maxLength: SIZE }),
  hasEntries: fc.boolean(),
  moves: fc.array(fc.record({ id: fc.nat(SIZE - 1), to: fc.nat(FOLDERS.length - 1) }), { minLength: 2, maxLength: 2 }),
});

/** A file uses only those before it, and only within functions, so the cycles through barrels are harmless. */
function programOf({ files }) {
  const tree = { "package.json": { type: "module" }, "tsconfig.json": { compilerOptions: OPTIONS, include: ["src"] } };
  for (const module of MODULES) tree[`src/${module}/index.ts`] = "export {};\n";
  const fileOf = (id) => `${FOLDERS[files[id].folder]}/f${id}`;
  for (const [id, { folder, uses, isStar, prints }] of files.entries()) {
    const up = "../".repeat(FOLDERS[folder].split("/").length);
    const parts = uses
      .filter((each) => each.id < id)
      .map(({ id: other, way, form }, index) => {
        const from = `"${up}${way === "file" ? fileOf(other) : `${MODULES[files[other].folder]}/index`}.js"`;
        const [name, local] = [`v${other}`, `u${index}`];
        if (form === "type")
          return [
            `import type { T${other} as ${local} } from ${from};`,
            `({ t${other}: 1 } satisfies ${local}).t${other}`,
          ];
        if (form === "whole") return [`import * as ${local} from ${from};`, `(await ${local}.${name}())`];
        if (form === "lazy") return ["", `(await (await import(${from})).${name}())`];
        const clause =
          form === "named" ? `{ ${name} as ${local} }` : way === "file" ? local : `{ d${other} as ${local} }`;
        return [`import ${clause} from ${from};`, `(await ${local}())`];
      });
    tree[`src/${fileOf(id)}.ts`] = [
      ...parts.map(([line]) => line),
      `export type T${id} = { t${id}: number };`,
      `export async function v${id}(): Promise<string> { return "${id}(" + [${parts.map(([, value]) => value)}] + ")"; }`,
      `export default async function d${id}(): Promise<string> { return "d" + (await v${id}()); }`,
      prints ? `console.log("loaded ${id}");` : "",
    ].join("\n");
    const from = `from ".${fileOf(id).slice(MODULES[folder].length)}.js";\n`;
    tree[`src/${MODULES[folder]}/index.ts`] +=
      `export ${isStar ? "*" : `{ v${id}, type T${id} }`} ${from}export { default as d${id} } ${from}`;
  }
  tree["src/app/console.d.ts"] = "declare const console: { log(text: string): void };";
  tree["src/app/main.ts"] = files
    .map(({ folder }, id) => `import { v${id} } from "../${MODULES[folder]}/index.js";\nconsole.log(await v${id}());\n`)
    .join("");
  return { tree, fileOf };
}

function configOf({ hasEntries }) {
  const sliced = (name) => ({
    name,
    files: `src/${name}/<${name}>`,
    isolated: true,
    ...(hasEntries && { entry: "index.ts" }),
  });
  return {
    layers: [
      { name: "app", files: "src/app" },
      sliced("features"),
      sliced("entities"),
      { name: "shared", files: "src/shared" },
    ],
  };
}

/** The compiler's own files take longer to parse than a program. */
const libraries = new Map();

function compileAndRun(tree) {
  const ts = require("typescript");
  const { options, fileNames } = ts.parseJsonConfigFileContent(
    { compilerOptions: { ...OPTIONS, skipLibCheck: true }, include: ["src"] },
    ts.sys,
    tree.root,
  );
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.getSourceFile = (path, ...rest) =>
    path.startsWith(tree.root)
      ? getSourceFile(path, ...rest)
      : (libraries.get(path) ?? libraries.set(path, getSourceFile(path, ...rest)).get(path));
  const program = ts.createProgram(fileNames, options, host);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
  program.emit();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["out/app/main.js"], {
    cwd: tree.root,
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  tree.write({ out: null });
  return stdout;
}

test("generated programs compile and print the same after moves", async () => {
  const made = { chosen: 0, planned: 0 };
  const property = fc.asyncProperty(scenario, async (input) => {
    const { tree: files, fileOf } = programOf(input);
    const tree = project(configOf(input), files);
    let printed = compileAndRun(tree);
    const expectTheSame = (cautions) => {
      const now = compileAndRun(tree);
      const withoutLoads = (text) =>
        cautions.includes("Load-time effects") ? text.replace(/^loaded.*\n/gm, "") : text;
      expect(withoutLoads(now)).toBe(withoutLoads(printed));
      printed = now;
    };
    for (const { id, to } of input.moves) {
      const [before, breaches] = [snapshotOf(tree), await breachesIn(tree)];
      const { status, stdout, stderr } = await command(tree.root, "move", `src/${fileOf(id)}.ts`, `src/${FOLDERS[to]}`);
      expect(stderr).not.toMatch(/^\s+at /m);
      if (status !== 0) expect(snapshotOf(tree)).toEqual(before);
      else {
        made.chosen++;
        expect(await breachesIn(tree)).toHaveLength(breaches.length - Number(/cleared (\d+)/.exec(stdout)[1]));
        expectTheSame(stdout);
      }
    }
    const { moves } = await followPlan(tree);
    made.planned += moves.length;
    expectTheSame(moves.flatMap(({ cautions }) => cautions).join());
  });
  const numRuns = Math.ceil(Number(process.env.RUNS ?? 20) / 4);
  await fc.assert(property, { seed: Number(process.env.SEED ?? 10), numRuns, endOnFailure: true });
  expect(Math.min(made.chosen, made.planned)).toBeGreaterThanOrEqual(numRuns / 2);
}, 600_000);
