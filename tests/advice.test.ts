// A message names no layer that cannot serve.
import { defineLayers } from "eslint-plugin-layer-boundaries";
import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "./support/tree.js";

const layer = (name, settings) => ({ name, files: `src/${name}`, ...settings });
const sliced = (name, placeholder = name) => ({ name, files: `src/${name}/<${placeholder}>`, isolated: true });

test.each([
  [[layer("app"), sliced("part")], 'Connect them in "app", or make them one module.'],
  [[sliced("part"), layer("base")], 'Move what they share to "base", or make them one module.'],
  [
    [sliced("part"), { name: "css", files: "src/**/*.css" }, layer("db", { database: true }), layer("base")],
    'Move what they share to "base", or make them one module.',
  ],
  [[sliced("part")], "Make them one module, or add a layer for what they share."],
  [
    [{ name: "stray", files: "src/stray.ts" }, sliced("page"), sliced("part"), sliced("kit")],
    'Move what they share to "kit", or connect them in "page".',
  ],
  [
    [layer("app"), sliced("view", "part"), sliced("part"), sliced("model", "part")],
    'Connect them in "app", or make them one module.',
  ],
  [
    [layer("app"), { name: "ui", files: "src/part/*/ui" }, sliced("part")],
    'Connect them in "app", or make them one module.',
  ],
  [[layer("app"), layer("tool", { mayImport: [] }), sliced("part")], 'Connect them in "app", or make them one module.'],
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

test.each([
  [[layer("high"), layer("low")], 'to "low", or have "high" pass it in.'],
  [[layer("high"), layer("low"), layer("a")], 'to "low" or below, or have "high" pass it in.'],
  [
    [layer("high"), layer("low", { mayImport: "b" }), layer("a"), layer("b")],
    'to "low" or "b", or have "high" pass it in.',
  ],
  [[layer("high", { mayImport: [] }), layer("low")], 'to "low", or take it as an argument.'],
])("code is sent only where the importer can reach it: %#", async (layers, advice) => {
  const [message] = await verify(
    { layers },
    { "src/high/a.ts": "", "src/low/a.ts": 'import "../high/a"; // breaks: no-reverse-dependency' },
  );
  expect(message).toContain(advice);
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
    /severity is not a known key\.\n.*"db", which is no layer\.$/,
  );
});
