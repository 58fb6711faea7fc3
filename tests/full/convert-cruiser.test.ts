import fc from "fast-check";
import { expect, test } from "vitest";
import { adopt } from "../support/adopt.js";
import {
  cruiser,
  empty,
  expectSameVerdicts,
  importingAll,
  installed,
  samplesOf,
  someOf,
} from "../support/old-tools.js";
import { link } from "../support/tree.js";

const AT_FIRST = ["src/main.js", "src/app/routes.js", "src/features/cart/index.js", "src/domain/order.js"];
const LATER = [
  "src/app/routes.spec.js",
  "src/application.js",
  "src/features/index.js",
  "src/features/cart/cart.service.js",
  "src/features/cart/internal/sum.js",
  "src/features/cart-item/index.js",
  "src/features/user/index.js",
  "src/features/user/user.controller.js",
  "src/domain/order.port.js",
  "src/domain-events/sent.js",
  "src/db/orders.js",
  "src/db/orders.port.js",
  "src/legacy/old.js",
];
const PACKAGES = ["node:fs", "node:fs/promises", "node:path", "mysql2", "@nest/core", "lodash/get", "react-redux"];
const error = (name, from, to, more = {}) => ({ name, severity: "error", from, to, ...more });
const ORDER = [
  error("pure", { path: "^src/domain/" }, { path: "^src/(app|features)/" }, { comment: "The domain is pure" }),
  error("below-app", { path: "^src/features/" }, { path: "^src/app/" }),
  error("apart", { path: "^src/features/([^/]+)/.+" }, { path: "^src/features/[^/]+/", pathNot: "^src/features/$1/" }),
];

async function compare(config, after = importingAll([...AT_FIRST, ...LATER], PACKAGES)) {
  const before = { ...installed(["mysql2"]), ...empty(AT_FIRST), ".dependency-cruiser.json": config };
  return expectSameVerdicts(cruiser, before, after, config);
}

test("an order becomes layers with its reasons, and the rest stays items", async () => {
  const { calls, stdout, old } = await compare({ forbidden: ORDER });
  expect(old.length).toBeGreaterThan(20);
  expect(calls).toHaveLength(1);
  expect(calls[0].layers).toEqual([
    { name: "app", files: "src/app" },
    { name: "features", files: "src/features" },
    { name: "domain", files: "src/domain", description: "The domain is pure" },
  ]);
  expect(calls[0].forbid).toMatchObject([{ from: "src/features/<feature>" }]);
  expect(stdout).toMatch(
    /^Converted from .*\n {2}pure: It became `layers`\.\n {2}below-app: It became `layers`\.\n {2}apart: It became `forbid`\.\n\n/m,
  );
  expect(stdout).toMatch(/\nYou can remove dependency-cruiser\.\n$/);
});

