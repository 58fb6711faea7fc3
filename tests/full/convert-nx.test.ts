// Nx's rule needs its project graph and native code, so the verdicts here are written out.
import { expect, test } from "vitest";
import { adopt } from "../support/old-tools.js";

const PROJECTS = {
  "apps/shop": ["type:app", "scope:shop"],
  "libs/shop/cart": ["type:feature", "scope:shop"],
  "libs/shop/tile": ["type:ui", "scope:shop"],
  "libs/admin/users": ["type:feature", "scope:admin"],
  "libs/money": ["type:util", "scope:shared"],
};
const nameOf = (folder) => folder.split("/").at(-1);

/** `imports` has, for the name of a project, what its index imports. */
async function convert(depConstraints, imports, projects = PROJECTS) {
  const paths = Object.fromEntries(
    Object.keys(projects).map((folder) => [nameOf(folder), [`./${folder}/src/index.ts`]]),
  );
  const files = Object.entries(projects).flatMap(([folder, tags]) => [
    [`${folder}/project.json`, { tags, projectType: folder.startsWith("apps") ? "application" : "library" }],
    [`${folder}/src/own.ts`, ""],
    [
      `${folder}/src/index.ts`,
      [...(imports[nameOf(folder)] ?? []), "./own"].map((name) => `import "${name}";`).join("\n"),
    ],
  ]);
  const rule = ["error", { allow: ["^.*/eslint(\\.base)?\\.config\\.[cm]?js$"], depConstraints }];
  const adopted = await adopt({
    "nx.json": {},
    "package.json": {
      dependencies: { react: "*", "@angular/core": "*", rxjs: "*" },
      devDependencies: { "@nx/eslint-plugin": "*", "eslint-plugin-layer-boundaries": "*", "typescript-eslint": "*" },
    },
    "tsconfig.base.json": { compilerOptions: { paths } },
    "eslint.config.mjs": `import nx from "@nx/eslint-plugin";
      export default [...nx.configs["flat/base"], { files: ["**/*.ts"], rules: { "@nx/enforce-module-boundaries": ${JSON.stringify(rule)} } }];`,
    ...Object.fromEntries(files),
  });
  const refused = adopted.reports.map(({ file, line, rule }) => {
    const name = file.split("/").at(-3);
    return `${name} → ${imports[name]?.[line - 1]}: ${rule}`;
  });
  return { ...adopted, refused: [...new Set(refused)].sort() };
}

const only = (sourceTag, ...onlyDependOnLibsWithTags) => ({ sourceTag, onlyDependOnLibsWithTags });

test("each axis of tags that is an order becomes a call, before Nx is installed", async () => {
  const { calls, refused } = await convert(
    [
      only("type:app", "type:feature", "type:ui", "type:util"),
      only("type:feature", "type:ui", "type:util"),
      only("type:ui", "type:ui", "type:util"),
      only("type:util", "type:util"),
      only("scope:shop", "scope:shop", "scope:shared"),
      only("scope:admin", "scope:admin", "scope:shared"),
      only("scope:shared", "scope:shared"),
    ],
    { shop: ["cart", "money"], cart: ["tile", "../../../money/src/own"], users: ["tile", "money"], money: ["users"] },
  );
  const type = calls.find(({ name }) => name === "type");
  expect(calls.map(({ forbid }) => forbid)).toEqual([undefined, undefined]);
  expect(type.layers).toEqual([
    { name: "app", files: "tag:type:app", isolated: true },
    { name: "feature", files: "tag:type:feature", isolated: true },
    { name: "ui", files: "tag:type:ui", acyclic: true },
    { name: "util", files: "tag:type:util", acyclic: true },
  ]);
  expect(calls.find(({ name }) => name === "scope").layers.at(-1)).toEqual({
    name: "shared",
    files: "tag:scope:shared",
  });
  expect(refused).toEqual([
    "cart → ../../../money/src/own: no-private-import",
    "money → users: no-reverse-dependency",
    "users → tile: no-reverse-dependency",
  ]);
});

test("bans, wildcards, expressions and two tags at once become entries", async () => {
  const { refused } = await convert(
    [
      only("*", "*"),
      { allSourceTags: ["type:feature", "scope:admin"], notDependOnLibsWithTags: ["/^type:(ui|app)$/"] },
      { sourceTag: "scope:sha*", bannedExternalImports: ["@angular/*"] },
      { sourceTag: "type:ui", allowedExternalImports: ["react"] },
    ],
    {
      cart: ["tile"],
      users: ["tile", "cart", "money", "shop"],
      money: ["@angular/core", "rxjs"],
      tile: ["react", "rxjs", "node:fs"],
    },
  );
  expect(refused.map((line) => line.split(":")[0])).toEqual([
    "money → @angular/core",
    "tile → rxjs",
    "users → cart",
    "users → shop",
    "users → tile",
  ]);
});

test("a project that no constraint names imports no other, and projects form no cycle", async () => {
  const projects = { "libs/a": ["lib"], "libs/b": ["lib"], "libs/c": ["lib"], "libs/loose": [] };
  const { refused } = await convert([only("lib", "lib")], { a: ["b"], b: ["a"], loose: ["c"] }, projects);
  expect(refused).toEqual(["a → b: no-cycle", "b → a: no-cycle", expect.stringContaining("loose → c")]);
});

test("constraints that allow everything leave the layers to be recognised", async () => {
  const { calls, stdout } = await convert([only("*", "*")], {});
  expect(stdout).toContain("they allow every import");
  expect(calls).toMatchObject([
    { checkPackages: expect.anything(), layers: ["app", "feature", "ui", "util"].map((name) => ({ name })) },
  ]);
});
