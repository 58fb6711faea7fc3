// What the engine shares between files must never change a verdict.
import { expect, test } from "vitest";
import { configText, HIGH_LOW, project, verify } from "./support/tree.js";

/** Lints the files one by one in the given order, so that a pass in the first could be remembered for the next. */
async function rulesInTurn(config, files, names, options) {
  const tree = project(config, files, options);
  const eslint = tree.eslint();
  const found = [];
  for (const name of names) found.push(tree.reportsIn(await eslint.lintFiles(name)).map(({ rule }) => rule));
  return found;
}

const modules = (settings) => ({ layers: [{ name: "feature", files: "src/<feature>", ...settings }] });

test.each([
  ["a sibling", modules({ isolated: true }), "model", "format-isolation"],
  ["a file past the entry", modules({ entry: "index.ts" }), "model", "no-private-import"],
  ["an internal file", modules({}), "internal/sum", "no-private-import"],
  ["a cycle", modules({ acyclic: true }), "model", "no-cycle"],
])("a pass inside a module is not remembered for %s", async (_, config, target, rule) => {
  const files = {
    "src/cart/model.ts": 'import "../user/index";',
    "src/cart/internal/sum.ts": "",
    "src/cart/view.ts": `import "./${target}";`,
    "src/user/index.ts": "",
    "src/user/view.ts": `import "../cart/${target}";`,
  };
  expect(await rulesInTurn(config, files, ["src/cart/view.ts", "src/user/view.ts"])).toEqual([[], [rule]]);
});

test("a driver that one file of a layer may use is still refused to the next", async () => {
  const files = {
    "package.json": { dependencies: { pg: "*" } },
    "src/high/a.ts": "",
    "src/low/client.ts": 'import "pg";',
    "src/low/other.ts": 'import "pg";',
  };
  const config = { ...HIGH_LOW, database: { files: "src/low/client.ts" } };
  expect(await rulesInTurn(config, files, ["src/low/client.ts", "src/low/other.ts"])).toEqual([[], ["no-direct-db"]]);
});

test.each([false, true])(
  "a pass of a type, of another name or by an exception is not remembered (database: %s)",
  async (database) => {
    await verify(
      {
        layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], mayImportTypes: ["high"], database }],
        exceptions: [{ from: "src/low/first.ts", to: "src/high/b.ts", reason: "Old." }],
      },
      {
        "src/high/a.ts": "export class A {}",
        "src/high/b.ts": "",
        "src/low/own.ts": "export const own = 1;",
        "lib/index.ts": 'export { A } from "../src/high/a";\nexport { own } from "../src/low/own";',
        "src/low/first.ts": `import type { A } from "../high/a";
        import "../high/a"; // breaks: no-reverse-dependency
        import { own } from "../../lib";
        import { A as B } from "../../lib"; // breaks: no-reverse-dependency
        import "../high/b";`,
        "src/low/second.ts": 'import "../high/b"; // breaks: no-reverse-dependency',
      },
    );
  },
);

test("files of one folder that a pattern tells apart each have their own layer", async () => {
  await verify(
    {
      layers: [
        { name: "controller", files: "src/*.controller.ts" },
        { name: "named", files: "src/main.ts" },
        { name: "rest", files: "src" },
      ],
    },
    {
      "src/a.controller.ts": 'import "./b.controller";\nimport "./main";',
      "src/b.controller.ts": "",
      "src/main.ts": 'import "./b.controller"; // breaks: no-reverse-dependency',
      "src/service.ts": 'import "./main"; // breaks: no-reverse-dependency',
    },
  );
});

test.each([
  ["a wildcard at any depth", ["src/**/use-*"]],
  ["an exclusion", ["src/a/b", "!src/a/b/plain.ts"]],
])("%s tells the files of one folder apart", async (_, files) => {
  await verify(
    {
      layers: [
        { name: "high", files },
        { name: "low", files: "src" },
      ],
    },
    {
      "src/a/b/use-cart.ts": 'import "./plain";',
      "src/a/b/plain.ts": 'import "./use-cart"; // breaks: no-reverse-dependency',
    },
  );
});

