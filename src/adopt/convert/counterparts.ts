// Turns on the plugin's own checks for old rules on cycles, manifests and files in no layer.

import { isEslintConfig } from "../../base/file-kinds.js";
import { isInside, relativePath } from "../../base/paths.js";
import type { LayersConfig } from "../../config/types.js";
import { needsLayer } from "../../architecture/needs-layer.js";
import { isDevFile } from "../../architecture/dev-files.js";
import { Selection } from "../patterns/selection.js";
import { below, oneOrMany, withBraces } from "../patterns/text.js";
import type { Call, Plan } from "../plan.js";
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
  if (of("undeclared").length > 0) calls = withCheckPackages(tree, calls, of("undeclared"));
  // These two rules judge only files in a layer, or that the config has another say on.
  const needLayers = [...of("cycles"), ...(of("undeclared").length > 0 ? [] : of("unresolved"))];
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
    .filesFrom(base)
    .filter(({ isSource, project, absolute }) => isSource && project && isInside(base, absolute));
  const index = calls.findIndex(({ config }) => {
    const architecture = tree.architectureOf(config);
    return files.every(
      ({ absolute, project }) =>
        architecture.file(absolute).place?.module === relativePath(architecture.root, project!.folder),
    );
  });
  if (files.length === 0) return calls;
  if (index >= 0) {
    const { config } = calls[index]!;
    const layers = config.layers.map((layer) =>
      layer.isolated || !/<|tag:/.test(String(layer.files)) ? layer : { ...layer, acyclic: true },
    );
    return calls.with(index, { ...calls[index]!, config: { ...config, layers } });
  }
  const folders = [...new Set(files.map(({ project }) => relativePath(base, project!.folder)))];
  const layer = { ...projectLayer(tree, base, "project", folders), acyclic: true };
  return [
    ...calls,
    { config: { name: "projects", ...tree.rootSettingFor(base), layers: [layer] }, why: "Projects may form no cycle." },
  ];
}

function withCheckPackages(tree: Tree, calls: readonly Call[], all: readonly PlacedCounterpart[]): readonly Call[] {
  const base = all.every((each) => each.base === all[0]!.base) ? all[0]!.base : tree.root;
  const { root } = tree.rootSettingFor(base);
  const shipped = new Set(all.flatMap((each) => [...(each.shipped ?? [])]));
  const index = calls.findIndex(
    ({ config }) => config.root === root && all.every(({ files }) => ignoresNone(tree, config, files)),
  );
  const architecture = tree.architectureOf(
    { layers: [], checkPackages: true, ignore: calls[index]?.config.ignore },
    base,
  );
  const selection = new Selection(
    tree.filesFrom(base).filter(({ isSource, absolute }) => isSource && isInside(base, absolute)),
  );
  const plain = selection.files.filter(({ absolute }) => {
    const file = architecture.file(absolute);
    return !file.isIgnored && !isDevFile(architecture, file);
  });
  const isShipped = ({ absolute }: TreeFile): boolean => shipped.has(absolute);
  const hints = all.flatMap((each) => (each.devHints ?? []).map((hint) => below(relativePath(base, each.base), hint)));
  const devFiles =
    shipped.size === 0
      ? ["**"]
      : withBraces(
          selection.patternsFor(
            plain.filter((file) => !isShipped(file)),
            plain.filter(isShipped),
            hints,
          ),
        );
  const checkPackages = devFiles.length > 0 ? { devFiles: oneOrMany(devFiles) } : true;
  if (index < 0) return [...calls, { config: { ...tree.rootSettingFor(base), checkPackages, layers: [] }, why: "" }];
  return calls.with(index, { ...calls[index]!, config: { ...calls[index]!.config, checkPackages } });
}

/** The new call has only the files that no other has in a layer, so that an import on a cycle gets one report. */
function withLayerForOthers(tree: Tree, calls: readonly Call[], wanted: ReadonlySet<string>): readonly Call[] {
  const architectures = calls.map(({ config }) => tree.architectureOf(config));
  const neutral = tree.architectureOf({ layers: [] });
  const selection = new Selection(
    tree
      .filesFrom(tree.root)
      .filter(
        ({ isSource, absolute }) =>
          isSource && neutral.file(absolute).isChecked && needsLayer(tree.project.disk, absolute),
      ),
  );
  const isPlaced = ({ absolute }: TreeFile): boolean =>
    architectures.map((each) => each.file(absolute)).some(({ place, isIgnored }) => place && !isIgnored);
  const left = selection.files.filter((file) => wanted.has(file.absolute) && !isPlaced(file));
  if (left.length === 0) return calls;
  const layers = [
    { name: "other", files: oneOrMany(withBraces(selection.patternsFor(left, selection.files.filter(isPlaced)))) },
  ];
  const why = "Cycles and unresolved imports are looked for in layers, so the other files get one that orders nothing.";
  const free = calls.findIndex(
    ({ config }) => config.layers.length === 0 && !config.root && ignoresNone(tree, config, wanted),
  );
  const config = { name: "other", ...calls[free]?.config, scope: [], layers };
  return free < 0 ? [...calls, { config, why }] : calls.with(free, { config, why });
}
