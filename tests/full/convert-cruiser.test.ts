import { expect, test } from "vitest";
import { INSTALLED } from "../support/examples.js";
import { adopt, cruiserPairs, importingAll, pairsIn } from "../support/old-tools.js";
import { Tree } from "../support/tree.js";

const PATHS = [
  "src/main.js",
  "src/app/routes.js",
  "src/app/routes.spec.js",
  "src/features/cart/index.js",
  "src/features/cart/cart.service.js",
  "src/features/cart/internal/sum.js",
  "src/features/cart-item/index.js",
  "src/features/user/index.js",
  "src/features/user/user.controller.js",
  "src/domain/order.js",
  "src/domain/order.port.js",
  "src/db/orders.js",
  "src/db/orders.port.js",
  "src/legacy/old.js",
];
const PACKAGES = ["node:fs", "node:fs/promises", "node:path", "mysql2", "@nest/core", "lodash/get"];
const error = (name, from, to, more = {}) => ({ name, severity: "error", from, to, ...more });
const ORDER = [
  error(
    "domain-is-lowest",
    { path: "^src/domain" },
    { path: "^src/(app|features)/" },
    { comment: "The domain is pure" },
  ),
  error("features-below-app", { path: "^src/features/" }, { path: "^src/app/" }),
  error(
    "no-cross-feature",
    { path: "^src/features/([^/]+)/.+" },
    { path: "^src/features/[^/]+/", pathNot: "^src/features/$1/" },
  ),
];

async function compare(config, paths = PATHS) {
  const { files, targets } = importingAll(paths, { packages: PACKAGES });
  const tree = new Tree({ ...INSTALLED, ...files, ".dependency-cruiser.json": config });
  const expected = await cruiserPairs(tree, targets);
  expect(expected.length).toBeGreaterThan(0);
  const adopted = await adopt(tree);
  expect(adopted.stdout).not.toContain("Not converted");
  expect(pairsIn(tree, adopted.results, targets), adopted.text).toEqual(expected);
  return adopted;
}

test("an order becomes layers, with its reasons", async () => {
  const { calls, reports } = await compare({ forbidden: ORDER });
  expect(calls).toHaveLength(1);
  expect(calls[0].forbid).toBeUndefined();
  expect(calls[0].layers).toEqual([
    { name: "app", files: "src/app" },
    { name: "features", files: "src/features/<feature>", isolated: true },
    { name: "domain", files: "src/domain", description: "The domain is pure" },
  ]);
  expect(reports.find(({ file }) => file === "src/domain/order.js").message).toMatch(/The domain is pure$/);
});

test("a rule that fits no order stays an entry beside the layers, and a warning stays a warning", async () => {
  const legacy = error("no-legacy", { path: "^src/domain/" }, { path: "^src/legacy/" });
  const { calls } = await compare({
    forbidden: [...ORDER, legacy, { name: "db", from: { pathNot: "^src/db" }, to: { path: "^src/db" } }],
  });
  expect(calls[0].layers.map(({ name }) => name)).toEqual(["app", "features", "domain"]);
  expect(calls[0].forbid).toMatchObject([{ to: "src/legacy" }, { to: "src/db", warn: true }]);
});

test("a rule that agrees with the layers only on today's files stays an entry", async () => {
  const { calls } = await compare({ forbidden: [...ORDER, error("s", { path: "service" }, { path: "^src/app/" })] });
  expect(calls[0].forbid).toMatchObject([{ from: "**/*service*" }]);
});

test("with one feature on disk, features are still closed to each other", async () => {
  const { calls } = await compare(
    { forbidden: ORDER },
    PATHS.filter((path) => !/user|item/.test(path)),
  );
  expect(calls[0].layers[1]).toMatchObject({ isolated: true });
});

test.each([
  [
    "words anywhere in a path",
    [error("a", { path: ["domain", "\\.service\\.js$"] }, { path: ["db", "controller"], pathNot: "port\\.js$" })],
  ],
  [
    "groups, and the prefix that `$2` matches",
    [error("a", { path: "(^src/features/)([^/]+)/" }, { path: "^$1", pathNot: "$1$2" })],
  ],
  [
    "a group with alternatives",
    [error("a", { path: "^src/(app|db|domain)/" }, { path: "^src/", pathNot: "^src/$1/" })],
  ],
  ["lookaheads", [error("a", { path: "^src/(?!app/|main)" }, { path: "^src/features/[^/]+/(?!index\\.js$)" })]],
  ["a lookahead with a group", [error("a", { path: "^src/features/([^/]+)/" }, { path: "^src/features/(?!$1/)" })]],
  [
    "classes and wildcards",
    [error("a", { path: "(^|/)[^/]+[.]port[.][jt]sx?$" }, { path: "^src/.*/(internal/)?[^/]+\\.js$" })],
  ],
  ["everything but one folder", [error("a", { path: "^src/domain" }, { pathNot: "^src/domain" })]],
  [
    "built-ins and packages",
    [error("a", { path: "^src/domain" }, { path: ["^(node:)?fs(/|$)", "^mysql2$", "^@nest/"] })],
  ],
  [
    "kinds of target",
    [
      error("a", { path: "^src/db" }, { dependencyTypes: ["core"], pathNot: "^path$" }),
      error("b", { path: "^src/domain" }, { dependencyTypes: ["local"] }),
    ],
  ],
  ["tests", [error("a", {}, { path: "\\.(spec|test)\\.(js|ts|coffee)$" })]],
])("%s", async (_, forbidden) => {
  await compare({ forbidden });
});

