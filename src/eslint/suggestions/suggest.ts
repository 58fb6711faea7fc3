// Works out the edits for a reported import. Each is judged by the same rules before it is offered.
import type { TSESLint } from "@typescript-eslint/utils";
import type { Rule } from "eslint";
import { isTypeScript } from "../../base/file-kinds.js";
import { quoteAll } from "../../base/text.js";
import { checkFile, type FileToCheck } from "../../engine/check-file.js";
import type { Architecture } from "../../graph/architecture.js";
import { sourceFileOf } from "../../graph/target.js";
import type { Breach } from "../../rules/rule.js";
import type { Node } from "../../syntax/nodes.js";
import { statementReference, type Reference } from "../../syntax/reference.js";
import { scriptOf } from "../../syntax/script.js";
import { outletsFor, type Outlet } from "./origins.js";
import { groupMoves, hasTypeKeyword, nameTakenBy, remove, rewrite } from "./rewrite.js";
import type { Edit, Move, Specifier, Statement } from "./rewrite.js";
import { specifierFor } from "./specifiers.js";
import { usageOf, type Usage } from "./usage.js";

export interface Suggestion extends Edit {
  readonly description: string;
  readonly keepsNames: boolean;
}

/** The legal ways to get one name. */
interface Ways {
  /** As it is imported now. */
  readonly stay?: Move;
  /** From a file on the way to its declaration. */
  readonly source?: Move;
  /** From the entry of its module. */
  readonly entry?: Move;
  /** With `import type`. */
  readonly type?: Move;
}

const PREFERENCES: readonly (readonly (keyof Ways)[])[] = [
  ["stay", "source", "entry", "type"],
  ["stay", "entry", "source", "type"],
  ["stay", "type", "source", "entry"],
];

/** `nodes` has the statement or expression behind each import of the file. */
export function suggestionsFor(
  context: Rule.RuleContext,
  file: FileToCheck,
  breach: Breach,
  nodes: ReadonlyMap<Reference, Node>,
): Suggestion[] {
  const node = breach.dependency && nodes.get(breach.dependency.reference);
  const isStatement = node?.type === "ImportDeclaration" || node?.type === "ExportNamedDeclaration";
  if (!isStatement || node.specifiers.length === 0) return [];
  try {
    return new Planner(context, file, breach, node as Statement).suggestions();
  } catch {
    // Some parsers give trees that only look like ESTree. The report stands without an edit.
    return [];
  }
}

class Planner {
  readonly #context: Rule.RuleContext;
  readonly #file: FileToCheck;
  readonly #architecture: Architecture;
  readonly #reference: Reference;
  readonly #statement: Statement;

  constructor(context: Rule.RuleContext, file: FileToCheck, breach: Breach, statement: Statement) {
    this.#context = context;
    this.#file = file;
    this.#architecture = breach.architecture;
    this.#reference = breach.dependency!.reference;
    this.#statement = statement;
  }

