import { posix } from "node:path";
import { expect, test } from "vitest";
import { command, expectRefusal } from "../support/cli.js";
import { project } from "../support/tree.js";

const CONFIG = {
  layers: [
    { name: "main", files: "src/main.ts" },
    { name: "feature", files: "src/features/<feature>", isolated: true, entry: "index.ts" },
    { name: "lib", files: "src/lib/<lib>", acyclic: true },
    { name: "store", files: "src/store", database: true, packages: { own: "stripe" } },
    { name: "kit", files: "src/kit", leaf: true },
  ],
  forbid: [
    { from: "src/features/*/ui", to: "src/store", reason: "Views get their data passed in." },
    { packages: "router", names: "useParams", reason: "Use useTypedParams." },
    { to: "src/kit/old.ts", warn: true, reason: "Use id.ts." },
  ],
};
const FILES = {
  "package.json": { dependencies: { pg: "8", zod: "4", router: "1" } },
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
  "src/main.ts": "",
  "src/features/cart/index.ts": "",
  "src/features/cart/model.ts": "",
  "src/features/cart/ui/list.ts": "",
  "src/features/user/index.ts": "",
  "src/lib/dates/index.ts": 'import "../text/index.js";',
  "src/lib/text/index.ts": "",
  "src/lib/text/case/internal/table.ts": "",
  "src/store/rows.ts": "",
  "src/kit/id.ts": "",
  "src/kit/old.ts": "",
};

async function where(cwd, ...targets) {
  const { status, stdout, stderr } = await command(cwd, "where", ...targets, "--format", "json");
  expect(stderr).toBe("");
  const answer = JSON.parse(stdout);
  expect(status).toBe(answer.places.length > 0 ? 0 : 1);
  return { ...answer, paths: answer.places.map(({ path }) => path) };
}

test("it lists layers and modules, lowest first", async () => {
  const { status, stdout } = await command(project(CONFIG, FILES).root, "where", "src/store/rows.ts", "src/lib/dates");
  expect(status).toBe(0);
  expect(stdout).toMatchInlineSnapshot(`
    "A new file could import "src/store/rows.ts" and "src/lib/dates" in these places, lowest first:

      lib      src/lib/dates
               src/lib/<new> (a new module)
      feature  src/features/cart (but not in "src/features/cart/ui")
               src/features/user
               src/features/<new> (a new module)
      main     src/main.ts (this file itself)
    "
  `);
});

