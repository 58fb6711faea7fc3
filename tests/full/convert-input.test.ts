// The files that `init` converts from, as people write and break them.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checked, command, expectRefusal } from "../support/cli.js";
import { adopt } from "../support/adopt.js";
import { link, REPOSITORY, Tree } from "../support/tree.js";

const FILES = { "src/ui/a.js": 'import "../core/a.js";', "src/core/a.js": "", "src/core/b.js": 'import "../ui/a.js";' };
const ZONES = [{ target: "./src/core", from: "./src/ui" }];
const RULES = { "import/no-restricted-paths": ["error", { zones: ZONES }] };
const rules = JSON.stringify(RULES);
const YAML = "rules:\n  import/no-restricted-paths:\n    - 2\n    - zones: [{ target: ./src/core, from: ./src/ui }]\n";
const cruiser = (from, more = {}) => ({
  forbidden: [{ name: "rule", severity: "error", from: { path: from }, to: { path: "^src/ui/" }, ...more }],
});

test.each([
  [
    "JSON with a byte order mark, comments and CRLF",
    { ".eslintrc.json": `\uFEFF{\r\n// Ours\r\n"extends": ["eslint:recommended", "airbnb"], "rules": ${rules},\r\n}` },
  ],
  ["YAML", { ".eslintrc.yml": YAML }],
  ["YAML without an extension", { ".eslintrc": YAML }],
  ["package.json", { "package.json": { eslintConfig: { rules: RULES } } }],
  [
    "backslashes",
    {
      ".eslintrc.json": {
        rules: { "import/no-restricted-paths": [2, { zones: [{ target: ".\\src\\core\\", from: "src\\ui" }] }] },
      },
    },
  ],
  [
    "an override in an extended file",
    {
      ".eslintrc.cjs": 'require("a-patch"); module.exports = { extends: "./config/base" };',
      "config/base.js": `module.exports = { overrides: [{ files: "*.js", rules: ${rules} }] };`,
    },
  ],
  [
    "what is ignored",
    {
      ".eslintrc.json": { rules: RULES, ignorePatterns: "old/" },
      ".eslintignore": "# Made\r\n*.gen.js\r\n",
      "src/core/old/a.js": 'import "../../ui/a.js";',
      "src/core/a.gen.js": 'import "../ui/a.js";',
    },
  ],
  [
    "a severity in capitals",
    { ".eslintrc.json": { rules: { "import/no-restricted-paths": ["Error", { zones: ZONES }] } } },
  ],
  [
    "a cascade",
    {
      ".eslintrc.json": { rules: { "import/no-restricted-paths": ["off", { zones: ZONES }] } },
      "src/.eslintrc.json": { rules: { "import/no-restricted-paths": "error" } },
    },
  ],
  [
    "helpers that are not installed",
    {
      "eslint.config.mjs": `import make, { preset } from "not-installed"; console.log("noise");\nexport default make({ ...preset.options }, ...preset.list, { rules: { ...preset.rules, ...${rules} } }).append({});`,
    },
  ],
  [
    "TypeScript and `extends`",
    {
      "eslint.config.ts": `import { defineConfig } from "eslint/config"; const own: object = { rules: ${rules} };\nexport default defineConfig({ files: ["src/**"], extends: [own] });`,
    },
  ],
  [
    "zones that are worked out",
    {
      "eslint.config.cjs":
        'const [target, from] = require("fs").readdirSync("src").map((name) => require("path").join(__dirname, "src", name));\nmodule.exports = [{ rules: { "import/no-restricted-paths": [2, { zones: [{ target, from }] }] } }];',
    },
  ],
  [
    "a package of the workspace",
    {
      "package.json": { workspaces: ["tools/*"] },
      "tools/lint/package.json": { name: "@own/lint", main: "base.mjs" },
      "tools/lint/base.mjs": `export default [{ rules: ${rules} }];`,
      "eslint.config.mjs": 'export { default } from "@own/lint";',
    },
  ],
  [
    "a preset spread into the real defineConfig",
    {
      "node_modules/eslint": link(join(REPOSITORY, "node_modules/eslint")),
      "eslint.config.mjs": `import { defineConfig } from "eslint/config"; import house from "eslint-config-house";\nexport default defineConfig([...house.configs.recommended, { rules: ${rules} }]);`,
    },
  ],
  ["a path into node_modules", { ".eslintrc.json": { extends: "./node_modules/gts/", rules: RULES } }],
  [
    "a config that Nuxt has yet to write",
    {
      "eslint.config.mjs": `import withNuxt from "./.nuxt/eslint.config.mjs";\nexport default withNuxt({ rules: ${rules} });`,
    },
  ],
  [
    "a config that a script names",
    {
      "package.json": {
        scripts: { graph: "depcruise src -T dot -I x -c a.json", arch: 'tsc && depcruise -p -c "a.json" src' },
      },
      "a.json": cruiser("^src/core/"),
    },
  ],
  [
    "dependency-cruiser in CommonJS",
    { ".dependency-cruiser.js": `module.exports = ${JSON.stringify(cruiser("^src/core"))};` },
  ],
])("%s is read before anything is installed", async (_, files) => {
  const tree = new Tree({ ...FILES, ...files });
  const { status, stdout, stderr } = await command(tree.root, "init");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/^Converted from .*\n.*: It became `forbid`\.\n[^]*1 breach remains: 1 no-forbidden-import/m);
});

