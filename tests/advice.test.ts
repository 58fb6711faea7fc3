// A message names no layer that cannot serve.
import { defineLayers } from "eslint-plugin-layer-boundaries";
import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

const layer = (name, settings) => ({ name, files: `src/${name}`, ...settings });
const sliced = (name, placeholder = name) => ({ name, files: `src/${name}/<${placeholder}>`, isolated: true });

test.each([
  [[layer("app"), sliced("part")], 'Have "app" pass it in, or make them one module.'],
  [[sliced("part"), layer("base")], 'Move that file to "base" (src/base), or make them one module.'],
  [
    [sliced("part"), { name: "css", files: "src/**/*.css" }, layer("db", { database: true }), layer("base")],
    'Move that file to "base" (src/base), or make them one module.',
  ],
  [[sliced("part")], "Make them one module, or add a layer for what they share."],
  [
    [{ name: "stray", files: "src/stray.ts" }, sliced("page"), sliced("part"), sliced("kit")],
    'Move that file to "kit" (src/kit/a), or have "page" pass it in.',
  ],
  [
    [layer("app"), sliced("view", "part"), sliced("part"), sliced("model", "part")],
    'Have "app" pass it in, or make them one module.',
  ],
  [
    [layer("app"), { name: "ui", files: "src/part/*/ui" }, sliced("part")],
    'Have "app" pass it in, or make them one module.',
  ],
  [[layer("app"), layer("tool", { mayImport: [] }), sliced("part")], 'Have "app" pass it in, or make them one module.'],
])("siblings are sent only where they can meet: %#", async (layers, advice) => {
  const [message] = await verify(
    { layers },
    {
      "src/part/a/ui/a.ts": "",
      "src/part/a/a.ts": "",
      "src/part/b/b.ts": 'import "../a/a"; // breaks: format-isolation',
    },
  );
  expect(message.endsWith(`). ${advice}`), message).toBe(true);
});

const many = (folder, amount, text = "", extension = "ts") =>
  Object.fromEntries(Array.from({ length: amount }, (_, n) => [`src/${folder}/f${n}.${extension}`, text]));
const adviceIn = (message) => message.slice(message.indexOf("). ") + 3);
const SIBLING = 'import { price } from "../catalog"; // breaks: format-isolation';
const CATALOG = {
  "src/feature/catalog/index.ts": 'export * from "./lib/price";\nexport * from "./list";',
  "src/feature/catalog/lib/price.ts": "export const price = 1;",
  "src/feature/catalog/list.ts": "export const list = 1;",
  "src/feature/cart/a.ts": SIBLING,
};

test("a message names what is imported, and the file that declares it", async () => {
  const layers = [layer("app"), sliced("feature"), layer("shared")];
  expect(await verify({ layers }, { ...CATALOG, "src/shared/lib/a.ts": "" })).toEqual([
    'Feature "cart" imports "price" from its sibling "catalog" (src/feature/catalog/index.ts). The name is declared in ' +
      'src/feature/catalog/lib/price.ts. Move that file to "shared" (src/shared/lib/catalog), or have "app" pass it in.',
  ]);
});

test.each([
  [
    "that the importers' layer does not use",
    { ...many("feature/user", 4, 'import "../../shared/f0";'), ...many("shared", 1) },
  ],
  ["that is small beside another", many("shared", 20)],
])("it passes over a layer %s", async (_, files) => {
  const layers = [sliced("feature"), layer("process"), layer("shared")];
  const [message] = await verify({ layers }, { ...CATALOG, ...many("process", 5), ...files });
  expect(message).toContain('Move that file to "shared"');
});

test("of the layers that are in use, it names the highest", async () => {
  const uses = many("feature/user", 4, 'import "../../entity/user/f0"; import "../../shared/f0";');
  const layers = [sliced("feature"), sliced("entity"), layer("shared")];
  const [message] = await verify({ layers }, { ...CATALOG, ...uses, ...many("entity/user", 1), ...many("shared", 20) });
  expect(message).toContain('Move that file to "entity" (src/entity/catalog)');
});

test("a component is not sent among code that has none", async () => {
  const files = { "src/high/Card.tsx": "", "src/low/a.ts": 'import "../high/Card"; // breaks: no-reverse-dependency' };
  const [message] = await verify(HIGH_LOW, { ...files, ...many("low", 10) });
  expect(adviceIn(message)).toBe(
    'No lower layer can take that file whole. Split off what is needed, or have "high" pass it in.',
  );
});

test("in a layer that has all the rest, a file goes among the shared code", async () => {
  const layers = [sliced("feature"), { name: "rest", files: "src" }];
  const [message] = await verify({ layers }, { ...CATALOG, "src/utils/a.ts": "", "src/assets/a.ts": "" });
  expect(message).toContain('Move that file to "rest" (src/utils/catalog)');
});

test("a declaration file is no reason to move what it describes", async () => {
  const files = { "src/high/a.ts": "", "src/low/all.d.ts": 'import "../high/a"; // breaks: no-reverse-dependency' };
  expect((await verify(HIGH_LOW, files)).map(adviceIn)).toEqual(['Have "high" pass it in.']);
});

