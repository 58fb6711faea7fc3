// Which files the converted calls judge, and which need a layer.
import { LAYERS_FILE } from "../../base/file-kinds.js";
import { childOf } from "../../base/paths.js";
import { PACKAGE_NAME } from "../../config/settings.js";
import type { LayersConfig } from "../../config/types.js";
import { isJudged } from "../../architecture/bans.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { Selection } from "../patterns/selection.js";
import { negated, oneOrMany, withBraces } from "../patterns/text.js";
import type { Call } from "../plan.js";
import type { Tree, TreeFile } from "../tree.js";
import type { RuleSet } from "./old-rules.js";

/** With more, or with the same gap in several modules, the layers are not meant to hold everything. */
const MAX_LEFT_OUT = 4;

/** The old rules let a file be in no layer. So `scope` leaves out those that are today, and a new folder still needs one. */
export function withScopes(tree: Tree, calls: readonly Call[]): Call[] {
  const all = calls.map((call) => ({ call, architecture: tree.architectureOf(call.config) }));
  const isAssigned = ({ absolute }: TreeFile): boolean =>
    all.some(({ architecture }) => architecture.file(absolute).place);
  return all.map(({ call, architecture }) => {
    const { root, policy, disk, file: placed } = architecture;
    if (call.config.scope !== undefined) return call;
    const selection = new Selection(tree.filesFrom(root).filter(({ isSource }) => isSource));
    const unassigned = selection.files.filter(
      (file) =>
        policy.scope.covers(file) &&
        !isAssigned(file) &&
        placed(file.absolute).isChecked &&
        needsLayer(disk, file.absolute),
    );
    if (unassigned.length === 0) return call;
    const usual = policy.scope.included.map(({ kind, text }) =>
      kind === "tag" ? "tag:*" : text.replace(/^\.\/(?=\w)/, ""),
    );
    const left = withBraces(selection.patternsFor(unassigned, selection.files.filter(isAssigned)));
    const scope =
      left.length > MAX_LEFT_OUT || left.some((each) => /\}.*\//.test(each))
        ? []
        : [...withBraces(usual), ...negated(left)];
    return { ...call, config: { ...call.config, scope } };
  });
}

/** Adds the settings that make a call judge the imports that the old tool judged, and no others. */
export function withOldScope(tree: Tree, set: RuleSet, config: LayersConfig): LayersConfig {
  const { selection, base, skipHints } = set;
  const architecture = tree.architectureOf(config, base);
  const sources = selection.files.filter(({ isSource }) => isSource);

  const skipped = sources.filter((file) => {
    const placed = architecture.file(file.absolute);
    const isInScope = config.scope !== undefined && needsLayer(tree.project.disk, file.absolute);
    return !set.judges(file) && (isInScope || isJudged(architecture, placed));
  });
  const extensions = new Set(skipped.map(({ path }) => path.replace(/.*\./s, "**/*.")));
  // The new config imports packages, and no old rule was meant for it.
  const judgesItself = architecture.bans
    .on(architecture.file(childOf(tree.root, LAYERS_FILE)))
    .some(({ item }) => item.packages.find(PACKAGE_NAME));
  const ignore = withBraces([
    ...(judgesItself ? ["eslint.{config,layers}.*"] : []),
    ...selection.patternsFor(skipped, sources.filter(set.judges), [...skipHints, ...extensions]),
    ...skipHints.filter((hint) => selection.of([hint]).size === 0 && !hint.includes("node_modules")),
  ]);
  return {
    ...tree.rootSettingFor(base),
    checkTests: true,
    checkIndirect: false,
    ...(set.checksTypeImports === false && { checkTypeImports: false }),
    ...(selection.files.some(({ segments }) => segments.includes("internal")) && { internalFolders: [] }),
    ...(ignore.length > 0 && { ignore: oneOrMany(ignore) }),
    ...config,
  };
}
