// Works out, as ESLint would, which of the old rules are on for each file, and with which options.
import { Minimatch } from "minimatch";
import { isEslintConfig, isSource } from "../../base/file-kinds.js";
import { getOrAdd } from "../../base/maps.js";
import { isInside, relativePath } from "../../base/paths.js";
import type { Tree } from "../tree.js";
import { severityOf, toolOf, type Block, type EslintConfig, type OldTool } from "./read/messages.js";

export interface RuleUse {
  readonly id: string;
  readonly warn: boolean;
  readonly options: unknown;
}

/** The files for which one tool's rules are set up alike. */
export interface Usage {
  readonly tool: OldTool;
  /** The file in which the options are written. */
  origin: string;
  /** The package in which ESLint presumably runs. */
  readonly folder: string;
  readonly uses: readonly RuleUse[];
  readonly settings: Record<string, unknown>;
  /** Absolute paths, with those that ESLint ignores. */
  readonly files: Set<string>;
  readonly ignored: Set<string>;
  /** Absolute globs that may say where the rules are off. */
  readonly offGlobs: Set<string>;
}

export interface ConfigAt {
  readonly path: string;
  /** Where its globs start. */
  readonly folder: string;
  readonly config: EslintConfig;
}

const matchers = new Map<string, Minimatch>();

function matches(glob: string, path: string): boolean {
  return getOrAdd(matchers, glob, () => new Minimatch(glob.replace(/^(!?)\.\//, "$1"), { dot: true })).match(path);
}

/** The last glob that matches decides, and one with `!` takes a file back. */
function isListed(globs: readonly string[], paths: readonly string[]): boolean {
  const last = globs.findLast((glob) => paths.some((path) => matches(glob.replace(/^!(?!\()/, ""), path)));
  return last !== undefined && !/^!(?!\()/.test(last);
}

function applies({ conditions }: Block, path: string): boolean {
  return conditions.every(
    ({ files, ignores }) =>
      (files?.some((all) => all.every((glob) => matches(glob, path))) ?? true) && !isListed(ignores, [path]),
  );
}

/** Outermost first: the nearest config, and for an `.eslintrc*` those above it up to one with `root`. */
function chainFor(configs: readonly ConfigAt[], file: string): ConfigAt[] {
  const above = configs
    .filter(({ folder }) => isInside(folder, file))
    .sort((a, b) => a.folder.length - b.folder.length);
  return above.slice(
    Math.max(
      above.findLastIndex(({ config }) => config.isRoot),
      0,
    ),
  );
}

export function usagesOf(tree: Tree, configs: readonly ConfigAt[]): Usage[] {
  const usages = new Map<string, Usage>();
  const byBlocks = new Map<string, Usage[]>();
  const numbers = new Map<Block, number>();
  // A project on its way to flat configs may have its rules in either format.
  for (const isFlat of [true, false]) {
    const own = configs.filter(({ path }) => isEslintConfig(path) === isFlat);
    if (own.every(({ config }) => config.blocks.length === 0)) continue;
    for (const file of tree.paths.filter(isSource)) {
      const chain = chainFor(own, file);
      const blocks = chain.flatMap(({ folder, config }) =>
        config.blocks.filter((block) => applies(block, relativePath(folder, file))),
      );
      if (blocks.length === 0) continue;
      const key = [chain.at(-1)!.path, ...blocks.map((block) => getOrAdd(numbers, block, () => numbers.size))].join(
        "\0",
      );
      const ignoring = chain.findLast((each) => isIgnoredBy(each, file) !== undefined);
      const create = (): Usage[] =>
        usagesIn(tree, chain, blocks).map((usage) => {
          const known = getOrAdd(usages, JSON.stringify([usage.folder, usage.uses, usage.settings]), () => usage);
          // A nested flat config may only pass on the rules of one above it.
          if (usage.origin.length < known.origin.length) known.origin = usage.origin;
          for (const glob of usage.offGlobs) known.offGlobs.add(glob);
          return known;
        });
      for (const usage of getOrAdd(byBlocks, key, create)) {
        usage.files.add(file);
        if (ignoring && isIgnoredBy(ignoring, file)) usage.ignored.add(file);
      }
    }
  }
  return [...usages.values()];
}

/** Undefined if no glob has a say on the file or on a folder above it. */
function isIgnoredBy({ folder, config: { ignores } }: ConfigAt, file: string): boolean | undefined {
  const segments = relativePath(folder, file).split("/");
  const paths = segments.map(
    (_, index) => segments.slice(0, index + 1).join("/") + (index < segments.length - 1 ? "/" : ""),
  );
  return isListed(
    ignores.map((glob) => glob.replace(/^!(?!\()/, "")),
    paths,
  )
    ? isListed(ignores, paths)
    : undefined;
}

function usagesIn(tree: Tree, chain: readonly ConfigAt[], blocks: readonly Block[]): Usage[] {
  const rules = new Map<string, { severity: unknown; options: unknown; origin: string }>();
  for (const { rules: own, origin } of blocks) {
    for (const [id, setting] of Object.entries(own)) {
      // A severity alone keeps the options.
      const [, options] = [setting].flat();
      const kept = options === undefined ? rules.get(id) : undefined;
      rules.set(id, { options, origin, ...kept, severity: severityOf(setting) });
    }
  }
  const on = [...rules].filter(([, { severity }]) => severity === "warn" || severity === "error");
  // The rules of eslint-plugin-boundaries share its settings, and each other rule stands alone.
  const groupOf = (id: string): string => (toolOf(id) === "boundaries" ? "boundaries" : id);
  return [...new Set(on.map(([id]) => groupOf(id)))].map((group) => {
    const own = on.filter(([id]) => groupOf(id) === group);
    const tool = toolOf(own[0]![0])!;
    const { origin } = own.find(([, { options }]) => options)?.[1] ?? own[0]![1];
    return {
      tool,
      origin,
      folder:
        tool === "nx"
          ? tree.project.resolver.projects.topAbove(chain.at(-1)!.folder)
          : tree.packageFolderOf(chain.at(-1)!.folder),
      uses: own.map(([id, { severity, options }]) => ({ id, warn: severity === "warn", options })),
      settings:
        tool === "boundaries"
          ? (Object.assign({}, ...blocks.map(({ settings }) => settings)) as Usage["settings"])
          : {},
      files: new Set(),
      ignored: new Set(),
      offGlobs: new Set(chain.flatMap((each) => offGlobsOf(each, tool))),
    };
  });
}

/** What the tool's blocks leave out, and the files of those that turn a rule of it off. */
function offGlobsOf({ folder, config }: ConfigAt, tool: OldTool): string[] {
  return config.blocks
    .flatMap(({ rules, conditions }) => {
      const own = Object.entries(rules).filter(([id]) => toolOf(id) === tool);
      const isOff = own.some(([, setting]) => severityOf(setting) === "off");
      return own.length === 0 ? [] : conditions.flatMap(({ files = [], ignores }) => (isOff ? files.flat() : ignores));
    })
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => `${folder}/${glob}`);
}
