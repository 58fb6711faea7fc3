// Finds the uses of globals, also through `globalThis`, a variable, destructuring or `import "node:process"`.
import type { TSESTree } from "@typescript-eslint/utils";
import { getOrAdd } from "../base/maps.js";
import { bindingOf } from "./bindings.js";
import { isValueUse } from "./identifiers.js";
import { isImportMeta, keyOf, memberTakenFrom, walk, wrapped, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Span } from "./reference.js";
import { nameTakenBy } from "./usage.js";
import { VUE_TEMPLATE_GLOBALS, walkVueTemplate } from "./vue-template.js";

const GLOBAL_OBJECTS: ReadonlySet<string> = new Set(["globalThis", "window", "self", "global"]);
const GLOBAL_MODULE = /^(?:node:)?(process|console)$/;

/** Says which names to look for. A name may have members, as "process.env" has. */
interface Watchlist {
  isRestricted(name: string): boolean;
  /** Whether a member may get another answer than the name itself, as "process.env" may where "process" is free. */
  hasWatchedMembers(name: string): boolean;
}

interface GlobalUse {
  /** The part that is restricted, such as "process.env". */
  readonly name: string;
  /** With the members that are read there, such as "process.env.PORT". */
  readonly fullName: string;
  readonly span: Span;
}

/** An expression whose value is a global, or a variable or destructuring pattern that is assigned one. */
interface Holder {
  readonly node: Node;
  readonly name: string;
  readonly isPattern?: boolean;
  /** Where a report goes, if not to `node`. */
  readonly at?: Node;
}

export function findGlobalUses(tree: Pick<Tree, "program" | "keys" | "nodes">, watchlist: Watchlist): GlobalUse[] {
  const identifiers = new Map<string, TSESTree.Identifier[]>();
  const pending: Holder[] = [];
  walk(tree.program, tree.keys, (node) => {
    if (isImportMeta(node)) pending.push({ node, name: "import.meta" });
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

  for (const name of identifiers.keys()) {
    if (isWatched(nameOf(name))) for (const node of usesOf(name)) pending.push({ node, name: nameOf(name) });
  }
  for (const [{ specifier, typeOnly, autoImport }, node] of tree.nodes) {
    const name = typeOnly || autoImport ? undefined : GLOBAL_MODULE.exec(specifier)?.[1];
    if (name === undefined) continue;
    if (node.type === "TSImportEqualsDeclaration") pending.push({ node: node.id, name, isPattern: true });
    else if (!("specifiers" in node)) pending.push({ node, name });
    for (const each of "specifiers" in node ? node.specifiers : []) {
      if (each.type === "ImportSpecifier" && each.importKind === "type") continue;
      const member = memberOf(name, nameTakenBy(each) ?? "default");
      pending.push({ node: each.local, name: member, isPattern: true, at: each });
    }
  }

  const aliases = new Set<Node>();
  /** Where the value of an expression goes next. */
  const fromExpression = ({ node, name }: Holder): Holder[] => {
    const member = memberTakenFrom(node);
    if (member) return [{ node: member.node, name: memberOf(name, member.key) }];
    const value = wrapped(node);
    const parent = value.parent;
    const isBranch =
      parent?.type === "LogicalExpression" || (parent?.type === "ConditionalExpression" && parent.test !== value);
    if (isBranch || parent?.type === "AwaitExpression") return [{ node: parent, name }];
    if (parent?.type === "VariableDeclarator") return [{ node: parent.id, name, isPattern: true }];
    const isAssignment = parent?.type === "AssignmentExpression" || parent?.type === "AssignmentPattern";
    return isAssignment && parent.right === value ? [{ node: parent.left, name, isPattern: true }] : [];
  };
  /** The parts of a pattern, or the uses of a variable. */
  const fromPattern = ({ node, name }: Holder): Holder[] => {
    if (node.type === "ObjectPattern") {
      return node.properties.map((property) => {
        const key = property.type === "Property" ? keyOf(property) : undefined;
        const target = property.type === "Property" ? property.value : property.argument;
        const inner = target.type === "AssignmentPattern" ? target.left : target;
        return { node: inner, name: key === undefined ? name : memberOf(name, key), isPattern: true, at: property };
      });
    }
    if (node.type !== "Identifier" || aliases.has(node)) return [];
    aliases.add(node);
    const binding = bindingOf(node, node.name);
    return binding ? usesOf(node.name, binding).map((use) => ({ node: use, name })) : [];
  };

  const usesBySpan = new Map<string, GlobalUse>();
  for (const holder of pending) {
    const { node, name, isPattern, at = node } = holder;
    const follow = isPattern ? fromPattern : fromExpression;
    const next = name === "" || watchlist.hasWatchedMembers(name) ? follow(holder) : [];
    for (const each of next) pending.push(each);
    if (next.length > 0 || name === "" || !watchlist.isRestricted(name)) continue;
    usesBySpan.set(at.range.join(), { name, fullName: isPattern ? name : withMembers(node, name), span: at.range });
  }
  return [...usesBySpan.values()];
}

function withMembers(node: Node, name: string): string {
  let fullName = name;
  for (let member = memberTakenFrom(node); member; member = memberTakenFrom(member.node)) fullName += `.${member.key}`;
  return fullName;
}
