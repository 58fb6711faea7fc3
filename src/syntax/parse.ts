// Parses files other than the one that ESLint is on.
import type { TSESTree } from "@typescript-eslint/utils";
import type * as Oxc from "oxc-parser";
import { Collector } from "./collector.js";
import type { Comment } from "./comments.js";
import { partWithImports } from "./import-signs.js";
import { MAX_NESTING, mayNestTooDeeply } from "./nesting.js";
import { walk, type Node, type VisitorKeys } from "./nodes.js";
import { openingImportsOf } from "./opening-imports.js";
import { loadOxc } from "./oxc.js";
import type { Reference } from "./reference.js";
import type { Script } from "./script.js";
import { measureTree } from "./tree-depth.js";

/** oxc hands a tree over as JSON, or by raw transfer, which is three times as fast but costs 0.1 s to start and warm up. */
const CHARACTERS_BEFORE_RAW = 2_000_000;
let charactersParsed = 0;

/** CommonJS and Astro allow a `return` outside a function. */
const TOP_LEVEL_RETURN = "1108";

export interface Tree {
  readonly program: TSESTree.Program;
  readonly keys: VisitorKeys;
  readonly references: readonly Reference[];
  /** The statement or expression that makes each reference. */
  readonly nodes: ReadonlyMap<Reference, Node>;
  readonly assignments: readonly TSESTree.AssignmentExpression[];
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
  const isRaw = withTree && (charactersParsed += code.length) > CHARACTERS_BEFORE_RAW && oxc.rawTransferSupported();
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

/** The same references as the tree gives, or the same problem. Most files need no tree for that. */
export function parseReferences(script: Script): readonly Reference[] | string {
  const skimmed = referencesInPart(script);
  if (!skimmed) return referencesInTree(script);
  const result = parse(script, { withTree: false });
  return typeof result === "string" ? result : skimmed;
}

/** As `parseReferences`, but it parses as little as it can, and so may pass over a syntax error after the imports. */
export function skimReferences(script: Script): readonly Reference[] | string {
  return referencesInPart(script) ?? referencesInTree(script);
}

/** Undefined if it takes the whole file to know them. */
function referencesInPart(script: Script): readonly Reference[] | undefined {
  const { code, external } = script;
  if (external.length > 0) return undefined;
  const opening = openingImportsOf(code);
  const part = partWithImports(code, opening.end);
  if (part === undefined) return opening.references;
  const tree = part === code ? undefined : parseTree({ ...script, code: part });
  return typeof tree === "object" ? tree.references : undefined;
}

function referencesInTree(script: Script): readonly Reference[] | string {
  const tree = parseTree(script);
  return typeof tree === "string" ? tree : tree.references;
}

/** The names that a file exports from declarations of its own, as `export class Cart` does. The module record has them. */
export function parseDeclaredNames(script: Script): ReadonlySet<string> | string {
  const result = parse(script, { withTree: false });
  if (typeof result === "string") return result;
  const entries = result.module.staticExports.flatMap((statement) => statement.entries);
  return new Set(entries.flatMap(({ moduleRequest, exportName }) => (moduleRequest ? [] : (exportName.name ?? []))));
}
