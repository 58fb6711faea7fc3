import fc from "fast-check";
import { expect, test } from "vitest";
import { comparePlugin } from "../support/old-plugins.js";
import { empty, eslint, expectSameVerdicts, installed, samplesOf, someOf } from "../support/old-tools.js";

const rule = (zones, severity = "error", more = {}) => ({
  rules: { "import-x/no-restricted-paths": [severity, { zones, ...more }] },
});
const compareZones = (...blocks) => comparePlugin({ "import-x": "eslint-plugin-import-x" }, blocks);
const ORDER = [
  ...["cart", "user"].map((name) => ({
    target: `./src/features/${name}`,
    from: "./src/features",
    except: [`./${name}`],
  })),
  { target: "./src/features", from: "./src/app" },
  {
    target: ["./src/components", "./src/shared/"],
    from: ["./src/features", "./src/app"],
    message: "Shared code stays general.",
  },
];

test("zones that are an order become layers", async () => {
  const { calls } = await compareZones(rule(ORDER));
  expect(calls[0].forbid).toMatchObject([{ from: "regex:^src/features/(?<feature>cart|user)/" }]);
  expect(calls[0].layers).toMatchObject([
    { name: "app", files: "src/app" },
    { name: "features", files: "src/features" },
    { name: "components and shared", files: "src/{components,shared}", description: "Shared code stays general." },
  ]);
});

test.each([
  ["a feature without a zone", [rule(ORDER.slice(1))]],
  ["an exception", [rule([{ target: "src/shared", from: "src/app", except: ["./theme.js"] }])]],
  ["a warning", [rule(ORDER, "warn")]],
  ["basePath", [rule([{ target: "shared", from: ".", except: ["./shared"] }], "error", { basePath: "src" })]],
  ["globs", [rule([{ target: "./src/!(features)/**/*", from: "./src/features/**/*", except: ["**/index.js"] }])]],
  [
    "two negated groups",
    [rule([{ target: "./src/app/**/*", from: ["./src/!(app|shared)/**/*", "./src/shared/!(money.js)"] }])],
  ],
  [
    "packages",
    [
      rule([
        { target: "./src/app", from: "./node_modules", except: ["./react"] },
        { target: "./src/shared", from: "./node_modules/@acme" },
        ...ORDER,
      ]),
    ],
  ],
  ["a glob for one folder's own files", [rule([{ target: "./src/{app,shared}/*", from: "./src/*" }])]],
  [
    "blocks for some files",
    [
      { files: ["src/**"], ignores: ["**/model.js"], ...rule(ORDER) },
      { files: ["**/style.js"], rules: { "import-x/no-restricted-paths": "off" } },
    ],
  ],
  ["a block with a negated group", [{ files: ["src/!(features)/**"], ignores: ["**/style.js"], ...rule(ORDER) }]],
  [
    "other options for some files",
    [rule(ORDER), { files: ["src/shared/**"], ...rule([{ target: "src", from: "src/components" }]) }],
  ],
])("%s", async (_, blocks) => {
  await compareZones(...blocks);
});

const FOLDERS = ["src/app", "src/features", "src/features/cart", "src/features/user", "src/shared", "src/components"];
const GLOBS = [
  "src/**/index.js",
  "src/*",
  "src/features/*/*",
  "src/!(app)/**",
  "**/*.test.js",
  "src/{app,shared}/**/*.js",
];
const zone = fc.oneof(
  fc.record(
    {
      target: someOf([...FOLDERS, ...GLOBS]),
      from: someOf(FOLDERS),
      except: someOf(["./cart", "./index.js", "./text"]),
    },
    { requiredKeys: ["target", "from"] },
  ),
  fc.record(
    { target: someOf(FOLDERS), from: someOf(GLOBS), except: someOf(GLOBS) },
    { requiredKeys: ["target", "from"] },
  ),
);
const setting = fc.oneof(
  fc.constantFrom("off", "warn"),
  fc.array(zone, { minLength: 1, maxLength: 3 }).map((zones) => ["error", { zones }]),
);
const globs = someOf([...GLOBS.filter((glob) => !glob.includes("!")), ...FOLDERS.map((folder) => `${folder}/**`)]);
const block = fc.record(
  { files: globs, ignores: globs, rules: fc.record({ "import-x/no-restricted-paths": setting }) },
  { requiredKeys: ["rules"] },
);

test.each(samplesOf(fc.array(block, { minLength: 1, maxLength: 3 }), 10))("generated blocks %i", async (_, blocks) => {
  await compareZones(rule(ORDER), ...blocks);
});

const configWith = (rules) =>
  `import plugin from "eslint-plugin-import-x";\nexport default [{ plugins: { "import-x": plugin } }, ${JSON.stringify(rule([{ target: "web/low", from: "web/high" }]))}, { rules: ${rules} }];`;

test("a config that lists a folder has a zone for each folder to come", async () => {
  const config = `import { readdirSync } from "node:fs";\nimport plugin from "eslint-plugin-import-x";
    const zones = readdirSync("src").map((name) => ({ target: "src/" + name, from: "src", except: [name, "./ui"] }));
    export default [{ plugins: { "import-x": plugin }, rules: { "import-x/no-restricted-paths": [2, { zones }] } }];`;
  const before = { "eslint.config.mjs": config, ...empty(["src/a/i.js", "src/b/i.js", "src/ui/i.js"]) };
  const after = { "src/c/i.js": 'import "../a/i.js";\nimport "../ui/i.js";', "src/a/i.js": 'import "../c/i.js";' };
  expect((await expectSameVerdicts(eslint(), before, after)).old).toHaveLength(2);
});

test.each([
  ["{}", 2],
  ["{ devDependencies: false }", 3],
  ['{ devDependencies: ["**/*.dev.js"] }', 3],
  ['{ whitelist: ["ms"] }', 1],
  ['{ packageDir: [".", "web"] }', 1],
])("no-extraneous-dependencies with %s", async (options, refused) => {
  const before = {
    ...installed(["ms", "kleur", "hoisted"], { workspaces: ["web"], dependencies: { ms: "*" } }),
    "web/package.json": { name: "web", devDependencies: { kleur: "*" } },
    "eslint.config.mjs": configWith(`{ "import-x/no-extraneous-dependencies": [2, ${options}] }`),
    ...empty(["web/low/a.js", "web/high/a.js"]),
  };
  const after = {
    "web/new/a.js": 'import "ms";\nimport "kleur";\nimport "hoisted";',
    "web/a.dev.js": options.includes("dev.js") ? 'import "kleur";' : "",
  };
  expect((await expectSameVerdicts(eslint(), before, after, options)).old).toHaveLength(refused);
});

test.each([
  [false, 4],
  [true, 2],
])("no-cycle, where cycles through import() are allowed: %s", async (allowed, refused) => {
  const rules = `{ "import-x/no-cycle": [2, { allowUnsafeDynamicCyclicDependency: ${allowed} }] }`;
  const before = { "eslint.config.mjs": configWith(rules), ...empty(["web/low/a.js", "web/high/a.js"]) };
  const after = {
    "new/a.js": 'export const a = () => import("./b.js");',
    "new/b.js": 'export { a } from "./a.js";',
    "new/c.js": 'export { d as c } from "./d.js";',
    "new/d.js": 'import { c } from "./c.js";\nexport const d = () => c;',
  };
  expect((await expectSameVerdicts(eslint(), before, after)).old).toHaveLength(refused);
});
