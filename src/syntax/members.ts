// Which members a file reads of what it imports as one object: a namespace, a default import, or what a call returns.
import { getOrAdd } from "../base/maps.js";
import { bindingOf } from "./bindings.js";
import { keyOf, walk, wrapped, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import { keyOfReference } from "./reference.js";
import type { Script } from "./script.js";
import { isOnlyAName, nameTakenBy } from "./usage.js";

/** Stands among the members where the object is passed on, so that any member may be read. */
export const ANY_MEMBER = "*";

/** By `keyOfReference`: the members that are read of what a reference imports. */
export type MembersRead = ReadonlyMap<string, readonly string[]>;

/** Uses of an object that read no member and hand it to nobody. The keys say where in the parent it stands. */
const USED_ON_THE_SPOT: Readonly<Record<string, string>> = {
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

  constructor({ program, keys }: Pick<Tree, "program" | "keys">, script: Script) {
    this.#script = script;
    walk(program, keys, (node) => {
      if (node.type !== "Identifier" && node.type !== "JSXIdentifier") return;
      // Only some parsers put a component's markup in the tree, so that is always read as text.
      if (script.markup === "" || script.code.startsWith(node.name, node.range[0]))
        getOrAdd(this.#identifiers, node.name, () => []).push(node);
    });
  }

  ofImport(node: Node): string[] {
    switch (node.type) {
      case "ImportDeclaration":
        return node.specifiers
          .filter((each) => (nameTakenBy(each) ?? "default") === "default")
          .flatMap(({ local }) => this.#ofBinding(local));
      case "TSImportEqualsDeclaration":
        return this.#ofBinding(node.id);
      case "CallExpression":
        return this.#ofValue(node);
      case "ImportExpression":
        return this.#ofPromise(node);
      default:
        return [ANY_MEMBER];
    }
  }

  #ofPromise(promise: Node): string[] {
    const user = wrapped(promise).parent!;
    if (user.type === "AwaitExpression") return this.#ofValue(user);
    const call = user.type === "MemberExpression" && keyOf(user) === "then" ? user.parent : undefined;
    const callback = call?.type === "CallExpression" ? call.arguments[0] : undefined;
    if (!callback || !("params" in callback)) return [ANY_MEMBER];
    return callback.params[0] ? this.#ofBinding(callback.params[0]) : [];
  }

  /** For what the object is assigned to: a name, or a pattern that takes it apart. */
  #ofBinding(binding: Node): string[] {
    if (binding.type === "ObjectPattern") {
      return binding.properties.flatMap((each) =>
        each.type === "Property" ? member(keyOf(each), () => this.#ofBinding(each.value)) : ANY_MEMBER,
      );
    }
    if (binding.type !== "Identifier" || isExported(binding)) return [ANY_MEMBER];
    const { name } = binding;
    // The uses of a `var` that is declared twice cannot be told apart.
    if (bindingOf(binding, name) !== binding) return [ANY_MEMBER];
    const uses = (this.#identifiers.get(name) ?? []).filter(
      (each) => each !== binding && !isOnlyAName(each) && bindingOf(each, name) === binding,
    );
    return [...uses.flatMap((each) => this.#ofValue(each)), ...this.#inMarkup(name)];
  }

  #ofValue(node: Node): string[] {
    const value = wrapped(node);
    const user = value.parent!;
    if (user.type === "MemberExpression" && user.object === value)
      return member(keyOf(user), () => this.#ofValue(user));
    if (user.type === "JSXMemberExpression") return [user.property.name];
    if (user.type === "TSQualifiedName") return user.left === value ? [user.right.name] : [];
    // A second name for the object counts as passing it on.
    if (user.type === "VariableDeclarator" && (user.id.type === "ObjectPattern" || node.type !== "Identifier"))
      return this.#ofBinding(user.id);
    return Reflect.get(user, USED_ON_THE_SPOT[user.type] ?? "") === value ? [] : [ANY_MEMBER];
  }

  #inMarkup(name: string): string[] {
    const mention = new RegExp(
      `(</?)?(?<![\\w$.-])${name.replaceAll("$", "\\$")}(?![\\w$-])(?:\\??\\.([\\w$]+))?`,
      "g",
    );
    return [...this.#script.markup.matchAll(mention)].flatMap(([, tag, read]) => read ?? (tag ? [] : ANY_MEMBER));
  }
}

/** The default export may be the whole module again, so what is read of it counts too. */
function member(name: string | undefined, readOfIt: () => string[]): string[] {
  return name === "default" ? [name, ...readOfIt()] : [name ?? ANY_MEMBER];
}

function isExported({ parent }: Node): boolean {
  const declaration = parent?.type === "VariableDeclarator" ? parent.parent : parent;
  return declaration?.parent?.type === "ExportNamedDeclaration";
}
