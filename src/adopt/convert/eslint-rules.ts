// Works out, as ESLint would, which of the old rules are on for each file, and with which options.
import { Minimatch } from "minimatch";
import { isEslintConfig, isSource } from "../../base/file-kinds.js";
import { isNonEmpty, lastOf, mapNonEmpty, type NonEmpty } from "../../base/lists.js";
import { getOrAdd, groupBy } from "../../base/maps.js";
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
  readonly uses: NonEmpty<RuleUse>;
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

/** `!(a)` is a group, and no negation. */
const NEGATION = /^!(?!\()/;

const matchers = new Map<string, Minimatch>();

function matches(glob: string, path: string): boolean {
  return getOrAdd(matchers, glob, () => new Minimatch(glob.replace(/^(!?)\.\//, "$1"), { dot: true })).match(path);
}

/** The last glob that matches decides, and one with `!` takes a file back. Undefined if none matches. */
function isListed(globs: readonly string[], paths: readonly string[]): boolean | undefined {
  const last = globs.findLast((glob) => paths.some((path) => matches(glob.replace(NEGATION, ""), path)));
  return last === undefined ? undefined : !NEGATION.test(last);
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
  const root = above.findLastIndex(({ config }) => config.isRoot);
  return above.slice(Math.max(root, 0));
}

export function usagesOf(tree: Tree, configs: readonly ConfigAt[]): Usage[] {
  const usages = new Map<string, Usage>();
  // A project on its way to flat configs may have its rules in either format.
  for (const isFlat of [true, false]) {
    const own = configs.filter(({ path }) => isEslintConfig(path) === isFlat);
    if (own.every(({ config }) => config.blocks.length === 0)) continue;
    for (const file of tree.paths.filter(isSource)) {
      const chain = chainFor(own, file);
      const blocks = chain.flatMap(({ folder, config }) =>
        config.blocks.filter((block) => applies(block, relativePath(folder, file))),
      );
      if (!isNonEmpty(chain) || blocks.length === 0) continue;
      const isIgnored = chain.map((each) => isIgnoredBy(each, file)).findLast((answer) => answer !== undefined);
      for (const found of usagesIn(tree, chain, blocks)) {
        const usage = getOrAdd(usages, JSON.stringify([found.folder, found.uses, found.settings]), () => found);
        // A nested flat config may only pass on the rules of one above it.
        if (found.origin.length < usage.origin.length) usage.origin = found.origin;
        for (const glob of found.offGlobs) usage.offGlobs.add(glob);
        usage.files.add(file);
        if (isIgnored) usage.ignored.add(file);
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
  return isListed(ignores, paths);
}

function usagesIn(tree: Tree, chain: NonEmpty<ConfigAt>, blocks: readonly Block[]): Usage[] {
  const rules = new Map<string, { severity: unknown; options: unknown; origin: string }>();
  for (const { rules: own, origin } of blocks) {
    for (const [id, setting] of Object.entries(own)) {
      // A severity alone keeps the options.
      const [, options] = [setting].flat();
      const kept = options === undefined ? rules.get(id) : undefined;
      rules.set(id, { options, origin, ...kept, severity: severityOf(setting) });
    }
  }
  const on = [...rules].flatMap(([id, { severity, options, origin }]) => {
    const tool = toolOf(id);
    return tool && severity !== "off" ? { tool, origin, use: { id, warn: severity === "warn", options } } : [];
  });
  // The rules of eslint-plugin-boundaries share its settings, and each other rule stands alone.
  const groups = groupBy(on, ({ tool, use }) => (tool === "boundaries" ? tool : use.id));
  const { folder } = lastOf(chain);
  return [...groups.values()].map((group) => {
    const { tool, origin } = group.find(({ use }) => use.options) ?? group[0];
    return {
      tool,
      origin,
      folder: tool === "nx" ? tree.project.resolver.projects.topAbove(folder) : tree.packageFolderOf(folder),
      uses: mapNonEmpty(group, ({ use }) => use),
      settings: tool === "boundaries" ? Object.assign({}, ...blocks.map(({ settings }) => settings)) : {},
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
