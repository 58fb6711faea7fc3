// All that the page shows is in its address, so that a reload, the back button and a shared link give the same view.
// It holds names, not positions, and so still serves once the page is written again.
import type { NonEmpty } from "../../../base/lists.js";
import {
  canOpen,
  hasFiles,
  isModule,
  layerOf,
  type PageArchitecture,
  type PageLayer,
  type PagePart,
  type PageSelection,
} from "./architecture.js";

export interface View {
  readonly architecture: PageArchitecture;
  readonly picture: "matrix" | "arrows";
  /** The layers that the matrix shows as their modules. */
  readonly opened: readonly PageLayer[];
  readonly selection: PageSelection | undefined;
  readonly filter: string;
}

/**
 * The layers that start open. With at most one declared layer the matrix would say little, so its first row is opened.
 */
export function openedAtFirst({ layers }: PageArchitecture): PageLayer[] {
  const rows = layers.filter(hasFiles);
  const declared = rows.filter(({ kind }) => kind === "layer");
  return declared.length > 1 ? [] : rows.slice(0, 1).filter(canOpen);
}

/** `missing` has the names in the address that this page does not know. The first architecture is the default. */
export function readAddress(architectures: NonEmpty<PageArchitecture>): { view: View; missing: string[] } {
  const fields = new URLSearchParams(location.hash.slice(1));
  const missing: string[] = [];
  const find = <Item extends { name: string }>(items: readonly Item[], key: string): Item | undefined => {
    const name = fields.get(key);
    const found = items.find((item) => item.name === name);
    if (name !== null && !found) missing.push(name);
    return found;
  };
  const architecture = find(architectures, "call") ?? architectures[0];
  const [from, to] = ["from", "to"].map((end): PagePart | undefined => {
    const layer = find(architecture.layers, end);
    return layer && (find(layer.modules, `${end}-module`) ?? layer);
  });
  const opened = architecture.layers.filter((layer) => canOpen(layer) && fields.getAll("open").includes(layer.name));
  const view: View = {
    architecture,
    picture: fields.get("view") === "arrows" ? "arrows" : "matrix",
    opened: fields.has("view") ? opened : openedAtFirst(architecture),
    selection: from && { from, to },
    filter: fields.get("filter") ?? "",
  };
  return { view, missing };
}

export function addressOf(
  { architecture, picture, opened, selection, filter }: View,
  architectures: readonly PageArchitecture[],
): string {
  const fields = new URLSearchParams();
  if (architectures.length > 1) fields.set("call", architecture.name);
  fields.set("view", picture);
  for (const { name } of opened) fields.append("open", name);
  for (const end of ["from", "to"] as const) {
    const part = selection?.[end];
    if (part) fields.set(end, layerOf(part).name);
    if (part && isModule(part)) fields.set(`${end}-module`, part.name);
  }
  if (filter) fields.set("filter", filter);
  return `#${fields}`;
}