  suggestions(): Suggestion[] {
    const statement = this.#statement;
    const source = this.#context.sourceCode as unknown as TSESLint.SourceCode;
    const usages = statement.specifiers.map((node) =>
      statement.type === "ImportDeclaration" ? usageOf(this.#context, node) : "value",
    );
    const isUnused = usages.every((usage) => usage === "unused");
    const ways: Ways[] = [];
    for (const [index, node] of statement.specifiers.entries()) {
      const found = this.#waysFor(node, isUnused ? "value" : usages[index]!);
      if (Object.values(found).every((move) => move === undefined)) break;
      ways.push(found);
    }

    const suggestions = new Map<string, Suggestion>();
    for (const preference of ways.length === usages.length ? PREFERENCES : []) {
      const chosen = ways.map((each) => preference.map((way) => each[way]).find(Boolean)!);
      // If some name moves to an `import type`, the other types of the statement move with it.
      const moves = chosen.some(({ toType }) => toType)
        ? chosen.map((move, index) => (move === ways[index]!.stay && ways[index]!.type) || move)
        : chosen;
      const groups = groupMoves(statement, moves);
      if (!groups.every((group) => this.#isLegal(group))) continue;
      const edit = rewrite(source, statement, groups);
      if (!suggestions.has(edit.text))
        suggestions.set(edit.text, { ...edit, description: this.#describe(moves), keepsNames: true });
    }
    if (!isUnused) return [...suggestions.values()];
    const removal = remove(source, statement, this.#isAllThatMakesAModule());
    return [...suggestions.values(), { ...removal, description: "Remove the unused import.", keepsNames: false }];
  }

  #waysFor(node: Specifier, usage: Usage): Ways {
    const file = this.#file.path;
    const { specifier: written } = this.#reference;
    const stay: Move = { node, specifier: written, name: nameTakenBy(node), toType: false };
    const legal = (move: Move): Move | undefined => (this.#isLegal([move]) ? move : undefined);
    // Attributes, queries and loaders make the import mean something other than the file's exports.
    const isPlain =
      !this.#statement.attributes?.length &&
      !/[!?]/.test(written) &&
      !("phase" in this.#statement && this.#statement.phase);
    const mayBeType = isPlain && usage !== "value" && !hasTypeKeyword(this.#statement) && this.#hasTypes();
    const ways = { stay: legal(stay), type: mayBeType ? legal({ ...stay, toType: true }) : undefined };

    const [target] = this.#architecture.targetsFrom(this.#architecture.file(file))(this.#reference);
    const from = target && sourceFileOf(target);
    if (ways.stay || !isPlain || !from || stay.name === undefined) return ways;
    const firstLegal = (outlets: readonly Outlet[]): Move | undefined => {
      for (const { file: outlet, name } of outlets) {
        const specifier =
          outlet.absolute === file ? undefined : specifierFor(this.#architecture, file, outlet.absolute, written);
        const move = specifier === undefined ? undefined : legal({ ...stay, specifier, name });
        if (move) return move;
      }
      return undefined;
    };
    const typeOnly = hasTypeKeyword(this.#statement) || hasTypeKeyword(node);
    const { sources, entries } = outletsFor(this.#architecture, { file: from, name: stay.name }, typeOnly);
    return { ...ways, source: firstLegal(sources), entry: firstLegal(entries) };
  }

  #isLegal(group: readonly Move[]): boolean {
    const { specifier, toType } = group[0]!;
    const typeKeyword = toType || hasTypeKeyword(this.#statement);
    const names = group.flatMap(({ node, name }) =>
      name === undefined ? [] : { name, typeOnly: typeKeyword || hasTypeKeyword(node) },
    );
    const clause = { names, isWhole: names.length < group.length, hasTypeKeyword: typeKeyword };
    const references = [statementReference(specifier, this.#reference.span, clause)];
    // Only an exception makes a breach legal. One that the baseline happens to hide is still a breach.
    return checkFile(this.#file, { references, isFragment: true }).every(({ status }) => status === "excepted");
  }

  #hasTypes(): boolean {
    return scriptOf(this.#context.filename, this.#context.sourceCode.text).language !== "jsx";
  }

  /** Without any import or export, TypeScript would make the file's declarations global. */
  #isAllThatMakesAModule(): boolean {
    const others = (this.#context.sourceCode.ast.body as Node[]).filter((node) => node !== this.#statement);
    if (!isTypeScript(this.#context.filename) || others.some(({ type }) => /^(?:TS)?(?:Import|Export)/.test(type)))
      return false;
    return others.some(({ type }) => type.endsWith("Declaration")) || /\bawait\b/.test(this.#context.sourceCode.text);
  }

  #describe(moves: readonly Move[]): string {
    const specifiers = [...new Set(moves.map(({ specifier }) => specifier))].filter(
      (each) => each !== this.#reference.specifier,
    );
    const makesType = moves.some(({ toType }) => toType);
    if (specifiers.length === 0) return 'Use "import type".';
    const verb = this.#statement.type === "ImportDeclaration" ? "Import" : "Export";
    return `${verb} from ${quoteAll(specifiers, "and")}${makesType ? ', and use "import type"' : ""}.`;
  }
}
