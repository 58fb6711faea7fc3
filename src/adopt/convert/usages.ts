// Works out, as ESLint would, which of the old rules are on for which files, and with which options.
import { isEslintConfig } from "../../base/file-kinds.js";
import type { Json } from "../../base/json-values.js";
import { groupBy } from "../../base/maps.js";
import { isInside, relativePath } from "../../base/paths.js";
import type { Tree } from "../tree.js";
import { severityOf, toolOf, type Block, type Condition, type EslintConfig, type OldTool } from "./read/messages.js";
import { fileSet, intersect, lastMatchOf, subtract, unite, type FileSet } from "./sets/file-set.js";
import { ALL, allBelow, readGlob } from "./sets/globs.js";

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

/** The files for which a rule is set up alike. The rules of eslint-plugin-boundaries share settings, so they count as one. */
export interface Usage {
  readonly tool: OldTool;
  /** The file in which the options are written. */
  readonly origin: string;
  /** The package in which ESLint presumably runs. */
  readonly cwd: string;
  readonly uses: readonly RuleUse[];
  /** The first of them, which for any other tool is the only one. */
  readonly use: RuleUse;
  readonly settings: Json;
  /** From the tree's root. */
  readonly files: FileSet;
}

/** A usage whose files start at `root`, the root of its call. */
export interface PlacedUsage extends Usage {
  readonly root: string;
  /** Where the paths of its options start. */
  readonly base: string;
  /** Set if its files now take in every package beside its own. */
  readonly isWidened?: true;
}

/** What the blocks so far have set for some files. */
interface State {
  readonly rules: Readonly<Record<string, { severity: string | undefined; options: unknown[]; origin: string }>>;
  readonly settings: Json;
}

type Cell = State & { readonly files: FileSet };

export function usagesOf(tree: Tree, configs: readonly ConfigAt[]): Usage[] {
  // A project on its way to flat configs may have its rules in either format.
  return [...groupBy(configs, ({ path }) => isEslintConfig(path)).values()].flatMap((own) =>
    own.flatMap((config) => usagesUnder(tree, config, own)),
  );
}

/** Among the files for which a config is the nearest. */
function usagesUnder(tree: Tree, nearest: ConfigAt, all: readonly ConfigAt[]): Usage[] {
  const pathOf = ({ folder }: ConfigAt): string => relativePath(tree.root, folder);
  const above = all
    .filter(({ folder }) => isInside(folder, nearest.folder))
    .sort((a, b) => a.folder.length - b.folder.length);
  // An `.eslintrc*` adds to those above it, up to one with `root`.
  const chain = above.slice(
    Math.max(
      above.findLastIndex(({ config }) => config.isRoot),
      0,
    ),
  );
  const nested = all.filter(({ folder }) => folder !== nearest.folder && isInside(nearest.folder, folder));
  // An Nx workspace ignores everything at its root, and each project takes its own files back.
  const ignores = chain.flatMap((each) =>
    each.config.ignores
      .filter((glob) => !/^!?\*\*\/\*$/.test(glob))
      .map((glob) => glob.replace(/^!?/, (not) => `${not}${pathOf(each)}\0`)),
  );
  const ignored = lastMatchOf(ignores, (text) => {
    const [folder, glob = ""] = text.split("\0");
    const [inside, isFile] = [`${glob.replace(/\/(?:\*\*?)?$/, "")}/**`, /[^/]\.[^/]+$/.test(glob)];
    return readGlob(isFile ? glob : inside, folder);
  });
  const region = subtract(
    fileSet(
      [allBelow(pathOf(nearest))],
      nested.map((each) => allBelow(pathOf(each))),
    ),
    ignored,
  );

  const blocks = chain.flatMap((each) => each.config.blocks.map((block) => ({ ...block, folder: pathOf(each) })));
  const groupOf = (id: string): string => (toolOf(id) === "boundaries" ? "boundaries/" : id);
  return [...new Set(blocks.flatMap(({ rules }) => Object.keys(rules).map(groupOf)))].flatMap((group) => {
    let cells: Cell[] = [];
    for (const { folder, conditions, origin, ...block } of blocks) {
      const rules = Object.fromEntries(Object.entries(block.rules).filter(([id]) => groupOf(id) === group));
      const settings = group === "boundaries/" ? block.settings : {};
      if (Object.keys({ ...rules, ...settings }).length === 0) continue;
      const files = conditions.reduce(
        (set, each) => intersect(set, filesOf(each, folder)),
        fileSet([allBelow(pathOf(nearest))]),
      );
      cells = withBlock(cells, files, { rules, settings, origin });
    }
    return cells.flatMap(({ rules, settings, files: all }): Usage[] => {
      const on = Object.entries(rules).filter(([, { severity }]) => severity !== "off");
      const [tool, origin] = [toolOf(group), (on.find(([, { options }]) => options.length > 0) ?? on[0])?.[1].origin];
      const files = origin === undefined ? [] : intersect(all, region);
      const uses = on.map(([id, { severity, options }]) => ({ id, warn: severity === "warn", options }));
      const [use] = uses;
      return tool && origin && use && files.length > 0
        ? [{ tool, origin, cwd: tree.packageFolderOf(nearest.folder), uses, use, settings, files }]
        : [];
    });
  });
}

function filesOf({ files = [[ALL]], ignores }: Condition, folder: string): FileSet {
  const matching = (glob: string): FileSet =>
    lastMatchOf(/^!(?!\()/.test(glob) ? [ALL, glob] : [glob], (text) => readGlob(text, folder));
  const any = unite(...files.map((all) => all.map(matching).reduce(intersect)));
  return subtract(
    any,
    lastMatchOf(ignores, (glob) => readGlob(glob, folder)),
  );
}

function withBlock(cells: readonly Cell[], files: FileSet, block: Omit<Block, "conditions">): Cell[] {
  const keyOf = ({ rules, settings }: State): string =>
    JSON.stringify([Object.entries(rules).map(([id, { severity, options }]) => [id, severity, options]), settings]);
  const fresh = applied({ rules: {}, settings: {} }, block);
  const freshKey = keyOf(fresh);
  // Most blocks set all that there is to set, and then nothing that was there matters.
  const kept = cells
    .map((cell) => ({ ...applied(cell, block), files: cell.files }))
    .filter((cell) => keyOf(cell) !== freshKey);
  const all = [
    ...cells.map((cell) => ({ ...cell, files: subtract(cell.files, files) })),
    ...kept.map((cell) => ({ ...cell, files: intersect(cell.files, files) })),
    {
      ...fresh,
      files: subtract(
        files,
        kept.flatMap((cell) => cell.files),
      ),
    },
  ].filter((cell) => cell.files.length > 0);
  return [...groupBy(all, keyOf).values()].map((alike) => ({
    ...alike[0],
    files: unite(...alike.map((cell) => cell.files)),
  }));
}

function applied(state: State, { rules, settings, origin }: Omit<Block, "conditions">): State {
  const changed = Object.entries(rules).map(([id, setting]) => {
    // A severity alone keeps the options.
    const [, ...options] = [setting].flat() as unknown[];
    return [
      id,
      { options, origin, ...(options.length === 0 && state.rules[id]), severity: severityOf(setting) },
    ] as const;
  });
  return { rules: { ...state.rules, ...Object.fromEntries(changed) }, settings: { ...state.settings, ...settings } };
}
