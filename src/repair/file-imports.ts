import type { Architecture } from "../architecture/architecture.js";
import type { PlacedFile } from "../architecture/placed.js";
import { isComponent, isSource, isTypeScript } from "../base/file-kinds.js";
import { groupBy, once } from "../base/maps.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { runsOnLoad } from "../graph/erasure.js";
import { solePathOf } from "../graph/target.js";
import { isRelative } from "../resolve/specifier.js";
import type { Node } from "../syntax/nodes.js";
import { parseTree, type Code } from "../syntax/parse.js";
import type { Reference } from "../syntax/reference.js";
import { scriptOf } from "../syntax/script.js";
import type { Breach } from "../rules/rule.js";
import { isPlainlyUsedIn } from "../syntax/mentions.js";
import { hasTypeKeyword, usesOf, type Usage } from "../syntax/usage.js";
import { hasRoom } from "./join.js";
import { loadedBehind } from "./load-order.js";
import type { NameNode, Statement } from "./rewrite.js";
import { Source } from "./source.js";

/** An import or export statement with a specifier. */
export interface ImportStatement<Type extends Node = Node> {
  readonly node: Type;
  readonly reference: Reference;
}

/** A statement that is to be rewritten. */
export interface Rewritten extends ImportStatement<Statement> {
  readonly architecture: Architecture;
  readonly imports: FileImports;
}

/** One reported statement, and all that its edits are worked out from. */
export interface Reported extends Rewritten {
  readonly breach: Breach;
  readonly file: FileToCheck;
}

export function isStatementWithNames(node: Node | undefined): node is Statement {
  return (node?.type === "ImportDeclaration" || node?.type === "ExportNamedDeclaration") && node.specifiers.length > 0;
}

/** Attributes, queries and loaders make an import mean something other than the file's exports. */
export function isPlain(statement: Statement): boolean {
  return (
    !statement.attributes?.length && !/[!?]/.test(statement.source.value) && !("phase" in statement && statement.phase)
  );
}

/** A key that is the same for statements that could be merged into one. */
export function kindOf({ type }: Statement, path: string | undefined, isType: boolean): string {
  return `${type} ${isType} ${path}`;
}

/** The tree of a script up to its last import statement, which is much quicker to get than the whole. */
export function openingOf(path: string, text: string, references: readonly Reference[]): Code | undefined {
  const end = references.findLast(({ loader }) => loader === "static")?.span[1];
  const tree = parseTree(scriptOf(path, text.slice(0, (end ?? 0) + text.slice(end).search(/$/m))));
  return typeof tree === "string" ? undefined : { ...tree, text, isOpening: true };
}

/** What the edits of one file need to know of all its imports. */
export class FileImports {
  readonly from: PlacedFile;
  readonly absolute: string;
  readonly code: Code;
  readonly source: Source;
  readonly isTypeScript: boolean;
  readonly #architecture: Architecture;
  readonly #reported: ReadonlySet<Reference>;
  readonly #all: readonly ImportStatement[];

  constructor(architecture: Architecture, path: string, code: Code, reported: ReadonlySet<Reference>) {
    this.from = architecture.file(path);
    this.absolute = path;
    this.code = code;
    this.source = new Source(code.text, code.comments());
    this.isTypeScript = scriptOf(path, code.text).language !== "jsx";
    this.#architecture = architecture;
    this.#reported = reported;
    this.#all = [...code.nodes]
      .filter(([, { type }]) => /^(?:Import|Export\w+)Declaration$/.test(type))
      .map(([reference, node]) => ({ node, reference }));
  }

  /** How the file uses one name of a statement. */
  usageOf({ node: statement, reference }: ImportStatement<Statement>, name: NameNode): Usage {
    // Only the imports were parsed, so assume the usage that allows the most edits.
    if (this.code.isOpening) return "type";
    const uses = this.#architecture.sources.importUsesIn(this);
    const index = (statement.specifiers as NameNode[]).indexOf(name);
    const usage = (uses && usesOf(uses, reference))?.names[index]?.usage ?? "value";
    return usage === "unused" && this.#wordsInTags().has(this.source.textOf(name.local)) ? "type" : usage;
  }

