// Finds the statements and imports that one export of a file depends on.
import { getOrAdd } from "../base/maps.js";
import { namesDeclaredBy } from "./declarations.js";
import { nameIn, walk, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import { namesOrWhole, type Reference } from "./reference.js";
import { nameTakenBy } from "./usage.js";

interface CodeForExport {
  readonly statements: readonly Node[];
  /** What the statements import. `name` is undefined for the whole file. */
  readonly imports: readonly { readonly reference: Reference; readonly name: string | undefined }[];
}

/**
 * Without `exported`, for all exports. A statement that declares nothing may change any of them, so it always counts.
 */
export function codeForExport({ program, keys, nodes }: Tree, exported: string | undefined): CodeForExport {
  const referencesAt = new Map<Node, Reference[]>();
  for (const [reference, node] of nodes) getOrAdd(referencesAt, node, () => []).push(reference);
  const declaring = new Map<string, Node>();
  // An auto-import has no declaration. The one use of it that carries the reference takes that role.
  for (const [{ autoImport }, node] of nodes) if (autoImport) declaring.set(autoImport.name, node);
  const reached = new Set<Node>();
  const imports: CodeForExport["imports"][number][] = [];
  const take = (node: Node, name: string | undefined): void => {
    for (const reference of referencesAt.get(node) ?? []) imports.push({ reference, name });
  };
  const isWanted = (name: string): boolean => exported === undefined || name === exported;

  for (const statement of program.body) {
    const declaration = ("declaration" in statement && statement.declaration) || statement;
    const ids = namesDeclaredBy(declaration);
    for (const id of ids) declaring.set(id.name, statement.type === "ImportDeclaration" ? id.parent : statement);
    if (statement.type === "ExportAllDeclaration") take(statement, statement.exported ? undefined : exported);
    else if (statement.type === "ExportNamedDeclaration") {
      if (ids.some(({ name }) => isWanted(name))) reached.add(statement);
      for (const specifier of statement.specifiers.filter((each) => isWanted(nameIn(each.exported)))) {
        if (statement.source) take(statement, nameTakenBy(specifier));
        else reached.add(specifier);
      }
    } else if (statement.type === "ExportDefaultDeclaration" ? isWanted("default") : ids.length === 0)
      reached.add(statement);
  }

  for (const start of reached) {
    if (start.parent?.type === "ImportDeclaration") take(start.parent, nameTakenBy(start));
    walk(start, keys, (node) => {
      const declaration = node.type === "Identifier" ? declaring.get(node.name) : undefined;
      if (declaration) reached.add(declaration);
      for (const reference of referencesAt.get(node) ?? [])
        for (const { name } of namesOrWhole(reference)) imports.push({ reference, name });
    });
  }
  return { statements: [...reached], imports };
}
