// The ways in which the details group imports.
import { titleOf, type PageLayer, type PageModule, type PagePart } from "./architecture.js";
import type { Grouping } from "./groups.js";
import { counted } from "./text.js";

export const BY_TARGET: Grouping = { titleOf: ({ target }) => target };
export const BY_FILE: Grouping = { titleOf: ({ file }) => file };

/** The title of a module in a group that has named its layer already. */
function titleInLayer(module: PageModule): string {
  return module.layer.kind === "layer" && module.layer.modules.length > 1 ? module.label : titleOf(module);
}

export const BY_PACKAGE: Grouping = { titleOf: ({ to }) => to.name, selectionOf: ({ to }) => ({ from: to }) };

const MODULE_UNITS: Readonly<Record<PageLayer["kind"], string>> = {
  layer: "module",
  unlayered: "folder",
  packages: "package",
  unresolved: "specifier",
};

function byLayerAt(end: "from" | "to"): Grouping {
  return {
    titleOf: (each) => each[end].layer.name,
    extentOf: (own) => counted(new Set(own.map((each) => each[end])).size, MODULE_UNITS[own[0][end].layer.kind]),
  };
}

export function usesOf(from: PagePart): Grouping[] {
  return [{ ...byLayerAt("to"), selectionOf: ({ to }) => ({ from, to: to.layer }) }, byUsedModule(from), BY_TARGET];
}

export function usersOf(to: PagePart): Grouping[] {
  return [{ ...byLayerAt("from"), selectionOf: ({ from }) => ({ from: from.layer, to }) }, byUsingModule(to), BY_FILE];
}

export function byUsedModule(from: PagePart): Grouping {
  return { titleOf: ({ to }) => titleInLayer(to), selectionOf: ({ to }) => ({ from, to }) };
}

export function byUsingModule(to: PagePart): Grouping {
  return { titleOf: ({ from }) => titleInLayer(from), selectionOf: ({ from }) => ({ from, to }) };
}

export const BY_LAYER_PAIR: Grouping = {
  titleOf: ({ from, to }) => `${from.layer.name} → ${to.layer.name}`,
  selectionOf: ({ from, to }) => ({ from: from.layer, to: to.layer }),
};

export const BY_MODULE_PAIR: Grouping = {
  titleOf: ({ from, to }) =>
    from === to ? `within ${titleInLayer(from)}` : `${titleInLayer(from)} → ${titleInLayer(to)}`,
  selectionOf: ({ from, to }) => ({ from, to }),
};

/** Both directions between two modules. */
export const BY_MUTUAL_PAIR: Grouping = {
  titleOf: ({ from, to }) =>
    [from, to]
      .map(from.layer === to.layer ? titleInLayer : titleOf)
      .sort()
      .join(" ⇄ "),
};

/** Breaches are grouped by pair of layers. For an end in no layer, its folder or package says more. */
function endOf(module: PageModule): PagePart {
  return ["layer", "unresolved"].includes(module.layer.kind) ? module.layer : module;
}

export const BY_BREACH: Grouping = {
  titleOf: ({ from, to }) =>
    endOf(from) === endOf(to) ? `within ${titleOf(endOf(from))}` : `${titleOf(endOf(from))} → ${titleOf(endOf(to))}`,
  subtitleOf: ({ rule }) => rule,
  noteOn: ({ purpose }) => `The rule is there to ${purpose.replace(/^\w/, (first) => first.toLowerCase())}`,
  selectionOf: ({ from, to }) => ({ from: endOf(from), to: endOf(to) }),
};
