// The references that a tool adds to a file: one for each listed name that the file uses without declaring it.
import { isComponent } from "../base/file-kinds.js";
import { lowest } from "../base/lists.js";
import { groupBy } from "../base/maps.js";
import { parentOf, resolvePath } from "../base/paths.js";
import type { ListFile } from "../resolve/auto-imports/index.js";
import type { Resolver } from "../resolve/resolver.js";
import { isRelative, relativeSpecifier } from "../resolve/specifier.js";
import { freeNamesIn, type FreeName } from "../syntax/auto-imports/free-names.js";
import type { AutoImportList, ListedExport } from "../syntax/auto-imports/list.js";
import { freeNamesInMarkup } from "../syntax/auto-imports/markup-names.js";
import { loadVueShared } from "../syntax/auto-imports/markup.js";
import type { Node } from "../syntax/nodes.js";
import type { Code, Tree } from "../syntax/parse.js";
import { inTextOrder, takenBy, type Reference } from "../syntax/reference.js";

/** Where a list may have a name, by how it is used. */
const PARTS_OF_LIST: Readonly<Record<FreeName["kind"], readonly (keyof AutoImportList)[]>> = {
  value: ["values"],
  typeof: ["values"],
  type: ["types", "values"],
  component: ["components", "values"],
  directive: ["components", "values"],
};

/** Nuxt's names for its lists. A name from "#imports" is looked up as a type is: among the types, and then the values. */
const LIST_SPECIFIERS: ReadonlyMap<string, FreeName["kind"]> = new Map([
  ["#imports", "type"],
  ["#components", "component"],
]);

/** The tree of a file's scripts, with the references that tools add to those that are written. */
export function withAutoImports<Parsed extends Omit<Tree, "assignments">>(
  resolver: Resolver,
  path: string,
  text: string,
  tree: Parsed,
): Parsed {
  const lists = resolver.autoImports.listsFor(path);
  if (lists.length === 0) return tree;
  // A list such as auto-imports.d.ts imports files only for their types, and does not depend on them.
  if (resolver.autoImports.isList(path)) return { ...tree, references: [], nodes: new Map() };
  const written = tree.references.flatMap((reference) => namedInList(path, reference, lists) ?? reference);
  const added = autoImportsOf(path, { ...tree, text }, lists);
  const nodes = new Map([
    ...tree.nodes,
    ...[...added].flatMap(([reference, node]) => (node ? [[reference, node] as const] : [])),
  ]);
  return { ...tree, references: inTextOrder([...written, ...added.keys()]), nodes };
}

/** What `import { useCart } from "#imports"` stands for, if the lists have all its names. */
function namedInList(path: string, reference: Reference, lists: readonly ListFile[]): Reference[] | undefined {
  const { specifier, names, span, eager, loader } = reference;
  const kind = LIST_SPECIFIERS.get(specifier);
  if (!kind || typeof names === "string") return undefined;
  const byName = names.map(({ name, typeOnly }) => referencesFor(path, { name, kind, span }, lists, typeOnly));
  if (byName.some(({ length }) => length === 0)) return undefined;
  return byName.flat().map((each) => (eager || each.typeOnly ? each : { ...each, eager, loader }));
}

/** The auto-imports that a file uses, each with the node of that use. A use in markup has no node. */
function autoImportsOf(
  path: string,
  code: Pick<Code, "text" | "program" | "keys">,
  lists: readonly ListFile[],
): Map<Reference, Node | undefined> {
  const isListed = (name: string): boolean =>
    lists.some(({ values, types, components }) => values.has(name) || types.has(name) || components.has(name));
  const uses = [
    ...freeNamesIn(code, isListed),
    ...(isComponent(path) ? freeNamesInMarkup(path, code.text, code, isListed) : []),
  ].sort((a, b) => a.span[0] - b.span[0]);
  const all = uses.flatMap((use) =>
    referencesFor(path, use, lists, use.kind === "type" || use.kind === "typeof").map((reference) => ({
      reference,
      node: use.node,
    })),
  );
  const byExport = groupBy(all, ({ reference: { specifier, names } }) =>
    typeof names === "string" ? specifier : `${specifier} ${names[0]?.name}`,
  );
  // Keep one use of each export: the first eager one, or else the first lazy one, or else the first as a type.
  const kept = [...byExport.values()].map((group) =>
    lowest(group, ({ reference }) => (reference.eager ? 0 : reference.typeOnly ? 2 : 1)),
  );
  return new Map(kept.map(({ reference, node }) => [reference, node]));
}

function referencesFor(
  path: string,
  { name: written, kind, span }: FreeName,
  lists: readonly ListFile[],
  typeOnly: boolean,
): Reference[] {
  const name = listedNameOf(written, kind);
  for (const part of PARTS_OF_LIST[kind]) {
    const list = lists.find((each) => each[part].has(name));
    if (!list) continue;
    // Nuxt lists each component again as `LazyName`, which it loads by `import()`.
    const ordinary =
      part === "components" && name.startsWith("Lazy") ? list[part].get(name.slice("Lazy".length)) : undefined;
    return (list[part].get(name) ?? []).map(({ specifier, exported }: ListedExport): Reference => {
      const isLazy = ordinary?.some((each) => each.specifier === specifier);
      return {
        specifier: isRelative(specifier)
          ? relativeSpecifier(path, resolvePath(parentOf(list.path), specifier))
          : specifier,
        span,
        ...takenBy({ name: exported, typeOnly }),
        eager: !typeOnly && !isLazy,
        loader: isLazy ? "import" : "static",
        autoImport: { name: written, isSupplied: list.isOfFramework },
      };
    });
  }
  return [];
}

/** "CartBadge" for the tag "cart-badge", and "vFocus" for the directive "v-focus". */
function listedNameOf(written: string, kind: FreeName["kind"]): string {
  if (kind !== "component" && kind !== "directive") return written;
  const { camelize, capitalize } = loadVueShared();
  return kind === "directive" ? camelize(written) : capitalize(camelize(written));
}
