// Works out, as ESLint would, which of the old rules are on for which files, and with which options.
import { isEslintConfig } from "../../base/file-kinds.js";
import type { Json } from "../../base/json-values.js";
import { groupBy } from "../../base/maps.js";
import { isInside, relativePath } from "../../base/paths.js";
import type { Tree } from "../tree.js";
import { severityOf, toolOf, type Condition, type EslintConfig, type OldTool } from "./read/messages.js";
import { fileSet, intersect, lastMatchOf, subtract, unite, type FileSet } from "./sets/file-set.js";
import { ALL, allBelow, type Glob } from "./sets/globs.js";
import { isNegatedGlob, readGlob } from "./sets/read-glob.js";

const HAS_EXTENSION = /[^/]\.[^/]+$/;

export interface ConfigAt {
  readonly path: string;
  /** Where its globs start. */
  readonly folder: string;
  readonly config: EslintConfig;
}

export interface RuleUse {
  readonly id: string;
  readonly warn: boolean;
  readonly options: readonly unknown[];
}

/** The files for which a rule has the same options. All the rules of eslint-plugin-boundaries count as one. */
export interface Usage {
  readonly tool: OldTool;
  /** The file in which the options are written. */
  readonly origin: string;
  /** The package in which ESLint presumably runs. */
  readonly cwd: string;
  readonly uses: readonly RuleUse[];
  /** One of `uses`. Only eslint-plugin-boundaries has more than one. */
  readonly use: RuleUse;
  readonly settings: Json;
  /** Its globs start at the tree's root. */
  readonly files: FileSet;
}

/** A usage whose `files` start at `root`, which becomes the root of its rule set. */
export interface PlacedUsage extends Usage {
  readonly root: string;
  /** Where the paths of its options start. */
  readonly base: string;
  /** Set if `files` was widened from one package to all the packages beside it. */
  readonly isWidened?: true;
}

/** What the blocks so far have set for some files. */
interface State {
  readonly rule?: { severity: string | undefined; options: unknown[]; origin: string };
  readonly settings: Json;
}

/** What one block sets. */
interface Change {
  /** The rule's value in the block's `rules`, if it has one. */
  readonly setting: unknown;
  readonly settings: Json;
  readonly origin: string;
}

/** Files for which the blocks have set the same options and settings. */
type Partition = State & { readonly files: FileSet };

export function usagesOf(tree: Tree, configs: readonly ConfigAt[]): Usage[] {
  // A project on its way to flat configs may have its rules in either format.
  return [...groupBy(configs, ({ path }) => isEslintConfig(path)).values()].flatMap((own) =>
    own.flatMap((config) => usagesUnder(tree, config, own)),
  );
}

/** A config, with its folder as a path from the root. */
type ConfigInChain = ConfigAt & { readonly start: string };

/** The usages among the files whose nearest config is `nearest`. */
function usagesUnder(tree: Tree, nearest: ConfigAt, all: readonly ConfigAt[]): Usage[] {
  const startOf = ({ folder }: ConfigAt): string => relativePath(tree.root, folder);
  const chain = chainOf(nearest, all).map((each) => ({ ...each, start: startOf(each) }));
  const nested = all.filter(({ folder }) => folder !== nearest.folder && isInside(nearest.folder, folder));
  const below = allBelow(startOf(nearest));
  const own = subtract(fileSet([below], nested.map(startOf).map(allBelow)), ignoredBy(chain));
  const cwd = tree.packageFolderOf(nearest.folder);

  const ids = chain.flatMap(({ config }) => config.blocks.flatMap(({ rules }) => Object.keys(rules)));
  const single = [...new Set(ids)].flatMap((id) =>
    partitionsOf(chain, id, fileSet([below])).flatMap(({ rule, settings, files: all }): Usage[] => {
      const tool = toolOf(id);
      if (!tool || !rule || rule.severity === "off") return [];
      const use = { id, warn: rule.severity === "warn", options: rule.options };
      const files = intersect(all, own);
      return files.length > 0 ? [{ tool, origin: rule.origin, cwd, uses: [use], use, settings, files }] : [];
    }),
  );
  const groups = groupBy(single, (each) =>
    each.tool === "boundaries" ? JSON.stringify([each.settings, each.files]) : each,
  );
  return [...groups.values()].map((group) => ({
    ...(group.find(({ use }) => use.options.length > 0) ?? group[0]),
    uses: group.map(({ use }) => use),
  }));
}

