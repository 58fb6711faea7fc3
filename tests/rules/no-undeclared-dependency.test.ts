import { expect, test } from "vitest";
import { expectCheckToAgree } from "../support/cli.js";
import { project, verify, letTimePass } from "../support/tree.js";

const NO = "// breaks: no-undeclared-dependency";
const CONFIG = { checkPackages: true };
const WORKSPACE = {
  "package.json": { workspaces: ["apps/*", "libs/*"], dependencies: { root: "1" }, devDependencies: { tool: "1" } },
  "tsconfig.json": { compilerOptions: { paths: { "~kit": ["./libs/kit/index.ts"], "~nx": ["./nx/index.ts"] } } },
  "libs/kit/package.json": { name: "kit", main: "index.ts" },
  "libs/kit/index.ts": "",
  "nx/project.json": {},
  "nx/index.ts": "",
};
const app = (manifest, files) => ({
  ...WORKSPACE,
  "apps/web/package.json": { name: "web", ...manifest },
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`apps/web/${name}`, text])),
});

test("the nearest package.json must list a package, in any field but devDependencies", async () => {
  const manifest = {
    dependencies: { a: "1", alias: "npm:real@1" },
    peerDependencies: { b: "1" },
    optionalDependencies: { c: "1" },
    devDependencies: { b: "1", dev: "1" },
    exports: "./index.ts",
  };
  const messages = await verify(
    CONFIG,
    app(manifest, {
      "index.ts": "",
      "a.ts": `import "a/deep"; import "alias"; import "b"; import "c"; import "web"; import "fs"; import "npm:other";
        import "root"; ${NO}
        import "dev"; ${NO}
        import "nowhere"; // breaks: no-unresolved-import`,
    }),
  );
  expect(messages.slice(0, 2)).toEqual([
    'apps/web/a.ts imports the package "root", which apps/web/package.json does not list. Add it to "dependencies" there.',
    expect.stringContaining('which apps/web/package.json lists only in "devDependencies"'),
  ]);
});

test("devDependencies serve imports that load nothing, in check too", async () => {
  const tree = project(
    CONFIG,
    app(
      { devDependencies: { dev: "1", "@types/scope__typed": "1" } },
      {
        "a.ts": 'import type { A } from "dev"; import type { B } from "@scope/typed"; import m from "dev/macro"; m();',
        "b.ts": 'import { A } from "dev"; export let a: A;',
        "c.d.ts": 'import "dev";',
        "d.ts": `import { A } from "dev"; new A(); ${NO}\nimport "@scope/typed"; ${NO}\nimport type {} from "tool"; ${NO}`,
      },
    ),
  );
  await tree.verify();
  await expectCheckToAgree(tree);
});

test.each([
  ["src/a.test.ts", true],
  ["src/test-setup.ts", true],
  ["vite.config.ts", true],
  ["jest.preset.js", true],
  [".tool.js", true],
  [".storybook/deep/main.ts", true],
  ["scripts/deep/seed.ts", true],
  ["src/mocks/a.ts", true],
  ["src/app.config.ts", false],
  ["src/scripts/a.ts", false],
  ["src/.hidden/a.ts", false],
])("%s is a dev file: %s", (name, isDev) =>
  verify(
    { checkPackages: { devFiles: "**/mocks" }, checkTests: true },
    app(
      { devDependencies: { dev: "1" } },
      { [name]: `import "dev"; import "tool"; ${isDev ? "" : `${NO}, no-undeclared-dependency`}` },
    ),
    { folder: ".work/scripts" },
  ),
);

test("a workspace package needs an entry by an alias too, and another project none", () =>
  verify(CONFIG, {
    ...app(
      {},
      { "a.ts": `import "kit"; ${NO}\nimport "~kit"; ${NO}\nimport "~nx";`, "a.config.ts": `import "kit"; ${NO}` },
    ),
    "main.ts": 'import "kit"; import "~kit"; import "root";',
  }));

test("a package.json that is no workspace package's has what those above it list", () =>
  verify(
    CONFIG,
    app(
      { dependencies: { a: "1" }, devDependencies: { dev: "1" } },
      { "esm/package.json": { type: "module" }, "esm/a.ts": `import "a";\nimport "dev"; ${NO}` },
    ),
  ));

