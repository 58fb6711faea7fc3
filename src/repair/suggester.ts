// Turns the plans for a file's reported imports into the edits that are offered, and picks the one for `--fix`.
import type { TSESLint } from "@typescript-eslint/utils";
import type { Rule } from "eslint";
import { getOrAdd } from "../base/maps.js";
import { quoteAll } from "../base/text.js";
import { AUTOFIX_SETTING } from "../config/settings.js";
import type { FileToCheck } from "../check/check-file.js";
import type { Architecture } from "../graph/architecture.js";
import type { Breach, Code } from "../rules/rule.js";
import type { Reference } from "../syntax/reference.js";
import { FileImports, isStatementWithNames, kindOf } from "./file-imports.js";
import { join } from "./join.js";
import { LoadOrders } from "./load-order.js";
import { mockedFiles } from "./mocked-files.js";
import { loadedAfterFixes } from "./other-fixes.js";
import { Outlets } from "./outlets.js";
import { plansFor, referenceFor, type Plan, type Reported } from "./planner.js";
import { isTypeStatement, merge, remove, rewrite, type Edit, type Move } from "./rewrite.js";
import { Safety, type Hosts, type Surroundings } from "./safety.js";

/** ESLint applies one of several fixes that overlap in each pass, as those that join one import do, and makes ten passes. */
const MAX_JOINING_FIXES = 9;

export interface Edits {
  readonly suggestions: readonly (Edit & { readonly description: string })[];
  /** Only with `autofix`. */
  readonly fix?: Edit;
}

/** What is kept from file to file, for one call of `defineLayers`. */
interface Caches extends Surroundings {
  readonly outlets: Outlets;
  readonly orders: LoadOrders;
}

export class Suggester {
  readonly #context: Readonly<TSESLint.RuleContext<string, []>>;
  readonly #file: FileToCheck;
  readonly #code: Code;
  readonly #reported: ReadonlySet<Reference | undefined>;
  readonly #imports: Map<Architecture, FileImports> = new Map();
  /** For each kind of statement that a fix has written so far: where that fix ends. */
  readonly #written: Map<string, number> = new Map();

  /** `shown` has the breach that each report of the file shows. */
  constructor(context: Rule.RuleContext, file: FileToCheck, code: Code, shown: readonly Breach[]) {
    this.#context = context as unknown as TSESLint.RuleContext<string, []>;
    this.#file = file;
    this.#code = code;
    this.#reported = new Set(shown.flatMap(({ dependency }) => dependency?.reference ?? []));
  }

  editsFor({ architecture, dependency }: Breach): Edits {
    const statement = dependency && this.#code.nodes.get(dependency.reference);
    if (!dependency || !isStatementWithNames(statement)) return { suggestions: [] };
    const create = (): FileImports =>
      new FileImports(this.#context, architecture, dependency.from, this.#code, this.#reported);
    const imports = getOrAdd(this.#imports, architecture, create);
    try {
      return this.#edits({ file: this.#file, architecture, imports, statement, reference: dependency.reference });
    } catch {
      // Some parsers give trees that only look like ESTree. The report stands without an edit.
      return { suggestions: [] };
    }
  }

  #edits(reported: Reported): Edits {
    const { architecture, imports, statement } = reported;
    const { outlets, orders, ...surroundings } = this.#cachesOf(architecture);
    const safety = new Safety(reported, orders);
    const mayJoin = this.#reported.size <= MAX_JOINING_FIXES;
    const suggestions = new Map<string, Edits["suggestions"][number]>();
    let fix: Edit | undefined;
    for (const plan of plansFor(reported, outlets, (group) => safety.mayLoad(group))) {
      const key = JSON.stringify(
        plan.map((group) => group.map(({ specifier, name, toType }) => [specifier, name, toType])),
      );
      if (suggestions.has(key)) continue;
      const hosts = hostsFor(reported, plan);
      suggestions.set(key, { ...editFor(reported, plan, hosts), description: describe(reported, plan.flat()) });
      if (fix || !(architecture.policy.autofix || this.#context.settings[AUTOFIX_SETTING])) continue;
      const safe = [...(mayJoin ? [hosts] : []), new Map()].find((each) =>
        safety.changesNothing(plan, each, surroundings),
      );
      fix = safe && editFor(reported, plan, safe);
      if (fix && mayJoin) fix = this.#afterItsKin(reported, plan, fix);
    }
    if (!imports.usagesIn(statement, reported.reference).every((usage) => usage === "unused"))
      return { suggestions: [...suggestions.values()], fix };
    const removal = remove(imports.source, statement, imports.isAllThatMakesAModule(statement));
    return { suggestions: [...suggestions.values(), { ...removal, description: "Remove the unused import." }], fix };
  }

  /** If an earlier fix writes an import of the same file, this one is made to touch it. It then waits a pass, and joins it. */
  #afterItsKin(reported: Reported, plan: Plan, fix: Edit): Edit {
    const kinds = plan.map((group) => kindFor(reported, group));
    const start = Math.min(fix.range[0], ...kinds.map((kind) => this.#written.get(kind) ?? Infinity));
    for (const kind of kinds) getOrAdd(this.#written, kind, () => fix.range[1]);
    return merge(reported.imports.source, [{ range: [start, start], text: "" }, fix]);
  }

  #cachesOf(architecture: Architecture): Caches {
    const create = (): Caches => {
      const outlets = new Outlets(architecture);
      return {
        outlets,
        orders: new LoadOrders(architecture),
        loadedAfterFixes: loadedAfterFixes(this.#file.project, architecture, outlets),
        isMocked: mockedFiles(architecture),
      };
    };
    return getOrAdd(architecture.ruleCaches, "suggestions", create) as Caches;
  }
}

function kindFor(reported: Reported, group: readonly Move[]): string {
  const { imports, statement } = reported;
  return kindOf(statement, imports.fileOf(referenceFor(reported, group)), isTypeStatement(statement, group));
}

/** A statement keeps its place if it has a comment in it, or one such as `@ts-ignore` before it. */
function hostsFor(reported: Reported, plan: Plan): Hosts {
  const { imports, statement } = reported;
  const { source } = imports;
  const isDirected = source.getCommentsBefore(statement).some(({ value }) => /@ts-|eslint-/.test(value));
  const groups = isDirected || source.getCommentsInside(statement).length > 0 ? [] : plan;
  return new Map(
    groups.flatMap((group) => {
      const host =
        group.every(({ name }) => name !== undefined) && imports.hostFor(statement, kindFor(reported, group));
      return host ? [[group, host]] : [];
    }),
  );
}

function editFor({ imports: { source }, statement }: Reported, plan: Plan, hosts: Hosts): Edit {
  const own = plan.filter((group) => !hosts.has(group));
  const joins = [...hosts].flatMap(([group, { node }]) => join(source, node, group));
  return merge(source, [own.length > 0 ? rewrite(source, statement, own) : remove(source, statement, false), ...joins]);
}

function describe({ statement, reference }: Reported, moves: readonly Move[]): string {
  const specifiers = [...new Set(moves.map(({ specifier }) => specifier))].filter(
    (each) => each !== reference.specifier,
  );
  const makesType = moves.some(({ toType }) => toType);
  if (specifiers.length === 0) return 'Use "import type".';
  const verb = statement.type === "ImportDeclaration" ? "Import" : "Export";
  return `${verb} from ${quoteAll(specifiers, "and")}${makesType ? ', and use "import type"' : ""}.`;
}
