import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

const UP = "// breaks: no-reverse-dependency";
const BOTH = {
  "src/high/card.ts": "export const card = 1; export default 1;",
  "src/low/hash.ts": "export const hash = 1;",
};
const [CARD, HASH] = ['"../src/high/card"', '"../src/low/hash"'];

test.each([
  ["index.ts", `export { card } from ${CARD}; export { hash } from ${HASH};`],
  ["index.ts", `export * from ${CARD}; export * from ${HASH};`],
  ["index.ts", `import one from ${CARD}; import { hash } from ${HASH}; export { one as card, hash };`],
  ["index.ts", `export * as card from ${CARD}; export const hash = 1;`],
  ["index.cjs", `module.exports = { card: require(${CARD}).card, ...require(${HASH}) };`],
  ["index.cjs", `const { card } = require(${CARD}); exports.card = card; module.exports.hash = require(${HASH}).hash;`],
  ["index.cjs", `Object.assign(module.exports, require(${CARD}), require(${HASH}));`],
  [
    "index.vue",
    `<!-- <script>"</script> -->\n<script lang="ts" generic="T extends A<B>">export { card } from ${CARD}; export * from ${HASH};</script>`,
  ],
  ["index.svelte", `<script module>export { card } from ${CARD}; export * from ${HASH};</script>\n<p>it's</p>`],
  ["index.astro", `---\nexport { card } from ${CARD}; export * from ${HASH};\n---\n<p />`],
])("lib/%s relays name by name: %s", async (name, text) => {
  const barrel = `"../../lib/${name}"`;
  const messages = await verify(
    HIGH_LOW,
    {
      ...BOTH,
      [`lib/${name}`]: text,
      "src/low/a.ts": `import { hash } from ${barrel};
      const { hash: again } = await import(${barrel});
      import { card } from ${barrel}; ${UP}
      import * as all from ${barrel}; ${UP}
      import { missing } from ${barrel}; ${UP}
      import ${barrel}; ${UP}`,
    },
    { only: ["src/low/a.ts"] },
  );
  expect(messages[0]).toContain(`(src/high/card.ts) through lib/${name}.`);
});

test("export * does not pass the default export on, while module.exports = require() does", async () => {
  const files = {
    ...BOTH,
    "src/low/one.ts": "export default 1;",
    "lib/stars.ts": `export * from "../src/low/one"; export * from ${CARD};`,
    "lib/whole.cjs": `Object.assign(module.exports, require("../src/low/one"), require(${CARD}));`,
    // The barrel has no such name, so the import counts as one of all that the barrel has.
    "src/low/a.ts": `import one from "../../lib/stars"; ${UP}\nimport other from "../../lib/whole.cjs";`,
  };
  await verify(HIGH_LOW, files, { only: ["src/low/a.ts"] });
});

test("a name that is declared there leads to all that the file imports", async () => {
  const files = {
    ...BOTH,
    "lib/one.ts": 'import "./two"; export const one = 1;',
    "lib/two.js": `import ${CARD};`,
    "lib/two.d.ts": "",
  };
  const [message] = await verify(HIGH_LOW, { ...files, "src/low/a.ts": `import { one } from "../../lib/one"; ${UP}` });
  expect(message).toContain("through lib/one.ts → lib/two.js");
  await verify(
    { ...HIGH_LOW, checkIndirect: false },
    { ...files, "src/low/a.ts": 'import { one } from "../../lib/one";' },
  );
});

test("a type-only hop makes the whole way type-only", async () => {
  const layers = [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], mayImportTypes: "high" }];
  await verify(
    { layers },
    {
      ...BOTH,
      "lib/index.ts": `export type { card as Card } from ${CARD}; export { card } from ${CARD};`,
      "src/low/a.ts": `import { Card, type card } from "../../lib";\nimport { card as value } from "../../lib"; ${UP}`,
    },
  );
});

test("a layered relay answers for itself", async () => {
  await verify(HIGH_LOW, {
    ...BOTH,
    "src/low/relay.ts": `export * from "../high/card"; ${UP}`,
    "src/low/a.ts": 'import { card } from "./relay";',
  });
});

test.each([
  ["re-exports", (next) => `export * from "./${next}"; export * from "./0";`],
  ["imports", (next) => `import "./${next}"; export const card = 1;`],
])("a chain of 10,000 %s ends", async (_, textFor) => {
  const chain = Object.fromEntries(
    Array.from({ length: 10_000 }, (_, index) => [`lib/${index}.ts`, textFor(index + 1)]),
  );
  const layers = [...HIGH_LOW.layers, { name: "store", files: "src/store", database: true }];
  const files = {
    ...BOTH,
    ...chain,
    "lib/10000.ts": `export * from ${CARD};`,
    "src/low/a.ts": `import { card } from "../../lib/0"; ${UP}`,
  };
  const [message] = await verify({ layers }, files, { only: ["src/low/a.ts"] });
  expect(message).toContain("lib/4.ts → (9991 more) → lib/9996.ts");
});

const nested = (open, close, depth, middle = "1") => open.repeat(depth) + middle + close.repeat(depth);