test("one spelling leads to different files from different folders, and different spellings to one", async () => {
  await verify(HIGH_LOW, {
    "src/high/a.ts": "",
    "src/high/use.ts": 'import "./a";\nimport "raw!../high/a";\nimport ".";',
    "src/high/index.ts": "",
    "src/low/high/a.ts": "",
    "src/low/use.ts": `import "./high/a";
      import "../high/a"; // breaks: no-reverse-dependency
      import "raw!../high/a"; // breaks: no-reverse-dependency
      import ".";`,
    "src/low/deep/use.ts": `import "../high/a";
      import "raw!../high/a";
      import "./../../high/a"; // breaks: no-reverse-dependency`,
  });
});

test.each([
  ["#a", { imports: { "#a": { require: "./src/high/a.js", default: "./src/low/a.js" } } }],
  ["own", { name: "own", exports: { require: "./src/high/a.js", default: "./src/low/a.js" } }],
])("each file's way of loading %s picks its own condition", async (name, manifest) => {
  await verify(HIGH_LOW, {
    "package.json": manifest,
    "src/high/a.js": "",
    "src/low/a.js": "",
    "src/low/use.js": `import "${name}";\nrequire("${name}"); // breaks: no-reverse-dependency`,
    "src/low/use.mts": `import "${name}";`,
    "src/low/use.cts": `import "${name}"; // breaks: no-reverse-dependency`,
  });
});

test("each call judges the files in no layer by its own settings", async () => {
  const calls = ["hidden", "secret"].map((name) => ({ ...HIGH_LOW, name, internalFolders: name }));
  const messages = await verify(calls, {
    "src/high/a.ts": "",
    "src/low/hidden/a.ts": "",
    "src/low/secret/a.ts": "",
    "tool.ts": `import "./src/low/hidden/a"; // breaks: no-private-import
      import "./src/low/secret/a"; // breaks: no-private-import`,
  });
  expect(messages.map((message) => message.split(" ")[0])).toEqual(["[hidden]", "[secret]"]);
});

test("one config object that two config files share has a root under each", async () => {
  const files = { "src/high/a.ts": "", "src/low/a.ts": 'import "../high/a";' };
  const nested = Object.fromEntries(Object.entries(files).map(([name, text]) => [`nested/${name}`, text]));
  const config = {
    "eslint.layers.mjs": configText(HIGH_LOW),
    "eslint.config.mjs": 'export { default } from "./eslint.layers.mjs";',
    "nested/eslint.config.mjs": 'export { default } from "../eslint.layers.mjs";',
  };
  expect(
    await rulesInTurn(HIGH_LOW, { ...files, ...nested, ...config }, ["src/low/a.ts", "nested/src/low/a.ts"]),
  ).toEqual([["no-reverse-dependency"], ["no-reverse-dependency"]]);
});

test("an import that reaches several breaches gets the report of the first rule", async () => {
  await verify(HIGH_LOW, {
    "package.json": { dependencies: { pg: "*" } },
    "src/high/a.ts": "",
    "lib/index.ts": 'import "../src/high/a";\nimport "pg";\nimport "missing";',
    "src/low/a.ts": 'import "../../lib"; // breaks: no-direct-db',
  });
});

test("a baseline entry for a breach that an exception permits is stale", async () => {
  const breaches = [{ file: "src/low/a.ts", rule: "no-reverse-dependency", target: "src/high/a.ts" }];
  const tree = project(
    { ...HIGH_LOW, exceptions: [{ from: "src/low", to: "src/high", reason: "Old." }] },
    { "src/high/a.ts": "", "src/low/a.ts": 'import "../high/a";', "layers-baseline.json": { version: 1, breaches } },
  );
  expect(await tree.lint()).toMatchObject([
    { rule: "valid-config", message: expect.stringContaining("The record for") },
  ]);
});

