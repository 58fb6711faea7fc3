// A layer's settings in words. Each rule words its own. A rule that the orders below leave out comes last.
import { quote } from "../base/text.js";
import { formatIsolation } from "../rules/format-isolation.js";
import { rulesLedBy } from "../rules/index.js";
import { leafPackage } from "../rules/leaf-package.js";
import { noCycle } from "../rules/no-cycle/index.js";
import { noDirectDb } from "../rules/no-direct-db/index.js";
import { noLayerBypass } from "../rules/no-layer-bypass/index.js";
import { noPrivateImport } from "../rules/no-private-import/index.js";
import { noReverseDependency } from "../rules/no-reverse-dependency.js";
import type { DeclaredLayer, ListNames } from "../rules/rule.js";
import { joinedNames, type FormatName } from "./joined-names.js";

const IN_GRAPH = rulesLedBy([leafPackage, formatIsolation, noCycle, noDirectDb, noReverseDependency, noLayerBypass]);
const IN_EXPLAIN = rulesLedBy([noReverseDependency, noLayerBypass, formatIsolation, noCycle, noPrivateImport]);

/** The settings that differ from the default. `format` is applied to each name from the config. */
export function settingsForGraph(layer: DeclaredLayer, format: FormatName = String): string[] {
  const list: ListNames = (names) => joinedNames(names, format) || "none";
  const settings = IN_GRAPH.flatMap((rule) => rule.describeForGraph?.(layer, list) ?? []);
  return settings.filter((text) => typeof text === "string");
}

/** For an output that lists the layers that it may import on their own. */
export function settingsBesideMayImport(layer: DeclaredLayer, format?: FormatName): string[] {
  return settingsForGraph({ ...layer, declaration: { ...layer.declaration, mayImport: undefined } }, format);
}

/** Rows of a label and a text. Rules that give the same label share a row. */
export function settingsForExplain(layer: DeclaredLayer & { mayUseDatabase: boolean }): [string, string][] {
  const list: ListNames = (names) => joinedNames(names, quote);
  const rows = new Map<string, string>();
  for (const rule of IN_EXPLAIN)
    for (const [label, text] of Object.entries(rule.describeForExplain?.(layer, list) ?? {}))
      rows.set(label, [rows.get(label), text].filter(Boolean).join(", "));
  return [...rows];
}
