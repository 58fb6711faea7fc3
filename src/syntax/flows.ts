// Traces a value back, within one file, to the imports that it was made from.
import type { TSESTree } from "@typescript-eslint/utils";
import { isSameList } from "../base/lists.js";
import { getOrAdd } from "../base/maps.js";
import { bindingOf } from "./bindings.js";
import { isFunction, keyOf, statementsIn, unwrap, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import { namesOrWhole, type Reference } from "./reference.js";
import { nameTakenBy } from "./usage.js";

const MAX_STEPS = 10;
const MAX_VISITS = 2000;

/** What was done to a value: it was called, returned from a function, or a member was taken from it. */
export type FlowStep = "()" | "=>" | `.${string}`;

/** How a value is made from an import. After `import { Pool }`, `new Pool().query` has the steps "()" and ".query". */
export interface Flow {
  readonly reference: Reference;
  /** Undefined for the whole file. */
  readonly name: string | undefined;
  readonly typeOnly: boolean;
  readonly steps: readonly FlowStep[];
}

type Visit = readonly [node: Node, steps: readonly FlowStep[]];

/** "a.b.c" for the expression `a.b.c`. Undefined unless it starts with a name. */
export function dottedName(node: Node): string | undefined {
  let name = "";
  let part = unwrap(node);
  for (; part.type === "MemberExpression"; part = unwrap(part.object)) name = `.${keyOf(part) ?? "?"}${name}`;
  return part.type === "Identifier" ? part.name + name : undefined;
}

export class Flows {
  /** The values that are assigned to each name, such as "pool" or "globalThis.db". */
  readonly #assigned: Map<string | undefined, Node[]> = new Map();
  readonly #references: Map<Node, Reference[]> = new Map();
  /** For each auto-imported name, the one use of it that carries the reference. */
  readonly #autoImported: Map<string, Node> = new Map();

  constructor({ nodes, assignments }: Tree) {
    for (const [reference, node] of nodes) {
      getOrAdd(this.#references, node, () => []).push(reference);
      if (reference.autoImport) this.#autoImported.set(reference.autoImport.name, node);
    }
    for (const { left, right } of assignments) getOrAdd(this.#assigned, dottedName(left), () => []).push(right);
  }

  of(value: Node): Flow[] {
    const flows: Flow[] = [];
    const seen = new Map<Node, (readonly FlowStep[])[]>();
    const pending: Visit[] = this.#references.size > 0 ? [[value, []]] : [];
    for (const [wrapped, steps] of pending) {
      const node = unwrap(wrapped);
      const ways = getOrAdd(seen, node, () => []);
      if (steps.length > MAX_STEPS || pending.length > MAX_VISITS || ways.some((way) => isSameList(way, steps)))
        continue;
      ways.push(steps);
      const references = this.#references.get(node.parent?.type === "ImportDeclaration" ? node.parent : node) ?? [];
      const imported = references.filter(({ names }) => names !== "none");
      if (imported.length > 0) flows.push(...imported.map((reference) => flowFrom(reference, node, steps)));
      else pending.push(...this.#sourcesOf(node, steps));
    }
    return flows;
  }

  #sourcesOf(node: Node, steps: readonly FlowStep[]): Visit[] {
    const same = (...nodes: (Node | null | undefined)[]): Visit[] =>
      nodes.filter((each) => each != null).map((each) => [each, steps]);
    if (isFunction(node)) {
      const results = node.body.type === "BlockStatement" ? returnedBy(node.body) : [node.body];
      return results.map((result) => [result, ["=>", ...steps]]);
    }
    switch (node.type) {
      case "Identifier":
        return this.#valuesOf(node, steps);
      case "MemberExpression":
        return [[node.object, [`.${keyOf(node) ?? ""}`, ...steps]], ...same(...this.#assignedTo(node))];
      case "CallExpression":
      case "NewExpression":
        return [[node.callee, ["()", ...steps]]];
      case "ClassDeclaration":
      case "ClassExpression":
        return same(node.superClass);
      case "AwaitExpression":
        return same(node.argument);
      case "LogicalExpression":
        return same(node.left, node.right);
      case "ConditionalExpression":
        return same(node.consequent, node.alternate);
      case "AssignmentExpression":
        return same(node.right);
      case "SequenceExpression":
        return same(node.expressions.at(-1));
      default:
        return [];
    }
  }

  #valuesOf(identifier: TSESTree.Identifier, outer: readonly FlowStep[]): Visit[] {
    const binding = bindingOf(identifier, identifier.name);
    if (!binding) {
      const imported = this.#autoImported.get(identifier.name);
      return imported ? [[imported, outer]] : [];
    }
    const assigned = this.#assignedTo(identifier).filter((value) => bindingOf(value, identifier.name) === binding);
    const visits = assigned.map((value): Visit => [value, outer]);
    let declaration: Node = binding.parent;
    let steps = outer;
    while (declaration.type === "Property") {
      steps = [`.${keyOf(declaration) ?? ""}`, ...steps];
      declaration = declaration.parent.parent;
    }
    const isParameter = isFunction(declaration) && declaration.id !== binding;
    const value = declaration.type === "VariableDeclarator" ? declaration.init : isParameter ? undefined : declaration;
    return value ? [[value, steps], ...visits] : visits;
  }

  #assignedTo(node: Node): Node[] {
    const name = dottedName(node);
    return name === undefined ? [] : (this.#assigned.get(name) ?? []);
  }
}

function flowFrom(reference: Reference, node: Node, steps: readonly FlowStep[]): Flow {
  const typeOnly = reference.typeOnly || (node.type === "ImportSpecifier" && node.importKind === "type");
  const name = reference.autoImport ? namesOrWhole(reference)[0]?.name : nameTakenBy(node);
  if (name !== undefined) return { reference, name, typeOnly, steps };
  const member = steps[0]?.startsWith(".") ? steps[0].slice(1) : undefined;
  return { reference, name: member, typeOnly, steps: member === undefined ? steps : steps.slice(1) };
}

function returnedBy(body: Node): Node[] {
  const values = statementsIn(body).flatMap((node) => (node.type === "ReturnStatement" && node.argument) || []);
  return values.sort((a, b) => a.range[0] - b.range[0]);
}
