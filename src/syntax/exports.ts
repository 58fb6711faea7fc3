// What a file exports, in ESM or CommonJS, and where each name comes from.
import type { TSESTree } from "@typescript-eslint/utils";
import { bindingOf } from "./bindings.js";
import { declarationsIn, kindOf, merged, namesDeclaredBy, type Declared } from "./declarations.js";
import { dottedName, Flows, type Flow } from "./flows.js";
import { keyOf, nameIn, unwrap, type Node } from "./nodes.js";
import type { Tree } from "./parse.js";
import type { Reference } from "./reference.js";

/** The name under which `module.exports = value` and `export = value` are kept. */
export const WHOLE_EXPORT = "module.exports";

export interface Export extends Declared {
  /** Set if the name is a plain re-export: the import that it is. */
  readonly reexport?: Flow;
  /** The imports that its value was made from. */
  readonly flows: readonly Flow[];
  /** Its name within the file: "a" for `export { a as b }`. */
  readonly local?: string;
  /**
   * Set if it copies a value while the file loads, as `export default a` does. `export { a }` follows later changes.
   */
  readonly isCopy?: boolean;
}

export interface Exports {
  readonly references: readonly Reference[];
  readonly named: ReadonlyMap<string, Export>;
  /** `export * from`, and CommonJS forms such as `module.exports = require("./a")`. */
  readonly stars: readonly Reference[];
  /** The references that the file's own code may use: all but those that only re-export. */
  readonly used: readonly Reference[];
  /** Whether it has an `export` statement, and no `export =`. Otherwise it may export names that `named` lacks. */
  readonly isEsModule: boolean;
}

/** False if the code exports only what it declares, so that it needs no parse. */
export function mayReexport(code: string): boolean {
  return /\bexports\b|\bexport\b(?!\s+(?:(?:default|declare|abstract|async)\s+)*(?:const|let|var|function|class|interface|enum|namespace)\b|\s+type\s+\w)/.test(
    code,
  );
}

export function exportsOf(tree: Tree): Exports {
  return new ExportReader(tree).read();
}

