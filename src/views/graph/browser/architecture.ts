// One architecture, unpacked from the page's data.
import { itemAt } from "../../../base/lists.js";
import type {
  PackedArchitecture,
  PackedLayer,
  PackedModule,
  PackedImport,
  ImportTexts,
  BreachState,
} from "../page-format.js";

export interface PageLayer extends Omit<PackedLayer, "modules"> {
  readonly rank: number;
  readonly modules: PageModule[];
}

export interface PageModule extends PackedModule {
  readonly layer: PageLayer;
  /** The modules that it imports, whatever the filter. */
  readonly imported: Set<PageModule>;
}

/** What a row or column of the matrix stands for. */
export type PagePart = PageLayer | PageModule;

/** What is selected: a layer or module or, with `to`, the cell for the imports from one into another. */
export interface PageSelection {
  readonly from: PagePart;
  readonly to?: PagePart | undefined;
}

/** Its texts are empty where it has none. */
export interface PageImport extends Readonly<
  Record<"file" | "target" | "names" | "rule" | "fact" | "advice" | "reason" | "purpose", string>
> {
  readonly line: number;
  readonly typeOnly: boolean;
  readonly from: PageModule;
  readonly to: PageModule;
  readonly state: BreachState | "";
  readonly through: readonly string[];
}

export interface PageArchitecture extends Omit<PackedArchitecture, "layers" | "rows"> {
  readonly layers: readonly PageLayer[];
  readonly imports: readonly PageImport[];
  /** Its picture of arrows, which the command has drawn. */
  readonly arrows: HTMLTemplateElement;
}

export function unpack(
  { layers: packed, rows, ...rest }: PackedArchitecture,
  texts: readonly string[],
  arrows: HTMLTemplateElement,
): PageArchitecture {
  const layers = packed.map((each, rank) => {
    const layer: PageLayer = { ...each, rank, modules: [] };
    for (const module of each.modules) layer.modules.push({ ...module, layer, imported: new Set() });
    return layer;
  });
  const modules = layers.flatMap((layer) => layer.modules);
  const readRow = ([line, typeOnly, from, to, ...indexes]: PackedImport): PageImport => {
    const all = indexes.map((index) => texts[index]) as unknown as ImportTexts;
    const [file, target, names = "", state = "", rule = "", fact = "", advice = "", ...more] = all;
    const [reason = "", purpose = "", ...through] = more;
    const breach = { state, rule, fact, advice, reason, purpose };
    const ends = { from: itemAt(modules, from), to: itemAt(modules, to) };
    return { line, typeOnly: typeOnly > 0, ...ends, file, target, names, through, ...breach };
  };
  const imports = rows.map(readRow);
  for (const { from, to } of imports) from.imported.add(to);
  return { ...rest, layers, imports, arrows };
}

/** How much of the project it covers. A file in a layer counts twice, since layers tell more than a ban on all files. */
export function coverageOf({ files, layers }: PageArchitecture): number {
  return layers.flatMap(({ modules }) => modules).reduce((sum, module) => sum + module.files, files);
}

export function isModule(part: PagePart): part is PageModule {
  return "layer" in part;
}

export function layerOf(part: PagePart): PageLayer {
  return isModule(part) ? part.layer : part;
}

export function contains(part: PagePart, module: PageModule): boolean {
  return part === module || part === module.layer;
}

/** The one module that a part stands for, if it has no more. */
export function onlyModuleOf(part: PagePart): PageModule | undefined {
  if (isModule(part)) return part;
  return part.modules.length === 1 ? part.modules[0] : undefined;
}

/**
 * Whether two modules import each other. A folder in no layer is not a real module, so it pairs only with another such
 * folder.
 */
export function importEachOther(one: PagePart, other: PagePart): boolean {
  const [a, b] = [onlyModuleOf(one), onlyModuleOf(other)];
  if (!a || !b || a === b || a.layer.kind !== b.layer.kind) return false;
  return a.imported.has(b) && b.imported.has(a);
}

/** False for packages and for what is unresolved. The matrix has a column for those, but no row. */
export function hasFiles({ kind }: PageLayer): boolean {
  return kind === "layer" || kind === "unlayered";
}

export function canOpen(layer: PageLayer): boolean {
  return hasFiles(layer) && layer.modules.length > (layer.kind === "layer" ? 1 : 0);
}

/** A name that is clear outside the matrix, where modules of different layers may have one label. */
export function titleOf(part: PagePart): string {
  if (!isModule(part)) return part.name;
  const { layer, label, name } = part;
  if (layer.kind !== "layer") return name;
  return layer.modules.length > 1 ? `${layer.name} › ${label}` : layer.name;
}

export function selectionTitle({ from, to }: PageSelection): string {
  if (!to) return titleOf(from);
  return from === to ? `Within ${titleOf(from)}` : `${titleOf(from)} → ${titleOf(to)}`;
}

/** Why one part may not import another, if so. Types, `isolated.except` or an exception may still be allowed. */
export function whyClosed(from: PagePart, to: PagePart): string | undefined {
  const [own, other] = [layerOf(from), layerOf(to)];
  if (own.kind !== "layer" || other.kind !== "layer") return undefined;
  if (own === other)
    return own.isolated && (from !== to || !isModule(from))
      ? `The modules of ${own.name} are closed to each other.`
      : undefined;
  if (own.mayImport.includes(other.rank)) return undefined;
  return `${own.name} may not import ${other.rank < own.rank ? "the higher layer " : ""}${other.name}.`;
}
