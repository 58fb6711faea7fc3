// Parses files other than the one that ESLint is on.
import type { TSESTree } from "@typescript-eslint/utils";
import type * as Oxc from "oxc-parser";
import { mayImportByCall } from "./calls.js";
import { Collector } from "./collector.js";
import type { Comment } from "./comments.js";
import { MAX_NESTING, mayNestTooDeeply } from "./nesting.js";
import { walk, type Node, type VisitorKeys } from "./nodes.js";
import { loadOxc } from "./oxc.js";
import { statementReference, type ImportedName, type Reference } from "./reference.js";
import type { Script } from "./script.js";
import { measureTree } from "./tree-depth.js";

/** oxc hands a tree over as JSON, or by raw transfer, which is three times as fast once it has cost 50 ms to start. */
const TREES_BEFORE_RAW = 100;
let treesParsed = 0;

/** CommonJS and Astro allow a `return` outside a function. */
const TOP_LEVEL_RETURN = "1108";

/** Text that may hold a form of import, other than a call, that oxc's list of import and export statements leaves out. */
const BEYOND_STATEMENTS = new RegExp(
  [
    /\bimport\s*[(/]/,
    /\bmodule\s*(?:["'][^\s;]|\/[*/])|@import\s|<reference\s/,
    /\b(?:export|type)\s*(?:\{\s*[}/]|\/[*/])/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export interface Tree {
  readonly program: TSESTree.Program;
  readonly keys: VisitorKeys;
  readonly references: readonly Reference[];
  /** The statement or expression that makes each reference. */
  readonly nodes: ReadonlyMap<Reference, Node>;
  readonly assignments: readonly TSESTree.AssignmentExpression[];
}

/** False if every import in a text is a plain `import` or `export … from` statement. */
export function mayHoldOtherImports(text: string): boolean {
  return mayImportByCall(text) || BEYOND_STATEMENTS.test(text);
}

/** The result, or a problem that completes a sentence about the file. Without a tree, only `module` is cheap to read. */
function parse(script: Script, { withTree }: { withTree: boolean }): Oxc.ParseResult | string {
  const { code, language } = script;
  if (mayNestTooDeeply(code, language.endsWith("x"))) {
    const { depth, errors } = measureTree(script);
    const problem =
      depth > MAX_NESTING ? `nests deeper than ${MAX_NESTING.toLocaleString("en")} levels` : problemIn(code, errors);
    if (problem !== undefined) return problem;
  }
  const oxc = loadOxc();
  const options = { lang: language, sourceType: "unambiguous", preserveParens: false, range: withTree } as const;
  const isRaw = withTree && ++treesParsed > TREES_BEFORE_RAW && oxc.rawTransferSupported();
  let result: Oxc.ParseResult;
  try {
    result = oxc.parseSync("file", code, { ...options, rawTransfer: isRaw });
  } catch {
    // Raw transfer throws on a chain of 9,000 `+` and under `ulimit -v`.
    result = oxc.parseSync("file", code, options);
  }
  return problemIn(code, result.errors) ?? result;
}

function problemIn(code: string, errors: readonly Oxc.OxcError[]): string | undefined {
  const error = errors.find(
    ({ severity, code: id }) => (severity as string) === "Error" && id?.name !== TOP_LEVEL_RETURN,
  );
  if (!error) return undefined;
  return `cannot be parsed (line ${code.slice(0, error.labels[0]?.start ?? 0).split("\n").length}: ${error.message})`;
}

export function parseTree(script: Script): Tree | string {
  const result = parse(script, { withTree: true });
  if (typeof result === "string") return result;
  const program = result.program as unknown as TSESTree.Program;
  const keys = loadOxc().visitorKeys;
  const collector = new Collector(script.code);
  const assignments: TSESTree.AssignmentExpression[] = [];
  walk(program, keys, (node) => {
    if (node.type === "AssignmentExpression") assignments.push(node);
    else collector.listeners[node.type]?.(node);
  });
  const references = [...collector.finish(() => commentsIn(result)), ...script.external].sort(
    (a, b) => a.span[0] - b.span[0],
  );
  return { program, keys, references, nodes: collector.nodes, assignments };
}

function commentsIn({ comments }: Oxc.ParseResult): Required<Comment>[] {
  return comments.map((each) => ({ ...each, range: [each.start, each.end] }));
}

export function parseComments(script: Script): Required<Comment>[] | string {
  const result = parse(script, { withTree: false });
  return typeof result === "string" ? result : commentsIn(result);
}

/** The same references as the tree gives, from the module record where that is enough: it costs a quarter. */
export function parseReferences(script: Script): readonly Reference[] | string {
  if (script.external.length > 0 || mayHoldOtherImports(script.code)) {
    const tree = parseTree(script);
    return typeof tree === "string" ? tree : tree.references;
  }
  const result = parse(script, { withTree: false });
  return typeof result === "string" ? result : referencesInRecord(result.module);
}

/** The names that a file exports from declarations of its own, as `export class Cart` does. The module record has them. */
export function parseDeclaredNames(script: Script): ReadonlySet<string> | string {
  const result = parse(script, { withTree: false });
  if (typeof result === "string") return result;
  const entries = result.module.staticExports.flatMap((statement) => statement.entries);
  return new Set(entries.flatMap(({ moduleRequest, exportName }) => (moduleRequest ? [] : (exportName.name ?? []))));
}

interface RecordEntry {
  readonly importName: { readonly kind: string; readonly name: string | null };
  readonly isType: boolean;
}

function referencesInRecord({ staticImports, staticExports }: Oxc.EcmaScriptModule): Reference[] {
  const references = staticImports.map(({ moduleRequest, entries }) => recordReference(moduleRequest, entries));
  // The record lists `import a from "x"; export { a }` as an export from "x" too.
  const imported = new Set(references.map(({ span }) => span[0]));
  for (const { entries } of staticExports) {
    const request = entries[0]?.moduleRequest;
    if (request && !imported.has(request.start)) references.push(recordReference(request, entries));
  }
  return references.sort((a, b) => a.span[0] - b.span[0]);
}

function recordReference({ value, start, end }: Oxc.ValueSpan, entries: readonly RecordEntry[]): Reference {
  const names: ImportedName[] = [];
  for (const { importName, isType } of entries) {
    if (importName.kind === "Name" || importName.kind === "Default")
      names.push({ name: importName.name ?? "default", typeOnly: isType });
  }
  const isWhole = names.length < entries.length;
  const hasTypeKeyword = isWhole && entries.every(({ isType }) => isType);
  return statementReference(value, [start, end], { names, isWhole, hasTypeKeyword });
}
