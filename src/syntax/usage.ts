// Finds how a file uses each name that it imports. In doubt, a name counts as used as a value.
import type { TSESTree } from "@typescript-eslint/utils";
import { bindingOf } from "./bindings.js";
import { isOnlyAName } from "./identifiers.js";
import { nameIn, walk, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import { keyOfReference, type Reference } from "./reference.js";
import type { Script } from "./script.js";

/**
 * Weakest first. "metadata" is a type in a decorated signature, which `emitDecoratorMetadata` turns into a value, and
 * "nullable" is one such as `Order | null` there. Those two and "exported" need the import at run time only if the name
 * is a value too, as a class is.
 */
const USAGES = ["unused", "type", "nullable", "metadata", "exported", "value"] as const;
export type Usage = (typeof USAGES)[number];

interface NameUse {
  /** Undefined for the whole file. */
  readonly name: string | undefined;
  readonly usage: Usage;
}

export interface StatementUse {
  readonly names: readonly NameUse[];
  /** Set for `import type` and `export type`. */
  readonly hasTypeKeyword: boolean;
}

export interface ImportUses {
  readonly isTypeScript: boolean;
  /** For each statement that has a list of names. `usesOf` looks them up. */
  readonly byStatement: ReadonlyMap<string, StatementUse>;
}

/** Names that JSX may use without a mention. */
const JSX_FACTORY = /^(?:React|preact|h|m|jsx|jsxs|createElement|Fragment)$/;

/** Undefined for a call, a bare import and `export *`. */
export function usesOf({ byStatement }: ImportUses, reference: Reference): StatementUse | undefined {
  return byStatement.get(keyOfReference(reference));
}

export function nameTakenBy(node: Node): string | undefined {
  if (node.type === "ImportDefaultSpecifier") return "default";
  if (node.type === "ImportSpecifier") return nameIn(node.imported);
  return node.type === "ExportSpecifier" ? nameIn(node.local) : undefined;
}

export function hasTypeKeyword(node: Node): boolean {
  return ("importKind" in node && node.importKind === "type") || ("exportKind" in node && node.exportKind === "type");
}

export function findImportUses(tree: Pick<Tree, "program" | "keys" | "nodes">, script: Script): ImportUses {
  const usageOf = usagesIn(tree, script);
  const byStatement = new Map<string, StatementUse>();
  for (const [reference, node] of tree.nodes) {
    const add = (names: NameUse[]): void =>
      void byStatement.set(keyOfReference(reference), { names, hasTypeKeyword: hasTypeKeyword(node) });
    if (node.type === "TSImportEqualsDeclaration") {
      const usage = node.parent.type === "ExportNamedDeclaration" ? "value" : usageOf(node.id.name);
      add([{ name: undefined, usage }]);
    } else if ("specifiers" in node && (node.specifiers.length > 0 || hasBraces(script, node, reference))) {
      const uses = node.specifiers.map((each): NameUse => {
        const usage = each.type === "ExportSpecifier" ? "exported" : usageOf(each.local.name);
        const isType = usage !== "unused" && (hasTypeKeyword(each) || hasTypeKeyword(node));
        return { name: nameTakenBy(each), usage: isType ? "type" : usage };
      });
      add(uses);
    }
  }
  return { isTypeScript: script.language !== "jsx", byStatement };
}

/** Tells `import {} from "a"` from `import "a"`, which have the same tree. */
function hasBraces({ code }: Script, statement: Node, { span }: Reference): boolean {
  return /\}\s*from\s*$/.test(code.slice(statement.range[0], span[0]));
}

