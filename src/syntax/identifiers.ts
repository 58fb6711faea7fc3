// Tells an identifier that uses a variable from one that is only a name, such as `b` in `a.b` or in `{ b: 1 }`.
import type { TSESTree } from "@typescript-eslint/utils";
import { wrapped, type Node } from "./nodes.js";

/** Whether an identifier reads a value, rather than naming a member, a label, a type or a new variable. */
export function isValueUse(node: TSESTree.Identifier): boolean {
  const parent = node.parent as Node &
    Partial<Record<"key" | "property" | "id" | "label" | "value" | "computed" | "left", unknown>>;
  const { type } = parent;
  if (type.startsWith("TS")) {
    const isOperand = wrapped(node) !== node || type === "TSExportAssignment";
    return isOperand || (parent.type === "TSEnumMember" && parent.initializer === node);
  }
  if (type === "Property" && parent.parent.type === "ObjectPattern")
    return parent.computed === true && parent.key === node;
  if (parent.key === node || parent.property === node) return parent.computed === true || parent.value === node;
  if (parent.id === node || parent.label === node || (type === "AssignmentPattern" && parent.left === node))
    return false;
  if ("params" in parent && (parent.params as unknown[]).includes(node)) return false;
  return !/^(?:Import\w*Specifier|Export(?:Specifier|AllDeclaration)|MetaProperty|ArrayPattern|RestElement|CatchClause)$/.test(
    type,
  );
}

/**
 * Whether an identifier refers to nothing in scope: it is a key, a label, part of an import, or an export's new name. A
 * use as a type is neither this nor a use of a value.
 */
export function isOnlyAName(identifier: Node): boolean {
  const parent = identifier.parent as Node &
    Partial<Record<"key" | "property" | "label" | "value" | "computed", unknown>>;
  const isKey = (parent.key === identifier || parent.property === identifier) && parent.value !== identifier;
  if (parent.type === "TSImportEqualsDeclaration") return parent.id === identifier;
  if (parent.type === "ExportSpecifier") return parent.local !== identifier || Boolean(parent.parent.source);
  return (isKey && !parent.computed) || parent.label === identifier || /^Import\w*Specifier$/.test(parent.type);
}