  /** Whether the text alone shows that a name of a statement is in use. */
  isPlainlyUsed(statement: Statement): boolean {
    const rest = this.code.text.slice(statement.range[1]);
    return (
      statement.type !== "ImportDeclaration" ||
      statement.specifiers.some(({ local }) => isPlainlyUsedIn(rest, local.name))
    );
  }

  /** The words in comments with a tag, as in `@type {Store}`. */
  readonly #wordsInTags = once(() => {
    const tagged = this.source.comments.filter(({ value }) => value.includes("@"));
    return new Set(tagged.flatMap(({ value }) => value.split(/[^\p{ID_Continue}$]+/u)));
  });

  /** Whether its relative imports of code have an extension. Undefined if it has none. */
  readonly writesExtensions = once((): boolean | undefined => {
    const relative = this.#all
      .map(({ reference }) => reference)
      .filter((each) => isRelative(each.specifier) && !each.typeOnly && this.pathOf(each));
    return relative.length === 0 ? undefined : relative.every(({ specifier }) => isSource(specifier));
  });

  /** Without any import or export, TypeScript would make the file's declarations global. */
  isAllThatMakesAModule(statement: Node): boolean {
    const others = (this.code.program.body as Node[]).filter((node) => node !== statement);
    if (!isTypeScript(this.absolute) || others.some(({ type }) => /^(?:TS)?(?:Import|Export)/.test(type))) return false;
    return others.some(({ type }) => type.endsWith("Declaration")) || /\bawait\b/.test(this.code.text);
  }

  /** The one source file that a reference leads to. */
  pathOf(reference: Reference): string | undefined {
    return solePathOf(this.#architecture.targetsFrom(this.absolute)(reference));
  }

  /** The paths and package names that a reference would load if it ran. */
  loadedBehind(reference: Reference): string[] {
    const { graph } = this.#architecture;
    return loadedBehind(graph, this.absolute, this.#architecture.targetsFrom(this.absolute)(reference));
  }

  /** As `loadedBehind`, but empty if the compiler erases the statement. */
  loadedBy(reference: Reference): string[] {
    return runsOnLoad(this.#architecture.graph, this, reference) ? this.loadedBehind(reference) : [];
  }

  /** An import that stays as it is, and that could take names of `statement`. `kind` is from `kindOf`. */
  receiverFor(statement: Statement, kind: string): ImportStatement<Statement> | undefined {
    const isInReach = ({ node }: ImportStatement): boolean => {
      const between = [node.range[0], statement.range[0]].sort((a, b) => a - b);
      // The two scripts of a component have a scope each.
      if (isComponent(this.absolute) && this.code.text.slice(...between).includes("</script")) return false;
      // Compiled to CommonJS, an import is not hoisted above the code before it.
      const isHoisted =
        node.range[0] < statement.range[0] || this.#codeBefore().get(node) === this.#codeBefore().get(statement);
      return isHoisted && node.parent === statement.parent;
    };
    return this.#receiversByKind().get(kind)?.find(isInReach);
  }

  readonly #receiversByKind = once(() => {
    const receivers = this.#all.flatMap(({ node, reference }) => {
      const isOpen = !this.#reported.has(reference) && isStatementWithNames(node) && isPlain(node);
      return isOpen && hasRoom(this.source, node) && this.pathOf(reference) ? { node, reference } : [];
    });
    return groupBy(receivers, ({ node, reference }) => kindOf(node, this.pathOf(reference), hasTypeKeyword(node)));
  });

  /** For each statement, the last one before it that is no import. */
  readonly #codeBefore = once(() => {
    const imports = new Set(this.#all.map(({ node }) => node));
    let last: Node | undefined;
    return new Map((this.code.program.body as Node[]).map((node) => [node, imports.has(node) ? last : (last = node)]));
  });

  /**
   * What the unreported imports load: all those before a reference, and those after it up to the next reported one. No
   * other fix of the same run removes or moves these, so a fix can rely on them.
   */
  settledAround(reference: Reference): { before: string[]; after: string[] } {
    const all = this.#all.map((each) => each.reference);
    const index = all.indexOf(reference);
    const next = all.findIndex((each, position) => position > index && this.#reported.has(each));
    const loadedBy = (some: readonly Reference[]): string[] =>
      some.flatMap((each) => (this.#reported.has(each) ? [] : this.loadedBy(each)));
    return { before: loadedBy(all.slice(0, index)), after: loadedBy(all.slice(index, next < 0 ? undefined : next)) };
  }
}
