import fc from "fast-check";
import { expect, test } from "vitest";
import { adopt } from "../support/adopt.js";
import { comparePlugin, TYPESCRIPT } from "../support/old-plugins.js";
import { empty, relativeSpecifier, samplesOf, someOf } from "../support/old-tools.js";

const TSCONFIG = { "tsconfig.json": { compilerOptions: { allowJs: true, paths: { "@/*": ["./src/*"] } } } };
const moduleOf = (path) => /^src\/(?:(?:features|components)\/[^/]+\/|[^/]+\/)?/.exec(path)[0];
/** As teams write them: relative within a module, and else by the alias, with no index and no extension. */
const specifierOf = (from, to) =>
  moduleOf(from) === moduleOf(to)
    ? relativeSpecifier(from, to)
    : to.replace("src", "@").replace(/(?:\/index)?\.[jt]s$/, "");
const block = (folder, ...options) => ({
  ...(folder && { files: [`src/${folder}/**`] }),
  rules: { "no-restricted-imports": ["error", ...options] },
});
const compare = (blocks, options) => comparePlugin({}, blocks, { files: TSCONFIG, specifierOf, ...options });

test("tiers become layers", async () => {
  const tiers = ["app", "components", "shared"];
  const blocks = tiers
    .slice(1)
    .map((tier, index) => block(tier, { patterns: tiers.slice(0, index + 1).map((name) => `@/${name}/*`) }));
  const { calls, old } = await compare(blocks);
  expect(old.length).toBeGreaterThan(10);
  expect(calls).toMatchObject([{ layers: tiers.map((name) => ({ name, files: `src/${name}` })) }]);
  expect(calls[0].forbid).toBeUndefined();
});

test.each([
  ["a package without its subpaths", [block("app", "react-dom", { name: "pg", message: "No." }, "@/shared/money")]],
  ["subpaths and scopes", [block("app", { patterns: ["react-dom/*", "@acme/*", "node:*", "@/shared/text"] })]],
  ["a negation", [block("shared", { patterns: ["@/app/*", "!@/app/theme", "react*", "!react-dom"] })]],
  ["the entry of each feature", [block(undefined, { patterns: ["@/features/*/*"] })]],
  ["the entry of one folder", [block(undefined, { patterns: ["@/components/button/*"] })]],
  ["all but one folder", [block("shared", { patterns: ["@/*", "!@/components"] })]],
  ["a folder at any depth", [block("app", { patterns: ["**/text/**", "money*"] })]],
  [
    "expressions",
    [
      block("app", {
        patterns: [
          { regex: "^@/(shared|components)/" },
          { regex: "^react(?!-)" },
          { regex: "^@/features/(?!cart)[^/]+/m" },
        ],
      }),
    ],
  ],
  ["a later block that replaces the options", [block(undefined, "pg"), block("shared", { patterns: ["@/app/*"] })]],
])("%s", async (_, blocks) => {
  expect((await compare(blocks)).old.length).toBeGreaterThan(0);
});

test("relative patterns that name a folder", async () => {
  const { old } = await compare([block("shared", { patterns: ["../app/*", "../../app/*"] })], {
    specifierOf: relativeSpecifier,
  });
  expect(old).toHaveLength(6);
});

test.each([
  { importNames: ["useId"] },
  { allowImportNames: ["useId"] },
  { importNamePattern: "^use" },
  { allowImportNamePattern: "^use" },
])("%j", async (names) => {
  const statement = (specifier, index) =>
    `import { ${index % 2 ? "useId" : "other"} as v${index} } from "${specifier}";`;
  const { old } = await compare([block("shared", { patterns: [{ group: ["react*", "@/app/*"], ...names }] })], {
    statement,
  });
  expect(old.length).toBeGreaterThan(0);
});

test("typescript-eslint's, which may free types", async () => {
  const statement = (specifier, index) => `import ${index % 2 ? "type " : ""}{ v${index} } from "${specifier}";`;
  const rules = { "ts/no-restricted-imports": [2, { patterns: [{ group: ["@/app/*"], allowTypeImports: true }] }] };
  const options = { ...TYPESCRIPT, files: TSCONFIG, specifierOf, statement };
  const { old } = await comparePlugin(
    { ts: "@typescript-eslint/eslint-plugin" },
    [{ files: ["src/shared/**/*.ts"], rules }],
    options,
  );
  expect(old).toHaveLength(2);
});

