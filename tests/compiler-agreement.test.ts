// Every import that TypeScript resolves to a project file must lead to the same file here.
import { posix } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { link, project } from "./support/tree.js";

const FOLDERS = ["src", "src/ui", "gen", "kit/src"];
const NAMES = ["a", "a/index", "a.ios", "b", "index"];
const EXTENSIONS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts"];
const PREFIXES = ["./", "../", "../ui/", "../../gen/", "@/", "@/ui/", "~", "", "ui/", "#", "#ui/", "kit/", "app/"];
const SPECIFIERS = [
  ...PREFIXES.flatMap((prefix) =>
    ["a", "a.js", "a/", "b", "b.js", "b.jsx", "b.mjs", "b.cjs", "index.js"].map((name) => prefix + name),
  ),
  ...[".", "..", "kit", "app", "#one", "exact"],
];
const IMPORTERS = ["src/from/main.ts", "src/from/main.cts", "src/main.mts"];

const path = fc
  .tuple(...[FOLDERS, NAMES, EXTENSIONS].map((list) => fc.constantFrom(...list)))
  .map(([folder, name, extension]) => `${folder}/${name}${extension}`);
const optional = (entries) => fc.record(entries, { requiredKeys: [] });
const conditional = (target) =>
  fc.oneof(
    target,
    fc.dictionary(fc.constantFrom("types", "import", "require", "node", "dev", "browser", "default"), target, {
      minKeys: 1,
    }),
  );
const targets = fc.array(fc.constantFrom("src/*", "src/ui/*", "gen/*", "gen/*.ts", "src/*/index"), {
  minLength: 1,
  maxLength: 2,
});

const layouts = fc.record({
  files: fc.uniqueArray(path, { minLength: 25, maxLength: 50 }),
  module: fc.constantFrom("preserve", "nodenext"),
  type: fc.constantFrom("module", "commonjs"),
  where: fc.constantFrom("own", "extends", "extends a list", "references"),
  paths: optional({ "@/*": targets, "@/ui/*": targets, "~*": targets, "*": targets, exact: fc.constant(["src/b"]) }),
  options: optional({
    baseUrl: fc.constant("src"),
    rootDirs: fc.constant(["src/from", "gen"]),
    moduleSuffixes: fc.constant([".ios", ""]),
    customConditions: fc.constant(["dev"]),
  }),
  imports: optional({
    "#*": conditional(fc.constantFrom("./src/*", "./gen/*.js")),
    "#ui/*": conditional(fc.constantFrom("./src/ui/*.js", "./gen/*")),
    "#one": conditional(fc.constantFrom("./src/a.js", "./gen/b.ts", "kit")),
  }),
  kit: optional({
    main: fc.constantFrom("src/a.js", "src/b"),
    types: fc.constant("src/b.ts"),
    exports: fc.record({
      ".": conditional(fc.constantFrom("./src/a.js", "./src/b.js")),
      "./*": conditional(fc.constantFrom("./src/*", "./src/*.js")),
    }),
  }),
});

/** The tsconfig files, and the name of the one that owns the importers. */
function tsconfigs({ module, where, paths, options: { baseUrl, rootDirs, ...rest } }) {
  const optionsIn = (folder) => {
    const from = (start, to) => `./${posix.relative(start, to)}`;
    const entries = Object.entries(paths).map(([key, list]) => [
      key,
      list.map((target) => from(baseUrl ?? folder, target)),
    ]);
    return {
      ...rest,
      module,
      allowJs: true,
      paths: Object.fromEntries(entries),
      baseUrl: baseUrl && from(folder, baseUrl),
      rootDirs: rootDirs?.map((root) => from(folder, root)),
    };
  };
  const decoy = { include: ["tools"], compilerOptions: { paths: { "@/*": ["./kit/src/*"] } } };
  const base = {
    "config/base.json": { compilerOptions: optionsIn("config") },
    "decoy.json": { compilerOptions: decoy.compilerOptions },
  };
  if (where === "own") return [{ "tsconfig.json": { compilerOptions: optionsIn(".") } }, "tsconfig.json"];
  if (where !== "references")
    return [
      {
        ...base,
        "tsconfig.json": { extends: where === "extends" ? "./config/base" : ["./decoy.json", "./config/base.json"] },
      },
      "tsconfig.json",
    ];
  const solution = { files: [], references: [{ path: "./tsconfig.tools.json" }, { path: "./tsconfig.app.json" }] };
  return [
    {
      ...base,
      "tsconfig.json": solution,
      "tsconfig.tools.json": decoy,
      "tsconfig.app.json": { extends: "./config/base.json", include: ["src"] },
    },
    "tsconfig.app.json",
  ];
}

test("imports lead where the compiler goes", { timeout: 900_000 }, async () => {
  let compared = 0;
  const property = fc.asyncProperty(layouts, async (layout) => {
    const [configs, owner] = tsconfigs(layout);
    // The importers are the bottom layer, so each import is reported with its target. Only types are imported, since any
    // other import also leads to what the other conditions load.
    const tree = project(
      {
        layers: [
          { name: "all", files: "." },
          { name: "importer", files: IMPORTERS },
        ],
      },
      {
        ...configs,
        ...Object.fromEntries(layout.files.map((name) => [name, ""])),
        ...Object.fromEntries(
          IMPORTERS.map((name) => [
            name,
            SPECIFIERS.map((specifier) => `import type {} from "${specifier}";`).join("\n"),
          ]),
        ),
        "package.json": { name: "app", type: layout.type, imports: layout.imports, exports: { "./*": "./src/ui/*" } },
        "kit/package.json": { name: "kit", ...layout.kit },
        // A missing `types` file means an unbuilt package, which leads to its sources here and not where the compiler goes.
        ...(layout.kit.types && { [`kit/${layout.kit.types}`]: "" }),
        "node_modules/kit": link("../kit"),
      },
    );
    const { options } = ts.getParsedCommandLineOfConfigFile(
      tree.path(owner),
      {},
      { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} },
    );
    const reports = await tree.lint({ only: IMPORTERS });
    const differences = [];
    for (const importer of IMPORTERS) {
      const format = ts.getImpliedNodeFormatForFile(tree.path(importer), undefined, ts.sys, options);
      const mode = layout.module === "nodenext" || importer.endsWith(".cts") ? format : ts.ModuleKind.ESNext;
      for (const [index, specifier] of SPECIFIERS.entries()) {
        const expected = ts.resolveModuleName(
          specifier,
          tree.path(importer),
          options,
          ts.sys,
          undefined,
          undefined,
          mode,
        ).resolvedModule;
        if (!expected) continue;
        compared++;
        const message = reports.find(({ file, line }) => file === importer && line === index + 1)?.message;
        const wanted = posix.relative(tree.root, expected.resolvedFileName);
        // The compiler does not say which script a declaration stands for. file-that-runs.test.ts does.
        const isScriptBehind = expected.extension.startsWith(".d.") && /\([^()]+(?<!\.d)\.[cm]?[jt]sx?\)/.test(message);
        if (!message?.includes(`(${wanted})`) && !isScriptBehind)
          differences.push(`${importer}: "${specifier}" leads to ${wanted}, but: ${message?.slice(17, 90)}`);
      }
    }
    expect(differences, JSON.stringify({ ...layout, files: undefined })).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 20), endOnFailure: true });
  expect(compared).toBeGreaterThan(3000);
});