test("an Nx project may use the root's dependencies, and workspace packages among its devDependencies", () =>
  verify(
    CONFIG,
    app(
      { devDependencies: { kit: "*", dev: "1" } },
      {
        "project.json": { name: "web" },
        "a.ts": `import "root"; import "kit";\nimport "tool"; ${NO}\nimport "dev"; ${NO}`,
      },
    ),
  ));

test("what a framework or host supplies needs no entry, installed or not", () =>
  verify(
    { ...CONFIG, virtualModules: "host" },
    {
      ...app(
        { devDependencies: { "@types/vscode": "1", host: "1" } },
        { "a.ts": 'import "server-only"; import "vscode"; import "host";' },
      ),
      "node_modules/server-only/index.js": "",
    },
  ));

test("a bundled workspace package needs an entry, though its source is unknown", () =>
  verify(CONFIG, {
    ...app({}, { "a.ts": `import "kit"; ${NO}` }),
    "libs/kit/package.json": { name: "kit", exports: "./dist/bundle.js" },
    "apps/other/package.json": { name: "other", dependencies: { kit: "*" } },
    "apps/other/a.ts": 'import "kit";',
  }));

test.each(["no-undeclared-dependency", "no-unresolved-import"])(
  "a baseline entry for %s holds, installed or not",
  async (rule) => {
    const files = {
      "package.json": {},
      "a.ts": 'import "ghost/deep";',
      "layers-baseline.json": { version: 1, breaches: [{ file: "a.ts", rule, target: "ghost/deep" }] },
    };
    for (const installed of [{}, { "node_modules/ghost/deep.js": "" }])
      expect(await project(CONFIG, { ...files, ...installed }).lint()).toEqual([]);
  },
);

test("an editor sees a new entry", async () => {
  const tree = project(CONFIG, app({}, { "a.ts": `import "kit"; ${NO}` }));
  await tree.verify();
  tree.write(app({ dependencies: { kit: "*" } }, { "a.ts": 'import "kit";' }));
  letTimePass();
  await tree.verify();
});

test.each([
  [{ verbatimModuleSyntax: true }, NO],
  [{}, ""],
])("with %j, import { type A } from a dev dependency is judged by whether it loads", (compilerOptions, mark) =>
  verify(CONFIG, {
    "package.json": { devDependencies: { dev: "1" } },
    "tsconfig.json": { compilerOptions },
    "src/a.ts": `import { type A } from "dev"; ${mark}\nimport type { B } from "dev";`,
  }),
);

test("bundleDependencies count as listed", () =>
  verify(CONFIG, app({ bundleDependencies: ["a"], devDependencies: { a: "1" } }, { "index.ts": 'import "a";' })));

test("a package.json that only sets type is no package", () =>
  verify(
    CONFIG,
    app(
      { dependencies: { a: "1" }, devDependencies: { dev: "1" } },
      {
        "test/package.json": { type: "commonjs" },
        "test/helper.ts": 'import "dev";',
        "src/esm/package.json": { type: "module" },
        "src/esm/a.ts": `import "a"; import "../b";\nimport "root"; ${NO}`,
        "src/b.ts": 'import "./esm/a";',
      },
    ),
  ));

test("the files of test runners and tools may use dev dependencies", () => {
  const names = ["cypress/support/e2e.ts", "src/a.cy.ts", "src/a.e2e-spec.ts", "src/a_test.js", "src/setupTests.ts"];
  const tools = ["vitest.setup.ts", "gulpfile.js", "karma.conf.js", "global-setup.ts"];
  const files = Object.fromEntries([...names, ...tools].map((name) => [name, 'import "dev";']));
  return verify(
    CONFIG,
    app({ devDependencies: { dev: "1" } }, { ...files, "src/ab-test.ts": `export * from "dev"; ${NO}` }),
  );
});

test("a dev file that shipped code loads is shipped", async () => {
  const messages = await verify(
    CONFIG,
    app(
      { dependencies: { a: "1" }, devDependencies: { dev: "1" } },
      {
        "scripts/seed.ts": 'import "./faker"; export type Seed = 1;',
        "scripts/faker.ts": 'import "dev";',
        "app.config.ts": 'import "a"; import type { A } from "dev";',
        "src/a.ts": `import "../app.config";\nimport type { Seed } from "../scripts/seed";\nimport "../scripts/seed"; ${NO}`,
      },
    ),
  );
  expect(messages).toEqual([expect.stringContaining('apps/web/scripts/faker.ts imports the package "dev"')]);
});
