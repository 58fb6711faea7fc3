// Reads the objects, lists and strings that code spells out, as in a tool's config. It runs nothing.
import type { TSESTree } from "@typescript-eslint/utils";
import { bindingOf } from "./bindings.js";
import { keyOf, partsOfTemplate, unwrap, type Node } from "./nodes.js";

/** The value of a name that is declared as `const name = value`. */
export function constantBehind(node: TSESTree.Identifier): Node | undefined {
  const declarator = bindingOf(node, node.name)?.parent;
  const isConstant = declarator?.type === "VariableDeclarator" && declarator.parent.kind === "const";
  return isConstant && declarator.init ? unwrap(declarator.init) : undefined;
}

/** An expression without its casts or, for the name of a constant, that constant's value. */
export function valueOf(expression: Node): Node {
  const node = unwrap(expression);
  return (node.type === "Identifier" && constantBehind(node)) || node;
}

/** The keys and values of an object, with those of a constant that it spreads. Anything else has none. */
export function propertiesOf(object: Node | undefined): (readonly [key: string | undefined, value: Node])[] {
  return membersOf(object, "ObjectExpression").flatMap((each) =>
    each.type === "Property" ? [[keyOf(each), each.value] as const] : [],
  );
}

export function propertyOf(object: Node | undefined, key: string): Node | undefined {
  const value = propertiesOf(object).findLast(([each]) => each === key)?.[1];
  return value && valueOf(value);
}

/** The elements of an array. Any other value counts as an array of one. */
export function elementsOf(list: Node | undefined): Node[] {
  return list && valueOf(list).type !== "ArrayExpression" ? [list] : membersOf(list, "ArrayExpression");
}

function membersOf(start: Node | undefined, type: "ObjectExpression" | "ArrayExpression"): Node[] {
  const members: Node[] = [];
  // A set ends a loop of constants that spread each other.
  const literals = new Set(start ? [valueOf(start)] : []);
  for (const literal of literals) {
    if (literal.type !== type) continue;
    for (const member of literal.type === "ObjectExpression" ? literal.properties : literal.elements) {
      if (member?.type === "SpreadElement") literals.add(valueOf(member.argument));
      else if (member) members.push(member);
    }
  }
  return members;
}

export function isFalse(node: Node | undefined): boolean {
  return node?.type === "Literal" && node.value === false;
}

/**
 * The path that the strings in an expression spell, whichever functions they pass through: "src/ui" for
 * `resolve(__dirname, "src", "ui")`. The caller knows where it starts, and should check that it exists.
 */
export function pathSpeltBy(expression: Node | undefined): string | undefined {
  const strings: string[] = [];
  const seen = new Set<Node>();
  const pending: (Node | string)[] = expression ? [expression] : [];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "string") {
      strings.push(next);
      continue;
    }
    const value = valueOf(next);
    if (!seen.has(value)) pending.push(...partsOfPath(value).reverse());
    seen.add(value);
  }
  return strings.filter((each) => each !== "").join("/") || undefined;
}

function partsOfPath(node: Node): (Node | string)[] {
  switch (node.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "TemplateLiteral":
      return partsOfTemplate(node);
    case "BinaryExpression":
      return [node.left, node.right];
    case "MemberExpression":
      return [propertyOf(node.object, keyOf(node) ?? "") ?? node.object];
    case "CallExpression":
    case "NewExpression":
      return [...node.arguments];
    default:
      return [];
  }
}
