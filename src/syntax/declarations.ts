// What kind of thing each top-level name of a file is.
import type { TSESTree } from "@typescript-eslint/utils";
import { getOrAdd } from "../base/maps.js";
import { declaredBy, identifiersIn } from "./bindings.js";
import type { Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Reference } from "./reference.js";

export interface Declared {
  /** Set if it can be given another value: a `let` or `var`, or a function or class that the file assigns to. */
  readonly mayChange?: boolean;
  /** Set for what the compiler leaves out of its output. */
  readonly kind?: "type" | "const enum";
  /**
   * Set for a constant that has only a type, such as `export const A: typeof import("./a")`. These are the references
   * that it may depend on: those in its own type, and the file's import statements.
   */
  readonly dependsOn?: readonly Reference[];
}

export function declarationsIn({ program, nodes, assignments }: Tree): Map<string, Declared> {
  const assigned = new Set(assignments.map(({ left }) => (left.type === "Identifier" ? left.name : undefined)));
  const imports: Reference[] = [];
  const importTypes = new Map<Node | undefined, Reference[]>();
  for (const [reference, node] of nodes) {
    if (node.type === "ImportDeclaration") imports.push(reference);
    if (node.type === "TSImportType") getOrAdd(importTypes, declaratorAround(node), () => []).push(reference);
  }
  const declared = new Map<string, Declared>();
  for (const statement of program.body) {
    const declaration = "declaration" in statement ? statement.declaration : statement;
    if (!declaration || declaration.type === "ImportDeclaration") continue;
    for (const id of namesDeclaredBy(declaration)) {
      const variable = declaration.type === "VariableDeclaration" ? declaration : undefined;
      const mayChange = variable ? variable.kind !== "const" : assigned.has(id.name);
      const declarator = variable && !mayChange ? declaratorAround(id) : undefined;
      const types = declarator && !declarator.init ? importTypes.get(declarator) : undefined;
      const own = { mayChange, kind: kindOf(declaration), restsOn: types && [...types, ...imports] };
      const other = declared.get(id.name);
      declared.set(id.name, other ? merged(other, own) : own);
    }
  }
  return declared;
}

/** For a name that is declared twice, as a type and a value or in two branches. */
export function merged(a: Declared, b: Declared): Declared {
  return { mayChange: a.mayChange || b.mayChange, kind: a.kind === b.kind ? a.kind : undefined };
}

export function kindOf(declaration: Node): Declared["kind"] {
  if (declaration.type === "TSInterfaceDeclaration" || declaration.type === "TSTypeAliasDeclaration") return "type";
  return declaration.type === "TSEnumDeclaration" && declaration.const ? "const enum" : undefined;
}

/** Unlike `declaredBy`, it includes types and what `declare` declares. */
export function namesDeclaredBy(declaration: Node): TSESTree.Identifier[] {
  if (declaration.type === "VariableDeclaration")
    return declaration.declarations.flatMap(({ id }) => identifiersIn(id));
  return ("id" in declaration && declaration.id ? [declaration.id as Node] : declaredBy(declaration)).flatMap(
    identifiersIn,
  );
}

function declaratorAround(node: Node): TSESTree.VariableDeclarator | undefined {
  let outer: Node | undefined = node;
  while (outer && outer.type !== "VariableDeclarator") outer = outer.parent;
  return outer;
}
