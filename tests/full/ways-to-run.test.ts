// One verdict: however ESLint is started, a project gets the same reports.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import plugin from "eslint-plugin-layer-boundaries";
import { describe, expect, test } from "vitest";
import { command } from "../support/cli.js";
import { INSTALLED } from "../support/examples.js";
import { blocksIn, eslintBin, run } from "../support/run.js";
import { REPOSITORY, Tree } from "../support/tree.js";

const LAYERS = `layers: [{ name: "ui", files: "src/ui" }, { name: "core", files: "src/core/<module>", acyclic: true }]`;
const IMPORT = 'import { defineLayers } from "eslint-plugin-layer-boundaries";';
const configWith = ({ keys = "", objects = "" }) =>
  `${IMPORT}\nexport default [defineLayers({ ${LAYERS}, ${keys} }), ${objects}];`;
const CONFIG = configWith({});
const paths = (target) => ({ compilerOptions: { paths: { "@/*": [target] } } });

const TOTAL = "src/core/cart/total.js";
const SOURCES = {
  "package.json": { type: "module" },
  "tsconfig.json": paths("./src/*"),
  "lib/index.js": 'export { page } from "../src/ui/page.js";',
  "src/ui/page.js": 'export const page = 1;\nexport { money } from "../core/money/money.js";',
  "src/core/money/money.js": "export const money = 1;",
  "src/core/cart/cart.js": 'import "../price/price.js";',
  "src/core/price/price.js": 'import "@/core/cart/cart.js";',
  [TOTAL]: `import { money } from "@/ui/page.js";
import { page } from "../../../lib/index.js";
export default money + page;
`,
};

const upward = (name, rest) =>
  `no-reverse-dependency: Layer "core" imports "${name}" from the higher layer "ui" (src/ui/page.js)${rest}`;
const cycle = (target) =>
  `no-cycle: Layer "core" imports ${target}, on a cycle of modules: src/core/cart → src/core/price → src/core/cart. ` +
  "The easiest link to cut is src/core/cart → src/core/price (1 import): move what it needs to a module that both can import.";
const SUGGESTED = SOURCES[TOTAL].replace("@/ui/page.js", "@/core/money/money.js");
const REPORTS = [
  { place: "src/core/cart/cart.js:1:8-27", says: cycle("src/core/price/price.js"), edits: 0 },
  {
    place: `${TOTAL}:1:23-37`,
    says: upward("money", ". The name is declared in src/core/money/money.js. Import it from there."),
    edits: 1,
  },
  {
    place: `${TOTAL}:2:22-45`,
    says: upward("page", ' through lib/index.js. Move that file to "core" (src/core/cart), or have "ui" pass it in.'),
    edits: 0,
  },
  { place: "src/core/price/price.js:1:8-29", says: cycle("src/core/cart/cart.js"), edits: 0 },
];
const OF_TOTAL = REPORTS.filter(({ place }) => place.startsWith(TOTAL));
const byPlace = (a, b) => (a.place < b.place ? -1 : 1);

function treeOf({ onTestFinished }, files = { "eslint.config.js": CONFIG }) {
  return new Tree({ ...INSTALLED, ...SOURCES, ...files }, undefined, onTestFinished);
}