/** An `.eslintrc*` adds to those above it, up to one with `root`. The outermost comes first. */
function chainOf(nearest: ConfigAt, all: readonly ConfigAt[]): ConfigAt[] {
  const above = all
    .filter(({ folder }) => isInside(folder, nearest.folder))
    .sort((a, b) => a.folder.length - b.folder.length);
  const top = above.findLastIndex(({ config }) => config.isRoot);
  return top < 0 ? above : above.slice(top);
}

function ignoredBy(chain: readonly ConfigInChain[]): FileSet {
  let ignored: FileSet = [];
  for (const { config, start } of chain) {
    // An Nx workspace ignores everything at its root, and each project takes its own files back.
    const globs = config.ignores.filter((glob) => glob.replace(/^!/, "") !== ALL);
    const read = (glob: string): Glob[] =>
      readGlob(HAS_EXTENSION.test(glob) ? glob : `${glob.replace(/\/(?:\*\*?)?$/, "")}/**`, start);
    ignored = lastMatchOf(globs, read, ignored);
  }
  return ignored;
}

/** Splits the files in `within` by what the blocks of the configs set for one rule. */
function partitionsOf(chain: readonly ConfigInChain[], id: string, within: FileSet): Partition[] {
  let partitions: Partition[] = [];
  for (const { config, start } of chain)
    for (const { conditions, origin, rules, ...block } of config.blocks) {
      const settings = toolOf(id) === "boundaries" ? block.settings : {};
      if (rules[id] === undefined && Object.keys(settings).length === 0) continue;
      const files = conditions.reduce((set, each) => intersect(set, filesOf(each, start)), within);
      partitions = withChange(partitions, files, { setting: rules[id], settings, origin });
    }
  return partitions;
}

function filesOf({ files = [[ALL]], ignores }: Condition, folder: string): FileSet {
  const matching = (glob: string): FileSet =>
    lastMatchOf(isNegatedGlob(glob) ? [ALL, glob] : [glob], (text) => readGlob(text, folder));
  const any = unite(...files.map((all) => all.map(matching).reduce(intersect)));
  return subtract(
    any,
    lastMatchOf(ignores, (glob) => readGlob(glob, folder)),
  );
}

function withChange(partitions: readonly Partition[], files: FileSet, change: Change): Partition[] {
  const keyOf = ({ rule, settings }: State): string => JSON.stringify([rule?.severity, rule?.options, settings]);
  const fresh = applied({ settings: {} }, change);
  const freshKey = keyOf(fresh);
  // Most blocks override all that earlier ones have set. Only the partitions where something earlier survives are kept
  // apart.
  const kept = partitions
    .map((partition) => ({ ...applied(partition, change), files: partition.files }))
    .filter((partition) => keyOf(partition) !== freshKey);
  const all = [
    ...partitions.map((partition) => ({ ...partition, files: subtract(partition.files, files) })),
    ...kept.map((partition) => ({ ...partition, files: intersect(partition.files, files) })),
    {
      ...fresh,
      files: subtract(
        files,
        kept.flatMap((partition) => partition.files),
      ),
    },
  ].filter((partition) => partition.files.length > 0);
  return [...groupBy(all, keyOf).values()].map((alike) => ({
    ...alike[0],
    files: unite(...alike.map((partition) => partition.files)),
  }));
}

function applied({ rule, settings }: State, { setting, origin, ...change }: Change): State {
  const [, ...options] = [setting].flat() as unknown[];
  // A severity alone keeps the options.
  const changed = { options, origin, ...(options.length === 0 && rule), severity: severityOf(setting) };
  return { rule: setting === undefined ? rule : changed, settings: { ...settings, ...change.settings } };
}
