import plugin, { defineLayers } from "eslint-plugin-layer-boundaries";
import { expect, test } from "vitest";
import { HIGH_LOW, project, Tree, urlOf, verify } from "./support/tree.js";

function refusal(config) {
  try {
    defineLayers(config);
  } catch (error) {
    return error.stack;
  }
  throw new Error("The config was accepted.");
}

test("every fault is named at once, with its place and the nearest name, and without a stack", () => {
  const layers = [
    { name: "app", files: "src/app", isolate: true, leef: 1, mayImport: "domian" },
    { name: "domain", files: "src/domain", isolated: true, mayImport: ["app"], database: "yes" },
    { name: "app", files: ["/abs", "src/<a b>", "src/{a", 3] },
    { files: "!src/x" },
  ];
  expect(refusal({ layers, checkTest: true, exceptions: [{ from: "a", to: "b" }] })).toMatchInlineSnapshot(`
    "layer-boundaries: the config given to defineLayers has 14 faults:
      - layers[0].isolate (layer "app") is not a known key. Did you mean "isolated"?
      - layers[0].leef (layer "app") is not a known key. Did you mean "leaf"?
      - layers[1].database (layer "domain") must be true or false, not "yes".
      - layers[2].files[0] (layer "app") "/abs" is an absolute path: write it relative to the root.
      - layers[2].files[1] (layer "app") "src/<a b>" has a malformed placeholder: write a word between < and >, as in <feature>.
      - layers[2].files[2] (layer "app") "src/{a" has an unmatched brace.
      - layers[2].files[3] (layer "app") must be a pattern, not 3.
      - layers[3].name is required: give a name.
      - layers[3].files needs at least one pattern that does not start with "!".
      - exceptions[0].reason is required: give the reason why this breach is permitted.
      - checkTest is not a known key. Did you mean "checkTests"?
      - layers[0].mayImport (layer "app") names "domian", which is not a layer. Did you mean "domain"?
      - layers[1].isolated (layer "domain") needs several modules, but "files" can match only one. Use a placeholder, as in "src/features/<feature>".
      - layers[2].name (layer "app") is a duplicate: layers[0] has the same name."
  `);
});

test("faults in forbid and its kin are named with their places", () => {
  const config = {
    forbid: [
      { from: "!src", names: ["a, b"], allow: "type", transitive: { exept: "a" }, reason: "Why." },
      { to: "tag:", packages: ["!a"], names: [] },
    ],
    checkPackages: { devFiles: "directive:use client" },
    scope: "src",
    exceptions: [{ from: "a", to: "b", rules: ["layer-boundaries/no-cycle", "valid-config"], reason: "Why." }],
  };
  expect(refusal(config)).toMatchInlineSnapshot(`
    "layer-boundaries: the config given to defineLayers has 14 faults:
      - forbid[0].from needs at least one pattern that does not start with "!".
      - forbid[0].names[0] must be one exported name, which may hold "*" and start with "!".
      - forbid[0].allow must be "types" or "lazy", not "type".
      - forbid[0].transitive.exept is not a known key. Did you mean "except"?
      - forbid[1].to "tag:" names no tag.
      - forbid[1].packages needs at least one name that does not start with "!".
      - forbid[1].names needs at least one exported name that does not start with "!".
      - forbid[1].reason is required: give the reason why this import is forbidden.
      - checkPackages.devFiles "directive:use client" selects by directive, which only an item of "forbid" can do.
      - scope has no effect without layers.
      - forbid[0] forbids nothing: give "to", "only" or "packages".
      - forbid[0].names cannot go with "transitive", since files load whole.
      - exceptions[0].rules names "layer-boundaries/no-cycle", which is not a rule that an exception applies to. Did you mean "no-cycle"?
      - exceptions[0].rules names "valid-config", which is not a rule that an exception applies to. Choose from no-forbidden-import, no-direct-db, leaf-package, no-reverse-dependency, format-isolation, no-private-import, no-cycle, no-restricted-package, no-undeclared-dependency, no-unresolved-import, no-restricted-global, no-layer-bypass, no-discouraged-import."
  `);
  expect(refusal({ layers: [{ name: "a", files: "src", markers: "ui/index.ts" }] })).toContain("one file or folder");
});

test("the rules for forbid and checkPackages are on only in a call that has those", () => {
  const forbid = [{ packages: "a", warn: true, reason: "Why." }];
  const { rules } = defineLayers({ forbid, checkPackages: true });
  const added = Object.entries(rules).filter(([name]) => !(name in defineLayers(HIGH_LOW).rules));
  expect(Object.fromEntries(added)).toEqual({
    "layer-boundaries/no-undeclared-dependency": "error",
    "layer-boundaries/no-discouraged-import": "warn",
  });
});

test("an exception with rules leaves the others on, and counts as used", async () => {
  const exceptions = ["no-reverse-dependency", "no-restricted-global"].map((rules) => ({
    from: "src/low",
    to: ["src/high", "fetch"],
    rules,
    reason: rules,
  }));
  const layers = [{ ...HIGH_LOW.layers[0], entry: "index.ts", globals: { own: "fetch" } }, HIGH_LOW.layers[1]];
  const files = { "src/high/index.ts": "", "src/low/a.ts": 'import "../high/inner"; fetch();' };
  expect(await project({ layers, exceptions }, files).lint()).toMatchObject([{ rule: "no-private-import" }]);
});

