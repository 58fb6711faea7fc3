// What the config declares, in words: an arrow for each allowed edge would bury the real ones.
import { isRecord } from "../../config/json-values.js";
import { listOf } from "../../config/policy.js";
import type { DenyList } from "../../config/types.js";
import type { ConfigGraph, LayerNode } from "../graph-model.js";

export const DEFAULT_RULE = "A layer may import the layers below it, unless it says otherwise.";
export const NO_CONFIGS = "No linted file is under a call of defineLayers.";

/** The settings that differ from the default. `name` formats each name from the config. */
export function rulesOf(
  { declaration: layer, mayImport }: LayerNode,
  name: (text: string) => string = String,
): string[] {
  const list = (names: DenyList): string =>
    (isRecord(names) ? Object.keys(names) : listOf(names as string[])).map((text) => name(text)).join(", ") || "none";
  const rule = (label: string, names: DenyList | undefined): string | false =>
    names !== undefined && `${label} ${list(names)}`;
  const except = typeof layer.isolated === "object" ? layer.isolated.except : undefined;
  return [
    layer.leaf && "leaf",
    layer.isolated && (rule("isolated except", except) || "isolated"),
    layer.acyclic && "acyclic",
    layer.database && "database",
    layer.mayImport !== undefined && rule("may import", mayImport),
    rule("may import types of", layer.mayImportTypes),
    rule("may call", layer.mayCall),
    rule("entry", layer.entry),
    rule("allows packages", layer.packages?.allow),
    rule("denies packages", layer.packages?.deny),
    rule("owns packages", layer.packages?.own),
    rule("denies globals", layer.globals?.deny),
    rule("owns globals", layer.globals?.own),
  ].filter((text) => typeof text === "string");
}

export function configTitle({ name, root }: ConfigGraph): string {
  return root === "." ? name : `${name} (${root})`;
}
