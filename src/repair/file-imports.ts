import type { TSESLint } from "@typescript-eslint/utils";
import { isComponent, isSource, isTypeScript } from "../base/file-kinds.js";
import { getOrAdd } from "../base/maps.js";
import type { Architecture } from "../graph/architecture.js";
import { soleFileOf } from "../graph/routes.js";
import type { PlacedFile } from "../graph/target.js";
import { isRelative } from "../resolve/specifier.js";
import type { Code } from "../rules/rule.js";
import type { Node } from "../syntax/nodes.js";
import type { Reference } from "../syntax/reference.js";
import { scriptOf, type Script } from "../syntax/script.js";
import { findImportUses, hasTypeKeyword, usesOf, type ImportUses, type Usage } from "../syntax/usage.js";
import { hasRoom } from "./join.js";
import { stepFor } from "./load-order.js";
import type { Source, Statement } from "./rewrite.js";

/** An import or export statement with a specifier. */
export interface Import {
  readonly node: Node;
  readonly reference: Reference;
}

export interface JoinableImport extends Import {
  readonly node: Statement;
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

/** What the edits of one file need to know of all its imports. Each part is worked out once, on first need. */
export class FileImports {
  readonly source: Source;
  readonly from: PlacedFile;
  readonly code: Code;
  readonly #architecture: Architecture;
  readonly #filename: string;
  readonly #reported: ReadonlySet<Reference | undefined>;
  readonly #known: Map<string, unknown> = new Map();

  constructor(
    context: Readonly<TSESLint.RuleContext<string, []>>,
    architecture: Architecture,
    from: PlacedFile,
    code: Code,
    reported: ReadonlySet<Reference | undefined>,
  ) {
    this.source = context.sourceCode;
    this.from = from;
    this.#filename = context.filename;
    this.#architecture = architecture;
    this.code = code;
    this.#reported = reported;
  }

  #once<Value>(name: string, compute: () => Value): Value {
    return getOrAdd(this.#known, name, compute) as Value;
  }

  get #script(): Script {
    return this.#once("script", () => scriptOf(this.#filename, this.code.text));
  }