test("an exception for another rule leaves an import on its cycle", () =>
  verify(
    {
      layers: [{ name: "part", files: "src/<part>", acyclic: true, entry: "index.ts" }],
      exceptions: [{ from: "src/a", to: "src/b", rules: "no-private-import", reason: "Known." }],
    },
    {
      "src/a/index.ts": 'import "../b/inner"; // breaks: no-cycle',
      "src/b/inner.ts": 'import "../a"; // breaks: no-cycle',
    },
  ));

test.each([undefined, null, [], "src", {}, { layers: [] }, { layers: [null] }, { forbid: [], checkPackages: false }])(
  "%j is refused",
  (config) => {
    expect(refusal(config)).toMatch(/has 1 fault:\n {2}- (The config|layers)/);
  },
);

test("a pattern whose braces explode is refused", () => {
  expect(refusal({ layers: [{ name: "a", files: "{a,b}".repeat(300) }] })).toContain("more than 1000 alternatives");
});

test("a call gives plain JSON under a key of its own, and the one plugin object", () => {
  const [a, b] = ["src/a", "src/b"].map((files) => defineLayers({ name: "same", layers: [{ name: "x", files }] }));
  expect(Object.keys({ ...a.settings["layer-boundaries"], ...b.settings["layer-boundaries"] })).toHaveLength(2);
  expect(JSON.parse(JSON.stringify(a.settings["layer-boundaries"]))).toEqual(a.settings["layer-boundaries"]);
  expect(a.plugins["layer-boundaries"]).toBe(plugin);
});

test("calls add up, and the same report appears once", async () => {
  const runtime = {
    name: "runtime",
    layers: [
      { name: "browser", files: "src/*/browser" },
      { name: "node", files: "src/*/node", database: true },
    ],
  };
  const messages = await verify(
    [HIGH_LOW, { ...HIGH_LOW, checkTests: true }, runtime],
    {
      "package.json": { dependencies: { pg: "8" } },
      "src/low/node/a.ts":
        'import "../../high/browser/b"; // breaks: no-reverse-dependency, no-reverse-dependency\nimport "pg";',
      "src/high/browser/b.ts": 'import "pg"; // breaks: no-direct-db\nimport "gone"; // breaks: no-unresolved-import',
      "src/other/node/c.ts": "",
    },
    { setUp: true },
  );
  expect(messages).toContainEqual(expect.stringMatching(/^\[runtime\] Layer "node"/));
});

test("a file that one call ignores is still held to the internal folders by another", async () => {
  const only = (name, more) => ({ layers: [{ name, files: `src/${name}` }], scope: `src/${name}`, ...more });
  await verify([only("a", { ignore: "tools" }), only("b")], {
    "src/a/a.js": "",
    "src/b/b.js": "",
    "lib/internal/sum.js": "",
    "tools/run.js": 'import "../lib/internal/sum.js"; // breaks: no-private-import',
  });
});

test("root moves the patterns", async () => {
  await verify(
    { ...HIGH_LOW, root: ".\\packages\\app\\" },
    { "packages/app/src/low/a.ts": 'import "../high/b"; // breaks: no-reverse-dependency' },
  );
});

const byHand = (settings) => `import plugin from ${urlOf("eslint-plugin-layer-boundaries")};
  export default [plugin.configs.recommended, { settings: ${JSON.stringify(settings)} }];`;

test.each([HIGH_LOW, { main: HIGH_LOW }])("settings can be written by hand", async (setting) => {
  const files = { "src/low/a.js": 'import "../high/b.js"; // breaks: no-reverse-dependency' };
  await new Tree({ "eslint.config.mjs": byHand({ "layer-boundaries": setting }), ...files }).verify();
});

test.each([{ checkPackages: { devFiles: "tools" } }, { app: { checkPackages: true } }])(
  "so can %j, with no layers",
  (setting) =>
    new Tree({
      "eslint.config.mjs": byHand({ "layer-boundaries": setting }),
      "package.json": { devDependencies: { dev: "1" } },
      "a.js": 'import "dev"; // breaks: no-undeclared-dependency',
    }).verify(),
);

test.each([
  [{}, "no layers are declared"],
  [{ "layer-boundaries": { main: { layer: [] } } }, 'Did you mean "layers"?'],
])("a rule with the settings %j is a set-up error", async (settings, text) => {
  await expect(new Tree({ "eslint.config.mjs": byHand(settings) }).lint()).rejects.toThrow(text);
});

test.each([9, 10])(
  "on ESLint %i, TypeScript with no parser fails loudly, and other files are left alone",
  async (version) => {
    const tree = new Tree({
      "eslint.config.mjs": `import { defineLayers } from ${urlOf("eslint-plugin-layer-boundaries")};
      export default [defineLayers({ layers: [{ name: "all", files: "src" }] })];`,
      "src/a.ts": "let a: number;",
      "src/b.vue": "<template />",
      "src/c.json": "{}",
    });
    expect(await tree.lint({ version, only: ["src"] })).toMatchObject([{ file: "src/a.ts", fatal: true }]);
  },
);

test("text with no file name is not passed in silence", async () => {
  const [{ messages }] = await project(HIGH_LOW, {}).eslint().lintText("export {};");
  expect(messages).toMatchObject([{ message: expect.stringContaining("--stdin-filename") }]);
});