test("every importer gets the same place, which is open to all of them", async () => {
  const use = 'import { a } from "../high/a"; // breaks: no-reverse-dependency';
  const messages = await verify(
    { layers: [layer("high"), layer("middle"), layer("low")] },
    { "src/high/a.ts": "export const a = 1;", "src/middle/b.ts": use, "src/low/c.ts": use },
  );
  expect(messages.map(adviceIn)).toEqual(
    Array(2).fill('Move that file to "low" (src/low), or have "high" pass it in.'),
  );
});

test("an import that is not saved yet counts as well", async () => {
  const tree = project(
    { layers: [layer("high"), layer("middle"), layer("low")] },
    { "src/high/a.ts": "", "src/middle/b.ts": 'import "../high/a";', "src/low/c.ts": "" },
  );
  const [{ messages }] = await tree.eslint().lintText('import "../high/a";', { filePath: tree.path("src/low/c.ts") });
  expect(messages[0].message).toContain('Move that file to "low"');
});

test.each([
  ["takes its helpers along", {}, 'import "./b";', 'Move that file, with b.ts which it needs, to "low" (src/low)'],
  [
    "needs too many",
    {},
    Object.keys(many("high", 5))
      .map((_, n) => `import "./f${n}";`)
      .join(""),
    "No lower layer",
  ],
  [
    "needs a package that the layer may not use",
    { packages: { deny: ["node:fs"] } },
    'import "node:fs";',
    "No lower layer",
  ],
  ["needs its importer", {}, 'import "../low/c";', 'Move that file to "low" (src/low)'],
])("the place can take the file, which %s", async (_, low, code, advice) => {
  const [message] = await verify(
    { layers: [layer("high"), layer("low", low)] },
    {
      ...many("high", 5),
      "src/high/a.ts": code,
      "src/high/b.ts": "",
      "src/low/c.ts": 'import "../high/a"; // breaks: no-reverse-dependency',
    },
  );
  expect(adviceIn(message)).toContain(advice);
});

test("a name that a higher file only passes on needs no move", async () => {
  const [message] = await verify(HIGH_LOW, {
    "src/high/a.ts": 'export { b } from "../low/b";',
    "src/low/b.ts": "export const b = 1;",
    "src/low/c.ts": 'import { b } from "../high/a"; // breaks: no-reverse-dependency',
  });
  expect(adviceIn(message)).toBe("The name is declared in src/low/b.ts. Import it from there.");
});

test("a layer that may not import the other is not asked to pass it in", async () => {
  const [message] = await verify(
    { layers: [layer("high", { mayImport: [] }), layer("low")] },
    { "src/high/b.ts": "", "src/low/a.ts": 'import "../high/b"; // breaks: no-reverse-dependency' },
  );
  expect(adviceIn(message)).toBe('Move that file to "low" (src/low), or take it as an argument.');
});

test("the link to cut in a cycle of files is the illegal one", async () => {
  const messages = await verify(
    HIGH_LOW,
    {
      "src/high/a.js": 'import "../low/b.js"; // breaks: no-cycle',
      "src/low/b.js":
        'import "../high/a.js"; // breaks: no-reverse-dependency\nimport "../high/a.js"; // breaks: no-reverse-dependency',
    },
    { rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } },
  );
  expect(messages[0]).toContain(
    "The link to cut is src/low/b.js → src/high/a.js (2 imports), which breaks no-reverse-dependency.",
  );
});

test("the link to cut in a cycle of modules is the illegal one", async () => {
  const messages = await verify(
    { layers: [{ name: "part", files: "src/<part>", acyclic: true, isolated: { except: "open.js" } }] },
    {
      "src/a/a.js": 'import "../b/open.js"; // breaks: no-cycle',
      "src/b/open.js": 'import "../a/a.js"; // breaks: format-isolation',
    },
  );
  expect(messages[0]).toContain("The link to cut is src/b → src/a (1 import), which breaks format-isolation.");
});

test("a name is offered only if one is near", () => {
  const layers = [layer("ui", { mayImport: "db" }), layer("core")];
  expect(() => defineLayers({ layers, severity: "warn" })).toThrow(
    /severity is not a known key\.\n.*"db", which is not a layer\.$/,
  );
});

test("a type is not to be passed in, and an index is named with its folder", async () => {
  const messages = await verify(
    { layers: [layer("top", { mayImport: "low" }), layer("high"), layer("low")] },
    {
      "src/high/toast/index.ts": "export const toast = 1;",
      "src/high/card.ts": 'import { toast } from "./toast";\nexport type Card = typeof toast;',
      "src/low/a.ts": 'import type { Card } from "../high/card"; // breaks: no-reverse-dependency',
      "src/top/a.ts": 'import type { Card } from "../high/card"; // breaks: no-reverse-dependency',
    },
  );
  expect(messages).toEqual([
    expect.stringMatching(/with toast\/index\.ts which it needs.*, or allow the type with mayImportTypes\.$/),
    expect.stringMatching(/Declare the type here, or add "high" to mayImportTypes\.$/),
  ]);
});