test.for([
  [["src/store/rows.ts"]],
  [["src/lib/dates/index.ts", "zod"]],
  [["src/features/cart/model.ts", "src/kit/id.ts"]],
  [["src/lib/text/case/internal/table.ts"]],
  [["pg", "node:fs"]],
  [["src/features/cart/index.ts", "src/store/rows.ts"]],
])("ESLint accepts a new file that imports %j in just the folders that it lists", async ([targets]) => {
  const tree = project(CONFIG, FILES);
  const { places } = await where(tree.root, ...targets);
  const folders = new Set(["src/features/other", "src/lib/other", "src/lib/text/case"]);
  for (const name of Object.keys(FILES)) if (/^src\/.*\//.test(name)) folders.add(posix.dirname(name));
  const isIn = (top, folder) => `${folder}/`.startsWith(`${top.replace("<new>", "other")}/`);
  for (const folder of folders) {
    const imports = targets.map((each) => (each.startsWith("src/") ? `./${posix.relative(folder, each)}` : each));
    const name = `${folder}/tried.ts`;
    tree.write({ [name]: imports.map((each, index) => `export * as m${index} from "${each}";`).join("\n") });
    const isAccepted = (await tree.lint({ only: [name] })).length === 0;
    tree.write({ [name]: null });
    const isListed = places.some(
      ({ path, except }) => isIn(path, folder) && !except.some((each) => isIn(each, folder)),
    );
    expect({ folder, isListed }).toEqual({ folder, isListed: isAccepted });
  }
});

test("with no place, it names the pair that conflicts and why", async () => {
  const { root } = project(CONFIG, FILES);
  const targets = ["src/kit/id.ts", "pg", "zod", "src/lib/text"];
  const { status, stdout } = await command(root, "where", ...targets);
  expect({ status, first: stdout.split("\n")[0] }).toEqual({
    status: 1,
    first: 'No place can import both "pg" and "src/lib/text": they conflict.',
  });
  expect((await where(root, ...targets)).conflict).toMatchObject({
    between: ["pg", "src/lib/text"],
    reasons: [
      { target: "pg", place: { path: "src/lib/dates" }, rule: "no-direct-db" },
      { target: "src/lib/text", place: { path: "src/store" }, rule: "no-reverse-dependency" },
    ],
  });
});

test("it names one that no place may import, and three that only conflict together", async () => {
  const layers = ["a", "b", "c"].map((name) => ({ name, files: name, packages: { deny: [name, "banned"] } }));
  const dependencies = { a: "1", b: "1", c: "1", free: "1" };
  const { root } = project({ layers }, { "package.json": { dependencies }, "a/x.ts": "", "b/x.ts": "", "c/x.ts": "" });
  expect((await where(root, "a", "banned")).conflict.between).toEqual(["banned"]);
  expect((await where(root, "a", "free", "b", "c")).conflict.between).toEqual(["a", "b", "c"]);
});

test("a file may be named as in an import, by an alias, with backslashes, and from any folder", async () => {
  const tree = project(CONFIG, FILES);
  const { places } = await where(tree.root, "src/lib/dates/index.ts");
  for (const typed of ["src/lib/dates/", "./src/lib/dates/index.js", "src\\lib\\dates\\index", "@/lib/dates"])
    expect((await where(tree.root, typed)).places).toEqual(places);
  expect((await where(tree.path("src/kit"), "../lib/dates")).places).toEqual(places);
});

test.for([
  ["src/lib/dtaes", 'Did you mean "src/lib/dates"?'],
  ["src/store/gone.ts", "is not a file, or a package"],
  ["@/store/gone", "is not a file, or a package"],
  ["routre", 'Did you mean "router"?'],
  ["src/store", "is a folder without an index file"],
])("%s exits with 2", async ([typed, text]) => {
  await expectRefusal(command(project(CONFIG, FILES).root, "where", "zod", typed), text);
});

test("a warning or a forbidden name rules out no place, and is mentioned", async () => {
  const { paths, cautions } = await where(project(CONFIG, FILES).root, "router", "src/kit/old.ts");
  expect(paths[0]).toBe("src/store");
  expect(cautions).toMatchObject([
    { target: "router", message: expect.stringContaining("Use useTypedParams.") },
    { target: "src/kit/old.ts", message: expect.stringContaining("Use id.ts.") },
  ]);
});

test("an exception opens a place, the baseline does not, and nor does a folder that is not checked", async () => {
  const exceptions = [{ from: "src/store", to: "src/features/user", reason: "Moving." }];
  const tree = project(
    { ...CONFIG, exceptions, ignore: "src/lib/text" },
    { ...FILES, "src/main.ts": 'import "./features/user/model.js";', "src/features/user/model.ts": "" },
  );
  await command(tree.root, "baseline");
  expect((await where(tree.root, "src/features/user/model.ts")).paths).toEqual(["src/store", "src/features/user"]);
});

test("a package that is not installed yet has its places once it is listed", async () => {
  const { root } = project(CONFIG, FILES);
  expect(await where(root, "stripe")).toMatchObject({
    places: [],
    conflict: null,
    placesOnceListed: [{ path: "src/store" }],
  });
});

test("in a workspace, it goes by every call, by public names and by each package.json", async () => {
  const manifest = (name, dependencies = {}) => ({ name, exports: { "./*": "./src/*/index.ts" }, dependencies });
  const { root } = project(
    [
      { name: "packages", checkPackages: true, layers: [{ name: "package", files: "packages/<name>", acyclic: true }] },
      { name: "runtime", layers: ["browser", "common"].map((name) => ({ name, files: `packages/*/src/${name}` })) },
    ],
    {
      "package.json": { workspaces: ["packages/*"] },
      "packages/core/package.json": manifest("core"),
      "packages/core/src/browser/index.ts": "",
      "packages/core/src/browser/private.ts": "",
      "packages/core/src/common/index.ts": "",
      "packages/editor/package.json": manifest("editor", { core: "*" }),
      "packages/editor/src/browser/index.ts": "",
      "packages/editor/src/common/index.ts": "",
      "packages/other/package.json": manifest("other"),
      "packages/other/src/browser/index.ts": "",
    },
  );
  for (const typed of ["core/browser", "packages/core/src/browser/index.ts"]) {
    expect(await where(root, typed)).toMatchObject({
      paths: ["packages/core/src/browser", "packages/editor/src/browser", "packages/<new>/src/browser"],
      placesOnceListed: [
        {
          path: "packages/other/src/browser",
          layers: [
            { config: "packages", layer: "package", module: "packages/other" },
            { config: "runtime", layer: "browser", module: "packages/other/src/browser" },
          ],
        },
      ],
    });
  }
  expect((await where(root, "packages/core/src/browser/private.ts")).paths).toEqual(["packages/core/src/browser"]);
});

test("it finds layers that go by a file's name, that are still empty, and folders where there are no layers", async () => {
  const layers = [
    { name: "jobs", files: "src/jobs" },
    { name: "controller", files: "src/**/*.controller.ts" },
    { name: "service", files: "src/**/*.service.ts" },
  ];
  const files = { "src/user/user.controller.ts": "", "src/user/user.service.ts": "", "src/user/view/a.ts": "" };
  expect((await where(project({ layers }, files).root, "src/user/user.controller.ts")).paths).toEqual([
    "src/user/<new>.controller.ts",
    "src/jobs",
  ]);
  const forbid = [{ from: "src/user/view", packages: "node:fs", reason: "No." }];
  expect((await where(project({ forbid }, files).root, "fs")).places).toEqual([
    { path: ".", kind: "folder", layers: [], except: ["src/user/view"] },
  ]);
});

test("a warning that is raised to an error refuses, in explain too", async () => {
  const { root } = project(CONFIG, FILES, { rules: { "layer-boundaries/no-discouraged-import": "error" } });
  expect((await where(root, "src/kit/old.ts")).conflict.reasons).toMatchObject([{ rule: "no-discouraged-import" }]);
  expect(await command(root, "explain", "src/store", "../kit/old.js")).toMatchObject({ status: 1 });
});

test("it tries the extensions that the code has, since a pattern may go by them", async () => {
  const config = {
    layers: [
      { name: "view", files: "src/**/*.jsx" },
      { name: "logic", files: "src/**/*.js" },
      { name: "dialog", files: "new-file-dialog/<part>" },
    ],
    forbid: [{ from: "new-file-dialog/**/*.js", packages: "fs", reason: "No." }],
  };
  const { root } = project(config, { "src/a/View.jsx": "", "src/a/logic.js": "", "new-file-dialog/open/a.js": "" });
  expect((await where(root, "src/a/View.jsx")).paths).toEqual(["src/<new>.jsx"]);
  expect((await where(root, "fs")).paths).toEqual(["src/<new>.js", "src/<new>.jsx"]);
  expect((await where(root, "path")).paths.slice(0, 2)).toEqual(["new-file-dialog/open", "new-file-dialog/<new>"]);
  expect(await command(root, "explain", "new-file-dialog/save", "fs")).toMatchObject({ status: 1 });
});

test("an alias that a broken tsconfig hides is refused with that cause", async () => {
  const { root } = project(CONFIG, { ...FILES, "tsconfig.json": "{" });
  await expectRefusal(command(root, "where", "@/lib/dates"), "tsconfig.json");
});

test("a pattern with any extension gives a place with a real one", async () => {
  const tree = project({ layers: [{ name: "app", files: "src/*.*" }] }, { "src/main.ts": "" });
  const { places } = JSON.parse((await command(tree.root, "where", "src/main.ts", "--format", "json")).stdout);
  expect(places.map(({ path }) => path)).toEqual(["src/<new>.ts"]);
});

test("a pattern for folders with a dot in their names gives a new module", async () => {
  const tree = project({ layers: [{ name: "plugin", files: "src/plugin.<name>" }] }, { "src/plugin.mail/a.ts": "" });
  const { places } = JSON.parse((await command(tree.root, "where", "node:path", "--format", "json")).stdout);
  expect(places.map(({ path }) => path)).toEqual(["src/plugin.mail", "src/plugin.<new>"]);
});