const patterns = someOf(["@/app/*", "@/app/theme", "@/shared/**", "pg", "react*", "@acme/*"], 1, 3);
const files = someOf(["src/features/**", "src/features/cart/**/*.js", "src/components/**", "src/*.js", "**/model.js"]);
const setting = fc.oneof(
  fc.constantFrom("off", "warn"),
  patterns.map((each) => ["error", { patterns: each }]),
);
const generated = fc.record(
  {
    files,
    ignores: someOf(["**/index.js", "src/features/user/**"]),
    rules: fc.record({ "no-restricted-imports": setting }),
  },
  { requiredKeys: ["files", "rules"] },
);

test.each(samplesOf(fc.array(generated, { minLength: 2, maxLength: 4 }), 8))(
  "generated blocks %i",
  async (_, blocks) => {
    await compare([block("shared", { patterns: ["@/app/*"] }), block("features", "pg"), ...blocks]);
  },
);

test("a pattern for the inside of a folder leaves its index open, and says so", async () => {
  const { stdout, reports } = await adopt({
    ...TSCONFIG,
    ...empty(["src/shared/index.js", "src/shared/a.js"]),
    ".eslintrc.json": { overrides: [block("app", { patterns: ["@/shared/*"] })] },
    "src/app/a.js": 'import "@/shared";\nimport "@/shared/a";',
  });
  expect(reports.map(({ line }) => line)).toEqual([2]);
  expect(stdout).toContain("looser (spelling): the folder's index may be imported");
});

test("it counts the breaches that the old rule had missed", async () => {
  const { stdout, reports } = await adopt({
    ...TSCONFIG,
    ".eslintrc.json": { overrides: [block("core", { patterns: ["@/ui/*"] })] },
    "src/ui/a.js": "",
    "src/core/a.js": 'import "@/ui/a";\nimport "../ui/a.js";\nrequire("@/ui/a");\nimport("@/ui/a");',
  });
  expect(reports.map(({ line }) => line)).toEqual([1, 2, 3]);
  expect(stdout).toContain('had missed 2 breaches, in "src/core/a.js"');
});

test.each([
  { patterns: ["../*"] },
  { paths: [".", "..", "../index"] },
  { patterns: ["@/*"] },
  { patterns: ["**/shared/**"] },
  { patterns: ["*.js"] },
  { patterns: [{ regex: "^\\.\\./" }] },
  { paths: [{ name: "fs", message: "Use node:fs." }] },
])("%j concerns only spelling, and stays with the old rule", async (options) => {
  const paths = { "@/*": ["./src/*"], "@common/*": ["./src/shared/*"] };
  const { stdout, calls } = await adopt({
    "tsconfig.json": { compilerOptions: { paths } },
    ".eslintrc.json": block(undefined, options),
    ...empty(["src/app/a.js", "src/shared/a.js"]),
  });
  expect(stdout).toMatch(/^Not converted.*\n.*how an import is spelt/m);
  expect(stdout).toMatch(/Keep no-restricted-imports/);
  expect(calls.flatMap(({ forbid }) => forbid ?? [])).toEqual([]);
});

test("each package's own alias leads to its own files", async () => {
  const app = (name) => ({
    [`${name}/package.json`]: { name },
    [`${name}/tsconfig.json`]: TSCONFIG["tsconfig.json"],
    [`${name}/src/db/a.js`]: "",
    [`${name}/src/ui/a.js`]: 'import "@/db/a";',
  });
  const config = { overrides: [{ ...block(undefined, { patterns: ["@/db/*"] }), files: ["**/ui/**"] }] };
  const { reports } = await adopt({ ...app("web"), ...app("admin"), ".eslintrc.json": config });
  expect(reports.map(({ file }) => file)).toEqual(["admin/src/ui/a.js", "web/src/ui/a.js"]);
});