class ExportReader {
  readonly #tree: Tree;
  readonly #flows: Flows;
  readonly #declared: ReadonlyMap<string, Declared>;
  readonly #named: Map<string, Export> = new Map();
  readonly #stars: Reference[] = [];
  /** The references whose names are exported as they are. */
  readonly #passedOn: Set<Reference> = new Set();
  /** Those among them whose name is exported twice, as in the two branches of an `if`. */
  readonly #ambiguous: Set<Reference> = new Set();
  /** The variables whose members have been read. It ends a loop of objects that spread each other. */
  readonly #objectsRead: Set<Node> = new Set();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#flows = new Flows(tree);
    this.#declared = declarationsIn(tree);
  }

  read(): Exports {
    const { program, nodes, references } = this.#tree;
    for (const [reference, node] of nodes) if (node.parent === program) this.#readExportFrom(node, reference);
    for (const statement of program.body) this.#readStatement(statement);
    for (const assignment of this.#tree.assignments) this.#readAssignment(assignment);
    const used = references.filter((reference) => !this.#passedOn.has(reference) || this.#ambiguous.has(reference));
    const has = (type: RegExp): boolean => program.body.some((statement) => type.test(statement.type));
    const isEsModule = has(/^Export/) && !has(/^TSExportAssignment$/);
    return { references, named: this.#named, stars: this.#stars, used, isEsModule };
  }

  #readExportFrom(node: Node, reference: Reference): void {
    const reexport = (exported: string, name: string | undefined, typeOnly: boolean): void => {
      const flow = { reference, name, typeOnly, steps: [] };
      this.#set(exported, { reexport: flow, flows: [flow] });
    };
    if (node.type === "ExportAllDeclaration") {
      if (node.exported) reexport(nameIn(node.exported), undefined, reference.typeOnly);
      else this.#stars.push(reference);
    } else if (node.type === "ExportNamedDeclaration") {
      for (const { exported, local, exportKind } of node.specifiers) {
        reexport(nameIn(exported), nameIn(local), reference.typeOnly || exportKind === "type");
      }
    } else {
      return;
    }
    this.#passedOn.add(reference);
  }

  #readStatement(node: Node): void {
    if (node.type === "ExportDefaultDeclaration") this.#add("default", node.declaration);
    else if (node.type === "TSExportAssignment") this.#readWhole(node.expression);
    else if (node.type === "ExpressionStatement") this.#readAssignCall(node.expression);
    else if (node.type === "ExportNamedDeclaration" && !node.source) {
      for (const { exported, local, exportKind } of node.specifiers) {
        this.#add(nameIn(exported), local, node.exportKind === "type" || exportKind === "type");
      }
      for (const id of node.declaration ? namesDeclaredBy(node.declaration) : []) {
        this.#set(id.name, { ...this.#declared.get(id.name), flows: this.#flows.of(id), local: id.name });
      }
    }
  }

  #readAssignment({ left, right }: TSESTree.AssignmentExpression): void {
    const [whole, name] = /^(?:module\.exports|exports(?=\.))(?:\.([^.]+))?$/.exec(dottedName(left) ?? "") ?? [];
    if (name !== undefined) this.#add(name, right);
    else if (whole !== undefined) this.#readWhole(right);
  }

  /** `Object.assign(module.exports, …)`, and what the compiler writes for `export *`. */
  #readAssignCall(node: Node): void {
    if (node.type !== "CallExpression" || !/(?:^Object\.assign|__exportStar)$/.test(dottedName(node.callee) ?? ""))
      return;
    const others = node.arguments.filter((argument) => !/^(?:module\.)?exports$/.test(dottedName(argument) ?? ""));
    if (others.length < node.arguments.length) for (const argument of others) this.#readMembers(argument);
  }

  #readWhole(value: Node): void {
    const wholeAssignments = this.#tree.assignments.filter(({ left }) => dottedName(left) === WHOLE_EXPORT);
    // If `module.exports` is assigned twice, as in two branches, it is unknown which value a name comes from.
    const isSure = wholeAssignments.length < 2 || unwrap(value).type === "ObjectExpression";
    if (!isSure || !this.#readMembers(value)) this.#add(WHOLE_EXPORT, value);
  }

  /** Exports each member of an object or of a required file, and says whether the value was one. */
  #readMembers(wrapped: Node): boolean {
    const value = unwrap(wrapped);
    if (value.type === "CallExpression" && dottedName(value.callee) === "Object.freeze" && value.arguments[0])
      return this.#readMembers(value.arguments[0]);
    const declarator = value.type === "Identifier" ? bindingOf(value, value.name)?.parent : undefined;
    const variable = declarator?.type === "VariableDeclarator" ? declarator : undefined;
    if (variable?.init?.type === "ObjectExpression" && variable.id.type === "Identifier") {
      if (this.#objectsRead.has(variable)) return true;
      this.#objectsRead.add(variable);
      for (const { left, right } of this.#tree.assignments) {
        if (left.type === "MemberExpression" && dottedName(left.object) === variable.id.name)
          this.#add(keyOf(left) ?? "", right);
      }
      return this.#readMembers(variable.init);
    }
    if (value.type === "ObjectExpression") {
      for (const property of value.properties) {
        if (property.type === "SpreadElement") this.#readMembers(property.argument);
        else this.#add(keyOf(property) ?? "", property.value);
      }
      return true;
    }
    const reexport = this.#reexportOf(value, this.#flows.of(value));
    if (!reexport || reexport.name !== undefined) return false;
    this.#stars.push(reexport.reference);
    return true;
  }

  #add(name: string, value: Node, typeOnly: boolean = false): void {
    const flows = this.#flows.of(value).map((flow) => (typeOnly ? { ...flow, typeOnly } : flow));
    const local = value.type === "Identifier" ? value.name : undefined;
    const declared: Declared | undefined = typeOnly
      ? { kind: "type" }
      : local
        ? this.#declared.get(local)
        : { kind: kindOf(value) };
    const isCopy = value.parent?.type !== "ExportSpecifier";
    this.#set(name, { ...declared, reexport: this.#reexportOf(value, flows), flows, local, isCopy });
  }

  /** A name that is exported twice, as a type and a value or in two branches, may be either. */
  #set(name: string, added: Export): void {
    const other = this.#named.get(name);
    for (const reexport of other ? [other.reexport, added.reexport] : [])
      if (reexport) this.#ambiguous.add(reexport.reference);
    this.#named.set(
      name,
      other ? { ...merged(other, added), flows: [...other.flows, ...added.flows], local: other.local } : added,
    );
  }

  /** The import that a value is, unchanged: `a` after `import { a }` is one, and `a()` is not. */
  #reexportOf(value: Node, flows: readonly Flow[]): Flow | undefined {
    const [flow] = flows;
    if (!flow || flows.length > 1 || flow.steps.length > 0 || flow.reference.autoImport) return undefined;
    let start = unwrap(value);
    if (start.type === "MemberExpression") start = unwrap(start.object);
    if (start === this.#tree.nodes.get(flow.reference)) {
      this.#passedOn.add(flow.reference);
      return flow;
    }
    const declaration = start.type === "Identifier" ? bindingOf(start, start.name)?.parent : undefined;
    if (declaration?.type.includes("Import")) return flow;
    const declarator = declaration?.type === "Property" ? declaration.parent.parent : declaration;
    const init = declarator?.type === "VariableDeclarator" ? declarator.init : undefined;
    const call = init?.type === "MemberExpression" ? init.object : init;
    return call === this.#tree.nodes.get(flow.reference) ? flow : undefined;
  }
}
