// Reads nodes of ESLint's trees and of oxc's alike: both follow ESTree, with `range` and `parent`.
import type { TSESTree } from "@typescript-eslint/utils";

export type Node = TSESTree.Node;
export type NodeOf<Type extends `${Node["type"]}`> = Extract<Node, { type: Type }>;

const WRAPPERS: ReadonlySet<string> = new Set([
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
  "ChainExpression",
]);

/** The expression inside any casts. */
export function unwrap(node: Node): Node {
  let inner = node;
  while (WRAPPERS.has(inner.type)) inner = (inner as TSESTree.TSAsExpression).expression;
  return inner;
}

/** The outermost cast around an expression, or the expression. Its parent is what uses the value. */
export function wrapped(node: Node): Node {
  let outer = node;
  while (outer.parent && WRAPPERS.has(outer.parent.type)) outer = outer.parent;
  return outer;
}

export function isFunction(
  node: Node,
): node is TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression {
  return (
    node.type === "FunctionDeclaration" || node.type === "FunctionExpression" || node.type === "ArrowFunctionExpression"
  );
}

export function isInFunction(node: Node): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (isFunction(outer) || (outer.type === "PropertyDefinition" && !outer.static)) return true;
  }
  return false;
}

/** The fixed texts of a string made of literals, templates and `+`. Something computed stands between each two. */
export function textsOf(node: Node): string[] {
  const texts = [""];
  const pending: (Node | string)[] = [node];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const part = typeof next === "string" ? next : unwrap(next);
    if (typeof part === "string") texts[texts.length - 1] += part;
    else if (part.type === "Literal") pending.push(String(part.value));
    else if (part.type === "BinaryExpression" && part.operator === "+") pending.push(part.right, part.left);
    else if (part.type !== "TemplateLiteral") texts.push("");
    else {
      const pieces = part.quasis.flatMap(({ value }, index) => [value.cooked ?? "", part.expressions[index] ?? ""]);
      for (const piece of pieces.reverse()) pending.push(piece);
    }
  }
  return texts;
}

export function constantOf(node: Node | null | undefined): string | undefined {
  const texts = node ? textsOf(node) : [];
  return texts.length === 1 ? texts[0] : undefined;
}

/** The name of a member or property, however it is written. */
export function keyOf(node: TSESTree.MemberExpression | TSESTree.Property): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  return !node.computed && key.type === "Identifier" ? key.name : constantOf(key);
}

/** The name in an import or export specifier, which may be a string. */
export function nameIn(node: TSESTree.Identifier | TSESTree.StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}

export type VisitorKeys = Readonly<Record<string, readonly string[] | undefined>>;

/** Visits the nodes below `root` in source order, without recursion, and sets each one's `parent`. */
export function walk(root: Node, keys: VisitorKeys, visit: (node: Node) => void): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    visit(node);
    const names = keys[node.type] ?? [];
    for (let key = names.length - 1; key >= 0; key--) {
      const value = (node as unknown as Record<string, Node | (Node | null)[] | null>)[names[key]!];
      const children = Array.isArray(value) ? value : [value];
      for (let index = children.length - 1; index >= 0; index--) {
        const child = children[index];
        if (!child) continue;
        child.parent ??= node;
        pending.push(child);
      }
    }
  }
}
