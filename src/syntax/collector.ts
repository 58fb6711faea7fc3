import type { TSESTree } from "@typescript-eslint/utils";
import { callReferences, dynamicImportReferences, workerReferences } from "./calls.js";
import { commentReferences, type Comment } from "./comments.js";
import { mayImportByCall, mayImportByComment } from "./import-signs.js";
import { constantOf, nameIn, type Node, type NodeOf, type VisitorKeys } from "./nodes.js";
import { statementReference, type StatementClause, type ImportedName, type Reference } from "./reference.js";
import { walkVueTemplate } from "./vue-template.js";

type Reader<Of> = (node: Of, mayRenameRequire: boolean) => Reference[];

/** How each type of node can make references. */
const READERS: { readonly [Type in `${Node["type"]}`]?: Reader<NodeOf<Type>> } = {
  ImportDeclaration: importReferences,
  ExportNamedDeclaration: reexportReferences,
  ExportAllDeclaration: (node) =>
    staticReference(node.source, { isWhole: true, hasTypeKeyword: node.exportKind === "type" }),
  ImportExpression: dynamicImportReferences,
  TSImportEqualsDeclaration: importEqualsReferences,
  TSImportType: importTypeReferences,
  TSModuleDeclaration: declareModuleReferences,
  CallExpression: callReferences,
  NewExpression: workerReferences,
};
const ALL_TYPES = Object.keys(READERS);
/** A file has many calls, and few files import by one. So calls are visited only where the text suggests it. */
const TYPES_BUT_CALLS = ALL_TYPES.filter((type) => type !== "CallExpression" && type !== "NewExpression");

/** Gathers a file's references from whoever walks its tree: ESLint, or the walk over oxc's. */
export class Collector {
  /** The statement or expression that made each reference. `finish` fills it. */
  readonly nodes: Map<Reference, Node> = new Map();
  /** By node type. A listener only notes the node. `finish` reads it later, once every node's `parent` is set. */
  readonly listeners: Record<string, (node: Node) => void> = {};
  readonly #text: string;
  readonly #visited: Node[] = [];

  constructor(text: string) {
    const note = (node: Node): void => void this.#visited.push(node);
    this.#text = text;
    for (const type of mayImportByCall(text) ? ALL_TYPES : TYPES_BUT_CALLS) this.listeners[type] = note;
  }

  /** ESLint walks only the scripts of a Vue file, but its template may hold an `import()` too. */
  walkVueTemplate(program: Node, keys: VisitorKeys): void {
    walkVueTemplate(program, keys, (node) => this.listeners[node.type]?.(node));
  }

  /** The references in the nodes that were visited, and then those in comments. Call it after the walk. */
  finish(getComments: () => readonly Comment[]): Reference[] {
    const mayRenameRequire = "CallExpression" in this.listeners && this.#text.includes("createRequire");
    const references: Reference[] = [];
    for (const node of this.#visited) {
      for (const reference of (READERS[node.type] as Reader<Node>)(node, mayRenameRequire)) {
        references.push(reference);
        this.nodes.set(reference, node);
      }
    }
    return mayImportByComment(this.#text) ? references.concat(getComments().flatMap(commentReferences)) : references;
  }
}

function staticReference(source: Node | null | undefined, clause: StatementClause): Reference[] {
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
  const clause = { isWhole: true, hasTypeKeyword: importKind === "type" };
  return staticReference(moduleReference.expression, clause).map((reference) => ({ ...reference, loader: "require" }));
}

function importTypeReferences(node: TSESTree.TSImportType): Reference[] {
  let qualifier: Node | null = node.qualifier;
  while (qualifier?.type === "TSQualifiedName") qualifier = qualifier.left;
  const names = qualifier?.type === "Identifier" ? [{ name: qualifier.name, typeOnly: true }] : [];
  // Older parsers have the specifier in `argument`.
  const source = (node.source ?? node.argument) as Node;
  const literal = source.type === "TSLiteralType" ? source.literal : source;
  return staticReference(literal, { names, isWhole: names.length === 0, hasTypeKeyword: true });
}

function declareModuleReferences({ id }: TSESTree.TSModuleDeclaration): Reference[] {
  if (id.type !== "Literal" || id.value.includes("*")) return [];
  return staticReference(id, { hasTypeKeyword: true }).map((reference) => ({ ...reference, declares: true }));
}
