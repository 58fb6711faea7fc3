import { chmodSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { command, commandWithThread, expectCheckToAgree, expectRefusal } from "../support/cli.js";
import { GENERATED_LAYERS, generatedProject } from "../support/generated.js";
import { configText, HIGH_LOW, link, project, REPOSITORY, Tree, urlOf } from "../support/tree.js";

const UP = 'import "../high/a.js";';
const FILES = { "src/high/a.js": "", "src/low/a.js": UP };

test.each([9, 10])("it gives ESLint %i's reports, with ignores, severities and comments", async (version) => {
  const layers = [
    HIGH_LOW.layers[0],
    { ...HIGH_LOW.layers[1], globals: { deny: "fetch" } },
    { name: "dead", files: "src/gone" },
  ];
  const extra = `{ ignores: ["src/low/ignored", "fixtures"] },
    { files: ["**/warned.js"], rules: { "layer-boundaries/no-reverse-dependency": "warn" } },
    { files: ["**/off.js"], rules: { "layer-boundaries/no-reverse-dependency": "off" } },
    { files: ["**/*.md"], processor: (await import(${urlOf("@eslint/markdown")})).default.processors.markdown },`;
  const tree = project(
    { layers },
    {
      "node_modules/eslint": link(join(REPOSITORY, "node_modules", version === 9 ? "eslint9" : "eslint")),
      ...FILES,
      ...Object.fromEntries(
        ["ignored/a.js", "warned.js", "off.js", ".hidden/[a] (b).js"].map((name) => [
          `src/low/${name}`,
          'import "/src/high/a.js";',
        ]),
      ),
      "fixtures/eslint.config.js": "throw new Error('Never loaded.');",
      "src/low/disabled.js": `// eslint-disable-next-line layer-boundaries/no-reverse-dependency\n${UP}`,
      "src/low/needless.js": "// eslint-disable-next-line layer-boundaries/no-cycle\nexport {};",
      "src/low/self.js": '/* eslint layer-boundaries/no-cycle: ["error", { files: true }] */\nimport "./self.js";',
      "src/low/broken.js": "import {",
      "src/low/global.ts": "fetch();",
      "src/low/A.svelte": '{#await import("../high/a.js")}{/await}',
      "src/low/B.vue": `<script>${UP}</script>`,
      "src/low/notes.md": `\`\`\`js\n${UP}\n\`\`\``,
      "src/stray.js": "",
    },
    { extra },
  );
  expect(await expectCheckToAgree(tree, version)).toHaveLength(12);
});

/** Code to follow a file's own, which `check` must either read or rightly pass over. `$` is a file of the top layer. */
const ENDINGS = [
  "import $;",
  "export { value1 as late } from $;",
  "export {\nvalue1 as later\n}\nfrom $",
  "export const load = () => import($);\nexport const after = 1;",
  "export const loadLater = () => import(path);\nconst path = $;",
  "export const { value1: required } = require($);\nexport const more = 1;",
  "export type Late = import($).Class1;",
  "declare module $ {\n  interface Class1 {}\n}",
  "/** @type {import($).Class1} */\nexport let typed;",
  "// import $;",
  "/*\nimport $;\nexport * from $;\n*/",
  "export const text = `\nimport $;\nexport const a = 1;\n`;",
  "export const filled = `${await import($)}\nexport {}`;",
  "// eslint-disable-next-line\nimport $;",
  "import $; // eslint-disable-line -- Every rule.",
  "/* eslint-disable */\nimport $;\n/* eslint-enable */",
  "// eslint-disable-next-line no-debugger\nimport $; debugger;",
  "export const odd = '😀\u2028'; import $;",
];
/** `check` says nothing of comments that name none of the plugin's rules. */
const UNUSED_COMMENTS_PASS = '{ linterOptions: { reportUnusedDisableDirectives: "off" } },';
const SAVED_AS = [(text) => text, (text) => `\uFEFF${text}`, (text) => text.replaceAll("\n", "\r\n")];
const variation = fc.tuple(fc.shuffledSubarray(ENDINGS, { maxLength: 3 }), fc.constantFrom(...SAVED_AS));

function varied(files, variations) {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => {
      if (!name.endsWith(".ts") || /(?:index|all)\.ts$/.test(name)) return [name, text];
      const [endings, save] = variations.next().value;
      return [name, save(text + endings.join("\n").replace(/\$(?!\{)/g, '"@/src/app/store"'))];
    }),
  );
}