test("rules and options that differ from one file to the next each take effect", async () => {
  const files = {
    "src/high/a.ts": "",
    "src/low/off.ts": 'import "../high/a";',
    "src/low/on.ts": 'import "../high/a";',
    "src/low/a.ts": 'import "./b";',
    "src/low/b.ts": 'import "./a";',
  };
  const extra = `{ files: ["**/off.ts"], rules: { "layer-boundaries/no-reverse-dependency": "off" } },
    { files: ["**/b.ts"], rules: { "layer-boundaries/no-cycle": ["error", { files: true }] } },`;
  const names = ["off", "on", "off", "a", "b", "a"].map((name) => `src/low/${name}.ts`);
  const expected = [[], ["no-reverse-dependency"], [], [], ["no-cycle"], []];
  expect(await rulesInTurn(HIGH_LOW, files, names, { extra })).toEqual(expected);
});

test("with a call for each package, a file answers to its own and to those of the packages that it imports", async () => {
  for (const hasOwnRoots of [true, false]) {
    const callFor = (name) => {
      const at = hasOwnRoots ? "" : `packages/${name}/`;
      const layers = [
        { name: "ui", files: `${at}src/ui`, entry: "index.ts" },
        { name: "core", files: `${at}src/core` },
      ];
      return hasOwnRoots ? { root: `packages/${name}`, layers } : { layers };
    };
    const filesOf = (name) => ({
      [`packages/${name}/src/ui/index.ts`]: "",
      [`packages/${name}/src/ui/part.ts`]: "",
      [`packages/${name}/src/core/a.ts`]: 'import "../ui"; // breaks: no-reverse-dependency',
    });
    await verify(["a", "b", "c"].map(callFor), {
      ...Object.assign({}, ...["a", "b", "c"].map(filesOf)),
      "packages/b/tools/internal/a.ts": "",
      "packages/c/src/ui/use.ts": `import "../../../b/src/ui";
        import "../../../b/src/ui/part"; // breaks: no-private-import
        import "../../../b/tools/internal/a"; // breaks: no-private-import`,
      "tools/run.ts": 'import "../packages/c/src/ui/part"; // breaks: no-private-import',
    });
  }
});

test("with a call for each package, an import is followed through the other packages", async () => {
  const layers = [
    { name: "ui", files: "src/ui" },
    { name: "core", files: "src/core", packages: { deny: "lodash" } },
    { name: "leaf", files: "src/leaf", leaf: true, packages: { allow: "b" } },
  ];
  const messages = await verify(
    ["a", "b", "c"].map((name) => ({ root: name, layers })),
    {
      "package.json": { workspaces: ["*"], dependencies: { lodash: "4", pg: "8", zod: "4" } },
      ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}/package.json`, { name, exports: "./index.ts" }])),
      "a/index.ts": 'export { page } from "./src/ui/page";',
      "a/src/ui/page.ts": "export const page = 1;",
      "b/index.ts": 'export * from "./all"; ',
      "b/all.ts": 'export * from "c";',
      "c/index.ts": `export { page } from "a"; export { map } from "lodash"; export { z } from "zod"; export { Pool } from "pg";
        export { gone } from "gone"; export { half } from "./half.js";`,
      "c/half.js": "export {",
      "a/src/core/use.ts": `import { page } from "b"; // breaks: no-reverse-dependency
        import { map } from "b"; // breaks: no-restricted-package
        import { Pool } from "b"; // breaks: no-direct-db
        import { gone } from "b"; // breaks: no-unresolved-import
        import { half } from "b"; // breaks: no-unresolved-import
        import { z } from "b";`,
      "a/src/leaf/use.ts": 'import { z } from "b";\nimport { z as y } from "c"; // breaks: leaf-package',
    },
    { only: ["a/src"] },
  );
  expect(messages[0]).toContain("(src/ui/page.ts) through ../b/index.ts → ../b/all.ts → ../c/index.ts → index.ts.");
  expect(messages[4]).toContain('imports "../c/half.js" through ../b/index.ts → ../b/all.ts → ../c/index.ts,');
});
