import { expect, test } from "vitest";
import { command, expectRefusal } from "../support/cli.js";
import { HIGH_LOW, project } from "../support/tree.js";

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
    "The import of "../../lib.js" is refused.

      src/app/a.js (layer "app"): refused
        through lib.js
        no-reverse-dependency: Layer "feature" imports "a" from the higher layer "app" (src/app/a.js) through lib.js. Move that file to "feature" (src/cart), or have "app" pass it in. One screen each.
      lib.js (in no layer): allowed
      src/shared/b.js (layer "shared"): allowed
        through lib.js

    src/cart/new.js (not on disk) would be in layer "feature".

      Layer         feature: One screen each.
      Module        src/cart (<feature> is "cart")
      Because       "src/<feature>" covers it
      May import    its own layer, "shared"
      Siblings      may not be imported
      Database      may not use drivers
      Off limits    "console" (owned by app)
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

test.for(["src/search", "src/search/", "src\\search\\", "src/search/ui", "src/cart", "src/search.v2/"])(
  "it answers for the folder %s as for a new file in it",
  async (folder) => {
    const { root } = project(CONFIG, FILES);
    const { status, stdout } = await command(root, "explain", folder);
    expect({ status, verdict: stdout.split("\n")[0] }).toEqual({
      status: 0,
      verdict: expect.stringMatching(/^A new file in src\/[\w./]+\w (\(not on disk\) )?would be in layer "feature"\.$/),
    });
  },
);

test("a relative specifier starts in the folder, and a pattern may go by the extension", async () => {
  const layers = [CONFIG.layers[0], { name: "view", files: "src/<view>/**/*.tsx" }];
  const { root } = project({ layers }, FILES);
  const { status, stdout } = await command(root, "explain", "src/search", "../app/a.js", "-f", "json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    file: "src/search",
    isFolder: true,
    exists: false,
    configs: [{ layer: "view", module: "src/search", reaches: [{ breach: { rule: "no-reverse-dependency" } }] }],
  });
});

test.for([
  [["srcs/cart/uses-b.js"], 'Did you mean "src/cart/uses-b.js"?'],
  [["nothing"], '"nothing" is not on disk'],
  [["nothing.js", "-f", "json"], '"nothing.js" is not on disk'],
  [["src/cart/new.js", "../../nothing.js"], '"../../nothing.js" leads to no file'],
])("%j is not found, and exits with 2", async ([args, text]) => {
  const tree = project(CONFIG, FILES);
  await expectRefusal(command(tree.root, "explain", ...args), text);
});

test.for([
  ["src/shared/b.js", "../app/a.js", "is allowed, by an exception."],
  ["src/cart/a.test.js", "../app/a.js", "is allowed, as the file is not checked."],
  ["src/cart/uses-b", "../app/a.js", "is refused."],
  ["src/app/a.js", "../cart/use-b.js", 'were there. Did you mean "src/cart/uses-b.js"?'],
  ["src/cart/a.js", "../shared/planned.js", "is allowed. It leads to no file yet"],
  [
    "src/cart/a.js",
    "src/shared/b.js",
    'is refused. It is read as an import would be. To ask about the file of that path, pass "../shared/b.js".',
  ],
])("the first line for %s and %s says that it %s", async ([file, specifier, verdict]) => {
  const { stdout } = await command(project(CONFIG, FILES).root, "explain", file, specifier);
  expect(stdout.split("\n")[0]).toContain(verdict);
});

test("the text leaves out the calls that have no bearing, and the JSON keeps them", async () => {
  const { root } = project(
    [
      ...["client", "server"].map((name) => ({ ...HIGH_LOW, name: `the-${name}`, root: name })),
      { name: "the-bans", forbid: [{ from: "server", packages: "node:dns", reason: "No." }] },
    ],
    { "client/src/high/a.js": "", "client/src/low/a.js": "", "server/src/high/a.js": "", "server/src/low/a.js": "" },
  );
  const client = await command(root, "explain", "client/src/low/a.js", "../high/a.js");
  expect(client.stdout).toContain('client/src/low/a.js is in layer "low".');
  expect(client.stdout).not.toMatch(/the-server|the-bans|no layer|none/);
  const server = await command(root, "explain", "server/src/low/a.js");
  expect(server.stdout.match(/the-\w+/g).sort()).toEqual(["the-bans", "the-server"]);
  const { configs } = JSON.parse((await command(root, "explain", "client/src/low/a.js", "-f", "json")).stdout);
  expect(Object.fromEntries(configs.map(({ name, applies }) => [name, applies]))).toEqual({
    "the-client": true,
    "the-server": false,
    "the-bans": false,
  });
});

test("a new marker, or a new folder in a group, makes the module that it will make once it is written", async () => {
  const layers = [{ name: "feature", files: "src/<feature>", markers: "index.js", isolated: true }];
  const { root } = project({ layers }, { "src/cart/helper.js": "", "src/cart/add/index.js": "" });
  const statusOf = async (...args) => (await command(root, "explain", ...args)).status;
  expect(await statusOf("src/cart/remove/index.js", "../helper.js")).toBe(1);
  expect(await statusOf("src/cart/remove", "../helper.js")).toBe(1);
  expect(await statusOf("src/cart/index.js", "./add/index.js")).toBe(0);
  expect(await statusOf("src/cart/other.js", "./add/index.js")).toBe(1);
});
