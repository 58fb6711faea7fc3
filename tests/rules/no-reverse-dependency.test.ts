import { expect, test } from "vitest";
import { HIGH_LOW, verify } from "../support/tree.js";

const UP = "// breaks: no-reverse-dependency";
const withLow = (settings) => ({ layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], ...settings }] });

test("mayImport narrows a layer, and its description ends the message", async () => {
  const layers = [
    { name: "ui", files: "src/ui", mayImport: "app", description: "Screens only." },
    { name: "app", files: "src/app" },
    { name: "store", files: "src/store" },
  ];
  const messages = await verify(
    { layers },
    {
      "src/ui/a.ts": `import "../app/a";\nimport "../store/a"; ${UP}`,
      "src/app/a.ts": 'import "../store/a";',
      "src/store/a.ts": "",
    },
  );
  expect(messages).toEqual([
    'Layer "ui" imports layer "store" (src/store/a.ts), which is not in its mayImport. Go through "app", or add "store" to mayImport. Screens only.',
  ]);
});

test.each([
  withLow({ mayImportTypes: "high" }),
  withLow({ mayImportTypes: "*" }),
  { ...HIGH_LOW, checkTypeImports: false },
])("types cross where the config says so, and values do not", async (config) => {
  await verify(config, {
    "src/low/a.ts": `import type { A } from "../high/a";
        import { type B } from "../high/a";
        export type * from "../high/a";
        import { type C, d } from "../high/a"; ${UP}
        import {} from "../high/a"; ${UP}`,
  });
});

test.each([false, true])("with checkTests: %s", async (checkTests) => {
  const text = `import "/src/high/a"; ${checkTests ? UP : ""}`;
  const names = [
    "a.test.ts",
    "a.spec.js",
    "a.stories.tsx",
    "__tests__/a.ts",
    "__mocks__/a.ts",
    "test/a.ts",
    "e2e/a.ts",
  ];
  await verify(
    { ...HIGH_LOW, checkTests },
    {
      ...Object.fromEntries(names.map((name) => [`src/low/${name}`, text])),
      "src/low/tests/package.json": {},
      "src/low/tests/a.ts": `import "../../high/a"; ${UP}`,
    },
    { folder: "tests/project" },
  );
});

test("an exception covers its own edge only", async () => {
  await verify(
    { ...HIGH_LOW, exceptions: [{ from: "src/low/a.ts", to: "src/high/card.ts", reason: "Moving." }] },
    {
      "src/high/card.ts": "",
      "src/low/a.ts": `import "../high/card";\nimport "../high/menu"; ${UP}`,
      "src/low/b.ts": `import "../high/card"; ${UP}`,
    },
  );
});

test("an ignored file gets no report, and imports of it are judged", async () => {
  await verify(
    { ...HIGH_LOW, ignore: "**/*.gen.ts" },
    {
      "src/high/a.gen.ts": "",
      "src/low/a.gen.ts": 'import "../high/a.gen";',
      "src/low/b.ts": `import "../high/a.gen"; ${UP}`,
    },
  );
});