test("it agrees with ESLint on generated projects", async () => {
  const rules = new Set();
  const inputs = [generatedProject, fc.infiniteStream(variation), fc.boolean()];
  const property = fc.asyncProperty(...inputs, async (files, variations, cycles) => {
    const tree = project(GENERATED_LAYERS, varied(files, variations), {
      extra: UNUSED_COMMENTS_PASS,
      rules: { "layer-boundaries/no-cycle": ["error", { files: cycles }] },
    });
    for (const { rule } of await expectCheckToAgree(tree)) rules.add(rule);
  });
  await fc.assert(property, { seed: 5, numRuns: 10, endOnFailure: true });
  expect(rules.size).toBeGreaterThanOrEqual(6);
});

test("an import is found wherever it is the only one in its file", async () => {
  const files = ENDINGS.map((text, index) => [
    `src/low/${index}.ts`,
    `export const first = 1;\n${text.replace(/\$(?!\{)/g, '"../high/a"')}\n`,
  ]);
  const tree = project(
    HIGH_LOW,
    { "src/high/a.ts": "", ...Object.fromEntries(files) },
    { extra: UNUSED_COMMENTS_PASS },
  );
  expect(await expectCheckToAgree(tree)).toHaveLength(12);
});

test.each([
  ["export const a = ;", 0],
  ["export const a = `;\nimport './b.js';", 1],
  ["import { a } form './b.js';", 1],
  ["export { a } form './b.js';", 1],
  ["imprt { a } from './b.js';", 1],
  ["imprt a from './b.js';", 1],
  ["<<<<<<< HEAD\nimport './b.js';", 1],
  ["export {", 1],
  ["let b;\nexport a from './b.js';", 1],
  ["let b;\nexport a, * as c from './b.js';", 1],
])("the syntax error in %j fails it only if an import may be behind it", async (text, status) => {
  const tree = project(HIGH_LOW, { "src/high/a.js": "", "src/low/a.js": text, "src/low/b.js": "" });
  expect(await command(tree.root, "check")).toMatchObject({ status });
});

test("reports keep to their files across many batches and configs", async () => {
  const files = Array.from({ length: 600 }, (_, n) => [`src/low/${n}.js`, n % 7 === 0 ? "\n".repeat(n) + UP : ""]);
  const extra = '{ files: ["**/*1.js"], rules: { "layer-boundaries/no-reverse-dependency": "warn" } },';
  const tree = project(HIGH_LOW, { "src/high/a.js": "", ...Object.fromEntries(files) }, { extra });
  expect(await expectCheckToAgree(tree)).toHaveLength(86);
});

test("without paths it checks the whole project, from any folder", async () => {
  const tree = project(HIGH_LOW, FILES);
  const runs = [["check"], ["check", "."], ["check", "../*/a.js"], ["check", "..\\low\\"]].map((args) =>
    command(tree.path("src/high"), ...args),
  );
  expect((await Promise.all(runs)).map(({ status }) => status)).toEqual([1, 0, 1, 1]);
  expect((await runs[0]).stdout).not.toContain("\u001b");
});

test("it follows a renamed plugin and --config, and leaves other rules out", async () => {
  const tree = new Tree({
    ...FILES,
    "src/low/b.js": "// eslint-disable-next-line other/rule\ndebugger;\ndebugger;",
    "lint.mjs": `import plugin from ${urlOf("eslint-plugin-layer-boundaries")};
      export default [{ plugins: { arch: plugin }, rules: { "arch/no-reverse-dependency": 2, "no-debugger": 2 }, settings: { "layer-boundaries": ${JSON.stringify(HIGH_LOW)} } }];`,
  });
  const { stdout } = await command(tree.root, "check", "-c", "lint.mjs", "-f", "json");
  expect(tree.reportsIn(JSON.parse(stdout)).map(({ key }) => key)).toEqual([
    "src/low/a.js:1 arch/no-reverse-dependency",
  ]);
});

test("with checkCalls it judges method calls, or says that it lacks the types", async () => {
  const config = { layers: [{ ...HIGH_LOW.layers[0], mayCall: [] }, HIGH_LOW.layers[1]], checkCalls: true };
  const files = {
    "tsconfig.json": { compilerOptions: { lib: ["es5"], types: [] } },
    "src/high/a.ts": 'import { store } from "../low/a"; store.save();',
    "src/low/a.ts": "export const store = { save() {} };",
  };
  expect(await expectCheckToAgree(project(config, files, { typed: true }))).toMatchObject([
    { key: "src/high/a.ts:1 no-layer-bypass" },
  ]);
  await expectRefusal(command(project(config, files).root, "check"), "checkCalls needs type information");
});

