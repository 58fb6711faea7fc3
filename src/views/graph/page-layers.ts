// The rows and columns of the HTML page's matrix. Both ends of every import are a module of one of them.
import { countEach, getOrAdd, groupBy } from "../../base/maps.js";
import { compareText } from "../../base/text.js";
import { components } from "../../graph/cycles.js";
import { orderByImports } from "../../base/import-order.js";
import { settingsBesideMayImport } from "../layer-settings.js";
import { importsOf } from "./breaches.js";
import { distinctNamer, printable } from "./escape.js";
import type { ImportEnd, ImportView } from "./model.js";
import type { PageCoverage } from "./page-coverage.js";
import type { LeftOut, PackedLayer, PackedModule } from "./page-format.js";

const MAX_LABEL = 22;

const PSEUDO_LAYERS = [
  { kind: "unlayered", name: "(no layer)", description: "Files that no layer covers, by their project or folder." },
  { kind: "packages", name: "(external)", description: "Installed packages, built-ins, and what a bundler supplies." },
  { kind: "unresolved", name: "(unresolved)", description: "Imports that lead nowhere, and so cannot be checked." },
] as const;

interface ModuleNode {
  readonly name: string;
  readonly files: number;
  readonly leftOut: LeftOut | undefined;
  /** How often it imports each other module. */
  readonly uses: Map<ModuleNode, number>;
  /** Its index among the modules of all layers. It is set once they are in order. */
  position: number;
}

interface MatrixContents {
  readonly layers: readonly PackedLayer[];
  /** Each with the positions of its two modules. */
  readonly imports: readonly { readonly view: ImportView; readonly from: number; readonly to: number }[];
}

export function pageLayers({ graph, leftOutOf }: PageCoverage): MatrixContents {
  const byLayer = new Map<ImportEnd["layer"], Map<string, ModuleNode>>();
  const modulesIn = (layer: ImportEnd["layer"]): Map<string, ModuleNode> => getOrAdd(byLayer, layer, () => new Map());
  const moduleAt = ({ layer, module }: ImportEnd, files: number = 0): ModuleNode =>
    getOrAdd(modulesIn(layer), module, () => ({
      name: module,
      files,
      leftOut: leftOutOf(layer, module),
      uses: new Map(),
      position: 0,
    }));
  for (const [rank, { modules }] of graph.layers.entries())
    for (const { name, files } of modules) moduleAt({ layer: rank, module: name }, files);
  const views = [...importsOf(graph), ...graph.otherImports];
  const imports = views.map((view) => ({ view, from: moduleAt(view.ends.from), to: moduleAt(view.ends.to) }));
  for (const { from, to } of imports) from.uses.set(to, (from.uses.get(to) ?? 0) + 1);

  const ordered = (layer: ImportEnd["layer"]): ModuleNode[] => inOrderOfImports([...modulesIn(layer).values()]);
  const declared = graph.layers.map((layer, rank) => ({
    kind: "layer" as const,
    name: layer.name,
    description: printable(layer.declaration.description ?? ""),
    patterns: layer.patterns.map(printable),
    settings: settingsBesideMayImport(layer).map(printable),
    mayImport: graph.layers.flatMap(({ name }, other) => (layer.mayImport.includes(name) ? other : [])),
    isolated: Boolean(layer.declaration.isolated),
    // A layer that has no files yet leaves nothing out.
    leftOut: modulesIn(rank).size > 0 ? leftOutOf(rank) : undefined,
    modules: ordered(rank),
  }));
  const undeclared = { patterns: [], settings: [], mayImport: [], isolated: false };
  const pseudoLayers = PSEUDO_LAYERS.map((each) => ({
    ...each,
    ...undeclared,
    leftOut: leftOutOf(each.kind),
    modules: ordered(each.kind),
  }));
  const all = [...declared, ...pseudoLayers.filter(({ modules }) => modules.length > 0)];
  for (const [position, module] of all.flatMap(({ modules }) => modules).entries()) module.position = position;

  const nameFor = distinctNamer();
  return {
    layers: all.map((layer) => ({
      ...layer,
      name: nameFor(layer.name),
      modules: describeModules(layer.modules, layer.kind),
    })),
    imports: imports.map(({ view, from, to }) => ({ view, from: from.position, to: to.position })),
  };
}

/** An import that points upward in this order lies on a cycle. */
function inOrderOfImports(modules: readonly ModuleNode[]): ModuleNode[] {
  // A component is one module, or those on a cycle. They are numbered from the bottom, so starting from the last name
  // leaves the modules in alphabetical order where imports allow.
  const byName = modules.toSorted((a, b) => compareText(b.name, a.name));
  const own = new Set(modules);
  const numbers = components(byName, ({ uses }) => [...uses.keys()].filter((to) => own.has(to)));
  const groups = [...groupBy(byName.toReversed(), (module) => numbers.get(module) ?? 0)].sort(([a], [b]) => b - a);
  return groups.flatMap(([, group]) => orderByImports(group, (from, to) => from.uses.get(to) ?? 0));
}

function describeModules(modules: readonly ModuleNode[], kind: PackedLayer["kind"]): PackedModule[] {
  const nameFor = distinctNamer();
  const described = modules.map((module) => {
    const name = nameFor(module.name || "(root)");
    return { name, label: name, files: module.files, leftOut: module.leftOut };
  });
  return kind === "layer" || kind === "unlayered" ? withShortLabels(described) : described;
}

/**
 * "core" for "packages/core/src/node", if most modules have "packages", "src" and "node". An ambiguous label is not
 * used.
 */
function withShortLabels(modules: readonly PackedModule[]): PackedModule[] {
  const folders = countEach(modules.flatMap(({ name }) => [...new Set(name.split("/"))]));
  const usual = [...folders].flatMap(([folder, uses]) => (uses > modules.length * 0.75 ? folder : []));
  const shortened = modules.map((module) => {
    const distinctive = module.name.split("/").filter((folder) => !usual.includes(folder));
    return { module, whole: distinctive.join("/"), last: distinctive.at(-1) ?? "" };
  });
  const lastUses = countEach(shortened.map(({ last }) => last));
  const wholeUses = countEach(shortened.map(({ whole }) => whole));
  return shortened.map(({ module, whole, last }) => {
    // A header has no room for a long path, and the last name tells most.
    if (whole.length > MAX_LABEL && whole !== last && lastUses.get(last) === 1)
      return { ...module, label: `…/${last}` };
    return whole !== "" && wholeUses.get(whole) === 1 ? { ...module, label: whole } : module;
  });
}
