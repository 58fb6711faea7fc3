// One call of `defineLayers`, unpacked from the page's data.
import type { PageCall, PageLayer, PageModule, Row, RowTexts, State } from "../page-format.js";

export interface Layer extends Omit<PageLayer, "modules"> {
  readonly rank: number;
  readonly modules: Module[];
}

export interface Module extends PageModule {
  readonly layer: Layer;
}

/** What a row or column of the matrix stands for. */
export type Part = Layer | Module;

/** A part, or with `to` a cell: the imports from one part into another. */
export interface Selection {
  readonly from: Part;
  readonly to?: Part | undefined;
}

/** Its texts are empty where it has none. */
export interface Import extends Readonly<Record<"file" | "target" | "rule" | "message" | "reason", string>> {
  readonly line: number;
  readonly typeOnly: boolean;
  readonly from: Module;
  readonly to: Module;
  readonly state: State | "";
  readonly through: readonly string[];
}

export interface Call extends Omit<PageCall, "layers" | "rows"> {
  readonly layers: readonly Layer[];
  readonly imports: readonly Import[];
}

export function unpack({ layers: packed, rows, ...rest }: PageCall, texts: readonly string[]): Call {
  const layers = packed.map((each, rank) => {
    const layer: Layer = { ...each, rank, modules: [] };
    for (const module of each.modules) layer.modules.push({ ...module, layer });
    return layer;
  });
  const modules = layers.flatMap((layer) => layer.modules);
  const readRow = ([line, typeOnly, from, to, ...indexes]: Row): Import => {
    const all = indexes.map((index) => texts[index]) as unknown as RowTexts;
    const [file, target, state = "", rule = "", message = "", reason = "", ...through] = all;
    const ends = { from: modules[from]!, to: modules[to]! };
    return {
      line,
      typeOnly: typeOnly > 0,
      ...ends,
      file,
      target,
      state,
      rule,
      message,
      reason,
      through,
    };
  };
  return { ...rest, layers, imports: rows.map(readRow) };
}

export function isModule(part: Part): part is Module {
  return "layer" in part;
}

export function layerOf(part: Part): Layer {
  return isModule(part) ? part.layer : part;
}

export function contains(part: Part, module: Module): boolean {
  return part === module || part === module.layer;
}

/** False for packages and for what is unresolved. The matrix has a column for those, but no row. */
export function hasFiles({ kind }: Layer): boolean {
  return kind === "layer" || kind === "unlayered";
}

export function canOpen(layer: Layer): boolean {
  return hasFiles(layer) && layer.modules.length > (layer.kind === "layer" ? 1 : 0);
}

/** A name that is clear outside the matrix, where modules of different layers may have one label. */
export function titleOf(part: Part): string {
  if (!isModule(part)) return part.name;
  const { layer, label, name } = part;
  if (layer.kind !== "layer") return name;
  return layer.modules.length > 1 ? `${layer.name} › ${label}` : layer.name;
}

export function selectionTitle({ from, to }: Selection): string {
  if (!to) return titleOf(from);
  return from === to ? `Within ${titleOf(from)}` : `${titleOf(from)} → ${titleOf(to)}`;
}

/** Why the layers close one part to another, if they do. Types, `isolated.except` or an exception may still cross. */
export function whyClosed(from: Part, to: Part): string | undefined {
  const [own, other] = [layerOf(from), layerOf(to)];
  if (own.kind !== "layer" || other.kind !== "layer") return undefined;
  if (own === other)
    return own.isolated && (from !== to || !isModule(from))
      ? `The modules of ${own.name} are closed to each other.`
      : undefined;
  if (own.mayImport.includes(other.rank)) return undefined;
  return `${own.name} may not import ${other.rank < own.rank ? "the higher layer " : ""}${other.name}.`;
}