test.each([
  [["chekc"], 'Did you mean "check"?', {}],
  [["check", "--fromat", "json"], "Did you mean --format?", {}],
  [["check", "--format"], "--format needs a value", {}],
  [["check", "--format", "nope"], 'cannot use the format "nope"', {}],
  [["check", "src/nope"], 'no file matches "src/nope"', {}],
  [["check", "--config", "nope.js"], "no ESLint config at", {}],
  [["graph", "--output", "a.png"], "does not tell the format", {}],
  [["check"], "package.json", { "package.json": "{,}" }],
  [["explain"], "explain takes <file>", {}],
  [["graph", "--format", "png"], "Choose", {}],
  [["graph", "-f", "svg", "--output", "src/low/a.js"], "is not a graph that this command wrote", {}],
  [["check"], "layer-boundaries init", { "eslint.config.mjs": null }],
  [["baseline"], "declares no layers", { "eslint.config.mjs": "export default [{}];" }],
  [["explain", "src/low/a.js"], "declares no layers", { "eslint.config.mjs": "export default [{}];" }],
  [["check"], "cannot load its config", { "eslint.config.mjs": "export default [" }],
  [
    ["check"],
    "needs at least one layer",
    {
      "eslint.config.mjs": `import { defineLayers } from ${urlOf("eslint-plugin-layer-boundaries")}; export default [defineLayers({ layers: [] })];`,
    },
  ],
])("%j exits with 2: %s", async (args, text, files) => {
  const tree = project(HIGH_LOW, FILES);
  tree.write(files);
  await expectRefusal(command(tree.root, ...args), text);
});

test("help and version need no project", async () => {
  const { root } = new Tree({});
  expect(await command(root, "--version")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
  });
  expect(await command(root, "--help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Usage: layer-boundaries [^]*check[^]*graph[^]*Examples:/),
  });
  expect((await command(root, "baseline", "-h")).stdout).toContain("--prune");
});

test.skipIf(process.getuid?.() === 0)("a folder that cannot be read is not passed over", async () => {
  const tree = project(HIGH_LOW, FILES);
  chmodSync(tree.path("src/low"), 0);
  const running = command(tree.root, "check").finally(() => chmodSync(tree.path("src/low"), 0o755));
  await expectRefusal(running, "src/low cannot be read (EACCES)");
});

test("a config in a subfolder is obeyed, and a formatter gets the rules' metadata", async () => {
  const inner = Object.fromEntries(
    Object.entries({ ...FILES, "eslint.config.mjs": configText(HIGH_LOW) }).map(([name, text]) => [
      `app/${name}`,
      text,
    ]),
  );
  const tree = project(HIGH_LOW, { ...FILES, ...inner });
  expect(await expectCheckToAgree(tree)).toHaveLength(2);
  const { metadata } = JSON.parse((await command(tree.root, "check", "-f", "json-with-metadata")).stdout);
  expect(Object.keys(metadata.rulesMeta)).toEqual(["layer-boundaries/no-reverse-dependency"]);
});

test("a parse error fails nothing in a file that gets no reports", async () => {
  const files = {
    "src/high/a.js": "",
    "src/low/a.js": "",
    "src/low/made.js": "export {",
    "src/low/a.test.js": "export {",
  };
  const tree = project({ ...HIGH_LOW, ignore: "src/low/made.js" }, files);
  for (const name of ["check", "baseline"]) expect(await command(tree.root, name)).toMatchObject({ status: 0 });
});

test("the root's suppressions apply from a subfolder", async () => {
  const tree = project(HIGH_LOW, {
    "eslint-suppressions.json": { "src/low/a.js": { "layer-boundaries/no-reverse-dependency": { count: 1 } } },
    "src/high/a.js": "",
    "src/low/a.js": 'import "../high/a.js";',
    "src/low/b.js": 'import "../high/a.js";',
  });
  const [fromRoot, fromBelow] = await Promise.all([".", "src/low"].map((cwd) => command(tree.path(cwd), "check")));
  expect([fromBelow, fromRoot.stdout.match(/[ab]\.js$/gm)]).toEqual([fromRoot, ["b.js"]]);
});

test.each([command, commandWithThread])("a clean run says how many files the rules had a say on", async (run) => {
  const tree = project(
    { ...HIGH_LOW, ignore: "src/low/old.js", forbid: [{ from: "tools", packages: "fs", warn: true, reason: "Why." }] },
    { ...FILES, "src/low/old.js": UP, "src/low/a.test.js": UP, "tools/a.js": "", "elsewhere/a.js": "" },
  );
  const printed = async (...args) => (await run(tree.root, "check", ...args)).stdout;
  expect(await printed()).not.toContain("Checked");
  await command(tree.root, "baseline");
  expect(await printed()).toBe("Checked 3 files and found no problems outside the baseline, which has 1 record.\n");
  expect(await printed("src/high")).toBe("Checked 1 file and found no problems.\n");
  expect(await printed("elsewhere")).toBe("Checked 0 files and found no problems.\n");
  expect([await printed("--quiet"), await printed("--format", "annotations")]).toEqual(["", ""]);
  tree.write({ "tools/a.js": 'import "fs";' });
  expect(await printed()).toMatch(/^(?![^]*Checked)[^]*1 warning/);
});
