// All that the page shows is in its address, so that a reload, the back button and a shared link give the same view.
// It holds names, not positions, and so still serves once the page is written again.
import { canOpen, hasFiles, isModule, layerOf, type Call, type Layer, type Part, type Selection } from "./call.js";

export interface View {
  readonly call: Call;
  readonly picture: "matrix" | "arrows";
  /** The layers that the matrix shows as their modules. */
  readonly opened: readonly Layer[];
  readonly selection: Selection | undefined;
  readonly filter: string;
}

/** A matrix of one row would say nothing, so that starts open. */
export function openedAtFirst({ layers }: Call): Layer[] {
  const rows = layers.filter(hasFiles);
  const declared = rows.filter(({ kind }) => kind === "layer");
  return declared.length > 1 ? [] : rows.slice(0, 1).filter(canOpen);
}

/** `missing` has the names in the address that this page does not know. The first of `calls` is the default. */
export function readAddress(calls: readonly Call[]): { view: View; missing: string[] } {
  const fields = new URLSearchParams(location.hash.slice(1));
  const missing: string[] = [];
  const find = <Item extends { name: string }>(items: readonly Item[], key: string): Item | undefined => {
    const name = fields.get(key);
    const found = items.find((item) => item.name === name);
    if (name !== null && !found) missing.push(name);
    return found;
  };
  const call = find(calls, "call") ?? calls[0]!;
  const [from, to] = ["from", "to"].map((end): Part | undefined => {
    const layer = find(call.layers, end);
    return layer && (find(layer.modules, `${end}-module`) ?? layer);
  });
  const opened = call.layers.filter((layer) => canOpen(layer) && fields.getAll("open").includes(layer.name));
  const view: View = {
    call,
    picture: fields.get("view") === "arrows" ? "arrows" : "matrix",
    opened: fields.has("view") ? opened : openedAtFirst(call),
    selection: from && { from, to },
    filter: fields.get("filter") ?? "",
  };
  return { view, missing };
}

export function addressOf({ call, picture, opened, selection, filter }: View, calls: readonly Call[]): string {
  const fields = new URLSearchParams();
  if (calls.length > 1) fields.set("call", call.name);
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