  get #uses(): ImportUses {
    return this.#once("uses", () => findImportUses(this.code, this.#script));
  }

  get isTypeScript(): boolean {
    return this.#script.language !== "jsx";
  }

  /** How the file uses each name of a statement. */
  usagesIn(statement: Statement, reference: Reference): Usage[] {
    // JavaScript has only values, and ESLint knows already that a name is used. That spares a walk over the file.
    const isUsed = (node: Node): boolean => Boolean(this.source.getDeclaredVariables(node)[0]?.references.length);
    if (!this.isTypeScript && statement.specifiers.every(isUsed)) return statement.specifiers.map(() => "value");
    return usesOf(this.#uses, reference)!.names.map(({ usage }, index) =>
      usage === "unused" && this.#wordsInTags.has(this.source.getText(statement.specifiers[index]!.local))
        ? "type"
        : usage,
    );
  }

  /** The words in comments with a tag, as in `@type {Store}`. */
  get #wordsInTags(): ReadonlySet<string> {
    return this.#once("words", () => {
      const tagged = this.source.getAllComments().filter(({ value }) => value.includes("@"));
      return new Set(tagged.flatMap(({ value }) => value.split(/[^\p{ID_Continue}$]+/u)));
    });
  }

  /** Whether its relative imports of code have an extension. Undefined if it has none. */
  get writesExtensions(): boolean | undefined {
    const endings = this.#once("endings", () => {
      const relative = this.#all
        .map(({ reference }) => reference)
        .filter(({ specifier, typeOnly }) => isRelative(specifier) && !typeOnly);
      return new Set(relative.filter((each) => this.fileOf(each)).map(({ specifier }) => isSource(specifier)));
    });
    return endings.size === 0 ? undefined : !endings.has(false);
  }

  /** Without any import or export, TypeScript would make the file's declarations global. */
  isAllThatMakesAModule(statement: Statement): boolean {
    const body = this.source.ast.body as Node[];
    if (
      !isTypeScript(this.#filename) ||
      body.some((node) => node !== statement && /^(?:TS)?(?:Import|Export)/.test(node.type))
    )
      return false;
    return (
      body.some((node) => node !== statement && node.type.endsWith("Declaration")) || /\bawait\b/.test(this.source.text)
    );
  }

  fileOf(reference: Reference): PlacedFile | undefined {
    return soleFileOf(this.#architecture.targetsFrom(this.from)(reference));
  }

  /** The real paths of all project files that an import leads to, or the name of a package that may have an effect. */
  pathsOf(reference: Reference): string[] {
    const targets = this.#architecture.targetsFrom(this.from)(reference);
    return targets.flatMap((target) => stepFor(this.#architecture, this.from.absolute, target) ?? []);
  }

  /** The files that a statement loads. There are none if the compiler erases it. */
  loadedBy(reference: Reference): string[] {
    return this.#architecture.loads.runs(this.from, reference, () => this.#uses) ? this.pathsOf(reference) : [];
  }

  /** An import that stays as it is, and that could take names of `statement`. `kind` is from `kindOf`. */
  hostFor(statement: Statement, kind: string): JoinableImport | undefined {
    const hosts = this.#once("hosts", () => {
      const byKind = new Map<string, JoinableImport[]>();
      for (const { node, reference } of this.#all) {
        if (
          this.#reported.has(reference) ||
          !isStatementWithNames(node) ||
          !isPlain(node) ||
          !hasRoom(this.source, node)
        )
          continue;
        const file = this.fileOf(reference);
        if (file) getOrAdd(byKind, kindOf(node, file, hasTypeKeyword(node)), () => []).push({ node, reference });
      }
      return byKind;
    });
    const isInReach = ({ node }: Import): boolean => {
      // Compiled to CommonJS, an import is not hoisted above the code before it.
      if (node.range[0] > statement.range[0] && this.#codeBefore(node) !== this.#codeBefore(statement)) return false;
      // The two scripts of a component have a scope each.
      const [start, end] = [node.range[0], statement.range[0]].sort((a, b) => a - b);
      return (
        node.parent === statement.parent &&
        !(isComponent(this.#filename) && this.source.text.slice(start, end).includes("</script"))
      );
    };
    return hosts.get(kind)?.find(isInReach);
  }

  /**
   * What the imports around one load, as far as no fix changes them: all before it, and those after it up to the next that
   * is reported. So what one fix relies on, no other fix of the same run takes away or moves.
   */
  settledAround(reference: Reference): { before: string[]; after: string[] } {
    const { loaded, around } = this.#once("settled", () => {
      const known = { loaded: [] as string[], around: new Map<Reference, { start: number; end: number }>() };
      let open: { start: number; end: number } | undefined;
      for (const { reference: each } of this.#all) {
        const start = known.loaded.length;
        if (this.#reported.has(each)) known.around.set(each, (open = { start, end: start }));
        else {
          known.loaded.push(...this.loadedBy(each));
          if (open) open.end = known.loaded.length;
        }
      }
      return known;
    });
    const { start, end } = around.get(reference)!;
    return { before: loaded.slice(0, start), after: loaded.slice(start, end) };
  }

  /** The last statement before one that is no import. */
  #codeBefore(statement: Node): Node | undefined {
    const byStatement = this.#once("code", () => {
      const imports = new Set(this.#all.map(({ node }) => node));
      let last: Node | undefined;
      return new Map((this.source.ast.body as Node[]).map((node) => [node, imports.has(node) ? last : (last = node)]));
    });
    return byStatement.get(statement);
  }

  get #all(): readonly Import[] {
    return this.#once("all", () =>
      [...this.code.nodes]
        .filter(([, { type }]) => /^(?:Import|Export\w+)Declaration$/.test(type))
        .map(([reference, node]) => ({ node, reference })),
    );
  }
}

/** Statements of one kind can be one statement. */
export function kindOf({ type }: Statement, file: PlacedFile | undefined, isType: boolean): string {
  return `${type} ${isType} ${file?.absolute}`;
}