test("the files that exist change nothing but what is optional", async () => {
  const config = {
    ".dependency-cruiser.json": { forbidden: [...ORDER, error("a", { path: "db" }, { path: "react" })] },
  };
  const texts = [];
  for (const paths of [AT_FIRST, [...AT_FIRST, ...LATER]])
    texts.push(
      (await adopt({ ...empty(paths), ...config })).text.replace(/\s+/g, " ").replaceAll(" optional: true,", ""),
    );
  expect(texts[0]).toBe(texts[1]);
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
    [
      error(
        "a",
        { path: "^src/domain" },
        { path: ["^(node:)?fs(/|$)", "node_modules/mysql2/", "^node_modules/@nest/", "react"] },
      ),
    ],
  ],
  [
    "kinds of target",
    [
      error("a", { path: "^src/db" }, { dependencyTypes: ["core"], pathNot: "^path$" }),
      error("b", { path: "^src/domain" }, { dependencyTypes: ["local"] }),
    ],
  ],
  ["packages by a lookahead", [error("a", { path: "^src/db" }, { path: "node_modules/(?!mysql2/|lodash)" })]],
  [
    "a list of groups",
    [error("a", { path: ["^src/features/([^/]+)/", "^src/(d[^/]+)"] }, { path: "^src/", pathNot: "/$1/" })],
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

const PATHS = [
  "^src/app",
  "^src/app/",
  "^src/features/",
  "^src/(domain|db)/",
  "domain",
  "/internal/",
  "routes\\.js$",
].concat("\\.(port|service)\\.js$", "^src/features/[^/]+/(?!index)", "(^|/)cart", "^src/[a-d]", "^src/.+/.*order");
const TARGETS = [...PATHS, "node_modules", "node_modules/(mysql2|lodash)/", "^fs$", "redux", "node_modules/@nest/"];
const side = (paths) => fc.record({ path: someOf(paths), pathNot: someOf(paths) }, { requiredKeys: [] });
const rule = fc.record({ from: side(PATHS), to: side(TARGETS) });
const forbidden = fc
  .tuple(rule, fc.constantFrom("error", "error", "warn"))
  .map(([each, severity]) => ({ ...each, severity }));
const options = fc.record(
  {
    exclude: fc.constantFrom("legacy", "\\.spec\\.js$"),
    includeOnly: fc.constant("^src/(?!db)"),
    doNotFollow: fc.constant({ path: "user" }),
  },
  { requiredKeys: [] },
);
const generated = fc.oneof(
  { weight: 3, arbitrary: fc.record({ forbidden: fc.array(forbidden, { minLength: 1, maxLength: 3 }), options }) },
  {
    weight: 1,
    arbitrary: fc.record({
      allowed: fc.array(rule, { minLength: 1, maxLength: 3 }),
      allowedSeverity: fc.constant("error"),
    }),
  },
);

test.each(samplesOf(generated, 12))("generated config %i", async (_, config) => {
  // With no rule on files, init would propose layers.
  await compare({ ...config, forbidden: [ORDER[1], ...(config.forbidden ?? [])] });
});

test("a package is exempted by its path in pnpm's store", async () => {
  const store = "node_modules/.pnpm/@nest+core@1.0.0/node_modules/@nest/core";
  const after = {
    ...installed(["mysql2"], { dependencies: { mysql2: "*", "@nest/core": "*" } }),
    [`${store}/package.json`]: { name: "@nest/core" },
    [`${store}/index.js`]: "",
    "node_modules/@nest/core": link(`../${store.slice("node_modules/".length)}`),
    "src/domain/order.js": 'import "@nest/core";\nimport "mysql2";',
  };
  const to = { pathNot: ["^src/", "^node_modules/\\.pnpm/@nest\\+core@"] };
  expect((await compare({ forbidden: [error("a", { path: "^src/domain" }, to)] }, after)).old).toEqual([
    "src/domain/order.js: mysql2",
  ]);
});

test.each([true, false])("cycles, with tsPreCompilationDeps: %s", async (tsPreCompilationDeps) => {
  const config = { forbidden: [ORDER[1], error("cycle", {}, { circular: true })], options: { tsPreCompilationDeps } };
  const { old } = await compare(config, {
    "src/new/a.ts": 'import type { B } from "./b";\nexport type A = B;',
    "src/new/b.ts": 'import type { A } from "./a";\nexport type B = A[];',
    "src/new/c.js": 'export const later = () => import("./d.js");',
    "src/new/d.js": 'import "./c.js";',
  });
  expect(old).toHaveLength(tsPreCompilationDeps ? 4 : 2);
});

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

test("each rule is listed once, under the heading that is true of it", async () => {
  const forbidden = [
    error("exact", { path: "^src/ui" }, { path: "^src/db/[A-Z][a-z]+\\.ts$" }),
    error("in-one", {}, { circular: true, path: "^src/ui/" }),
    error("only-npm", { path: "^src/ui" }, { dependencyTypes: ["npm"] }),
    error("bare", { path: "^src/ui" }, { path: "^mysql$" }),
    error("orphans", { orphan: true }, {}),
    error("lazy", { path: "^src/ui" }, { path: "^src/db", dynamic: true }),
    error("licence", {}, { license: "GPL" }),
    { name: "off", severity: "ignore", from: {}, to: {} },
  ];
  const config = { forbidden, required: [{ name: "base" }], options: { tsPreCompilationDeps: true } };
  const { stdout } = await adopt({ ...APP, ".dependency-cruiser.json": config });
  const blocks = stdout.split("\n\n").filter((block) => /^(?:Not c|C)onverted/.test(block));
  expect(blocks.map((block) => block.split("\n"))).toEqual([
    ["Converted from .dependency-cruiser.json:", "  exact: It became `forbid`."],
    [
      "Converted with a difference from .dependency-cruiser.json:",
      expect.stringMatching(/in-one: .*stricter \(to\.path\)/),
      expect.stringMatching(/only-npm: .*stricter \(dependencyTypes\).*npm-dev/),
      expect.stringMatching(/bare: .*stricter \(to\.path\)/),
    ],
    [
      "Not converted from .dependency-cruiser.json:",
      ...["orphans", "lazy", "licence", "base"].map((name) => expect.stringMatching(`^  ${name}: .*Keep`)),
    ],
  ]);
  expect(stdout).toMatch(/\nKeep dependency-cruiser for what is not converted\.\n$/);

  const unknown = await adopt({ ...APP, ".dependency-cruiser.json": { ...config, options: { maxDepth: 2 } } });
  expect(unknown.stdout).toMatch(/exact: .*\(maxDepth\)/);
});
