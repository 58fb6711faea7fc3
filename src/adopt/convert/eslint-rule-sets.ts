// Hands each use of an old ESLint rule to the converter for its tool.
import { objectIn, strings } from "../../base/json-values.js";
import { childOf, relativePath, resolvePath } from "../../base/paths.js";
import { Selection } from "../patterns/selection.js";
import type { Tree, TreeFile } from "../tree.js";
import { elementsIn } from "./boundaries/elements.js";
import { readBoundaries } from "./boundaries/index.js";
import type { Usage } from "./eslint-rules.js";
import { devFilesOf } from "./extraneous-dependencies.js";
import { includedBy } from "./from-glob.js";
import { readNxRules } from "./nx.js";
import type { Counterpart, NamedRule, OldRule, RuleSet } from "./old-rules.js";
import { readZones, zonesIn } from "./restricted-paths.js";

/** The old rules start their paths at the folder that ESLint runs in. That is the package, unless they only fit the root. */
function baseOf({ root, project: { disk } }: Tree, { tool, folder, uses, settings }: Usage): string {
  const options = objectIn(uses[0].options);
  const [typed = "."] = strings(tool === "boundaries" ? settings["boundaries/root-path"] : options.basePath);
  const paths =
    tool === "boundaries"
      ? elementsIn(settings).map(({ glob }) => glob)
      : zonesIn(options).flatMap(({ target }) => strings(target));
  const starts = paths.map((path) => path.replace(/[^/]*[*{([].*/s, "")).filter((start) => !/^\.?\/?$/.test(start));
  const inPackage = resolvePath(folder, typed);
  const inRoot = resolvePath(root, typed);
  const exists = (path: string): boolean => disk.isFolder(path) || disk.isFile(path);
  const fits = (base: string): boolean => starts.some((start) => exists(resolvePath(base, start)));
  return disk.realFolder(!fits(inPackage) && fits(inRoot) ? inRoot : inPackage);
}

export function ruleSetOf(tree: Tree, usage: Usage): RuleSet {
  const { tool, folder, uses, settings, ignored, offGlobs } = usage;
  const { id, warn, options: given } = uses[0];
  const options = objectIn(given);
  const base = baseOf(tree, usage);
  // An Nx workspace ignores everything at its root, and each project takes its own files back.
  const files = new Set([...usage.files].filter((file) => tool === "nx" || !ignored.has(file)));
  const judges = ({ absolute }: TreeFile): boolean => files.has(absolute);
  const skipHints = includedBy([...offGlobs].map((glob) => relativePath(base, glob)));
  const empty = { base, selection: new Selection([]), rules: [], counterparts: [], judges, skipHints };
  const counterpart = (check: Counterpart["check"], name: string = id): Counterpart => ({ name, check, warn, files });
  switch (tool) {
    case "cycles":
      return { ...empty, counterparts: [counterpart("cycles")] };
    case "extraneous":
      return { ...empty, counterparts: [{ ...counterpart("undeclared"), ...devFilesOf(base, files, options) }] };
    case "boundaries": {
      const set = readBoundaries(new Selection(tree.filesBelow(base)), settings, uses, judges);
      return { ...set, base, skipHints: [...set.skipHints, ...skipHints] };
    }
    case "restricted paths": {
      // A zone may name a path above its base.
      const selection = new Selection(tree.filesFrom(base));
      const rules = readZones(selection, base, relativePath(base, childOf(folder, "node_modules")), zonesIn(options));
      return { ...empty, selection, rules: warn ? asWarnings(rules) : rules };
    }
    case "nx": {
      const selection = new Selection(tree.filesBelow(base));
      const { rules, axes } = readNxRules(tree, base, selection, options);
      const counterparts = [
        counterpart("undeclared", "no relative import of another project"),
        counterpart("project cycles", "no cycle of projects"),
      ];
      return { ...empty, selection, axes, counterparts, rules: warn ? asWarnings(rules) : rules };
    }
  }
}

function asWarnings(rules: readonly NamedRule[]): NamedRule[] {
  const asWarning = (rule: OldRule): OldRule => ({ ...rule, settings: { warn: true, ...rule.settings } });
  return rules.map(({ name, read }) => ({ name, read: () => read().map(asWarning) }));
}
