import type { TSESTree } from "@typescript-eslint/utils";
import { callReferences, dynamicImportReferences, mayImportByCall, workerReferences } from "./calls.js";
import { commentReferences, mayHoldReference, type Comment } from "./comments.js";
import { constantOf, nameIn, walk, type Node, type VisitorKeys } from "./nodes.js";
import { statementReference, type Clause, type ImportedName, type Reference } from "./reference.js";

export type Listeners = {
  readonly [Type in Node["type"] as `${Type}`]?: (node: Extract<Node, { type: Type }>) => void;
};

/** The ways from a Vue template to its expressions. */
const VUE_TEMPLATE_KEYS: VisitorKeys = {
  VElement: ["startTag", "children"],
  VStartTag: ["attributes"],
  VAttribute: ["value"],
  VExpressionContainer: ["expression"],
  VOnExpression: ["body"],
  VForExpression: ["right"],
};

/** Gathers a file's references from whoever walks its tree: ESLint, or the walk over oxc's. */
export class Collector {
  /** The statement or expression that made each reference. */
  readonly nodes: Map<Reference, Node> = new Map();
  readonly listeners: Listeners;

  constructor(text: string) {
    const mayCall = mayImportByCall(text);
    const mayRenameRequire = mayCall && text.includes("createRequire");
    const add = (node: Node, references: readonly Reference[]): void => {
      for (const reference of references) this.nodes.set(reference, node);
    };
    const listeners: { -readonly [Type in keyof Listeners]: Listeners[Type] } = {
      ImportDeclaration: (node): void => add(node, importReferences(node)),
      ExportNamedDeclaration: (node): void => add(node, reexportReferences(node)),
      ExportAllDeclaration: (node): void =>
        add(node, staticReference(node.source, { isWhole: true, hasTypeKeyword: node.exportKind === "type" })),
      ImportExpression: (node): void => add(node, dynamicImportReferences(node)),
      TSImportEqualsDeclaration: (node): void => add(node, importEqualsReferences(node)),
      TSImportType: (node): void => add(node, importTypeReferences(node)),
      TSModuleDeclaration: (node): void => add(node, declareModuleReferences(node)),
    };
    // A file has many calls, and few files have one that imports.
    if (mayCall) {
      listeners.CallExpression = (node): void => add(node, callReferences(node, mayRenameRequire));
      listeners.NewExpression = (node): void => add(node, workerReferences(node));
    }
    this.listeners = listeners;
  }

  /** Walks a tree that ESLint does not: oxc's, or a Vue template. */
  walk(root: Node, keys: VisitorKeys): void {
    const listeners = this.listeners as Record<string, ((node: Node) => void) | undefined>;
    // Listeners look at the nodes around their own, so every parent is set before the first one runs.
    const heard: Node[] = [];
    walk(root, keys, (node) => void (listeners[node.type] && heard.push(node)));
    for (const node of heard) listeners[node.type]!(node);
  }

  /** ESLint walks only the scripts of a Vue file, but its template may hold an `import()` too. */
  walkVueTemplate({ templateBody }: Node & { templateBody?: Node }, keys: VisitorKeys): void {
    if (templateBody) this.walk(templateBody, { ...keys, ...VUE_TEMPLATE_KEYS });
  }

  /** All references in source order. Call it after the walk. */
  finish(comments: readonly Comment[], external: readonly Reference[]): Reference[] {
    const references = [...this.nodes.keys(), ...external];
    for (const comment of comments) if (mayHoldReference(comment)) references.push(...commentReferences(comment));
    return references.sort((a, b) => a.span[0] - b.span[0]);
  }
}

function staticReference(source: Node | null | undefined, clause: Clause): Reference[] {
  const specifier = source?.type === "Literal" ? String(source.value) : constantOf(source);
  return source && specifier !== undefined ? [statementReference(specifier, source.range, clause)] : [];
}

// Flow's parsers also know `import typeof`.
function isTypeKind(kind: string | undefined | null): boolean {
  return kind === "type" || kind === "typeof";
}

function importReferences(node: TSESTree.ImportDeclaration): Reference[] {
  const hasTypeKeyword = isTypeKind(node.importKind);
  const names: ImportedName[] = [];
  for (const specifier of node.specifiers) {
    if (specifier.type === "ImportDefaultSpecifier") names.push({ name: "default", typeOnly: hasTypeKeyword });
    if (specifier.type !== "ImportSpecifier") continue;
    names.push({ name: nameIn(specifier.imported), typeOnly: hasTypeKeyword || isTypeKind(specifier.importKind) });
  }
  return staticReference(node.source, { names, isWhole: names.length < node.specifiers.length, hasTypeKeyword });
}

function reexportReferences(node: TSESTree.ExportNamedDeclaration): Reference[] {
  if (!node.source) return [];
  const hasTypeKeyword = node.exportKind === "type";
  const names = node.specifiers.map(({ local, exportKind }) => ({
    // Babel's `export name from` has no local name.
    name: local ? nameIn(local) : "default",
    typeOnly: hasTypeKeyword || exportKind === "type",
  }));
  return staticReference(node.source, { names, hasTypeKeyword });
}

function importEqualsReferences({ moduleReference, importKind }: TSESTree.TSImportEqualsDeclaration): Reference[] {
  if (moduleReference.type !== "TSExternalModuleReference") return [];
  const references = staticReference(moduleReference.expression, {
    isWhole: true,
    hasTypeKeyword: importKind === "type",
  });
  return references.map((reference) => ({ ...reference, loader: "require" }));
}

function importTypeReferences(node: TSESTree.TSImportType): Reference[] {
  let qualifier: Node | null = node.qualifier;
  while (qualifier?.type === "TSQualifiedName") qualifier = qualifier.left;
  const names = qualifier?.type === "Identifier" ? [{ name: qualifier.name, typeOnly: true }] : [];
  // Older parsers have the specifier in `argument`.
  const source = (node.source ?? node.argument) as Node;
  return staticReference(source.type === "TSLiteralType" ? source.literal : source, {
    names,
    isWhole: names.length === 0,
    hasTypeKeyword: true,
  });
}

function declareModuleReferences({ id }: TSESTree.TSModuleDeclaration): Reference[] {
  if (id.type !== "Literal" || id.value.includes("*")) return [];
  return staticReference(id, { hasTypeKeyword: true }).map((reference) => ({ ...reference, declares: true }));
}
