import { expect, test } from "vitest";
import { project, verify, letTimePass } from "./support/tree.js";

const SIBLING = "// breaks: format-isolation";
const layer = (more) => ({
  name: "feature",
  files: "src/<feature>",
  markers: ["index.ts", "ui"],
  isolated: true,
  ...more,
});

test("a marked folder is a module whatever lies below it, and a file in none has the matched folder", async () => {
  const messages = await verify(
    { layers: [layer()] },
    {
      "src/shop/cart/add/index.ts": 'import "./parts/one/index";',
      "src/shop/cart/add/parts/one/index.ts": "",
      "src/shop/cart/drop/ui/a.ts": `import "../../add"; ${SIBLING}`,
      "src/shop/loose.ts": `import "./cart/other";\nimport "./cart/add"; ${SIBLING}`,
      "src/shop/cart/other.ts": "",
    },
  );
  expect(messages.map((message) => message.split(" (")[0]).sort()).toEqual([
    'Feature "shop" imports its sibling "shop/cart/add"',
    'Feature "shop/cart/drop" imports its sibling "shop/cart/add"',
  ]);
});

test("entry and isolated.except start at the marked folder, and take the whole value", () =>
  verify(
    { layers: [{ name: "app", files: "app" }, layer({ entry: "index.ts", isolated: { except: "@x/<feature>.ts" } })] },
    {
      "src/cart/add/index.ts": `import "../../user/@x/cart/add";\nimport "../../user/@x/cart"; ${SIBLING}`,
      "src/user/index.ts": "",
      "app/a.ts": 'import "../src/cart/add";\nimport "../src/cart/add/inner"; // breaks: no-private-import',
    },
  ));

test("a layer needs no placeholder, and a marker may hold a wildcard", () =>
  verify(
    { layers: [layer({ files: "src", markers: "*.module.ts" })] },
    { "src/a/a.module.ts": 'import "./deep/a";', "src/g/b/b.module.ts": `import "../../a/a.module"; ${SIBLING}` },
  ));

test("a deeper layer gets the value of the marked module around it", () =>
  verify(
    { layers: [layer(), { name: "api", files: "src/**/api", isolated: true }] },
    {
      "src/cart/add/index.ts": `import "./api/a";\nimport "../drop/api/a"; ${SIBLING}`,
      "src/cart/drop/index.ts": "",
    },
  ));

test("an editor sees a new marker", async () => {
  const tree = project({ layers: [layer()] }, { "src/g/a/a.ts": 'import "../b/b";', "src/g/b/b.ts": "" });
  await tree.verify();
  tree.write({ "src/g/b/index.ts": "", "src/g/a/a.ts": `import "../b/b"; ${SIBLING}` });
  letTimePass();
  await tree.verify();
});

test("markers that mark nothing are reported", async () => {
  const reports = await project({ layers: [layer({ markers: "indx.ts" })] }, { "src/a/index.ts": "" }).lint({
    only: ["eslint.config.mjs"],
  });
  expect(reports).toMatchObject([{ rule: "valid-config", message: expect.stringContaining("mark no module") }]);
});