test("each app of a repository gets a call with its own root", async () => {
  const app = (folder) =>
    Object.entries({ ...FILES, "package.json": {}, ".eslintrc.json": { root: true, rules: RULES } }).map(
      ([path, text]) => [`${folder}/${path}`, text],
    );
  const { calls, reports, tree } = await adopt(Object.fromEntries([...app("apps/web"), ...app("apps/admin")]));
  expect(calls.map(({ name, root }) => [name, root])).toEqual(
    ["admin", "web"].map((name) => [name, tree.path(`apps/${name}`)]),
  );
  expect(reports).toHaveLength(2);
});

test("--from names the only rules to convert, or none", async () => {
  const files = {
    ...FILES,
    ".dependency-cruiser.js": "throw 1;",
    "config/rules.json": cruiser("^src/core"),
    "config/empty.json": {},
  };
  expect((await adopt(files, "--from", "config\\rules.json")).stdout).toContain("Converted from config/rules.json");
  expect((await adopt(files, "--from", "none")).stdout).not.toContain("onverted");
  await expectRefusal(command(new Tree(files).root, "init", "--from", "config/rule.json"), "there is no file");
  await expectRefusal(command(new Tree(files).root, "init", "--from", "config/empty.json"), "has no rules");
});

test.each([
  ["cannot be loaded (no secret set)", { ".dependency-cruiser.cjs": 'throw new Error("no secret set");' }],
  [".eslintrc.js cannot be loaded", { ".eslintrc.js": "module.exports = {" }],
  ["is not valid JSON", { ".eslintrc.json": '{ "rules": ' }],
  [".eslintrc.yaml cannot be loaded", { ".eslintrc.yaml": "rules: [" }],
  ["ends the process", { "eslint.config.mjs": "process.exit(0);" }],
  ["more than 15 seconds", { ".dependency-cruiser.cjs": "for (;;);" }],
  ["extends ./gone, which does not exist", { ".dependency-cruiser.json": { extends: "./gone" } }],
  [
    "It needs dependency-cruiser-config-ours, so run `npm install` first",
    { ".dependency-cruiser.json": { extends: "dependency-cruiser-config-ours" } },
  ],
  ["extends itself", { ".eslintrc.json": { extends: "./.eslintrc.json" } }],
  ['as its "from" or "to"', { ".dependency-cruiser.json": cruiser("", { from: "^src/core" }) }],
  ["a severity other than", { ".dependency-cruiser.json": cruiser("^src/core", { severity: "Error" }) }],
  ["a severity other than", { ".eslintrc.json": { rules: { "import/no-cycle": "on" } } }],
  ["Invalid regular expression", { ".dependency-cruiser.json": cruiser("^src/(core") }],
  [
    '"^src/(a+)+$" takes too long',
    { ".dependency-cruiser.json": cruiser("^src/(a+)+$"), [`src/${"a".repeat(60)}.js`]: "" },
  ],
  ["Cannot find module './typo.js'", { "eslint.config.mjs": 'export { default } from "./typo.js";' }],
  [
    "builds its rules with a package that is not installed. It needs ours, so run `pnpm install` first",
    {
      "pnpm-lock.yaml": "",
      "eslint.config.mjs":
        'import { zones } from "ours";\nexport default [{ rules: { "import/no-restricted-paths": [2, { zones: [...zones] }] } }];',
    },
  ],
])("it says %j, and writes nothing", async (message, files) => {
  const tree = new Tree({ ...FILES, ...files });
  const before = readdirSync(tree.root);
  await expectRefusal(command(tree.root, "init"), message);
  expect(readdirSync(tree.root)).toEqual(before);
});

