// The same order of layers, written for each tool.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const PLUGIN = new URL("../../dist/index.js", import.meta.url).href;
const json = JSON.stringify;

/** `everything` adds the two settings that make the rules read other files: `acyclic` and `database`. */
function ours({ layers, more: own }, everything, more = own) {
  const layerOf = (folder) => ({
    name: folder,
    files: folder,
    ...(everything && { files: [folder, `${folder}/*/src/<module>`], acyclic: true }),
    ...(everything && folder.endsWith("store") && { database: true }),
  });
  return [PLUGIN, `plugin.defineLayers(${json({ layers: layers.map(layerOf), ...more })})`];
}

/** Ten entries of each of five kinds, which the generated code keeps to. */
function fiftyItems() {
  const kinds = [
    (n) => ({ from: `packages/base/**/m${n}`, to: `**/feature/**/f${n % 8}.ts` }),
    (n) => ({ from: `packages/store/p${n % 2}`, to: ["packages/{app,feature,service}", "!**/*.port.ts"] }),
    (n) => ({ from: `packages/<layer>/<package>/src/m${n}`, to: "packages/<layer>/<package>/src/index.ts" }),
    (n) => ({ from: ["packages", "!packages/app"], packages: [`sdk${n}`, `@sdk${n}/*`] }),
    (n) => ({ packages: `router${n}`, names: "useParams" }),
  ];
  return kinds.flatMap((kind) => Array.from({ length: 10 }, (_, n) => ({ ...kind(n), reason: "Measured." })));
}

/** Every file of the top layer is a start, and together they load nearly all the others. */
const TRANSITIVE = { from: "packages/app", packages: "server-only", transitive: true, reason: "Measured." };

/** What is added to the order of layers, to measure what each costs. */
export const ADDITIONS = {
  "the layers alone": {},
  "50 items and checkPackages": { forbid: fiftyItems(), checkPackages: true },
  "the same, with no layers": { forbid: fiftyItems(), checkPackages: true, layers: [] },
  "one transitive item": { forbid: [TRANSITIVE] },
  "one that every start breaks": { forbid: [{ ...TRANSITIVE, to: "packages/base/p0/src/m0/f0.ts" }] },
};

function importX({ layers, typescript }, resolver) {
  const zones = layers.slice(1).map((target, index) => ({ target, from: layers.slice(0, index + 1) }));
  const nodeOptions = typescript ? { extensions: [".ts"], tsconfig: { configFile: "./tsconfig.json" } } : {};
  const resolvers = {
    typescript: '(await import("eslint-import-resolver-typescript")).createTypeScriptImportResolver()',
    node: `plugin.createNodeResolver(${json(nodeOptions)})`,
  };
  const settings = `{ "import-x/resolver-next": [${resolvers[resolver]}], "import-x/cache": { lifetime: Infinity } }`;
  return [
    "eslint-plugin-import-x",
    `{ plugins: { "import-x": plugin.default }, settings: ${settings}, rules: { "import-x/no-restricted-paths": ["error", ${json({ zones })}] } }`,
  ];
}

function boundaries({ layers }, resolver) {
  const policies = layers.slice(1).map((type, index) => ({
    from: { element: { type } },
    disallow: { to: { element: { types: layers.slice(0, index + 1) } } },
  }));
  const settings = {
    "boundaries/elements": layers.map((type) => ({ type, pattern: type, partialMatch: false })),
    "import/resolver": { [resolver]: {} },
    "import/cache": { lifetime: "∞" },
  };
  const rules = { "boundaries/dependencies": ["error", { default: "allow", policies }] };
  return [
    "eslint-plugin-boundaries",
    `{ plugins: { boundaries: plugin.default }, settings: ${json(settings)}, rules: ${json(rules)} }`,
  ];
}

const LISTENED_TO = [
  ...["ImportDeclaration", "ExportNamedDeclaration", "ExportAllDeclaration", "ImportExpression"],
  ...["TSImportEqualsDeclaration", "TSImportType", "TSModuleDeclaration", "Program:exit"],
];

/** For each set-up of a tool: the module to load, and the config object made from it. */
const ESLINT_TOOLS = {
  ours: (project) => ours(project, false),
  everything: (project) => ours(project, true),
  "import-x, typescript": (project) => importX(project, "typescript"),
  "import-x, node": (project) => importX(project, "node"),
  "boundaries, typescript": (project) => boundaries(project, "typescript"),
  "boundaries, node": (project) => boundaries(project, "node"),
  // The same rules and listeners, which do nothing: what ESLint itself spends on them.
  idle(project) {
    const [module, config] = ours(project, false);
    const listeners = `Object.fromEntries(${json(LISTENED_TO)}.map((type) => [type, () => {}]))`;
    const create = `(rule, index) => (rule.create = index === 1 ? () => (${listeners}) : () => ({}))`;
    return [module, `(Object.values(plugin.default.rules).forEach(${create}), ${config})`];
  },
  empty: () => [
    "node:path",
    '{ plugins: { empty: { rules: { rule: { create: () => ({}) } } } }, rules: { "empty/rule": "error" } }',
  ],
};

/** A peer runs with each resolver that can read the project, so that its fastest set-up is among them. */
export function eslintToolsFor({ typescript }) {
  // The Node resolver of boundaries knows no aliases, and monaco-editor has no modules for `acyclic`.
  const others = ["idle", typescript ? "boundaries, node" : "everything"];
  return Object.keys(ESLINT_TOOLS).filter((tool) => !others.includes(tool));
}

export function useEslintConfig(project, tool) {
  const [module, config] = tool in ADDITIONS ? ours(project, false, ADDITIONS[tool]) : ESLINT_TOOLS[tool](project);
  const parser =
    '{ files: ["**/*.{ts,tsx}"], languageOptions: { parser: (await import("@typescript-eslint/parser")).default } }';
  const text = `const base = [${project.typescript ? parser : ""}];
const start = performance.now();
const plugin = await import(${json(module)});
const config = ${config};
globalThis.loadTime = performance.now() - start;
export default [...base, config];
`;
  writeFileSync(join(project.root, "eslint.config.js"), text);
}

export function useCommandConfigs({ root, layers }) {
  const zones = layers.map((name) => ({ name, patterns: [`${name}/**`] }));
  const rules = layers.map((from, index) => ({ from, allow: layers.slice(index + 1) }));
  // `check` gives tests no reports, so fallow need not read them.
  writeFileSync(
    join(root, ".fallowrc.json"),
    json({ entry: ["**/*.{ts,tsx}"], ignorePatterns: ["**/*.spec.*"], boundaries: { zones, rules } }),
  );
  const forbidden = layers.slice(1).map((from, index) => ({
    name: `order-${index}`,
    severity: "error",
    from: { path: `^${from}/` },
    to: { path: `^(${layers.slice(0, index + 1).join("|")})/` },
  }));
  const options = {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
    skipAnalysisNotInRules: true,
  };
  writeFileSync(join(root, ".dependency-cruiser.json"), json({ forbidden, options }));
}

export function useCalls({ root, calls }) {
  const text = `import { defineLayers } from ${json(PLUGIN)};\nexport default ${json(calls)}.map((config) => defineLayers(config));\n`;
  writeFileSync(join(root, "eslint.config.js"), text);
}