describe.concurrent.each([9, 10])("ESLint %i", (version) => {
  async function eslint(tree, args, { cwd = ".", input } = {}) {
    const options = { cwd: tree.path(cwd), input };
    const { status, stdout, stderr } = await run(eslintBin(version), ["--format=json", ...args], options);
    expect(stdout, stderr).toMatch(/^\[/);
    const messages = tree.reportsIn(JSON.parse(stdout));
    expect(status).toBe(messages.length > 0 ? 1 : 0);
    const reports = messages.map(({ file, line, column, endColumn, rule, message, suggestions = [] }) => ({
      place: `${file}:${line}:${column}-${endColumn}`,
      says: `${rule}: ${message}`,
      edits: suggestions.length,
    }));
    return { reports: reports.sort(byPlace), messages, stderr };
  }
  const reportsOf = async (...args) => (await eslint(...args)).reports;

  test("plain", async (context) => {
    const { reports, messages } = await eslint(treeOf(context), ["."]);
    expect(reports).toEqual(REPORTS);
    const [{ range, text }] = messages.flatMap(({ suggestions = [] }) => suggestions.map(({ fix }) => fix));
    expect(SOURCES[TOTAL].slice(0, range[0]) + text + SOURCES[TOTAL].slice(range[1])).toBe(SUGGESTED);
  });

  test.for([
    ["from a subfolder", ["."], { cwd: "src/core" }, REPORTS],
    ["with --concurrency", ["--concurrency=2", "."], {}, REPORTS],
    ["on one file", [TOTAL], {}, OF_TOTAL],
    ["from --stdin", ["--stdin", "--stdin-filename", TOTAL], { input: SOURCES[TOTAL] }, OF_TOTAL],
  ])("%s", async ([, args, options, expected], context) => {
    expect(await reportsOf(treeOf(context), args, options)).toEqual(expected);
  });

  test("in shards that part the cycle, and the barrel from its importer", async (context) => {
    const tree = treeOf(context);
    const first = await reportsOf(tree, ["src/core/cart"]);
    const second = await reportsOf(tree, ["src/core/price", "src/core/money", "src/ui", "lib"]);
    expect([...first, ...second]).toEqual(REPORTS);
  });

  test.for([
    [
      "a CommonJS config",
      "eslint.config.cjs",
      `const { defineLayers } = require("eslint-plugin-layer-boundaries");
      module.exports = [defineLayers({ ${LAYERS} })];`,
      [],
    ],
    [
      "a TypeScript config",
      "eslint.config.ts",
      `import { defineLayers, type LayersConfig } from "eslint-plugin-layer-boundaries";
      const config: LayersConfig = { ${LAYERS} };
      export default [{ ignores: ["*.ts"] }, defineLayers(config)];`,
      [],
    ],
    ["--config in a subfolder", "tools/eslint.config.js", CONFIG, ["--config=tools/eslint.config.js", "src", "lib"]],
    ["--config of any name", "tools/layers.js", CONFIG, ["--config=tools/layers.js", "."]],
  ])("with %s", async ([, name, text, args], context) => {
    expect(await reportsOf(treeOf(context, { [name]: text }), args)).toEqual(REPORTS);
  });

  test("from above the project and its config", async (context) => {
    const lookUp = version === 9 ? ["--flag=v10_config_lookup_from_file"] : [];
    expect(await reportsOf(treeOf(context), [...lookUp, "project"], { cwd: ".." })).toEqual(REPORTS);
  });

  test("a nested config that ESLint does not use leaves the root alone", async (context) => {
    const tree = treeOf(context, { "eslint.config.js": CONFIG, "src/core/eslint.config.js": "export default [];" });
    const flags = version === 9 ? [] : ["--config=eslint.config.js"];
    expect(await reportsOf(tree, [...flags, TOTAL])).toEqual(OF_TOTAL);
  });

  test.for([
    ["from that folder", LAYERS.replaceAll("src/", "")],
    ["from the config's folder", LAYERS],
  ])("with a basePath, and patterns %s", async ([, layers], context) => {
    const text = `${IMPORT}\nexport default [{ ...defineLayers({ ${layers} }), basePath: "src" }];`;
    const reports = await reportsOf(treeOf(context, { "eslint.config.js": text }), ["src"]);
    expect(reports.map(({ place }) => place)).toEqual(REPORTS.map(({ place }) => place));
  });

  test("with --config from a subfolder, it needs a root and says so", async (context) => {
    const tree = treeOf(context, {
      "rootless.js": CONFIG,
      "rooted.js": configWith({ keys: "root: import.meta.dirname" }),
    });
    expect(await reportsOf(tree, ["--config=../rooted.js", "."], { cwd: "src" })).toEqual(REPORTS);
    expect(await reportsOf(tree, ["--config=../rootless.js", "core/cart/total.js"], { cwd: "src" })).toMatchObject([
      { says: expect.stringContaining("valid-config: No layer exists under the root") },
    ]);
  });

  test("on a processor's code blocks, as part of the file that holds them", async (context) => {
    const page = `# Totals\n\n\`\`\`js\n${SOURCES[TOTAL]}\`\`\`\n`;
    const tree = treeOf(context, {
      "eslint.config.js": `import markdown from "@eslint/markdown";\n${configWith({ objects: "...markdown.configs.processor" })}`,
      "src/core/cart/total.md": page,
      "src/README.md": page,
    });
    expect(await reportsOf(tree, ["src/**/*.md"])).toEqual([
      { ...OF_TOTAL[0], place: "src/core/cart/total.md:4:23-37" },
      { ...OF_TOTAL[1], place: "src/core/cart/total.md:5:22-45" },
    ]);
  });

  describe("--cache", () => {
    const SPY = `{
      plugins: { spy: { rules: { ran: { create: () => (console.error("linted"), {}) } } } },
      rules: { "spy/ran": "error" },
    }`;

    test("reuses results until a verdict changes", async (context) => {
      const tree = treeOf(context, { "eslint.config.js": configWith({ objects: SPY }) });
      const cached = () => eslint(tree, ["--cache", TOTAL]);
      expect(await cached()).toMatchObject({ reports: OF_TOTAL, stderr: "linted\n" });

      tree.write({
        "notes.md": "",
        "src/ui/new.js": 'import "./page.js";',
        "src/core/cart/cart.js": `// Moved down.\n${SOURCES["src/core/cart/cart.js"]}\nexport const cart = 1;`,
      });
      expect(await cached()).toMatchObject({ reports: OF_TOTAL, stderr: "" });

      tree.write({ "tsconfig.json": paths("./src/core/cart/*") });
      expect(await cached()).toMatchObject({ reports: [OF_TOTAL[1]], stderr: "linted\n" });

      tree.write({ "lib/index.js": "export const page = 1;" });
      expect(await cached()).toMatchObject({ reports: [], stderr: "linted\n" });
    });

    test.for([
      ["a barrel", "no-reverse-dependency", 'export * from "../src/ui/page.js";'],
      ["a transitive import", "no-forbidden-import", 'import "server-only";'],
      ["a cycle of files", "no-cycle", 'import "../src/core/money/money.js";'],
    ])("sees %s that another file has gained", async ([, rule, text], context) => {
      const keys = 'forbid: [{ from: "src", packages: "server-only", transitive: true, reason: "Why." }]';
      const objects = '{ rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } }';
      const money = "src/core/money/money.js";
      const tree = treeOf(context, {
        "eslint.config.js": configWith({ keys, objects }),
        "package.json": { type: "module", dependencies: { "server-only": "1" } },
        [money]: 'import * as lib from "../../../lib/index.js";\nexport const money = lib;',
        "lib/index.js": "",
      });
      expect(await reportsOf(tree, ["--cache", money])).toEqual([]);
      tree.write({ "lib/index.js": text });
      expect(await reportsOf(tree, ["--cache", money])).toMatchObject([{ says: expect.stringContaining(rule) }]);
    });

    test("sees the one baseline of a config in a subfolder", async (context) => {
      const tree = treeOf(context, { "config/eslint.config.js": CONFIG });
      const config = "--config=config/eslint.config.js";
      expect(await reportsOf(tree, [config, "--cache", "."])).toEqual(REPORTS);
      expect(await command(tree.root, "baseline", config)).toMatchObject({ status: 0 });
      expect(readdirSync(tree.path("config"))).toEqual(["eslint.config.js"]);
      expect(await reportsOf(tree, [config, "--cache", "."])).toEqual([]);
      tree.write({ "layers-baseline.json": null });
      expect(await reportsOf(tree, [config, "--cache", "."])).toEqual(REPORTS);
    });

    test.for(["project.json", "turbo.json"])("sees a changed tag in %s", async (name, context) => {
      const keys = 'forbid: [{ from: "app", to: "tag:server", reason: "Why." }]';
      const tree = treeOf(context, {
        "eslint.config.js": configWith({ keys }),
        "package.json": { type: "module", workspaces: ["kit"] },
        "kit/package.json": {},
        [`kit/${name}`]: { tags: ["shared"] },
        "kit/a.js": "",
        "app/a.js": 'import "../kit/a.js";',
      });
      expect(await reportsOf(tree, ["--cache", "app"])).toEqual([]);
      tree.write({ [`kit/${name}`]: { tags: ["server"] } });
      expect(await reportsOf(tree, ["--cache", "app"])).toHaveLength(1);
    });

    test.for([
      ["eslint.config.js", []],
      ["tools/layers.js", ["--config=tools/layers.js"]],
    ])("sees a changed workspace manifest, with %s", async ([name, args], context) => {
      const kit = (exports) => ({ "packages/kit/package.json": { name: "kit", exports } });
      const tree = treeOf(context, {
        [name]: CONFIG,
        "package.json": { type: "module", workspaces: ["packages/*"] },
        "packages/kit/plain.js": "",
        "packages/kit/page.js": 'import "../../src/ui/page.js";',
        [TOTAL]: 'import "kit";',
        ...kit("./plain.js"),
      });
      expect(await reportsOf(tree, [...args, "--cache", TOTAL])).toEqual([]);
      tree.write(kit("./page.js"));
      expect(await reportsOf(tree, [...args, "--cache", TOTAL])).toMatchObject([
        { says: expect.stringContaining("(src/ui/page.js) through packages/kit/page.js.") },
      ]);
    });
  });
});

describe.concurrent("oxlint", () => {
  const OXLINT = join(REPOSITORY, "node_modules/oxlint/bin/oxlint");
  const byHand = {
    jsPlugins: ["eslint-plugin-layer-boundaries"],
    settings: { "layer-boundaries": new Function(`return { ${LAYERS} };`)() },
    rules: plugin.configs.recommended.rules,
  };

  async function oxlint(tree, args, cwd = ".") {
    const { status, stdout } = await run(OXLINT, ["--format=json", ...args], { cwd: tree.path(cwd) });
    expect(status, stdout).toBe(1);
    const ours = JSON.parse(stdout).diagnostics.filter(({ code }) => code?.startsWith("layer-boundaries"));
    const reports = ours.map(({ filename, code, message, labels: [{ span }] }) => ({
      place: `${relative(tree.root, resolve(tree.path(cwd), filename))}:${span.line}:${span.column}-${span.column + span.length}`,
      says: `${/\((.+)\)/.exec(code)[1]}: ${message}`,
    }));
    return reports.sort(byPlace);
  }
  const withoutEdits = (reports) => reports.map(({ place, says }) => ({ place, says }));

  test("with the config of the docs, it gives the same reports from any folder, and judges the baseline", async (context) => {
    const [config] = blocksIn("oxlint-and-biome.md", "mjs");
    const breaches = [{ file: "src/ui/page.js", rule: "no-direct-db", target: "pg" }];
    const tree = treeOf(context, {
      "eslint.config.mjs": CONFIG,
      "oxlint.config.mjs": config,
      "layers-baseline.json": { version: 2, breaches },
    });
    expect(await oxlint(tree, ["-c", "../oxlint.config.mjs"], "src")).toEqual(withoutEdits(REPORTS));
    expect(await oxlint(tree, ["-c", "oxlint.config.mjs", "eslint.config.mjs"])).toMatchObject([
      { says: expect.stringContaining("covers no breach") },
    ]);
  });

  test("with settings by hand, it gives the same reports, and applies the suggestion", async (context) => {
    const tree = treeOf(context, { ".oxlintrc.json": byHand });
    expect(await oxlint(tree, ["src", "lib"])).toEqual(withoutEdits(REPORTS));
    await oxlint(tree, ["--fix-suggestions", TOTAL]);
    expect(readFileSync(tree.path(TOTAL), "utf8")).toBe(SUGGESTED);
  });

  test("forbid and checkPackages need no layers", async (context) => {
    const forbid = [
      { from: "directive:use client", packages: "server-only", transitive: true, reason: "Why." },
      { packages: "fs", names: "rm", warn: true, reason: "Why." },
    ];
    const tree = treeOf(context, {
      ".oxlintrc.json": { ...byHand, settings: { "layer-boundaries": { forbid, checkPackages: true } } },
      "package.json": { devDependencies: { dev: "1" } },
      "app/a.js": '"use client";\nimport "./b.js";\nimport fs from "fs";\nimport "dev";\nfs.rm();',
      "app/b.js": 'import fs from "fs";\nimport "server-only";\nfs.stat();',
    });
    expect((await oxlint(tree, ["app"])).map(({ says }) => says.split(":")[0])).toEqual([
      "no-forbidden-import",
      "no-discouraged-import",
      "no-undeclared-dependency",
    ]);
  });

  test("from a subfolder, it says that the root is wrong", async (context) => {
    const tree = treeOf(context, { ".oxlintrc.json": byHand });
    expect(await oxlint(tree, ["core/cart/total.js"], "src")).toMatchObject([
      { says: expect.stringContaining("valid-config: No layer exists under the root") },
    ]);
  });
});