test("an old config's text stays text", async () => {
  const text = '"); throw 1; /* `${a}` */ \\ \u2028 </script>\n// end';
  const forbidden = [
    cruiser("^src/core", { name: text, comment: text }),
    cruiser("^src/core", { name: text, severity: "warn" }),
  ].flatMap((each) => each.forbidden);
  const { calls } = await adopt({ ...FILES, ".dependency-cruiser.json": { forbidden } });
  expect(calls[0].forbid[0].reason).toBe(text);
  expect(calls[0].forbid[1].reason).toContain("throw 1; /* `${a}` */");
});

test("two rules of one kind are both converted, and one tool's exclusion does not hold for another's rules", async () => {
  const other = { "import-x/no-restricted-paths": [2, { zones: [{ target: "src/ui", from: "src/core" }] }] };
  const both = await adopt({ ...FILES, ".eslintrc.json": { rules: { ...RULES, ...other } } });
  expect(both.reports.map(({ file }) => file)).toEqual(["src/core/b.js", "src/ui/a.js"]);
  const { reports } = await adopt({
    ...FILES,
    "src/old/a.js": 'import "./b.js";',
    "src/old/b.js": 'import "./a.js";',
    ".dependency-cruiser.json": { ...cruiser("^src/(core|old)"), options: { exclude: "^src/old" } },
    ".eslintrc.json": { rules: { "import/no-cycle": 2 } },
  });
  expect(reports.map(({ rule }) => rule)).toEqual(["no-forbidden-import", "no-cycle", "no-cycle"]);
});

test("the folders in the script for dependency-cruiser are judged, with those that a rule names", async () => {
  const { reports, stdout } = await adopt({
    ...FILES,
    "package.json": { scripts: { lint: "depcruise --progress src | cat" } },
    "src/core/b.js": 'import "../../lib/a.js";',
    "lib/a.js": 'import "../src/ui/a.js";',
    "tools/a.js": 'import "../src/ui/a.js";',
    ".dependency-cruiser.json": cruiser(["^lib/", "b\\.js", "tools"]),
  });
  expect(reports.map(({ file }) => file)).toEqual(["lib/a.js"]);
  expect(stdout).toContain("the paths in the script: It became `ignore`. It is now looser (paths)");
});

test("a whole config beside an .eslintrc keeps that file's parser", async () => {
  const { tree, text } = await adopt({
    ...FILES,
    ".eslintrc.json": { parser: "./parser.cjs", parserOptions: { mark: "%%" }, rules: RULES },
    "parser.cjs": `exports.parse = (code, options) => require("espree").parse(code.replace(options.mark, "  "), options);`,
  });
  tree.write({ "src/core/own.js": '%%import "../ui/a.js";' });
  const { keys } = await checked(tree, "--config", "eslint.layers.mjs");
  expect(keys, text).toEqual(["src/core/b.js:1 no-forbidden-import", "src/core/own.js:1 no-forbidden-import"]);
});
