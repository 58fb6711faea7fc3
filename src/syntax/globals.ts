// Finds the uses of globals, however they are reached.
import type { TSESTree } from "@typescript-eslint/utils";
import { getOrAdd } from "../base/maps.js";
import { bindingOf } from "./bindings.js";
import { keyOf, nameIn, walk, wrapped, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Span } from "./reference.js";
import { VUE_TEMPLATE_GLOBALS, walkVueTemplate } from "./vue-template.js";

const GLOBAL_OBJECTS: ReadonlySet<string> = new Set(["globalThis", "window", "self", "global"]);
const GLOBAL_MODULE = /^(?:node:)?(process|console)$/;

/** Says which dotted names matter. */
export interface Watchlist {
  isRestricted(name: string): boolean;
  /** Whether a member of the name may get another answer than the name does. */
  hasWatchedMembers(name: string): boolean;
}

export interface GlobalUse {
  /** As much of the dotted name as is restricted. */
  readonly name: string;
  /** With the members that are taken from it there. */
  readonly fullName: string;
  readonly span: Span;
}

export function findGlobalUses(tree: Pick<Tree, "program" | "keys" | "nodes">, watchlist: Watchlist): GlobalUse[] {
  const identifiers = new Map<string, TSESTree.Identifier[]>();
  const metas: Node[] = [];
  walk(tree.program, tree.keys, (node) => {
    if (node.type === "MetaProperty" && node.meta.name === "import") metas.push(node);
    if (node.type === "Identifier" && isValueUse(node)) getOrAdd(identifiers, node.name, () => []).push(node);
  });
  walkVueTemplate(tree.program, tree.keys, (node) => {
    if (node.type !== "Identifier" || !VUE_TEMPLATE_GLOBALS.has(node.name) || bindingOf(tree.program, node.name))
      return;
    if (isValueUse(node)) getOrAdd(identifiers, node.name, () => []).push(node);
  });
  const usesOf = (name: string, binding?: Node): Node[] =>
    (identifiers.get(name) ?? []).filter((use) => bindingOf(use, name) === binding);
  // The empty name stands for the global object.
  const nameOf = (name: string): string => (GLOBAL_OBJECTS.has(name) && !watchlist.isRestricted(name) ? "" : name);
  const memberOf = (name: string, key: string): string =>
    name === "" ? nameOf(key) : key === "default" ? name : `${name}.${key}`;
  const isWatched = (name: string): boolean =>
    name === "" || watchlist.isRestricted(name) || watchlist.hasWatchedMembers(name);

  /** Each entry is an expression whose value is the global, or a pattern that is given it. */
  const pending: { node: Node; name: string; isPattern?: boolean; at?: Node }[] = metas.map((node) => ({
    node,
    name: "import.meta",
  }));
  for (const name of identifiers.keys()) {
    if (isWatched(nameOf(name))) for (const node of usesOf(name)) pending.push({ node, name: nameOf(name) });
  }
  for (const [{ specifier, typeOnly }, node] of tree.nodes) {
    const name = typeOnly ? undefined : GLOBAL_MODULE.exec(specifier)?.[1];
    if (name === undefined) continue;
    if (node.type === "TSImportEqualsDeclaration") pending.push({ node: node.id, name, isPattern: true });
    else if (!("specifiers" in node)) pending.push({ node, name });
    for (const each of "specifiers" in node ? node.specifiers : []) {
      if (each.type === "ImportSpecifier" && each.importKind === "type") continue;
      const key =
        each.type === "ImportSpecifier" ? each.imported : each.type === "ExportSpecifier" ? each.local : undefined;
      const member = memberOf(name, key ? nameIn(key) : "default");
      pending.push({ node: each.local, name: member, isPattern: true, at: each });
    }
  }

  const uses: GlobalUse[] = [];
  const aliases = new Set<Node>();
  for (const { node, name, isPattern, at = node } of pending) {
    if (!isWatched(name)) continue;
    const before = pending.length;
    if (name === "" || watchlist.hasWatchedMembers(name)) {
      const value = wrapped(node);
      const user = value.parent;
      if (!isPattern) {
        const key = memberTakenFrom(value);
        const isAssignment = user?.type === "AssignmentExpression" || user?.type === "AssignmentPattern";
        const isBranch =
          user?.type === "LogicalExpression" || (user?.type === "ConditionalExpression" && user.test !== value);
        if (key !== undefined) pending.push({ node: user!, name: memberOf(name, key) });
        else if (isBranch || user?.type === "AwaitExpression") pending.push({ node: user, name });
        else if (user?.type === "VariableDeclarator") pending.push({ node: user.id, name, isPattern: true });
        else if (isAssignment && user.right === value) pending.push({ node: user.left, name, isPattern: true });
      } else if (node.type === "ObjectPattern") {
        for (const property of node.properties) {
          const key = property.type === "Property" ? keyOf(property) : undefined;
          const target = property.type === "Property" ? property.value : property.argument;
          const inner = target.type === "AssignmentPattern" ? target.left : target;
          const member = key === undefined ? name : memberOf(name, key);
          pending.push({ node: inner, name: member, isPattern: true, at: property });
        }
      } else if (node.type === "Identifier" && !aliases.has(node)) {
        aliases.add(node);
        const binding = bindingOf(node, node.name);
        for (const use of binding ? usesOf(node.name, binding) : []) pending.push({ node: use, name });
      }
    }
    if (pending.length === before && name !== "" && watchlist.isRestricted(name)) {
      uses.push({ name, fullName: isPattern ? name : withMembers(node, name), span: at.range });
    }
  }
  return [...new Map(uses.map((use) => [use.span.join(), use])).values()];
}

function memberTakenFrom(value: Node): string | undefined {
  return value.parent?.type === "MemberExpression" && value.parent.object === value ? keyOf(value.parent) : undefined;
}

function withMembers(node: Node, name: string): string {
  let fullName = name;
  for (let value = wrapped(node), key; (key = memberTakenFrom(value)) !== undefined; value = wrapped(value.parent!))
    fullName += `.${key}`;
  return fullName;
}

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
