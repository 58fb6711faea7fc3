// Installs the package as users do. It needs the npm registry, or npm's cache.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, Tree } from "./support/tree.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const version = (name) =>
  JSON.parse(readFileSync(join(REPOSITORY, "node_modules", name, "package.json"), "utf8")).version;

test("the packed tarball works in an empty folder", { timeout: 300_000 }, () => {
  const tree = new Tree({
    "package.json": { type: "module" },
    "eslint.config.js": `import { defineConfig } from "eslint/config";
      import plugin, { defineLayers } from "eslint-plugin-layer-boundaries";
      /** @type {import("eslint-plugin-layer-boundaries").LayersConfig} */
      const config = { layers: [{ name: "high", files: "src/high" }, { name: "low", files: "src/low" }] };
      export default defineConfig(plugin.configs.recommended, defineLayers(config));`,
    "src/high/a.js": 'import "../low/a.js";',
    "src/low/a.js": "",
  });
  // A copy is packed, because packing builds, and other tests are reading the build.
  const manifest = JSON.parse(readFileSync(join(REPOSITORY, "package.json"), "utf8"));
  const copy = new Tree({ "package.json": { ...manifest, scripts: {} } });
  for (const name of manifest.files) cpSync(join(REPOSITORY, name), copy.path(name), { recursive: true });
  const tarball = run(copy.root, "npm", "pack", "--silent").trim();
  run(tree.root, "npm", "install", "--prefer-offline", "--no-audit", copy.path(tarball), `eslint@${version("eslint")}`);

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

  const command = (...args) => npx("layer-boundaries", ...args);
  expect(command("check")).toMatchObject({ status: 1, stdout: npx("eslint", ".").stdout });
  expect([command("baseline"), command("check"), command("explain", "src/low/b.js")]).toMatchObject(
    Array(3).fill({ status: 0 }),
  );
  expect([command("init"), command("graph", "-o", "layers.html")]).toMatchObject(Array(2).fill({ status: 0 }));

  tree.write({ "node_modules/@oxc-resolver": null, "src/low/c.js": 'import "../high";' });
  const broken = npx("eslint", ".");
  expect(broken).toMatchObject({ status: 2, stderr: expect.stringContaining("cannot load oxc-resolver") });
  expect(broken.stderr).not.toMatch(/^\s+at /m);
});
