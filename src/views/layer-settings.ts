// A layer's settings in words.
import { quote } from "../base/text.js";
import type { DenyList, LayerConfig } from "../config/types.js";
import { joinedNames, type FormatName } from "./joined-names.js";

interface DeclaredLayer {
  readonly declaration: LayerConfig;
  /** The layers whose values it may import, whether it lists them or not. */
  readonly mayImport: readonly string[];
}

/** The settings that differ from the default. `format` is applied to each name from the config. */
export function settingsForGraph({ declaration, mayImport }: DeclaredLayer, format: FormatName = String): string[] {
  const { leaf, isolated, markers, acyclic, database, mayImportTypes, mayCall, entry, packages, globals } = declaration;
  const listed = (label: string, names: DenyList | undefined): string | undefined =>
    names === undefined ? undefined : `${label} ${joinedNames(names, format) || "none"}`;
  return [
    leaf && "leaf",
    (typeof isolated === "object" && listed("isolated except", isolated.except)) || (isolated && "isolated"),
    listed("markers", markers),
    acyclic && "acyclic",
    database && "database",
    declaration.mayImport !== undefined && listed("may import", mayImport),
    listed("may import types of", mayImportTypes),
    listed("may call", mayCall),
    listed("entry", entry),
    listed("allows packages", packages?.allow),
    listed("denies packages", packages?.deny),
    listed("owns packages", packages?.own),
    listed("denies globals", globals?.deny),
    listed("owns globals", globals?.own),
  ].filter((text) => typeof text === "string");
}

/** The same without `mayImport`, for an output that shows that separately. */
export function settingsBesideMayImport(layer: DeclaredLayer, format?: FormatName): string[] {
  return settingsForGraph({ ...layer, declaration: { ...layer.declaration, mayImport: undefined } }, format);
}

/** Rows of a label and a text, which is empty where there is nothing to say. */
export function settingsForExplain(layer: DeclaredLayer & { mayUseDatabase: boolean }): [string, string][] {
  const { leaf, isolated, markers, acyclic, mayImportTypes, mayCall, entry, packages, globals } = layer.declaration;
  const list = (...lists: (DenyList | undefined)[]): string =>
    lists.flatMap((names) => joinedNames(names, quote) || []).join(", ");
  const [except, allowed] = [typeof isolated === "object" ? list(isolated.except) : "", list(packages?.allow)];
  return Object.entries({
    "May import": leaf
      ? "only its own layer, as it is a leaf"
      : ["its own layer", list(layer.mayImport)].filter(Boolean).join(", "),
    "Types of": list(mayImportTypes),
    "May call": list(mayCall),
    Markers: list(markers),
    Siblings: isolated
      ? `may not be imported${except && `, except ${except}`}`
      : acyclic
        ? "may be imported, but not in a cycle"
        : "",
    Entry: list(entry),
    Database: layer.mayUseDatabase ? "may use drivers" : "may not use drivers",
    Packages: packages?.allow || leaf ? `only built-ins${allowed && ` and ${allowed}`}` : "",
    Denied: list(packages?.deny, globals?.deny),
    Owns: list(packages?.own, globals?.own),
  });
}
