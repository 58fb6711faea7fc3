// Asks the type checker where a method is declared.
import type { TSESTree } from "@typescript-eslint/utils";
import type { Rule } from "eslint";
import type ts from "typescript";
import { SetupError } from "../config/setup-error.js";
import { keyOf, wrapped } from "../imports/syntax.js";
import type { Declaration } from "../project/architecture.js";

export interface Method {
  readonly name: string;
  readonly declarations: readonly Declaration[];
}

interface TypeServices {
  readonly program?: ts.Program | null;
  readonly esTreeNodeToTSNodeMap?: { get(node: TSESTree.Node): ts.Node | undefined };
}

/** Whether a member is called or taken out, rather than set or only tested. */
function isTakenOut(member: TSESTree.MemberExpression): boolean {
  const value = wrapped(member);
  const user = value.parent!;
  if (user.type === "AssignmentExpression") return user.left !== value;
  if (user.type === "LogicalExpression") return user.operator !== "&&" || user.left !== value;
  if (user.type === "MemberExpression" && user.object === value)
    return !/^(?:name|length|prototype)$/.test(keyOf(user) ?? "");
  return (
    user.type !== "UnaryExpression" && user.type !== "BinaryExpression" && !("test" in user && user.test === value)
  );
}

/** Ambient modules matter for Node's own drivers, whose types all come from one package. */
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

export class Methods {
  readonly #checker: ts.TypeChecker;
  readonly #nodes: NonNullable<TypeServices["esTreeNodeToTSNodeMap"]>;

  constructor({ sourceCode, filename }: Rule.RuleContext) {
    const { program, esTreeNodeToTSNodeMap } = (sourceCode.parserServices ?? {}) as TypeServices;
    if (!program || !esTreeNodeToTSNodeMap) {
      throw new SetupError(
        `checkCalls needs type information, and ${filename} is linted without it. Use typescript-eslint's parser with ` +
          "languageOptions: { parserOptions: { projectService: true } } for that file, or turn no-layer-bypass off for it.",
      );
    }
    this.#checker = program.getTypeChecker();
    this.#nodes = esTreeNodeToTSNodeMap;
  }

  inMember(node: TSESTree.MemberExpression): Method[] {
    const owner = isTakenOut(node) ? this.#typeOf(node.object) : undefined;
    return owner ? this.#methodsOf(owner, node, node.property) : [];
  }

  inPattern(property: TSESTree.Property): Method[] {
    const pattern = property.parent;
    const assignment = pattern.parent.type === "AssignmentExpression" ? pattern.parent : undefined;
    const owner = this.#typeOf(assignment?.right ?? pattern);
    return owner ? this.#methodsOf(owner, property, property.key) : [];
  }

  #typeOf(node: TSESTree.Node): ts.Type | undefined {
    const typed = this.#nodes.get(node);
    return typed && this.#checker.getNonNullableType(this.#checker.getTypeAtLocation(typed));
  }

  #methodsOf(owner: ts.Type, node: TSESTree.MemberExpression | TSESTree.Property, key: TSESTree.Node): Method[] {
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
      return signatures.length > 0 ? { name, declarations: declared.map(declarationOf) } : [];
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
