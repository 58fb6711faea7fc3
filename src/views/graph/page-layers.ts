// The rows and columns of the HTML page's matrix. Both ends of every import are a module of one of them.
import { countEach, getOrAdd, groupBy } from "../../base/maps.js";
import { compareText } from "../../base/text.js";
import { splitPackage } from "../../resolve/specifier.js";
import { components } from "../../graph/cycles.js";
import { orderByImports } from "../../base/import-order.js";
import { settingsBesideMayImport } from "../layer-settings.js";
import { distinctNames, printable } from "./escape.js";
import type { ConfigGraph, ImportView } from "./model.js";
import type { PageLayer } from "./page-format.js";

const MAX_LABEL = 22;

const STAND_INS = [
  { kind: "unlayered", name: "no layer", description: "Files that no layer covers, by their project or folder." },
  { kind: "packages", name: "external", description: "Installed packages, built-ins, and what a bundler supplies." },
  { kind: "unresolved", name: "unresolved", description: "Imports that lead nowhere, and so cannot be checked." },
] as const;

interface Module {
  readonly name: string;
  readonly files: number;
  readonly importsOf: Map<Module, number>;
}

export interface PageLayers {
  readonly layers: readonly PageLayer[];
  /** For each of the imports: the positions of its two modules among those of all layers. */
  readonly ends: readonly (readonly [from: number, to: number])[];
}

export function pageLayers(config: ConfigGraph, imports: readonly ImportView[]): PageLayers {
  const ranks = new Map(config.layers.map(({ name }, rank) => [name, rank]));
  const modules = [...config.layers, ...STAND_INS].map(() => new Map<string, Module>());
  const moduleAt = (rank: number, name: string, files: number = 0): Module =>
    getOrAdd(modules[rank]!, name, () => ({ name, files, importsOf: new Map() }));
  const standIn = (kind: PageLayer["kind"], name: string): Module =>
    moduleAt(ranks.size + STAND_INS.findIndex((each) => each.kind === kind), name);
  const ofFile = (path: string, layer: string | null, module: string | null): Module =>
    layer === null ? standIn("unlayered", config.unlayeredFolders.get(path)!) : moduleAt(ranks.get(layer)!, module!);
  const ofTarget = ({ kind, target, layer, module }: ImportView): Module => {
    if (kind === "file") return ofFile(target, layer, module);
    return kind === "unresolved" ? standIn(kind, target) : standIn("packages", splitPackage(target)[0]);
  };

  for (const [rank, layer] of config.layers.entries())
    for (const { name, files } of layer.modules) moduleAt(rank, name, files);
  const ends = imports.map((view) => [ofFile(view.file, view.fromLayer, view.fromModule), ofTarget(view)] as const);
  for (const [{ importsOf }, to] of ends) importsOf.set(to, (importsOf.get(to) ?? 0) + 1);
  const ordered = modules.map((own) => inOrderOfImports([...own.values()]));
  const positions = new Map(ordered.flat().map((module, position) => [module, position]));

  const declared = config.layers.map((layer) => ({
    kind: "layer" as const,
    name: layer.name,
    description: printable(layer.declaration.description ?? ""),
    patterns: layer.patterns.map(printable),
    settings: settingsBesideMayImport(layer).map(printable),
    mayImport: layer.mayImport.map((name) => ranks.get(name)!),
    isolated: Boolean(layer.declaration.isolated),
  }));
  const all = [
    ...declared,
    ...STAND_INS.map((each) => ({
      ...each,
      name: `(${each.name})`,
      patterns: [],
      settings: [],
      mayImport: [],
      isolated: false,
    })),
  ];
  const names = distinctNames(all.map(({ name }) => name));
  return {
    layers: all
      .map((layer, rank) => ({ ...layer, name: names[rank]!, modules: describeModules(ordered[rank]!, layer.kind) }))
      .filter(({ kind, modules: own }) => kind === "layer" || own.length > 0),
    ends: ends.map(([from, to]) => [positions.get(from)!, positions.get(to)!]),
  };
}

/** An import that points upward in this order lies on a cycle. */
function inOrderOfImports(modules: readonly Module[]): Module[] {
  // Components are numbered from the bottom, so this leaves the modules in the order of their names where it can.
  const byName = modules.toSorted((a, b) => compareText(b.name, a.name));
  const own = new Set(modules);
  const numbers = components(byName, ({ importsOf }) => [...importsOf.keys()].filter((to) => own.has(to)));
  const tangles = [...groupBy(byName.toReversed(), (module) => numbers.get(module) ?? 0)].sort(([a], [b]) => b - a);
  return tangles.flatMap(([, tangle]) => orderByImports(tangle, (from, to) => from.importsOf.get(to) ?? 0));
}

function describeModules(modules: readonly Module[], kind: PageLayer["kind"]): PageLayer["modules"] {
  const names = distinctNames(modules.map(({ name }) => name || "(root)"));
  const labels = kind === "layer" || kind === "unlayered" ? withoutUsualFolders(names) : names;
  return modules.map(({ files }, index) => ({ name: names[index]!, label: labels[index]!, files }));
}

/** "core" for "packages/core/src/node", where most have "packages", "src" and "node". A path stays if that is unclear. */
function withoutUsualFolders(paths: readonly string[]): string[] {
  const folders = countEach(paths.flatMap((path) => [...new Set(path.split("/"))]));
  const isUsual = (name: string): boolean => folders.get(name)! > paths.length * 0.75;
  const telling = paths.map((path) => path.split("/").filter((name) => !isUsual(name)));
  const [lastNames, wholes] = [telling.map((names) => names.at(-1) ?? ""), telling.map((names) => names.join("/"))];
  const [lastUses, wholeUses] = [countEach(lastNames), countEach(wholes)];
  return wholes.map((whole, index) => {
    const last = lastNames[index]!;
    // A header has no room for a long path, and the last name tells most.
    if (whole.length > MAX_LABEL && whole !== last && lastUses.get(last) === 1) return `…/${last}`;
    return whole !== "" && wholeUses.get(whole) === 1 ? whole : paths[index]!;
  });
}
