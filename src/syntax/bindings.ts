// Finds where a name is declared. ESLint's scope manager would do, but oxc's trees have none and both must agree.
import type { TSESTree } from "@typescript-eslint/utils";
import { isFunction, statementsIn, type Node } from "./nodes.js";

/** The names that each block or function declares, worked out on first need and freed with the tree. */
const scopes = new WeakMap<Node, ReadonlyMap<string, TSESTree.Identifier>>();

/** The identifier that declares `name` for a use at `node`, or undefined for a global. */
export function bindingOf(node: Node, name: string): TSESTree.Identifier | undefined {
  for (let outer: Node | undefined = node; outer; outer = outer.parent) {
    const binding = scopeAt(outer)?.get(name);
    if (binding) return binding;
  }
  return undefined;
}

function scopeAt(node: Node): ReadonlyMap<string, TSESTree.Identifier> | undefined {
  if (!scopes.has(node)) {
    const identifiers = declaredAt(node)?.flatMap(identifiersIn);
    if (identifiers) scopes.set(node, new Map(identifiers.map((id) => [id.name, id])));
  }
  return scopes.get(node);
}

function declaredAt(node: Node): Node[] | undefined {
  if (isFunction(node)) return [...(node.type === "FunctionExpression" && node.id ? [node.id] : []), ...node.params];
  switch (node.type) {
    case "Program":
    case "BlockStatement":
    case "StaticBlock":
    case "TSModuleBlock":
      return declaredInBlock(node.body);
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(declaredBy));
    case "ForStatement":
      return node.init ? declaredBy(node.init) : [];
    case "ForInStatement":
    case "ForOfStatement":
      return declaredBy(node.left);
    case "CatchClause":
      return node.param ? [node.param] : [];
    case "ClassExpression":
      return node.id ? [node.id] : [];
    default:
      return undefined;
  }
}

function declaredInBlock(body: readonly Node[]): Node[] {
  const patterns: Node[] = [];
  for (const statement of body) {
    // A `var` reaches out of the blocks around it.
    for (const node of statementsIn(statement))
      if (node === statement || (node.type === "VariableDeclaration" && node.kind === "var"))
        patterns.push(...declaredBy(node));
  }
  return patterns;
}

/** The patterns that a statement declares. `declare const process` only describes a global, so it is left out. */
export function declaredBy(node: Node): Node[] {
  if ("declare" in node && node.declare) return [];
  if ((node.type as string) === "SvelteScriptElement") return (node as TSESTree.Program).body.flatMap(declaredBy);
  switch (node.type) {
    case "VariableDeclaration":
      return node.declarations.map(({ id }) => id);
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSImportEqualsDeclaration":
      return node.id ? [node.id] : [];
    case "ImportDeclaration":
      return node.specifiers.map(({ local }) => local);
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? declaredBy(node.declaration) : [];
    default:
      return [];
  }
}

export function identifiersIn(pattern: Node | null): TSESTree.Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ObjectPattern":
      return pattern.properties.flatMap((property) =>
        identifiersIn(property.type === "Property" ? property.value : property),
      );
    case "ArrayPattern":
      return pattern.elements.flatMap(identifiersIn);
    case "AssignmentPattern":
      return identifiersIn(pattern.left);
    case "RestElement":
      return identifiersIn(pattern.argument);
    case "TSParameterProperty":
      return identifiersIn(pattern.parameter);
    default:
      return [];
  }
}
