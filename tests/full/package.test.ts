// Installs the package as users do. It needs the npm registry, or npm's cache.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { HIGH_LOW, REPOSITORY, Tree } from "../support/tree.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const version = (name) =>
  JSON.parse(readFileSync(join(REPOSITORY, "node_modules", name, "package.json"), "utf8")).version;

/** A copy is packed, because packing builds, and other tests are reading the build. */
function pack() {
  const manifest = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
  const copy = new Tree({ "package.json": { ...manifest, scripts: {} } });
  for (const name of manifest.files) cpSync(join(REPOSITORY, name), copy.path(name), { recursive: true });
  return copy.path(run(copy.root, "npm", "pack", "--silent").trim());
}

const CONFIG = `import { defineLayers } from "eslint-plugin-layer-boundaries";
  export default [defineLayers(${JSON.stringify(HIGH_LOW)})];`;

test("under Yarn PnP, ESLint and the command follow a barrel", { timeout: 300_000 }, () => {
  const many = Array.from({ length: 120 }, (_, index) => [`lib/f${index}.js`, `export * from "./f${index + 1}.js";`]);
  const tree = new Tree({
    "package.json": { type: "module" },
    "yarn.lock": "",
    "jsconfig.json": { extends: "@tsconfig/node20/tsconfig.json" },
    "src/low/b.js": 'import "gone";',
    "eslint.config.js": CONFIG,
    ...Object.fromEntries(many),
    "lib/f120.js": `export * from "../src/high/index.js";\n${"<a>http://b</a>;\n".repeat(1100)}`,
    "src/high/index.js": "export const a = 1;",
    "src/low/a.js": 'import { a } from "../../lib/f0.js";',
  });
  const env = {
    ...process.env,
    YARN_NPM_REGISTRY_SERVER: run(REPOSITORY, "npm", "config", "get", "registry").trim(),
    YARN_GLOBAL_FOLDER: tree.path("../yarn"),
    YARN_ENABLE_TELEMETRY: "0",
    YARN_NPM_MINIMAL_AGE_GATE: "0",
  };
  const bin = join(REPOSITORY, "node_modules/@yarnpkg/cli-dist/bin/yarn.js");
  const yarn = (...args) => spawnSync(process.execPath, [bin, ...args], { cwd: tree.root, env, encoding: "utf8" });
  expect(
    yarn("add", "@tsconfig/node20@20", `eslint@${version("eslint")}`, `eslint-plugin-layer-boundaries@${pack()}`),
  ).toMatchObject({
    status: 0,
  });
  expect(existsSync(tree.path(".pnp.cjs"))).toBe(true);
  for (const command of [
    ["eslint", "src"],
    ["layer-boundaries", "check", "src"],
  ])
    expect(yarn(...command)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/no-reverse-dependency[^]*Add it to package.json/),
    });
});

test("the README's config works on ESLint 9.0.0, which leaves components alone", { timeout: 300_000 }, () => {
  const [, config] = /```js\n([^]*?)```/.exec(readFileSync(join(REPOSITORY, "README.md"), "utf8"));
  const tree = new Tree({
    "package.json": {},
    "eslint.config.mjs": config,
    ...Object.fromEntries(["app", "shared", "features/catalog"].map((folder) => [`src/${folder}/a.ts`, ""])),
    "src/features/cart/a.ts": 'import "../catalog/a.js";',
    "src/features/cart/Card.vue": "<template><p /></template>",
  });
  const tools = ["typescript", "typescript-eslint"].map((name) => `${name}@${version(name)}`);
  run(tree.root, "npm", "install", "--prefer-offline", "--no-audit", pack(), "eslint@9.0.0", ...tools);
  const npx = (...args) => spawnSync("npx", ["--no", "--", ...args], { cwd: tree.root, encoding: "utf8" });
  const linted = npx("eslint", ".");
  expect(linted).toMatchObject({ status: 1, stdout: expect.stringMatching(/format-isolation[^]*1 problem/) });
  expect(npx("layer-boundaries", "check")).toMatchObject({ status: 1, stdout: linted.stdout });
  expect([npx("layer-boundaries", "baseline"), npx("eslint", ".")]).toMatchObject([{ status: 0 }, { status: 0 }]);
});

