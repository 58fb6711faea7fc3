import fc from "fast-check";
import { expect, test } from "vitest";
import { expectSameVerdicts, installed, nx, samplesOf, someOf } from "../support/old-tools.js";

const PACKAGES = ["react", "react/jsx", "@angular/core", "rxjs", "node:fs"];
const AT_FIRST = {
  "apps/shop": { tags: ["type:app", "scope:shop"], projectType: "application" },
  "libs/cart": { tags: ["type:feature", "scope:shop"] },
  "libs/money": { tags: ["type:util", "scope:shared"] },
};
const LATER = {
  "apps/admin": { tags: ["type:app", "scope:admin"], projectType: "application" },
  "libs/users": { tags: ["type:feature", "scope:admin"] },
  "libs/both": { tags: ["type:ui", "type:util", "scope:shared"] },
  "libs/deep/tile": { tags: ["type:ui", "scope:billing"] },
  "libs/loose": { tags: [] },
};
const aliasOf = (folder) => `@w/${folder.split("/").at(-1)}`;
const only = (sourceTag, ...onlyDependOnLibsWithTags) => ({ sourceTag, onlyDependOnLibsWithTags });

/** `importsOf` gives the specifiers for a project's folder. */
function workspace(projects, importsOf = () => []) {
  const paths = Object.fromEntries(
    Object.keys(projects).map((folder) => [aliasOf(folder), [`./${folder}/src/index.ts`]]),
  );
  const { dependencies } = installed(PACKAGES)["package.json"];
  const locked = Object.keys(dependencies).map((name) => [`node_modules/${name}`, { version: "1.0.0" }]);
  const files = Object.entries(projects).flatMap(([folder, settings]) => [
    [`${folder}/project.json`, { name: folder.split("/").at(-1), ...settings }],
    [`${folder}/tsconfig.json`, {}],
    [`${folder}/src/own.ts`, ""],
    [`${folder}/src/index.ts`, [...importsOf(folder), "./own"].map((name) => `import "${name}";`).join("\n")],
  ]);
  return {
    ...installed(PACKAGES, { name: "root" }),
    "package-lock.json": { lockfileVersion: 3, packages: { "": { dependencies }, ...Object.fromEntries(locked) } },
    "nx.json": { pluginsConfig: { "@nx/js": { analyzeSourceFiles: true, analyzeLockfile: true } } },
    "tsconfig.base.json": { compilerOptions: { paths } },
    ...Object.fromEntries(files),
  };
}

function compare(options, after, before = {}) {
  const config = `import nx from "@nx/eslint-plugin";
    export default [{ files: ["**/*.ts"], plugins: { "@nx": nx }, rules: { "@nx/enforce-module-boundaries": ["error", ${JSON.stringify(options)}] } }];`;
  return expectSameVerdicts(nx(), { ...workspace(AT_FIRST), "eslint.config.mjs": config, ...before }, after, options);
}

/** Each project imports the packages, and the projects after it in some order, so that there is no cycle. */
function grown(order) {
  const importsOf = (folder) => [...order.slice(order.indexOf(folder) + 1).map(aliasOf), ...PACKAGES];
  return workspace({ ...AT_FIRST, ...LATER }, importsOf);
}

const FOLDERS = Object.keys({ ...AT_FIRST, ...LATER });
const TAGS = [
  "type:app",
  "type:feature",
  "type:ui",
  "type:util",
  "scope:shop",
  "scope:sha*",
  "scope:*",
  "/^type:(ui|app)$/",
  "*",
];
const lists = fc.record(
  {
    onlyDependOnLibsWithTags: someOf(TAGS, 0, 3),
    bannedExternalImports: someOf(["react", "@angular/*", "rx*", "*"]),
    allowedExternalImports: someOf(["react", "react*", "@angular/*"], 0),
  },
  { requiredKeys: [] },
);
const source = fc.oneof(
  fc.record({ sourceTag: fc.constantFrom(...TAGS) }),
  fc.record({ allSourceTags: someOf(TAGS.slice(0, -1), 2, 2) }),
);
const constraints = fc.array(
  fc.tuple(source, lists).map((parts) => Object.assign({}, ...parts)),
  { minLength: 1, maxLength: 4 },
);

test.each(samplesOf(fc.tuple(constraints, someOf(FOLDERS, FOLDERS.length, FOLDERS.length)), 6))(
  "generated constraints %i",
  async (_, [depConstraints, order]) => {
    const { old, text } = await compare({ depConstraints }, grown(order));
    expect(old.length).toBeGreaterThan(0);
    expect(text).not.toMatch(/libs|apps/);
  },
);

test("cycles, relative imports, `allow` and a remote, in projects with a new tag", async () => {
  const imports = {
    "libs/loose": ["@w/tile", "@w/shop", "@w/admin", "../../money/src/own", "@w/users"],
    "libs/deep/tile": ["@w/loose"],
  };
  const after = {
    ...workspace({ ...AT_FIRST, ...LATER }, (folder) => imports[folder] ?? []),
    "apps/admin/module-federation.config.js": "module.exports = { exposes: {} };",
  };
  const { old } = await compare({ depConstraints: [only("*", "*")] }, after);
  expect(old).toHaveLength(4);
  const allowed = await compare({ depConstraints: [only("*", "*")], allow: ["@w/shop"] }, after);
  expect(allowed.old).toHaveLength(3);
});

test("packages have Nx's own tags, and one with no entry is an application", async () => {
  const member = (name, manifest, ...imports) => ({
    [`packages/${name}/package.json`]: { name, ...manifest },
    [`packages/${name}/index.ts`]: imports.map((each) => `import "${each}";`).join("\n"),
  });
  const main = "index.ts";
  const before = { "package.json": { workspaces: ["packages/*"] }, ...member("first", { main }) };
  const after = {
    ...member("secret", { main, private: true }, "first", "site"),
    ...member("open", { main }, "first", "secret"),
    ...member("site", {}),
    "tsconfig.base.json": { compilerOptions: { paths: { site: ["./packages/site/index.ts"] } } },
  };
  const { old } = await compare(
    { depConstraints: [only("npm:public", "npm:public"), only("npm:private", "*")] },
    after,
    before,
  );
  expect(old).toEqual(["packages/open/index.ts: secret", "packages/secret/index.ts: site"]);
});

test("a project.json at the root has its constraints too", async () => {
  const before = { "project.json": { name: "root", projectType: "application", tags: ["type:app"] } };
  const after = {
    ...workspace({ ...AT_FIRST, ...LATER }),
    "src/main.ts": 'import "@w/users";\nimport "@w/money";\nimport "./own";',
    "src/own.ts": "",
  };
  const { old } = await compare({ depConstraints: [only("type:app", "type:feature")] }, after, before);
  expect(old).toEqual(["src/main.ts: @w/money"]);
});

test("notDependOnLibsWithTags follows imports through other projects", async () => {
  const imports = { "libs/cart": ["@w/money", "@w/loose"], "libs/money": ["@w/users"] };
  const depConstraints = [only("*", "*"), { sourceTag: "scope:shop", notDependOnLibsWithTags: ["scope:admin"] }];
  const { old, stdout } = await compare(
    { depConstraints },
    workspace({ ...AT_FIRST, ...LATER }, (folder) => imports[folder] ?? []),
  );
  expect(old).toEqual(["libs/cart/src/index.ts: @w/money"]);
  expect(stdout).toContain("looser (notDependOnLibsWithTags)");
});
