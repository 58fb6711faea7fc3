// Hands each use of an old ESLint rule to the converter for its tool.
import { Minimatch } from "minimatch";
import { recordIn, strings } from "../../../base/json-values.js";
import { childOf, isInside, relativePath, resolvePath } from "../../../base/paths.js";
import { Selection } from "../patterns/selection.js";
import type { Tree, TreeFile } from "../tree.js";
import { elementGlobsIn, readBoundaries } from "./boundaries/index.js";
import type { Usage } from "./eslint-rules.js";
import { includedBy } from "./from-glob.js";
import { readNxRules } from "./nx.js";
import type { Counterpart, OldRule, RuleSet } from "./old-rules.js";
import { readZones, zonesIn } from "./restricted-paths.js";

/** The old rules start their paths at the folder that ESLint runs in. That is the package, unless they only fit the root. */
function baseOf({ root, project: { disk } }: Tree, { tool, folder, uses, settings }: Usage): string {
  const options = recordIn(uses[0]!.options);
  const [typed = "."] = strings(tool === "boundaries" ? settings["boundaries/root-path"] : options.basePath);
  const paths =
    tool === "boundaries" ? elementGlobsIn(settings) : zonesIn(options).flatMap(({ target }) => strings(target));
  const starts = paths.map((path) => path.replace(/[^/]*[*{([].*/s, "")).filter((start) => !/^\.?\/?$/.test(start));
  const bases = [folder, root].map((each) => resolvePath(each, typed));
  const exists = (path: string): boolean => disk.isFolder(path) || disk.isFile(path);
  return disk.realFolder(bases.find((base) => starts.some((start) => exists(resolvePath(base, start)))) ?? bases[0]!);
}

export function ruleSetOf(tree: Tree, usage: Usage): RuleSet {
  const { tool, uses, files, ignored } = usage;
  const { id, warn, options: given } = uses[0]!;
  const options = recordIn(given);
  const base = baseOf(tree, usage);
  // An Nx workspace ignores everything at its root, and each project takes its own files back.
  const judged = new Set([...files].filter((file) => tool === "nx" || !ignored.has(file)));
  const judges = ({ absolute }: TreeFile): boolean => judged.has(absolute);
  const skipHints = includedBy([...usage.offGlobs].map((glob) => relativePath(base, glob)));
  const counterpart = (check: Counterpart["check"], name: string = id): Counterpart => ({
    name,
    check,
    warn,
    files: judged,
  });
  const none = { base, selection: new Selection([]), rules: [], counterparts: [], judges, skipHints };
  if (tool === "cycles") return { ...none, counterparts: [counterpart("cycles")] };
  if (tool === "extraneous") {
    const { devDependencies = true } = options;
    const globs =
      devDependencies === true
        ? ["**"]
        : strings(devDependencies).map((glob) => relativePath(base, resolvePath(base, glob)));
    const matchers = globs.map((glob) => new Minimatch(glob, { dot: true }));
    const shipped = new Set(
      [...judged].filter((file) => !matchers.some((each) => each.match(relativePath(base, file)))),
    );
    return { ...none, counterparts: [{ ...counterpart("undeclared"), shipped, devHints: includedBy(globs) }] };
  }

  const all = tree.filesFrom(base);
  const selection = new Selection(
    tool === "restricted paths" ? all : all.filter(({ absolute }) => isInside(base, absolute)),
  );
  if (tool === "boundaries") {
    const set = readBoundaries(selection, usage.settings, uses, judges);
    return { ...set, base, skipHints: [...set.skipHints, ...skipHints] };
  }
  const { rules, axes } =
    tool === "nx"
      ? readNxRules(tree, base, selection, options)
      : {
          rules: readZones(
            selection,
            base,
            relativePath(base, childOf(usage.folder, "node_modules")),
            zonesIn(options),
          ),
          axes: undefined,
        };
  const withSeverity = (rule: OldRule): OldRule => (warn ? { ...rule, settings: { warn, ...rule.settings } } : rule);
  return {
    ...none,
    selection,
    axes,
    rules: rules.map(({ name, read }) => ({ name, read: () => read().map(withSeverity) })),
    counterparts:
      tool === "nx"
        ? [
            counterpart("undeclared", "no relative import of another project"),
            counterpart("project cycles", "no cycle of projects"),
          ]
        : [],
  };
}
