// Finds the names that code uses and does not declare.
import type { TSESTree } from "@typescript-eslint/utils";
import { bindingOf } from "../bindings.js";
import { isValueUse } from "../identifiers.js";
import { constantOf, lastName, walk, type Node } from "../nodes.js";
import type { Tree } from "../parse.js";
import type { Span } from "../reference.js";

export interface FreeName {
  readonly name: string;
  /** "typeof" is `typeof name` in a type. A "component" is named by a tag or by `resolveComponent`. */
  readonly kind: "value" | "typeof" | "type" | "component" | "directive";
  readonly span: Span;
  /** Absent for a name in a component's markup. */
  readonly node?: Node;
}

const TYPE_POSITION = /^TS(?:TypeReference|ClassImplements|InterfaceHeritage)$/;
/** The node types that declare a name as a value and as a type: imports, classes, enums and namespaces. */
const DECLARES_VALUE_AND_TYPE = /^(?:Import|Class|TS)/;

/** The undeclared names that `isWanted` accepts, and every name that is passed to `resolveComponent`. */
export function freeNamesIn(tree: Pick<Tree, "program" | "keys">, isWanted: (name: string) => boolean): FreeName[] {
  const found: FreeName[] = [];
  const ownTypes = new Set<string>();
  walk(tree.program, tree.keys, (node) => {
    if (node.type === "CallExpression") found.push(...componentsNamedBy(node));
    if ((node.type !== "Identifier" && node.type !== "JSXIdentifier") || !isWanted(node.name)) return;
    if (declaresType(node)) ownTypes.add(node.name);
    const kind = node.type === "Identifier" ? kindOfUse(node) : kindOfTag(node);
    if (kind) found.push({ name: node.name, kind, span: node.range, node });
  });
  // Declarations are looked up after the walk, which sets the `parent` that `bindingOf` needs.
  return found.filter(({ name, kind, node }) => {
    const binding = node && bindingOf(node, name);
    return kind === "type"
      ? !ownTypes.has(name) && !DECLARES_VALUE_AND_TYPE.test(binding?.parent.type ?? "")
      : !binding;
  });
}

function componentsNamedBy({ callee, arguments: [first] }: TSESTree.CallExpression): FreeName[] {
  const name = lastName(callee) === "resolveComponent" ? constantOf(first) : undefined;
  return first && name !== undefined ? [{ name, kind: "component", span: first.range }] : [];
}

function kindOfUse(identifier: TSESTree.Identifier): FreeName["kind"] | undefined {
  let whole: Node = identifier;
  while (isStartOfDottedName(whole)) whole = whole.parent as Node;
  const parentType = whole.parent?.type ?? "";
  if (parentType === "TSTypeQuery") return "typeof";
  if (TYPE_POSITION.test(parentType)) return "type";
  return isValueUse(identifier) ? "value" : undefined;
}

function isStartOfDottedName(node: Node): boolean {
  const { parent } = node;
  return parent?.type === "TSQualifiedName"
    ? parent.left === node
    : parent?.type === "MemberExpression" && parent.object === node;
}

/** In JSX, `<Badge>` and `<ui.badge>` read a variable, and `<badge>` does not. */
function kindOfTag(identifier: TSESTree.JSXIdentifier): FreeName["kind"] | undefined {
  const { name, parent } = identifier;
  if (parent.type === "JSXMemberExpression") return parent.object === identifier ? "value" : undefined;
  return parent.type === "JSXOpeningElement" && /^[A-Z]/.test(name) ? "component" : undefined;
}

function declaresType(identifier: TSESTree.Identifier | TSESTree.JSXIdentifier): boolean {
  const { parent } = identifier;
  if (parent.type === "TSInterfaceDeclaration" || parent.type === "TSTypeAliasDeclaration")
    return parent.id === identifier;
  return parent.type === "TSTypeParameter" || (parent.type === "TSMappedType" && parent.key === identifier);
}
