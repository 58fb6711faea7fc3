// Turns on the plugin's own checks for old rules on cycles, manifests and files in no layer.
import { isEslintConfig } from "../../base/file-kinds.js";
import { isNonEmpty, type NonEmpty } from "../../base/lists.js";
import { relativePath } from "../../base/paths.js";
import type { LayersConfig } from "../../config/types.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { isDevFile } from "../../architecture/dev-files.js";
import { Selection } from "../patterns/selection.js";
import { below, oneOrMany, withBraces } from "../patterns/text.js";
import { withCall, type Call, type Plan } from "../plan.js";
import { projectLayer } from "../recognise/workspace.js";
import type { Tree, TreeFile } from "../tree.js";
import type { Counterpart } from "./old-rules.js";

export type PlacedCounterpart = Counterpart & { readonly base: string };

export const RESULTS: Readonly<Record<Counterpart["check"], string>> = {
  cycles: "no-cycle with `files`, for cycles at load time in every layer",
  "project cycles": "`acyclic`",
  undeclared: "checkPackages, which holds each import to what a package.json lists and exports",
  unresolved: "no-unresolved-import, which leaves a missing relative file to the compiler",
  unassigned: "no-unassigned-file",
};

export function withCounterparts(tree: Tree, start: readonly Call[], all: readonly PlacedCounterpart[]): Plan {
  const of = (check: Counterpart["check"]): PlacedCounterpart[] => all.filter((each) => each.check === check);
  const isWarning = (check: Counterpart["check"]): boolean =>
    of(check).length > 0 && of(check).every(({ warn }) => warn);
  let calls = start;
  for (const base of new Set(of("project cycles").map((each) => each.base)))
    calls = withAcyclicProjects(tree, calls, base);
  const undeclared = of("undeclared");
  if (isNonEmpty(undeclared)) calls = withCheckPackages(tree, calls, undeclared);
  // These two rules judge only files in a layer, or that the config has another say on.
  const needLayers = [...of("cycles"), ...(undeclared.length > 0 ? [] : of("unresolved"))];
  if (needLayers.length > 0)
    calls = withLayerForOthers(tree, calls, new Set(needLayers.flatMap(({ files }) => [...files])));
  return {
    calls,
    rules: {
      ...(of("cycles").length > 0 && { "no-cycle": [isWarning("cycles") ? "warn" : "error", { files: true }] }),
      ...(isWarning("undeclared") && { "no-undeclared-dependency": ["warn"] }),
      ...(isWarning("unresolved") && { "no-unresolved-import": ["warn"] }),
      ...(isWarning("unassigned") && { "no-unassigned-file": ["warn"] }),
    },
  };
}

/** The call for another tool may ignore files that an old rule held for. That rule then needs a call of its own. */
function ignoresNone(tree: Tree, config: LayersConfig, files: ReadonlySet<string>): boolean {
  const { file } = tree.architectureOf(config);
  return ![...files].some((path) => file(path).isIgnored && !isEslintConfig(path));
}

/** A cycle cannot leave a layer without breaking the order, so layers that hold every project need only `acyclic`. */
function withAcyclicProjects(tree: Tree, calls: readonly Call[], base: string): readonly Call[] {
  const files = tree
    .filesBelow(base)
    .flatMap(({ isSource, project, absolute }) => (isSource && project ? { absolute, folder: project.folder } : []));
  if (files.length === 0) return calls;
  const call = calls.find(({ config }) => {
    const { file, root } = tree.architectureOf(config);
    return files.every(({ absolute, folder }) => file(absolute).place?.module === relativePath(root, folder));
  });
  if (call) {
    const layers = call.config.layers.map((layer) =>
      layer.isolated || !/<|tag:/.test(String(layer.files)) ? layer : { ...layer, acyclic: true },
    );
    return withCall(calls, call, { ...call, config: { ...call.config, layers } });
  }
  const folders = [...new Set(files.map(({ folder }) => relativePath(base, folder)))];
  const layer = { ...projectLayer(tree, base, "project", folders), acyclic: true };
  return [
    ...calls,
    { config: { name: "projects", ...tree.rootSettingFor(base), layers: [layer] }, why: "Projects may form no cycle." },
  ];
}

function withCheckPackages(tree: Tree, calls: readonly Call[], all: NonEmpty<PlacedCounterpart>): readonly Call[] {
  const base = all.every((each) => each.base === all[0].base) ? all[0].base : tree.root;
  const rootSetting = tree.rootSettingFor(base);
  const call = calls.find(
    ({ config }) => config.root === rootSetting.root && all.every(({ files }) => ignoresNone(tree, config, files)),
  );
  const devFiles = devFilesFor(tree, base, all, call?.config.ignore);
  const checkPackages = devFiles.length > 0 ? { devFiles: oneOrMany(devFiles) } : true;
  if (!call) return [...calls, { config: { ...rootSetting, checkPackages, layers: [] }, why: "" }];
  return withCall(calls, call, { ...call, config: { ...call.config, checkPackages } });
}

/** Patterns for the files that the old rules let use `devDependencies`, beyond those that may by default. */
function devFilesFor(
  tree: Tree,
  base: string,
  all: readonly PlacedCounterpart[],
  ignore: LayersConfig["ignore"],
): string[] {
  const shipped = new Set(all.flatMap((each) => [...(each.shipped ?? [])]));
  if (shipped.size === 0) return ["**"];
  const architecture = tree.architectureOf({ layers: [], checkPackages: true, ignore }, base);
  const selection = new Selection(tree.filesBelow(base).filter(({ isSource }) => isSource));
  const plain = selection.files.filter(({ absolute }) => {
    const file = architecture.file(absolute);
    return !file.isIgnored && !isDevFile(architecture, file);
  });
  const wanted = plain.filter(({ absolute }) => !shipped.has(absolute));
  const unwanted = plain.filter(({ absolute }) => shipped.has(absolute));
  const hints = all.flatMap((each) => (each.devHints ?? []).map((hint) => below(relativePath(base, each.base), hint)));
  return withBraces(selection.patternsFor(wanted, unwanted, hints));
}

/** The new call has only the files that no other has in a layer, so that an import on a cycle gets one report. */
function withLayerForOthers(tree: Tree, calls: readonly Call[], wanted: ReadonlySet<string>): readonly Call[] {
  const architectures = calls.map(({ config }) => tree.architectureOf(config));
  const neutral = tree.architectureOf({ layers: [] });
  const wantsLayer = ({ isSource, absolute }: TreeFile): boolean =>
    isSource && neutral.file(absolute).isChecked && needsLayer(tree.project.disk, absolute);
  const selection = new Selection(tree.filesFrom(tree.root).filter(wantsLayer));
  const isPlaced = ({ absolute }: TreeFile): boolean =>
    architectures.map((each) => each.file(absolute)).some(({ place, isIgnored }) => place && !isIgnored);
  const left = selection.files.filter((file) => wanted.has(file.absolute) && !isPlaced(file));
  if (left.length === 0) return calls;
  const layers = [
    { name: "other", files: oneOrMany(withBraces(selection.patternsFor(left, selection.files.filter(isPlaced)))) },
  ];
  const why = "Cycles and unresolved imports are looked for in layers, so the other files get one that orders nothing.";
  const free = calls.find(
    ({ config }) => config.layers.length === 0 && !config.root && ignoresNone(tree, config, wanted),
  );
  const config = { name: "other", ...free?.config, scope: [], layers };
  return withCall(calls, free, { config, why });
}
