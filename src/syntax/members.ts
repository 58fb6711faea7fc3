// What a file reads of each thing that it imports, member by member.
import { getOrAdd } from "../base/maps.js";
import { bindingOf } from "./bindings.js";
import { isOnlyAName } from "./identifiers.js";
import { keyOf, thenParametersOf, walk, wrapped, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import { keyOfReference } from "./reference.js";
import type { Script } from "./script.js";
import { nameTakenBy } from "./usage.js";

/** Ends a path whose value is handed to other code, which may read any member: ["dates", "*"] for `use(dates)`. */
export const ANY_MEMBER = "*";

/** An export, and the members that are read of it in turn: ["dates", "read"] for `dates.read()`. */
export type MemberPath = readonly string[];

/** By `keyOfReference`: what is read of the file or package that a reference imports. */
export type MembersRead = ReadonlyMap<string, readonly MemberPath[]>;

export const PASSED_ON: readonly MemberPath[] = [[ANY_MEMBER]];
/** Bounds the recursion. A chain of members may be of any length, but namespaces never nest this deep. */
const MAX_DEPTH = 6;

/**
 * Uses that read no member of a value and do not hand it on, such as `value()`: the parent's type, and the value's key
 * in it.
 */
const USES_WITHOUT_MEMBER: Readonly<Record<string, string>> = {
  CallExpression: "callee",
  NewExpression: "callee",
  TaggedTemplateExpression: "tag",
  ClassDeclaration: "superClass",
  ClassExpression: "superClass",
  UnaryExpression: "argument",
  IfStatement: "test",
  ExpressionStatement: "expression",
  JSXOpeningElement: "name",
  JSXClosingElement: "name",
  JSXAttribute: "name",
  TSTypeReference: "typeName",
  TSTypeQuery: "exprName",
  TSClassImplements: "expression",
  TSInterfaceHeritage: "expression",
};

export function findMembersRead(tree: Pick<Tree, "program" | "keys" | "nodes">, script: Script): MembersRead {
  const reader = new MemberReader(tree, script);
  return new Map([...tree.nodes].map(([reference, node]) => [keyOfReference(reference), reader.ofImport(node)]));
}

class MemberReader {
  readonly #script: Script;
  readonly #identifiers: Map<string, Node[]> = new Map();
  readonly #reading: Set<Node> = new Set();

  constructor({ program, keys }: Pick<Tree, "program" | "keys">, script: Script) {
    this.#script = script;
    walk(program, keys, (node) => {
      if (node.type !== "Identifier" && node.type !== "JSXIdentifier") return;
      // Only some parsers put a component's markup in the tree, so that is always read as text.
      if (script.markup === "" || script.code.startsWith(node.name, node.range[0]))
        getOrAdd(this.#identifiers, node.name, () => []).push(node);
    });
  }

  ofImport(node: Node): readonly MemberPath[] {
    switch (node.type) {
      case "ImportDeclaration":
        return node.specifiers.flatMap((each) => {
          const name = nameTakenBy(each);
          const paths = this.#ofBinding(each.local);
          return name === undefined ? paths : pathsThrough(name, paths);
        });
      case "ExportNamedDeclaration":
        return node.specifiers.flatMap((each) => pathsThrough(nameTakenBy(each), PASSED_ON));
      case "TSImportEqualsDeclaration":
        return this.#ofBinding(node.id);
      case "CallExpression":
        return this.#ofValue(node);
      case "ImportExpression":
        return this.#ofPromise(node);
      default:
        return PASSED_ON;
    }
  }

  #ofPromise(promise: Node): readonly MemberPath[] {
    const parent = wrapped(promise).parent;
    if (parent?.type === "AwaitExpression") return this.#ofValue(parent);
    const parameters = thenParametersOf(promise);
    if (!parameters) return PASSED_ON;
    return parameters[0] ? this.#ofBinding(parameters[0]) : [];
  }

  /** What is read through a variable, or through a destructuring pattern. */
  #ofBinding(binding: Node): readonly MemberPath[] {
    if (binding.type === "ObjectPattern") {
      return binding.properties.flatMap((each) =>
        each.type === "Property" ? pathsThrough(keyOf(each), this.#ofBinding(each.value)) : PASSED_ON,
      );
    }
    if (binding.type !== "Identifier" || isExported(binding)) return PASSED_ON;
    const { name } = binding;
    // The uses of a `var` that is declared twice cannot be told apart, and `var { a } = a` would never end.
    if (bindingOf(binding, name) !== binding || this.#reading.has(binding) || this.#reading.size > MAX_DEPTH)
      return PASSED_ON;
    const uses = (this.#identifiers.get(name) ?? []).filter(
      (each) => each !== binding && !isOnlyAName(each) && bindingOf(each, name) === binding,
    );
    this.#reading.add(binding);
    const paths = [...uses.flatMap((each) => this.#ofValue(each)), ...this.#inMarkup(name)];
    this.#reading.delete(binding);
    return paths;
  }

  #ofValue(node: Node, depth: number = 0): readonly MemberPath[] {
    const value = wrapped(node);
    const parent = value.parent;
    if (!parent || depth > MAX_DEPTH) return PASSED_ON;
    const member = (name: string | undefined): readonly MemberPath[] =>
      pathsThrough(name, this.#ofValue(parent, depth + 1));
    if (parent.type === "MemberExpression" && parent.object === value) return member(keyOf(parent));
    if (parent.type === "JSXMemberExpression") return member(parent.property.name);
    if (parent.type === "TSQualifiedName") return parent.left === value ? member(parent.right.name) : [];
    // A second name, as in `const other = dates`, is not followed. It counts as handing the value on.
    if (parent.type === "VariableDeclarator" && (parent.id.type === "ObjectPattern" || node.type !== "Identifier"))
      return this.#ofBinding(parent.id);
    return Reflect.get(parent, USES_WITHOUT_MEMBER[parent.type] ?? "") === value ? [] : PASSED_ON;
  }

  #inMarkup(name: string): readonly MemberPath[] {
    const { markup, hasUnreadTemplate } = this.#script;
    if (hasUnreadTemplate) return PASSED_ON;
    if (markup === "") return [];
    const mention = new RegExp(
      `(</?)?(?<![\\w$.-])${name.replaceAll("$", "\\$")}(?![\\w$-])((?:\\??\\.[\\w$]+)*)(\\()?`,
      "g",
    );
    return Array.from(markup.matchAll(mention), ([, tag, members = "", call]) => [
      ...members.split(/\??\./).slice(1),
      ...((tag ?? call) ? [] : [ANY_MEMBER]),
    ]).filter(({ length }) => length > 0);
  }
}

/** The paths through one member, given those of its value. A computed name may be any. */
function pathsThrough(name: string | undefined, paths: readonly MemberPath[]): readonly MemberPath[] {
  if (name === undefined) return PASSED_ON;
  return paths.length === 0 ? [[name]] : paths.map((path) => [name, ...path]);
}

function isExported({ parent }: Node): boolean {
  const declaration = parent?.type === "VariableDeclarator" ? parent.parent : parent;
  return declaration?.parent?.type === "ExportNamedDeclaration";
}
