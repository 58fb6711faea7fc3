import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adopt } from "../support/adopt.js";
import { comparePlugin, PATHS, TYPESCRIPT } from "../support/old-plugins.js";
import { samplesOf } from "../support/old-tools.js";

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

describe.each([
  ["eslint-plugin-boundaries5", "eslint9"],
  ["eslint-plugin-boundaries", "eslint"],
])("the old syntax, on %s", (plugin, version) => {
  const compareOld = (config, options) => comparePlugin({ boundaries: plugin }, [config], { version, ...options });

  test("an order becomes layers with the team's names", async () => {
    const { calls, stdout } = await compareOld(block(ELEMENTS, { "element-types": OLD_ORDER }));
    expect(stdout).toContain("now start at the root");
    expect(calls[0].forbid).toBeUndefined();
    expect(calls[0].layers).toMatchObject([
      { name: "app", files: "src/app" },
      { name: "feature", files: "**/features/*/**", isolated: true },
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

  test("entry points", async () => {
    const rules = refusing([
      { target: ["feature", "component"], allow: "index.js" },
      { target: ["shared", "app"], allow: "**" },
    ]);
    // An entry also holds for a file of no element, and not for an element inside its module.
    const paths = PATHS.filter((path) => !/main|features\/index|row/.test(path));
    const { stdout } = await compareOld(block(NESTED, { "entry-point": rules }), { paths });
    expect(stdout).toMatch(/entry-point: It became `layers`\. It is now stricter \(entry\).*looser \(entry\)/);
  });

  test("a row has its entry and its packages, and permissions may be mutual", async () => {
    const rules = {
      "element-types": refusing([
        { from: "app", allow: "shared" },
        { from: "shared", allow: "app" },
      ]),
      "entry-point": refusing([
        { target: "app", allow: "routes.js" },
        { target: "shared", allow: "**" },
      ]),
      external: { default: "allow", rules: [{ from: "shared", disallow: ["pg"] }] },
    };
    const paths = PATHS.filter((path) => /app|shared/.test(path));
    const { calls } = await compareOld(block([ELEMENTS[0], ELEMENTS[2]], rules), { paths });
    expect(calls[0].forbid).toBeUndefined();
    expect(calls[0].layers).toMatchObject([
      { name: "app", files: "src/app", entry: "routes.js" },
      { name: "shared", files: "src/shared", mayImport: "app", packages: { deny: "pg" } },
    ]);
  });

  const SLICES = ["features", "components"].map((type) => ({ type, pattern: `src/${type}/*`, capture: ["name"] }));
  const DOWNWARD = refusing([{ from: "features", allow: "components" }]);

  test("an entry needs no item for those who may not import the element at all", async () => {
    const rules = { "entry-point": refusing([{ target: "*", allow: "index.js" }]), "element-types": DOWNWARD };
    const paths = PATHS.filter((path) => /^src\/(features|components)\/.*\//.test(path));
    const { calls } = await compareOld(block(SLICES, rules), { paths });
    expect(calls[0].forbid).toBeUndefined();
    expect(calls[0].layers.map(({ files }) => files)).toEqual([
      "src/features/<features_name>",
      "src/components/<components_name>",
    ]);
  });

  test("a rule that is off for some files does not repeat the layers", async () => {
    const external = { default: "allow", rules: [{ from: "components", disallow: "pg" }] };
    const blocks = [
      block(SLICES, { "element-types": DOWNWARD, external }),
      { files: ["**/style.js"], rules: { "boundaries/external": "off" } },
    ];
    const { calls } = await comparePlugin({ boundaries: plugin }, blocks, { version });
    expect(calls.map(({ layers = [] }) => layers.length)).toEqual([2, 0]);
  });

  test("a pattern that matches in a deeper `src` too holds at any depth", async () => {
    const paths = [...PATHS, "web/src/app/a.js", "web/src/shared/a.js", "web/src/shared/b.js"];
    await compareOld(block(ELEMENTS, { "element-types": OLD_ORDER }), { paths });
  });

  const types = ["app", "feature", "shared", "component"];
  const selector = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...types, "*", "!app") },
    { weight: 1, arbitrary: fc.constantFrom(["feature", { name: "cart" }], ["component", { name: "!button" }]) },
  );
  const target = fc.oneof(
    { weight: 5, arbitrary: selector },
    { weight: 1, arbitrary: fc.constant(["feature", { name: "${from.name}" }]) },
  );
  const policy = fc
    .tuple(
      fc.array(selector, { minLength: 1, maxLength: 2 }),
      fc.constantFrom("allow", "disallow"),
      fc.array(target, { minLength: 1, maxLength: 2 }),
    )
    .map(([from, effect, to]) => ({ from, [effect]: to }));
  const table = fc.record({
    default: fc.constantFrom("allow", "disallow"),
    rules: fc.array(policy, { minLength: 1, maxLength: 4 }),
  });

  test.each(samplesOf(table, 6))("generated table %i", async (_, options) => {
    const rules = [...options.rules, { from: "shared", disallow: "app" }];
    await compareOld(block(NESTED, { "element-types": { ...options, rules } }));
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
    comparePlugin({ boundaries: "eslint-plugin-boundaries" }, [block(elements, { dependencies: options }, settings)]);

  test("a message becomes a description, and a template is left out", async () => {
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
      undefined,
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

  test("a category that no element may import is one item, and a file's own element stays open", async () => {
    const elements = ["app", "shared", "components"].map((type) => ({ type, pattern: `src/${type}` }));
    const policies = [{ disallow: { to: { file: { categories: "test" } } } }];
    const files = [{ category: "test", pattern: "**/*.test.js" }];
    const settings = { "boundaries/files": files, "boundaries/include": "src/{app,shared,components}/**" };
    const { calls } = await compareNew({ default: "allow", policies }, settings, elements);
    expect(calls[0].forbid).toMatchObject([{ to: ["**/*.test.js", "!src/<folder>"] }]);
  });

  test("a package of the workspace that is flagged as external needs to be allowed", async () => {
    const policies = [{ from: element("*"), allow: { to: { module: { source: "@own/kernel" } } } }];
    const inWorkspace = (name) => ({
      [`packages/${name}/package.json`]: { name: `@own/${name}`, main: "index.js" },
      [`packages/${name}/index.js`]: "",
    });
    const { reports } = await adopt({
      "package.json": { workspaces: ["packages/*"] },
      ...inWorkspace("kernel"),
      ...inWorkspace("billing"),
      "src/app/a.js": 'import "@own/kernel";\nimport "@own/billing";',
      ".eslintrc.json": block(
        [ELEMENTS[0]],
        { dependencies: { default: "disallow", checkAllOrigins: true, policies } },
        { "boundaries/flag-as-external": { customSourcePatterns: ["@own/*"] } },
      ),
    });
    expect(reports.map(({ key }) => key)).toEqual(["src/app/a.js:2 no-forbidden-import"]);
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
    expect(stdout).toMatch(/looser \(policy 2\): "to.element.parent.type"[^]*Not converted.*\n.*no-private/);
    expect(reports.map(({ key }) => key)).toEqual([
      "src/shared/a.js:1 no-reverse-dependency",
      "src/stray.js:1 no-unassigned-file",
    ]);
  });
});
