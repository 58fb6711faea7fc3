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

export function isImportMeta(node: Node): boolean {
  return node.type === "MetaProperty" && node.meta.name === "import";
}

/** The member that is taken from an expression on the spot, as in `value.name`, unless its name is computed. */
export function memberTakenFrom(node: Node): { readonly node: Node; readonly key: string } | undefined {
  const value = wrapped(node);
  const parent = value.parent;
  if (parent?.type !== "MemberExpression" || parent.object !== value) return undefined;
  const key = keyOf(parent);
  return key === undefined ? undefined : { node: parent, key };
}

/** The parameters of the function in `promise.then((module) => …)`. */
export function thenParametersOf(promise: Node): readonly Node[] | undefined {
  const member = memberTakenFrom(promise);
  const call = member?.key === "then" ? member.node.parent : undefined;
  const callback = call?.type === "CallExpression" ? call.arguments[0] : undefined;
  return callback && "params" in callback ? callback.params : undefined;
}

/** The texts and expressions of a template, in their order. */
export function partsOfTemplate({ quasis, expressions }: TSESTree.TemplateLiteral): (Node | string)[] {
  return quasis.flatMap(({ value }, index) => [value.cooked ?? "", expressions[index] ?? ""]);
}

/** The value of a string that is made of literals, templates and `+`, with nothing computed in it. */
export function constantOf(node: Node | null | undefined): string | undefined {
  let text = "";
  const pending: (Node | string)[] = node ? [node] : [];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const part = typeof next === "string" ? next : unwrap(next);
    if (typeof part === "string") text += part;
    else if (part.type === "Literal") text += String(part.value);
    else if (part.type === "BinaryExpression" && part.operator === "+") pending.push(part.right, part.left);
    else if (part.type !== "TemplateLiteral") return undefined;
    else pending.push(...partsOfTemplate(part).reverse());
  }
  return node ? text : undefined;
}

/** The name of a member or property, however it is written. */
export function keyOf(node: TSESTree.MemberExpression | TSESTree.Property): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : node.key;
  return !node.computed && key.type === "Identifier" ? key.name : constantOf(key);
}

/** The last name of `a` or `x.a`. */
export function lastName(node: Node): string | undefined {
  const inner = unwrap(node);
  return inner.type === "Identifier" ? inner.name : inner.type === "MemberExpression" ? keyOf(inner) : undefined;
}

/** The name in an import or export specifier, which may be a string. */
export function nameIn(node: TSESTree.Identifier | TSESTree.StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}

export type VisitorKeys = Readonly<Record<string, readonly string[] | undefined>>;

const NESTED_STATEMENTS: VisitorKeys = {
  BlockStatement: ["body"],
  IfStatement: ["consequent", "alternate"],
  ForStatement: ["init", "body"],
  ForInStatement: ["left", "body"],
  ForOfStatement: ["left", "body"],
  WhileStatement: ["body"],
  DoWhileStatement: ["body"],
  LabeledStatement: ["body"],
  WithStatement: ["body"],
  TryStatement: ["block", "handler", "finalizer"],
  CatchClause: ["body"],
  SwitchStatement: ["cases"],
  SwitchCase: ["consequent"],
};

/** Visits the nodes below `root` in source order, without recursion, and sets each one's `parent`. "skip" leaves out a node's children. */
export function walk(root: Node, keys: VisitorKeys, visit: (node: Node) => "skip" | void): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop())
    if (visit(node) !== "skip") pushChildren(node, keys, pending);
}

/** A statement and those nested in it, with the declarations in the heads of loops. Functions are not entered. */
export function statementsIn(statement: Node): Node[] {
  const found: Node[] = [];
  walk(statement, NESTED_STATEMENTS, (node) => void found.push(node));
  return found;
}

/**
 * Pushes the last child first, so that they are popped in source order. It runs for every node, so it builds no list.
 */
function pushChildren(node: Node, keys: VisitorKeys, pending: Node[]): void {
  const push = (child: Node | null | undefined): void => {
    if (!child) return;
    child.parent = node;
    pending.push(child);
  };
  const names = keys[node.type] ?? [];
  for (let position = names.length - 1; position >= 0; position--) {
    const value = node[names[position] as keyof Node] as Node | (Node | null)[] | null;
    if (!Array.isArray(value)) push(value);
    else for (let index = value.length - 1; index >= 0; index--) push(value[index]);
  }
}