/** The strongest use of each imported name, by the name that the file gives it. */
function usagesIn(
  { program, keys, nodes }: Pick<Tree, "program" | "keys" | "nodes">,
  script: Script,
): (local: string) => Usage {
  const imported = new Set<string>();
  for (const node of nodes.values()) {
    if (node.type === "ImportDeclaration") for (const { local } of node.specifiers) imported.add(local.name);
    else if (node.type === "TSImportEqualsDeclaration") imported.add(node.id.name);
  }
  const usages = new Map<string, Usage>();
  const strongestSoFar = (name: string): Usage => usages.get(name) ?? "unused";
  let hasJsx = false;
  walk(program, keys, (node) => {
    hasJsx ||= node.type === "JSXElement" || node.type === "JSXFragment";
    if (node.type !== "Identifier" && node.type !== "JSXIdentifier") return;
    if (!imported.has(node.name)) return;
    const before = strongestSoFar(node.name);
    const usage = before === "value" ? before : usageAt(node);
    if (USAGES.indexOf(usage) > USAGES.indexOf(before)) usages.set(node.name, usage);
  });
  const pragmas = new Set(Array.from(script.code.matchAll(/@jsx\w*\s+([\w$]+)/g), ([, name]) => name));
  // A tag or directive may spell a name with hyphens, and Svelte reads a store as `$name`.
  const words = new Set(script.markup.split(/[^\p{ID_Continue}]+/u));
  const tags = new Set(
    Array.from(script.markup.matchAll(/(?<=<)[\w-]+|\bv-[\w-]+/g), ([tag]) => tag.replaceAll("-", "").toLowerCase()),
  );
  const isInMarkup = (name: string): boolean =>
    script.markup !== "" &&
    (script.hasUnreadTemplate ||
      name.split("$").every((part) => part === "" || words.has(part)) ||
      tags.has(name.toLowerCase()) ||
      script.code.includes(`$${name}`));
  return (name) =>
    pragmas.has(name) || (hasJsx && JSX_FACTORY.test(name)) || isInMarkup(name) ? "value" : strongestSoFar(name);
}

function usageAt(identifier: TSESTree.Identifier | TSESTree.JSXIdentifier): Usage {
  const { name, parent } = identifier;
  if (isOnlyAName(identifier)) return "unused";
  if (parent.type === "ExportSpecifier")
    return hasTypeKeyword(parent) || hasTypeKeyword(parent.parent) ? "type" : "exported";
  if (parent.type === "ExportDefaultDeclaration" || parent.type === "TSExportAssignment") return "exported";
  let context: Node = parent;
  while (context.type === "TSQualifiedName" || context.type === "MemberExpression") context = context.parent;
  if (/^TS(?:TypeReference|TypeQuery|ClassImplements|InterfaceHeritage)$/.test(context.type))
    return isInMetadata(context) ? usageInMetadata(context) : "type";
  return isShadowed(identifier, name) ? "unused" : "value";
}

function isShadowed(identifier: Node, name: string): boolean {
  // The decorator of a parameter does not see that parameter.
  for (let outer = identifier.parent; outer; outer = outer.parent) if (outer.type === "Decorator") return false;
  return bindingOf(identifier, name)?.parent.type.includes("Import") === false;
}

/** The metadata of a union is Object, unless all but one of its types are null or undefined. */
function usageInMetadata({ parent }: Node): Usage {
  if (parent?.type !== "TSUnionType") return "metadata";
  return parent.types.filter(({ type }) => !/^TS(?:Null|Undefined)Keyword$/.test(type)).length > 1
    ? "type"
    : "nullable";
}

/** Whether a type stands where a decorator's metadata turns it into a value. */
function isInMetadata(type: Node): boolean {
  const isDecorated = (node: Node | undefined): boolean =>
    node !== undefined && "decorators" in node && node.decorators?.length > 0;
  for (let node = type.parent; node && node.type !== "BlockStatement"; node = node.parent) {
    // `Promise<Order>` and `Order[]` are written as Promise and Array.
    if (node.type === "TSTypeParameterInstantiation" || node.type === "TSArrayType") return false;
    if (node.type === "PropertyDefinition" || node.type === "AccessorProperty") return isDecorated(node);
    if (node.type !== "MethodDefinition") continue;
    const owner = node.kind === "constructor" ? node.parent.parent : node;
    return (
      isDecorated(owner) ||
      node.value.params.some((param) => isDecorated(param) || ("parameter" in param && isDecorated(param.parameter)))
    );
  }
  return false;
}
