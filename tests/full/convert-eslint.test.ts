import { describe, expect, test } from "vitest";
import { INSTALLED } from "../support/examples.js";
import { adopt, eslintPairs, importingAll, pairsIn } from "../support/old-tools.js";
import { Tree } from "../support/tree.js";

const PATHS = [
  "src/main.js",
  "src/app/routes.js",
  "src/app/routes.test.js",
  "src/app/theme.js",
  "src/features/index.js",
  "src/features/cart/index.js",
  "src/features/cart/model.js",
  "src/features/cart/components/row/index.js",
  "src/features/user/index.js",
  "src/features/user/model.js",
  "src/features/user/@x/cart.js",
  "src/components/button/index.js",
  "src/components/button/style.js",
  "src/components/card/index.js",
  "src/shared/money.js",
  "src/shared/text/trim.js",
];
const PACKAGES = ["node:fs", "react", "react-dom/client", "@acme/kit", "pg"];

async function compare(plugin, prefix, blocks, { paths = PATHS, version, statement, preamble = "" } = {}) {
  const { files, targets } = importingAll(paths, { packages: PACKAGES, statement });
  const config = `import plugin from "${plugin}";${preamble}
export default [{ plugins: { "${prefix}": plugin } }, ${preamble && "typescript, "}...${JSON.stringify(blocks)}];`;
  const tree = new Tree({ ...INSTALLED, ...files, "eslint.config.mjs": config });
  const expected = await eslintPairs(tree, targets, version);
  expect(expected.length).toBeGreaterThan(0);
  const adopted = await adopt(tree);
  expect(adopted.stdout).not.toContain("Not converted");
  expect(pairsIn(tree, adopted.results, targets), adopted.text).toEqual(expected);
  return adopted;
}

describe("no-restricted-paths", () => {
  const rule = (zones, severity = "error", more = {}) => ({
    rules: { "import-x/no-restricted-paths": [severity, { zones, ...more }] },
  });
  const compareZones = (...blocks) =>
    compare("eslint-plugin-import-x", "import-x", blocks, {
      paths: PATHS.filter((path) => path !== "src/features/index.js"),
    });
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
    expect(calls[0].forbid).toBeUndefined();
    expect(calls[0].layers).toEqual([
      { name: "app", files: "src/app" },
      { name: "features", files: "src/features/<feature>", isolated: true },
      { name: "shared", files: "src/{components,shared}", description: "Shared code stays general." },
    ]);
  });

  test.each([
    ["a feature without a zone", [rule(ORDER.slice(1))]],
    ["an exception", [rule([{ target: "src/shared", from: "src/app", except: ["./theme.js"] }])]],
    ["a warning", [rule(ORDER, "warn")]],
    ["basePath", [rule([{ target: "shared", from: ".", except: ["./shared"] }], "error", { basePath: "src" })]],
    ["globs", [rule([{ target: "./src/!(features)/**/*", from: "./src/features/**/*", except: ["**/index.js"] }])]],
    ["a glob for one folder's own files", [rule([{ target: "./src/{app,shared}/*", from: "./src/*" }])]],
    [
      "blocks for some files",
      [
        { files: ["src/**"], ignores: ["**/model.js"], ...rule(ORDER) },
        { files: ["**/style.js"], rules: { "import-x/no-restricted-paths": "off" } },
      ],
    ],
    [
      "other options for some files",
      [rule(ORDER), { files: ["src/shared/**"], ...rule([{ target: "src", from: "src/components" }]) }],
    ],
  ])("%s", async (_, blocks) => {
    await compareZones(...blocks);
  });
});

const ELEMENTS = [
  { type: "app", pattern: "src/app" },
  { type: "feature", pattern: "features/*", capture: ["name"] },
  { type: "shared", pattern: "src/shared" },
];
const NESTED = [...ELEMENTS, { type: "component", pattern: "components/*", capture: ["name"] }];
const block = (elements, rules, settings = {}) => ({
  settings: { "boundaries/elements": elements, ...settings },
  rules: Object.fromEntries(
    Object.entries(rules).map(([name, options]) => [`boundaries/${name}`, options ? ["error", options] : "error"]),
  ),
});
const refusing = (rules) => ({ default: "disallow", rules });
const OLD_ORDER = refusing([
  { from: "app", allow: "*" },
  { from: ["feature"], allow: ["shared"] },
]);
const TYPESCRIPT = {
  paths: PATHS.map((path) => path.replace(/js$/, "ts")),
  preamble:
    '\nimport { parser } from "typescript-eslint";\nconst typescript = { files: ["**/*.ts"], languageOptions: { parser } };',
};

