import { expect, test } from "vitest";
import { command } from "../support/cli.js";
import { project } from "../support/tree.js";

const CONFIG = {
  layers: [
    { name: "app", files: "src/app", globals: { own: "console" } },
    { name: "feature", files: "src/<feature>", isolated: true, description: "One screen each." },
    { name: "shared", files: "src/shared" },
  ],
  exceptions: [{ from: "src/shared", to: "src/app", reason: "Moving." }],
};
const FILES = {
  "lib.js": 'export { a } from "./src/app/a.js"; export { b } from "./src/shared/b.js";',
  "src/app/a.js": "",
  "src/shared/b.js": "",
  "src/cart/uses-b.js": 'import { b } from "../../lib.js";',
};

test("it says why a file that does not exist yet is in its layer, and why an import is refused", async () => {
  const { status, stdout } = await command(
    project(CONFIG, FILES).path("src/cart"),
    "explain",
    "new.js",
    "../../lib.js",
  );
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "src/cart/new.js (not on disk)

      Layer         feature: One screen each.
      Module        src/cart (<feature> is "cart")
      Because       "src/<feature>" covers it
      May import    its own layer, "shared"
      Siblings      closed
      Database      may not use drivers
      Others own    "console" (app)

      "../../lib.js" reaches:
        lib.js (in no layer): allowed
        src/app/a.js (layer "app"): refused
          through lib.js
          no-reverse-dependency: Layer "feature" imports the higher layer "app" (src/app/a.js) through lib.js. Move what it needs to "feature" or below, or have "app" pass it in. One screen each.
        src/shared/b.js (layer "shared"): allowed
          through lib.js

    The import of "../../lib.js" is refused.
    "
  `);
});

test("JSON has the losing patterns, and judges an import by the names that the file takes", async () => {
  const { root } = project(CONFIG, FILES);
  const json = async (...args) => JSON.parse((await command(root, "explain", ...args, "--format", "json")).stdout);
  expect(await json("src\\shared\\b.js", "../app/a.js")).toMatchObject({
    file: "src/shared/b.js",
    allowed: true,
    configs: [
      {
        layer: "shared",
        matches: [
          { layer: "shared", outcome: "wins" },
          { layer: "feature", outcome: "less literal" },
        ],
        reaches: [{ target: "src/app/a.js", breach: { state: "excepted", reason: "Moving." } }],
      },
    ],
  });
  expect(await json("src/cart/uses-b.js", "../../lib.js")).toMatchObject({
    allowed: true,
    configs: [{ reaches: [{ target: "lib.js" }, { target: "src/shared/b.js" }] }],
  });
  expect(await json("src/stray.js")).toMatchObject({
    allowed: null,
    problems: [{ rule: "no-unassigned-file" }],
    configs: [{ layer: null }],
  });
  expect(await json("src/cart/a.css")).toMatchObject({ linted: false, configs: [{ layer: "feature" }] });
});
