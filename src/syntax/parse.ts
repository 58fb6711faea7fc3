// Parses files with oxc.
import type { TSESTree } from "@typescript-eslint/utils";
import type * as Oxc from "oxc-parser";
import { lineAt } from "../base/text.js";
import { Collector } from "./collector.js";
import type { Comment } from "./comments.js";
import { partWithImports } from "./import-signs.js";
import { MAX_NESTING, mayNestTooDeeply } from "./nesting.js";
import { walk, type Node, type VisitorKeys } from "./nodes.js";
import { openingImportsOf } from "./opening-imports.js";
import { loadOxc } from "./oxc.js";
import { inTextOrder, type Reference } from "./reference.js";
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
  readonly comments: () => readonly Comment[];
}

/** A file's text and its syntax tree, from ESLint's parser or from oxc. */
export interface Code extends Pick<Tree, "program" | "keys" | "nodes" | "comments"> {
  readonly text: string;
  /** Set if the tree ends after the last import statement. */
  readonly isOpening?: boolean;
  /** What ESLint's parser offers for type information. */
  readonly parserServices?: object;
}

/**
 * The result, or a problem such as "cannot be parsed (…)", which follows the file's name in a message. Without
 * `withTree`, read only `module` and `comments`: `program` is built on first use, which is slow.
 */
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
  if (withTree) charactersParsed += code.length;
  const isRaw = withTree && charactersParsed > CHARACTERS_BEFORE_RAW && oxc.rawTransferSupported();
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
  return `cannot be parsed (line ${lineAt(code, error.labels[0]?.start ?? 0)}: ${error.message})`;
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
  const comments = (): Comment[] => commentsIn(result);
  const references = inTextOrder([...collector.finish(comments), ...script.external]);
  return { program, keys, references, nodes: collector.nodes, assignments, comments };
}

function commentsIn({ comments }: Oxc.ParseResult): Comment[] {
  return comments.map((each) => ({ ...each, range: [each.start, each.end] }));
}

export function parseComments(script: Script): Comment[] | string {
  const result = parse(script, { withTree: false });
  return typeof result === "string" ? result : commentsIn(result);
}

/** The same references as the tree gives. It parses as little as it can, and so may pass over a later syntax error. */
export function skimReferences(script: Script): readonly Reference[] | string {
  const { code, external } = script;
  const opening = openingImportsOf(code);
  const part = external.length > 0 ? code : partWithImports(code, opening.end);
  if (part === undefined) return opening.references;
  const ofPart = part === code ? undefined : parseTree({ ...script, code: part });
  const tree = typeof ofPart === "object" ? ofPart : parseTree(script);
  return typeof tree === "string" ? tree : tree.references;
}

/** A file's exports as oxc lists them without building a tree, which is far quicker. */
export interface OwnExports {
  /** Those that it declares itself, as `export class Cart` does. */
  readonly names: ReadonlySet<string>;
  /** Set if it exports an import, or an expression that may be one. */
  readonly mayReexport: boolean;
}

export function parseOwnExports(script: Script): OwnExports | string {
  const result = parse(script, { withTree: false });
  if (typeof result === "string") return result;
  const { staticExports, staticImports } = result.module;
  const exported = staticExports.flatMap((statement) => statement.entries);
  const imported = new Set(staticImports.flatMap(({ entries }) => entries.map(({ localName }) => localName.value)));
  return {
    names: new Set(exported.flatMap(({ moduleRequest, exportName }) => (moduleRequest ? [] : (exportName.name ?? [])))),
    mayReexport: exported.some(
      ({ moduleRequest, localName: { name } }) => moduleRequest || name === null || imported.has(name),
    ),
  };
}

export interface ExportedNames {
  readonly names: readonly { readonly name: string; readonly isType: boolean }[];
  /** The specifier of each `export *`. */
  readonly stars: readonly string[];
}

/** All that a file exports, also from other files. */
export function parseExportedNames(script: Script): ExportedNames | string {
  const result = parse(script, { withTree: false });
  if (typeof result === "string") return result;
  const exported = result.module.staticExports.flatMap((statement) => statement.entries);
  const isStar = ({ exportName }: Oxc.StaticExportEntry): boolean => (exportName.kind as string) === "None";
  return {
    names: exported
      .filter((each) => !isStar(each))
      .map(({ exportName, isType }) => ({ name: exportName.name ?? "default", isType })),
    stars: exported.filter(isStar).flatMap(({ moduleRequest }) => moduleRequest?.value ?? []),
  };
}
