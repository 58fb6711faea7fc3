// What the engine shares between files must never change a verdict.
import { expect, test } from "vitest";
import { HIGH_LOW, project, verify } from "./support/tree.js";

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
    "src/low/client.ts": 'import "pg";',
    "src/low/other.ts": 'import "pg";',
  };
  const config = { ...HIGH_LOW, database: { files: "src/low/client.ts" } };
  expect(await rulesInTurn(config, files, ["src/low/client.ts", "src/low/other.ts"])).toEqual([[], ["no-direct-db"]]);
});

test("a pass of a type, of another name or under an exception says nothing of the next import", async () => {
  await verify(
    {
      layers: [HIGH_LOW.layers[0], { ...HIGH_LOW.layers[1], mayImportTypes: ["high"] }],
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
});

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

test("import and require of one name each follow their own condition", async () => {
  await verify(HIGH_LOW, {
    "package.json": { imports: { "#a": { require: "./src/high/a.js", default: "./src/low/a.js" } } },
    "src/high/a.js": "",
    "src/low/a.js": "",
    "src/low/use.js": 'import "#a";\nrequire("#a"); // breaks: no-reverse-dependency',
  });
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