test("`allowed` refuses all else", async () => {
  const allowed = [
    { from: {}, to: { pathNot: "^src/" } },
    { from: { path: "^src/(main|app)" }, to: { path: "^src/" } },
    { from: { path: "^src/features/([^/]+)/" }, to: { path: ["^src/features/$1/", "^src/domain/"] } },
    { from: { path: "^src/(domain|db)/" }, to: { path: "^src/domain/" } },
  ];
  await compare({ allowed, allowedSeverity: "error" });
});

test("`allowed` with a group, beside a file that may import anything", async () => {
  const allowed = [
    { from: { path: "^src/([^/]+)/" }, to: { path: "^src/$1/" } },
    { from: { path: "^src/main" }, to: {} },
    { from: { path: "^src/app/" }, to: { path: "^src/domain/" } },
  ];
  await compare({ allowed, allowedSeverity: "error" });
});

test.each([{ exclude: "\\.spec\\.js$|internal" }, { includeOnly: "^src/(app|features|domain)/[^.]+\\.js" }])(
  "with %j",
  async (options) => {
    await compare({
      forbidden: [...ORDER, error("pure", { path: "^src/domain" }, { pathNot: "^src/domain" })],
      options,
    });
  },
);

const APP = {
  "package.json": {
    dependencies: { pg: "*" },
    devDependencies: { msw: "*", "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" },
  },
  "src/ui/page.ts": "export type Page = 1; export const page = 1;",
  "src/db/pool.ts": 'import "pg";',
};

test("kinds of import, `reachable` and `extends` are carried over", async () => {
  const { reports } = await adopt({
    ...APP,
    "base.cjs": `module.exports = ${JSON.stringify({
      forbidden: [
        error("ui", { path: "^src/core" }, { path: "^src/ui", dynamic: false, dependencyTypesNot: ["type-only"] }),
        error("db", { path: "^src/core" }, { path: "^src/db", reachable: true }),
      ],
      options: { tsPreCompilationDeps: true },
    })}`,
    ".dependency-cruiser.mjs":
      'export default { extends: "./base.cjs", forbidden: [{ name: "db", severity: "info" }] };',
    "src/core/a.ts":
      'import type { Page } from "../ui/page";\nimport("../ui/page");\nimport "../ui/page";\nimport "../between";',
    "src/between.ts": 'import "./db/pool";',
  });
  expect(reports.map(({ key }) => key)).toEqual([
    "src/core/a.ts:3 no-forbidden-import",
    "src/core/a.ts:4 no-discouraged-import",
  ]);
});

test("rules on cycles and manifests turn their counterparts on, for files in no layer too", async () => {
  const forbidden = [
    error("order", { path: "^src/db" }, { path: "^src/ui" }),
    { name: "no-circular", from: {}, to: { circular: true } },
    error("not-to-dev-dep", { path: "^src", pathNot: "^src/mocks" }, { dependencyTypes: ["npm-dev"] }),
  ];
  const { reports } = await adopt({
    ...APP,
    ".dependency-cruiser.json": { forbidden },
    "src/mocks/a.ts": 'import "msw";',
    "src/other/a.ts": 'import "./b";\nimport "msw";',
    "src/other/b.ts": 'import "./a";',
  });
  expect(reports.map(({ key, severity }) => `${key} ${severity}`)).toEqual([
    "src/other/a.ts:1 no-cycle 1",
    "src/other/a.ts:2 no-undeclared-dependency 2",
    "src/other/b.ts:1 no-cycle 1",
  ]);
});

test("each rule that cannot be said or proven is listed with its reason, and refuses nothing", async () => {
  const forbidden = [
    error("kept", { path: "^src/db" }, { path: "^src/(ui|gone)" }),
    error("orphans", { orphan: true }, {}),
    error("lookbehind", { path: "^src/ui" }, { path: "(?<!pool)\\.ts$" }),
    error("capitals", { path: "^src/ui" }, { path: "^src/db/[A-Z][a-z]+\\.ts$" }),
    error("dead", { path: "^lib/" }, { path: "^src/" }),
    error("lazy", { path: "^src/ui" }, { path: "^src/db", dynamic: true }),
    error("mixed", {}, { dependencyTypes: ["core", "npm-dev"] }),
    { name: "off", severity: "ignore", from: {}, to: {} },
  ];
  const files = { ...APP, "src/db/Query.ts": "", "src/ui/page.ts": 'import "../db/pool"; import "../db/Query";' };
  const { stdout, reports } = await adopt({
    ...files,
    ".dependency-cruiser.json": { forbidden, required: [{ name: "base" }] },
  });
  expect(stdout).toContain("kept: layers, without src/gone*, which would cover no file");
  expect(/^Not converted.*\n((?: .*\n)+)/m.exec(stdout)[1].trimEnd().split("\n")).toEqual([
    "  orphans: files that nothing uses are not looked for",
    expect.stringContaining('lookbehind: no pattern can say "(?<!pool)"'),
    expect.stringMatching(/capitals: .* an import of src\/db\/pool.ts in src\/ui\/page.ts otherwise/),
    expect.stringContaining('dead: it refuses nothing here, since "lib"'),
    "  lazy: it refuses only one kind of import",
    expect.stringContaining("mixed: the dependency type"),
    "  base: no rule requires an import",
  ]);
  expect(reports).toEqual([]);
});