test("the packed tarball works in an empty folder", { timeout: 300_000 }, () => {
  const tree = new Tree({
    "package.json": { type: "module" },
    "eslint.config.js": `import { defineConfig } from "eslint/config";
      import plugin, { defineLayers } from "eslint-plugin-layer-boundaries";
      /** @type {import("eslint-plugin-layer-boundaries").LayersConfig} */
      const config = { layers: [{ name: "high", files: "src/high" }, { name: "low", files: "src/low" }] };
      /** @type {import("eslint-plugin-layer-boundaries").ForbidConfig} */
      const entry = { packages: "left-pad", allow: "types", reason: "Use padStart." };
      export default defineConfig(plugin.configs.recommended, defineLayers(config), defineLayers({ forbid: [entry] }));`,
    "src/high/a.js": 'import "../low/a.js";',
    "src/low/a.js": "",
  });
  run(tree.root, "npm", "install", "--prefer-offline", "--no-audit", pack(), `eslint@${version("eslint")}`);

  const npx = (...args) => spawnSync("npx", ["--no", "--", ...args], { cwd: tree.root, encoding: "utf8" });
  expect(npx("eslint", ".")).toMatchObject({ status: 0, stdout: "" });
  const tsc = join(REPOSITORY, "node_modules/typescript/bin/tsc");
  run(
    tree.root,
    process.execPath,
    tsc,
    "--noEmit",
    "--checkJs",
    "--allowJs",
    "--module",
    "nodenext",
    "eslint.config.js",
  );

  tree.write({ "src/low/b.js": 'import "../high/a.js";' });
  expect(npx("eslint", ".")).toMatchObject({ status: 1, stdout: expect.stringContaining("no-reverse-dependency") });

  const { metadata } = JSON.parse(npx("eslint", ".", "--format", "json-with-metadata").stdout);
  const page = new URL(metadata.rulesMeta["layer-boundaries/no-reverse-dependency"].docs.url);
  expect(fileURLToPath(page)).toBe(
    tree.path("node_modules/eslint-plugin-layer-boundaries/docs/rules/no-reverse-dependency.md"),
  );
  expect(existsSync(page)).toBe(true);
  // Getting started has readers copy it.
  expect(existsSync(tree.path("node_modules/eslint-plugin-layer-boundaries/examples/shop/src/app.js"))).toBe(true);

  const command = (...args) => npx("layer-boundaries", ...args);
  expect(command("check")).toMatchObject({ status: 1, stdout: npx("eslint", ".").stdout });
  expect([command("baseline"), command("check"), command("explain", "src/low/b.js")]).toMatchObject(
    Array(3).fill({ status: 0 }),
  );
  expect([command("init"), command("graph", "-o", "layers.html")]).toMatchObject(Array(2).fill({ status: 0 }));

  tree.write({ "node_modules/@oxc-resolver": null, "src/high/package.json": {}, "src/low/c.js": 'import "../high";' });
  const broken = npx("eslint", ".");
  expect(broken).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot load oxc-resolver") });
  expect(broken.stderr).not.toMatch(/^\s+at /m);
  expect(command("check")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^layer-boundaries: cannot load oxc-resolver.*\n$/),
  });
});

const TYPESCRIPT_SOURCES = {
  "src/app/main.ts":
    'import { sum } from "../core/sum.js";\nimport "../core/rate.js";\nimport "../core/view.js";\nexport const total: number = sum(<number>1);\nexport interface Page {}',
  "src/core/sum.ts": "export const sum = <T extends number>(a: T): number => a satisfies number;",
  "src/core/rate.ts":
    "declare const tag: any;\n@tag\nexport abstract class Rate { constructor(@tag private a: number) {} accessor b = 1 }",
  "src/core/view.tsx": "export const view = (a: string) => <p>{a}</p>;",
  "src/core/types.d.ts": "export const version: string;",
};

test.each([
  [5, "typescript-eslint"],
  [6, "typescript-eslint"],
  [7, "@babel/eslint-parser"],
])(
  "on TypeScript %i, the README's steps leave the compiler alone, and bring %s",
  { timeout: 300_000 },
  (major, parser) => {
    const range = major === 6 ? "~6.0.0" : `^${major}`;
    const tree = new Tree({
      "package.json": { type: "module", devDependencies: { typescript: range } },
      ...TYPESCRIPT_SOURCES,
    });
    const install = (line) => run(tree.root, "npm", ...line.split(" ").slice(1), "--prefer-offline", "--no-audit");
    const npx = (...args) => spawnSync("npx", ["--no", "--", ...args], { cwd: tree.root, encoding: "utf8" });
    const [line] = /^npm install .*/m.exec(readFileSync(join(REPOSITORY, "README.md"), "utf8"));
    install(line.replace("eslint-plugin-layer-boundaries", pack()));
    const [advised] = /npm install .*/.exec(npx("layer-boundaries", "init").stdout);
    expect(advised).toContain(parser);

    tree.write({
      "src/core/up.ts":
        'import type { Page } from "../app/main.js";\nexport let a: Page | import("../app/main.js").Page;\nimport main = require("../app/main.js");',
    });
    const checked = npx("layer-boundaries", "check");
    expect(checked).toMatchObject({ status: 1, stdout: expect.stringMatching(/no-reverse-dependency[^]*3 problems/) });
    install(advised);
    expect(npx("eslint", ".")).toMatchObject({ status: 1, stdout: checked.stdout });
    expect(JSON.parse(readFileSync(tree.path("node_modules/typescript/package.json"), "utf8")).version).toMatch(
      new RegExp(`^${major}\\.`),
    );
  },
);