describe.each([
  ["eslint-plugin-boundaries5", "eslint9"],
  ["eslint-plugin-boundaries", "eslint"],
])("the old syntax, on %s", (plugin, version) => {
  const compareOld = (config, options) => compare(plugin, "boundaries", [config], { version, ...options });

  test("an order becomes layers with the team's names", async () => {
    const { calls } = await compareOld(block(ELEMENTS, { "element-types": OLD_ORDER }));
    expect(calls[0].forbid).toBeUndefined();
    expect(calls[0].layers).toEqual([
      { name: "app", files: "src/app" },
      { name: "feature", files: "src/features/<name>", isolated: true },
      { name: "shared", files: "src/shared" },
    ]);
  });

  test.each([
    [
      "nested elements",
      block(NESTED, {
        "element-types": refusing([
          { from: ["app", "feature"], allow: ["component", "shared"] },
          { from: "component", allow: "component" },
        ]),
      }),
    ],
    [
      "captures",
      block(NESTED, {
        "element-types": {
          default: "allow",
          rules: [{ from: [["feature", { name: "cart" }]], disallow: [["component", { name: "!button" }], "app"] }],
        },
      }),
    ],
    [
      "later rules that overrule",
      block(ELEMENTS, {
        "element-types": {
          default: "allow",
          rules: [
            { from: "*", disallow: "feature" },
            { from: "!shared", allow: [["feature", { name: "user" }]] },
          ],
        },
      }),
    ],
    [
      "entry points",
      block(NESTED, {
        "entry-point": refusing([
          { target: ["feature", "component"], allow: "index.js" },
          { target: ["shared", "app"], allow: "**" },
        ]),
      }),
    ],
    [
      "packages",
      block(ELEMENTS, {
        external: {
          default: "allow",
          rules: [
            { from: "shared", disallow: ["react*", "@acme/*", "node:fs"] },
            { from: "feature", disallow: [["react-dom", { path: "/client" }]] },
          ],
        },
      }),
    ],
    [
      "only listed packages",
      block(ELEMENTS, {
        external: refusing([
          { from: "*", allow: ["react"] },
          { from: "app", allow: ["@acme/*", "pg"] },
        ]),
      }),
    ],
    [
      "ignored files",
      block(
        ELEMENTS,
        { "element-types": OLD_ORDER },
        { "boundaries/ignore": ["**/*.test.js"], "boundaries/include": ["src/**/*"] },
      ),
    ],
    ["unknown targets and files", block(ELEMENTS, { "element-types": OLD_ORDER, "no-unknown": undefined })],
    [
      "whole paths, where each file is an element",
      block(
        [
          { mode: "full", type: "shared", pattern: ["src/shared/**/*", "src/components/**/*"] },
          { mode: "full", type: "feature", capture: ["featureName"], pattern: ["src/features/*/**/*"] },
          { mode: "full", type: "app", capture: ["_", "fileName"], pattern: ["src/app/**/*"] },
          { mode: "full", type: "neverImport", pattern: ["src/*"] },
        ],
        {
          "element-types": refusing([
            { from: ["shared"], allow: ["shared"] },
            { from: ["feature"], allow: ["shared", ["feature", { featureName: "${from.featureName}" }]] },
            { from: ["app", "neverImport"], allow: ["shared", "feature"] },
            { from: ["app"], allow: [["app", { fileName: "theme.*" }]] },
          ]),
        },
      ),
    ],
    [
      "files as elements",
      block([{ type: "model", mode: "file", pattern: "model.js" }, ...ELEMENTS], {
        "element-types": refusing([
          { from: "feature", allow: "model" },
          { from: "*", allow: "shared" },
        ]),
      }),
    ],
  ])("%s", async (_, config) => {
    await compareOld(config);
  });

  test.each([
    ["types", (specifier, index) => `import type { T${index} } from "${specifier}";`],
    ["values", (specifier, index) => `import { v${index} } from "${specifier}";`],
  ])("importKind, with imports of %s", async (_, statement) => {
    const rules = refusing([...OLD_ORDER.rules, { from: "feature", allow: ["feature", "app"], importKind: "type" }]);
    const { calls } = await compareOld(block(ELEMENTS, { "element-types": rules }), { ...TYPESCRIPT, statement });
    expect(calls[0].layers[1]).toMatchObject({ isolated: true, mayImportTypes: ["app", "feature"] });
  });

  test("where each element has one file, imports within one stay free, and a new folder needs a layer", async () => {
    const paths = [
      "src/main.js",
      "src/app/a.js",
      "src/features/cart/a.js",
      "src/features/user/a.js",
      "src/shared/a.js",
    ];
    const { calls, stdout } = await compareOld(block(ELEMENTS, { "element-types": OLD_ORDER }), { paths });
    expect([calls[0].forbid, calls[0].scope]).toEqual([undefined, ["src", "!src/main.js"]]);
    expect(stdout).toContain("element-types: layers\n");
  });

  test("names of a package", async () => {
    const statement = (specifier, index) =>
      `import { ${index % 2 ? "useId" : "other"} as v${index} } from "${specifier}";`;
    const disallow = ["react", "react-dom"].map((name) => [name, { specifiers: ["useId"] }]);
    await compareOld(block(ELEMENTS, { external: { default: "allow", rules: [{ from: "shared", disallow }] } }), {
      statement,
    });
  });
});

