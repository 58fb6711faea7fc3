// Finds the aliases that only a bundler's config has. It reads that config without running it, and keeps an alias only
// if it makes imports resolve.
import { isJudged } from "../architecture/bans.js";
import { isToolFileName, SCRIPT_ENDING } from "../base/file-kinds.js";
import { groupBy } from "../base/maps.js";
import { childOf, isInside, nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { listOf } from "../config/policy.js";
import type { LayersConfig } from "../config/types.js";
import { isUnreadable } from "../disk/disk.js";
import type { Import } from "../graph/target.js";
import { elementsOf, pathSpeltBy, propertiesOf, propertyOf } from "../syntax/literals.js";
import { constantOf, keyOf, lastName, walk, type Node } from "../syntax/nodes.js";
import { parseTree } from "../syntax/parse.js";
import type { Tree } from "./tree.js";

/** The aliases of one package. */
export interface BundlerAliases {
  readonly folder: string;
  /** From a prefix to a path from the root. */
  readonly aliases: Readonly<Record<string, string>>;
  /** The absolute paths of the package's source files. */
  readonly sources: readonly string[];
}

type Alias = readonly [prefix: string, path: string];

const BUNDLER_FILE = /^(?:vite|webpack|rspack|config-overrides)\b/;
/** The aliases that a tool sets by default, by the name of the tool's package. */
const IMPLIED: Readonly<Record<string, Alias>> = {
  "@vue/cli-service": ["@", "src"],
  "@sveltejs/kit": ["$lib", "src/lib"],
};

export function findBundlerAliases(tree: Tree, sources: readonly string[]): BundlerAliases[] {
  const packageOf = (path: string): string => tree.packageFolderOf(parentOf(path));
  const isConfig = (path: string): boolean =>
    SCRIPT_ENDING.test(path) && (isToolFileName(nameOf(path)) || BUNDLER_FILE.test(nameOf(path)));
  const configs = groupBy(tree.paths.filter(isConfig), packageOf);
  return [...groupBy(sources, packageOf)].flatMap(([folder, own]) => {
    const implied = Object.entries(IMPLIED).filter(([name]) =>
      tree.project.resolver.manifests.in(folder)?.dependencies.has(name),
    );
    const candidates = [
      // A path may start at the config, or at the package in which the bundler is run.
      ...(configs.get(folder) ?? []).flatMap((config) =>
        aliasesIn(tree, config).flatMap(([prefix, path]) =>
          [parentOf(config), folder].map((base): Alias => [prefix, resolvePath(base, `./${path}`)]),
        ),
      ),
      ...implied.map(([, [prefix, path]]): Alias => [prefix, childOf(folder, path)]),
    ];
    const aliases = [...groupBy(candidates, ([prefix]) => prefix).values()].flatMap((each) => {
      const relative = each.map(([prefix, path]): Alias => [prefix, relativePath(tree.root, path) || "."]);
      return relative.filter((alias) => resolvesImports(tree, own, alias)).slice(0, 1);
    });
    return aliases.length > 0 ? { folder, aliases: Object.fromEntries(aliases), sources: own } : [];
  });
}

export function aliasesAround(all: readonly BundlerAliases[], path: string): BundlerAliases | undefined {
  return all.filter(({ folder }) => isInside(folder, path)).sort((a, b) => b.folder.length - a.folder.length)[0];
}

/** Adds to a rule set the aliases of the packages whose files it checks. */
export function withAliases(tree: Tree, config: LayersConfig, all: readonly BundlerAliases[]): LayersConfig {
  if (all.length === 0) return config;
  const architecture = tree.architectureOf(config);
  const judged = all.filter(({ sources }) => sources.some((path) => isJudged(architecture, architecture.file(path))));
  const found = judged.flatMap(({ folder, aliases }) =>
    Object.entries(aliases).map(([prefix, path]) => ({ prefix, folder, path: resolvePath(tree.root, path) })),
  );
  const aliases = new Map<string, string>();
  const virtualModules = [...listOf(config.virtualModules)];
  for (const [prefix, [first, ...others]] of groupBy(found, (each) => each.prefix)) {
    if (others.every(({ path }) => path === first.path))
      aliases.set(prefix, relativePath(architecture.root, first.path) || ".");
    // A rule set cannot give a prefix two meanings. One that orders whole packages can do without an alias that never
    // leaves its package, so it treats that as a virtual module.
    else if (config.checkPackages && [first, ...others].every(({ folder, path }) => isInside(folder, path)))
      virtualModules.push(`${prefix}/*`);
  }
  return {
    ...config,
    ...(aliases.size > 0 && { aliases: { ...Object.fromEntries(aliases), ...config.aliases } }),
    ...(virtualModules.length > 0 && { virtualModules }),
  };
}

/** Whether an alias resolves at least half of the imports that start with its prefix and reach no file without it. */
function resolvesImports(tree: Tree, sources: readonly string[], [prefix, path]: Alias): boolean {
  if (prefix === "" || prefix.startsWith(".") || path.includes("node_modules")) return false;
  const { graph } = tree.asOneLayer();
  const isUnresolved = ({ reference: { specifier }, target }: Import): boolean =>
    // An alias that replaces a whole package is mostly a mock, and the package is what the rules should judge.
    target.kind === "file" ? !target.exists : target.kind === "unresolved" || specifier !== prefix;
  const unresolved = sources
    .flatMap((source) => graph.importsOf(source))
    .filter((each) => isInside(prefix, each.reference.specifier) && isUnresolved(each));
  if (unresolved.length === 0) return false;
  const aliased = tree.asOneLayer({ [prefix]: path }).graph;
  const found = unresolved.filter(({ importer, reference }) =>
    aliased
      .targetsFrom(importer)(reference)
      .some((target) => target.kind === "file" && target.exists),
  );
  return found.length * 2 >= unresolved.length;
}

/** A config's aliases: under any key `alias`, in `alias.set()`, and the subfolders of webpack's `modules`. */
function aliasesIn({ project }: Tree, config: string): Alias[] {
  const script = project.sources.script(config);
  const parsed = isUnreadable(script) || !/alias|modules/i.test(script.code) ? "" : parseTree(script);
  if (typeof parsed === "string") return [];
  const nodes: Node[] = [];
  walk(parsed.program, parsed.keys, (node) => void nodes.push(node));
  const named = nodes
    .flatMap(pairsAt)
    .map(([prefix = "", value]): Alias => [
      prefix.replace(/\/?\*?\$?$/, ""),
      pathSpeltBy(value)?.replace(/\/?(?:\$1|\*)$/, "") ?? ".",
    ]);
  const roots = nodes.flatMap((node) =>
    node.type === "Property" && keyOf(node) === "modules" ? elementsOf(node.value) : [],
  );
  const folders = roots
    .flatMap((element) => pathSpeltBy(element) ?? [])
    .filter((path) => !path.includes("node_modules"))
    .flatMap((path) =>
      [...project.disk.list(resolvePath(parentOf(config), `./${path}`)).children].flatMap(([name, kind]): Alias[] =>
        kind === "folder" ? [[name, `${path}/${name}`]] : [],
      ),
    );
  return [...named, ...folders];
}

function pairsAt(node: Node): (readonly [prefix: string | undefined, value: Node | undefined])[] {
  if (node.type === "Property" && keyOf(node) === "alias") return pairsIn(node.value);
  if (node.type === "AssignmentExpression" && lastName(node.left) === "alias") return pairsIn(node.right);
  // As in `config.resolve.alias["@"] = …`.
  if (
    node.type === "AssignmentExpression" &&
    node.left.type === "MemberExpression" &&
    lastName(node.left.object) === "alias"
  )
    return [[keyOf(node.left), node.right]];
  if (node.type !== "CallExpression") return [];
  const [first, second] = node.arguments;
  if (lastName(node.callee) === "set") return [[constantOf(first), second]];
  return /alias$/i.test(lastName(node.callee) ?? "") ? pairsIn(propertyOf(first, "entries") ?? first) : [];
}

function pairsIn(list: Node | undefined): ReturnType<typeof pairsAt> {
  return elementsOf(list).flatMap((element): ReturnType<typeof pairsAt> => {
    const find = propertyOf(element, "find");
    if (!find) return propertiesOf(element);
    // Of an expression such as /^@\/(.*)/, only the plain start is of use.
    const pattern = "regex" in find ? find.regex.pattern.replace(/^\^|\\|\(.*/g, "") : constantOf(find);
    return [[pattern, propertyOf(element, "replacement")]];
  });
}