test.each([
  ["cannot be parsed (line 2", "\nexport const = 1;"],
  ["cannot be parsed (line 3001", `${"type A = Array<B>\n".repeat(3000)}export const = 1;`],
  ["is larger than 5 MB", ";".repeat(5 * 1024 * 1024 + 1)],
  ["nests deeper than 1,000", nested("[", "]", 1001)],
  ["nests deeper than 1,000", nested('["]",/]/,', "]", 50_000)],
  ["nests deeper than 1,000", nested("`${", "}`", 50_000)],
  ["nests deeper than 1,000", nested("<a>;", "</a>", 50_000)],
  ["nests deeper than 1,000", `type A = ${nested("A<B,", ">", 50_000)}`],
  ...["!", "a=>", "a?b:", "if(a)b;else ", "if(a)\n", "new\n", "a+", "a.", "a="].map((link) => [
    "nests deeper than 1,000",
    nested(link, "", 200_000, "a"),
  ]),
])("a followed file that %s is reported on the import (%#)", async (cause, text) => {
  const files = { "lib/a.tsx": text, "src/low/a.ts": 'import "../../lib/a"; // breaks: no-unresolved-import' };
  const [message] = await verify(HIGH_LOW, files, { only: ["src/low/a.ts"] });
  expect(message).toContain(`"lib/a.tsx", which cannot be checked. That file ${cause}`);
});

test.each([
  nested("[", "]", 1000),
  `const a = "${"(".repeat(2000)}"; // ${"[".repeat(2000)}\nconst b = /${"\\(".repeat(2000)}/, c = \`${"{".repeat(2000)}\`;`,
  "a = b(c) < d\n".repeat(5000),
  `type A = ${'| "a"\n'.repeat(9000)}`,
  `<ul>${"<li a={1}>it's <br /></li>".repeat(3000)}</ul>`,
  "a = 1 << 3;\n".repeat(3000),
  "type A = Array<B>\n".repeat(3000),
  `<ul>${"<li>{a && <b>https://a.example</b>}</li>\n".repeat(3000)}</ul>`,
  "if (a) { b(); }\n".repeat(3000),
  "if (a<b) c()\n".repeat(3000),
  `<p>${"so it goes :( ".repeat(3000)}</p>`,
])("a file that is long rather than deep is followed (%#)", async (text) => {
  await verify(
    HIGH_LOW,
    { ...BOTH, "lib/a.tsx": `import ${CARD};\n${text}`, "src/low/a.ts": `import "../../lib/a"; ${UP}` },
    { only: ["src/low/a.ts"] },
  );
});

test.skipIf(process.getuid?.() === 0)("a followed file that cannot be read is reported on the import", async () => {
  const tree = project(HIGH_LOW, { "lib/a.ts": "", "src/low/a.ts": 'import "../../lib/a";' });
  chmodSync(tree.path("lib/a.ts"), 0);
  expect(await tree.lint({ only: ["src/low/a.ts"] })).toMatchObject([
    { message: expect.stringContaining("cannot be read (EACCES)") },
  ]);
});

test.each([
  ["a.ts", `export { card } from ${CARD}; export type card = 1;`],
  ["a.cjs", `if (a) exports.card = require(${CARD}).card; else exports.card = require(${HASH}).hash;`],
  ["a.cjs", `if (a) module.exports = require("./b.cjs"); else module.exports = require(${CARD});`],
])("a name that lib/%s exports twice leads both ways: %s", async (name, text) => {
  await verify(HIGH_LOW, {
    ...BOTH,
    [`lib/${name}`]: text,
    "lib/b.cjs": "exports.card = 1;",
    "src/low/a.ts": `import { card } from "../../lib/${name}"; ${UP}`,
  });
});

test.each(['export type { card } from "./second";', 'export type * from "./second";', `export type * from ${CARD};`])(
  "a name stays a type all the way behind %s",
  async (first) => {
    const config = { layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], mayImportTypes: ["high"] }] };
    await verify(config, {
      ...BOTH,
      "lib/first.ts": first,
      "lib/second.ts": 'export { card } from "./third";',
      "lib/third.ts": `export { card } from ${CARD};`,
      "src/low/a.ts": `import { card } from "../../lib/first";\nimport { card as value } from "../../lib/second"; ${UP}`,
    });
  },
);

test("an exception may name the file that is imported, in place of what lies behind it", async () => {
  const exceptions = [{ from: "src/low/a.ts", to: "lib/index.ts", reason: "Old." }];
  await verify(
    { ...HIGH_LOW, exceptions },
    {
      ...BOTH,
      "lib/index.ts": `export * from ${CARD};`,
      "src/low/a.ts": 'import { card } from "../../lib";',
      "src/low/b.ts": `import { card } from "../../lib"; ${UP}`,
    },
  );
});

test("a file with a chain of 9,000 operators is followed, after many others too", async () => {
  // After the first hundred files, oxc hands its trees over in another way.
  const relays = Array.from({ length: 110 }, (_, index) => [
    `lib/${index}.ts`,
    `export { card } from "./${index + 1}";`,
  ]);
  const files = {
    ...BOTH,
    ...Object.fromEntries(relays),
    "lib/110.ts": `export * from ${CARD};\nexport const text = ""${'+"a"'.repeat(9000)};`,
    "src/low/a.ts": `import { card } from "../../lib/0"; ${UP}`,
  };
  await verify(HIGH_LOW, files, { only: ["src/low/a.ts"] });
});