describe("the new syntax", () => {
  const element = (type, more = {}) => ({ element: { type, ...more } });
  const compareNew = (options, settings, elements = ELEMENTS) =>
    compare("eslint-plugin-boundaries", "boundaries", [block(elements, { dependencies: options }, settings)]);

  test("messages become reasons", async () => {
    const policies = [
      { from: element("shared"), disallow: { to: element(["app", "feature"]) }, message: "Shared code stays general." },
      {
        from: element("feature"),
        disallow: { to: element("app") },
        message: "{{from.element.type}} may not use {{to.element.type}}.",
      },
    ];
    const { calls } = await compareNew({ default: "allow", policies });
    expect(calls[0].layers.map(({ description }) => description)).toEqual([
      undefined,
      "This code may not use the target.",
      "Shared code stays general.",
    ]);
  });

  test.each([
    [
      "templates and internal paths",
      {
        default: "disallow",
        policies: [
          { from: element("app"), allow: { to: element("feature", { fileInternalPath: "index.js" }) } },
          {
            from: element("feature"),
            allow: { to: element("feature", { fileInternalPath: "@x/{{ from.element.captured.name }}.js" }) },
          },
          { to: element("shared"), allow: { from: element("*") } },
        ],
      },
    ],
    [
      "the selectors of version 6",
      {
        default: "disallow",
        rules: [
          {
            from: { type: "app" },
            allow: [{ to: { type: "feature", captured: { name: "cart" } } }, { to: { type: "shared" } }],
          },
          { from: { type: "feature" }, allow: { to: { type: "feature", internalPath: "index.js" } } },
        ],
      },
    ],
    [
      "packages and internal imports",
      {
        default: "allow",
        checkAllOrigins: true,
        checkInternals: true,
        policies: [
          { from: element("shared"), disallow: { to: { module: { origin: ["external", "core"] } } } },
          { from: element("shared"), allow: { to: { module: { source: "react" } } } },
          { from: element("feature"), disallow: { to: element("feature") } },
          { allow: { dependency: { relationship: { to: "internal" } } } },
        ],
      },
    ],
    [
      "categories of files",
      {
        default: "allow",
        policies: [
          { from: element("*"), disallow: { to: { file: { categories: "test" } } } },
          { from: { file: { categories: "test" } }, disallow: { to: element("shared") } },
        ],
      },
      { "boundaries/files": [{ category: "test", pattern: "**/*.test.js" }] },
    ],
  ])("%s", async (_, options, settings) => {
    await compareNew(options, settings);
  });

  test("a policy that cannot be said is listed, and the rest is converted", async () => {
    const policies = [
      { from: element("shared"), disallow: { to: element("app") } },
      { disallow: { to: element("shared", { parent: { type: "app" } }) } },
    ];
    const { stdout, reports } = await adopt({
      "src/app/a.js": 'import "../shared/a.js";',
      "src/shared/a.js": 'import "../app/a.js";',
      "src/stray.js": "",
      ".eslintrc.json": block(ELEMENTS, {
        dependencies: { default: "allow", policies },
        "no-private": undefined,
        "no-unknown-files": undefined,
      }),
    });
    expect(stdout).toMatch(/Not converted.*\n.*policy 2: "to.element.parent.type" has no counterpart.*\n.*no-private/);
    expect(reports.map(({ key }) => key)).toEqual([
      "src/shared/a.js:1 no-reverse-dependency",
      "src/stray.js:1 no-unassigned-file",
    ]);
  });
});
