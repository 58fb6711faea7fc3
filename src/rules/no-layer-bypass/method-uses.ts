// Asks the type checker where a method is declared.
import type { TSESTree } from "@typescript-eslint/utils";
import type ts from "typescript";
import { SetupError } from "../../base/setup-error.js";
import { keyOf, walk, wrapped } from "../../syntax/nodes.js";
import type { Code } from "../../syntax/parse.js";
import type { Span } from "../../syntax/reference.js";

/** A place that declares a method: a file, or the name of a `declare module`. */
export type Declaration = { readonly file: string } | { readonly module: string };

/** A method that is called, or taken out of its object to be called later. */
export interface MethodUse {
  readonly name: string;
  readonly declarations: readonly Declaration[];
  readonly span: Span;
}

interface TypeServices {
  readonly program?: ts.Program | null;
  readonly esTreeNodeToTSNodeMap?: { get(node: TSESTree.Node): ts.Node | undefined };
}

/** Whether a member is called or taken out, rather than set or only tested. */
function isTakenOut(member: TSESTree.MemberExpression): boolean {
  const value = wrapped(member);
  const user = value.parent;
  if (!user) return false;
  if (user.type === "AssignmentExpression") return user.left !== value;
  if (user.type === "LogicalExpression") return user.operator !== "&&" || user.left !== value;
  if (user.type === "MemberExpression" && user.object === value)
    return !/^(?:name|length|prototype)$/.test(keyOf(user) ?? "");
  return (
    user.type !== "UnaryExpression" && user.type !== "BinaryExpression" && !("test" in user && user.test === value)
  );
}

/** A `declare module` in a package counts by its name: "node:sqlite" is a driver, though @types/node is none. */
function declarationOf(node: ts.Node): Declaration {
  const { fileName } = node.getSourceFile();
  for (let outer: ts.Node | undefined = node; outer && fileName.includes("/node_modules/"); outer = outer.parent) {
    const { name, body } = outer as ts.ModuleDeclaration;
    const module =
      body && "statements" in body && outer.parent === node.getSourceFile()
        ? /^["']([^.].*)["']$/.exec(name?.getText() ?? "")?.[1]
        : undefined;
    if (module !== undefined)
      return { module: fileName.includes("/@types/node/") ? module.replace(/^(?:node:)?/, "node:") : module };
  }
  return { file: fileName };
}

export class MethodUses {
  readonly #code: Code;
  readonly #checker: ts.TypeChecker;
  readonly #nodes: NonNullable<TypeServices["esTreeNodeToTSNodeMap"]>;

  constructor(code: Code, filename: string) {
    const { program, esTreeNodeToTSNodeMap } = code.parserServices as TypeServices;
    if (!program || !esTreeNodeToTSNodeMap) {
      throw new SetupError(
        `checkCalls needs type information, and ${filename} is linted without it. Use typescript-eslint's parser with ` +
          "languageOptions: { parserOptions: { projectService: true } } for that file, or turn no-layer-bypass off for it.",
      );
    }
    this.#code = code;
    this.#checker = program.getTypeChecker();
    this.#nodes = esTreeNodeToTSNodeMap;
  }

  all(): MethodUse[] {
    const uses: MethodUse[] = [];
    walk(this.#code.program, this.#code.keys, (node) => {
      if (node.type === "MemberExpression") uses.push(...this.#inMember(node));
      else if (node.type === "Property" && node.parent.type === "ObjectPattern") uses.push(...this.#inPattern(node));
    });
    return uses;
  }

  #inMember(node: TSESTree.MemberExpression): MethodUse[] {
    const owner = isTakenOut(node) ? this.#typeOf(node.object) : undefined;
    return owner ? this.#methodsOf(owner, node, node.property) : [];
  }

  #inPattern(property: TSESTree.Property): MethodUse[] {
    const pattern = property.parent;
    const assignment = pattern.parent.type === "AssignmentExpression" ? pattern.parent : undefined;
    const owner = this.#typeOf(assignment?.right ?? pattern);
    return owner ? this.#methodsOf(owner, property, property.key) : [];
  }

  #typeOf(node: TSESTree.Node): ts.Type | undefined {
    const typed = this.#nodes.get(node);
    return typed && this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(typed));
  }

  #methodsOf(owner: ts.Type, node: TSESTree.MemberExpression | TSESTree.Property, key: TSESTree.Node): MethodUse[] {
    const checker = this.#checker;
    // The members of `import * as name` are imports, which the other rules judge.
    const declared = owner.getSymbol()?.valueDeclaration;
    if (declared && declared === declared.getSourceFile()) return [];
    return this.#namesOf(node, key).flatMap((name) => {
      const symbol = checker.getPropertyOfType(checker.getApparentType(owner), name);
      // A member that is written out has its narrowed type, and may come from an index signature.
      const written = node.type === "MemberExpression" && keyOf(node) === name ? this.#typeOf(node) : undefined;
      const signatures = [written, symbol && checker.getNonNullableType(checker.getTypeOfSymbol(symbol))].flatMap(
        (type) => type?.getCallSignatures() ?? [],
      );
      const declared = symbol?.declarations?.length
        ? symbol.declarations
        : signatures.flatMap(({ declaration }) => declaration ?? []);
      return signatures.length > 0 ? { name, declarations: declared.map(declarationOf), span: key.range } : [];
    });
  }

  /** A computed key may have a type that allows only a few names. */
  #namesOf(node: TSESTree.MemberExpression | TSESTree.Property, key: TSESTree.Node): string[] {
    const name = keyOf(node);
    if (name !== undefined) return [name];
    const type = node.computed ? this.#typeOf(key) : undefined;
    return (type?.isUnion() ? type.types : [type]).flatMap((each) => (each?.isStringLiteral() ? each.value : []));
  }
}
