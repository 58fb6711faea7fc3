// The edits that are offered for a file's reported imports, and the one for `--fix`.
import type { Architecture } from "../architecture/architecture.js";
import { isComponent } from "../base/file-kinds.js";
import { isNonEmpty } from "../base/lists.js";
import { getOrAdd, oncePer } from "../base/maps.js";
import { quoteAll } from "../base/text.js";
import type { FileToCheck } from "../check/file-to-check.js";
import { isUnreadable } from "../disk/disk.js";
import type { Breach } from "../rules/rule.js";
import type { Code } from "../syntax/parse.js";
import { isUnused, referenceFor, replacementsFor, type Replacement } from "./choices.js";
import { FileImports, isStatementWithNames, kindOf, openingOf, type Reported, type Rewritten } from "./file-imports.js";
import { join } from "./join.js";
import { isTypeStatement, remove, rewrite, type Choice, type Group } from "./rewrite.js";
import { changesNothing, mayLoad, type Receivers } from "./safety.js";
import { insertion, type Edit } from "./source.js";

/**
 * Fixes that add names to the same import overlap. ESLint applies one of those in each pass, and stops after ten
 * passes.
 */
const MAX_JOINING_FIXES = 9;

type Suggestion = Edit & { readonly description: string };

export interface Edits {
  readonly suggestions: readonly Suggestion[];
  /** Only with `autofix`. */
  readonly fix?: Edit;
}

/** Gives the edits for each of the breaches that a file's reports show. `fixesAll` turns `autofix` on. */
export function editorFor(
  file: FileToCheck,
  code: Code,
  shown: readonly Breach[],
  { fixesAll }: { fixesAll: boolean },
): (breach: Breach) => Edits {
  const references = new Set(shown.flatMap(({ dependency }) => dependency?.reference ?? []));
  const importsFor = oncePer(
    (architecture: Architecture) => new FileImports(architecture, file.path, code, references),
  );
  const fixer = new Fixer({ mayJoin: references.size <= MAX_JOINING_FIXES });
  return (breach) => {
    const { architecture, dependency } = breach;
    const node = dependency && code.nodes.get(dependency.reference);
    if (!dependency || !isStatementWithNames(node)) return { suggestions: [] };
    try {
      const reported = {
        breach,
        file,
        architecture,
        imports: importsFor(architecture),
        node,
        reference: dependency.reference,
      };
      const replacements = distinct(replacementsFor(reported, (group) => mayLoad(reported, group)));
      const fix = fixesAll || architecture.policy.autofix ? fixer.fixAmong(reported, replacements) : undefined;
      return { suggestions: suggestionsFor(reported, replacements), fix };
    } catch {
      // Some parsers give trees that only look like ESTree. The report stands without an edit.
      return { suggestions: [] };
    }
  };
}

/** False if none of the breaches of a saved script can have an edit. It parses only the imports, which is much quicker. */
export function mayHaveEdits(file: FileToCheck, text: string, breaches: readonly Breach[]): boolean {
  const { path, architectures } = file;
  const references = isComponent(path) ? undefined : architectures.all[0].sources.references(path);
  if (!references || isUnreadable(references)) return true;
  const code = openingOf(path, text, references);
  if (!code) return true;
  const byStart = new Map([...code.nodes].map(([reference, node]) => [reference.span[0], { reference, node }]));
  const importsFor = oncePer((architecture: Architecture) => new FileImports(architecture, path, code, new Set()));
  return breaches.some((breach) => {
    const { architecture, dependency } = breach;
    const { reference, node } = (dependency && byStart.get(dependency.reference.span[0])) ?? {};
    if (!reference || !isStatementWithNames(node)) return false;
    const imports = importsFor(architecture);
    return (
      !imports.isPlainlyUsed(node) ||
      replacementsFor({ breach, file, architecture, imports, node, reference }, () => true).length > 0
    );
  });
}

function distinct(replacements: readonly Replacement[]): Replacement[] {
  const keyOf = (groups: Replacement): string =>
    JSON.stringify(groups.map((group) => group.map(({ specifier, name, toType }) => [specifier, name, toType])));
  return [...new Map(replacements.map((each) => [keyOf(each), each])).values()];
}

function suggestionsFor(reported: Reported, replacements: readonly Replacement[]): Suggestion[] {
  const { imports, node } = reported;
  const suggestions = replacements.map((each) => ({
    ...editFor(reported, each, receiversFor(reported, each)),
    description: describe(reported, each.flat()),
  }));
  if (!isUnused(reported)) return suggestions;
  const removal = remove(imports.source, node, imports.isAllThatMakesAModule(node));
  return [...suggestions, { ...removal, description: "Remove the unused import." }];
}

/** Picks the fixes of one file, in their order. */
class Fixer {
  readonly #mayJoin: boolean;
  /** By `kindOf`: the end of the first fix that writes such a statement. */
  readonly #written: Map<string, number> = new Map();

  constructor({ mayJoin }: { mayJoin: boolean }) {
    this.#mayJoin = mayJoin;
  }

  fixAmong(reported: Reported, replacements: readonly Replacement[]): Edit | undefined {
    for (const replacement of replacements) {
      const attempts: Receivers[] = this.#mayJoin ? [receiversFor(reported, replacement), new Map()] : [new Map()];
      const receivers = attempts.find((each) => changesNothing(reported, replacement, each));
      const fix = receivers && editFor(reported, replacement, receivers);
      if (fix) return this.#mayJoin ? this.#deferIfJoinable(reported, replacement, fix) : fix;
    }
    return undefined;
  }

  /**
   * If an earlier fix writes an import of the same file, stretches this fix to touch that one. ESLint then puts it off
   * to the next pass, where it can add its names to the new import.
   */
  #deferIfJoinable(reported: Reported, replacement: Replacement, fix: Edit): Edit {
    const kinds = replacement.map((group) => kindFor(reported, group));
    const start = Math.min(fix.range[0], ...kinds.map((kind) => this.#written.get(kind) ?? Infinity));
    for (const kind of kinds) getOrAdd(this.#written, kind, () => fix.range[1]);
    return reported.imports.source.merge([insertion(start, ""), fix]);
  }
}

function kindFor(reported: Rewritten, group: Group): string {
  const { imports, node } = reported;
  return kindOf(node, imports.pathOf(referenceFor(reported, group)), isTypeStatement(node, group));
}

/**
 * For each group, an existing import to add its names to. There are none if the statement has a comment in it, or one
 * such as `@ts-ignore` before it.
 */
export function receiversFor(reported: Rewritten, replacement: Replacement): Receivers {
  const { imports, node } = reported;
  const { source } = imports;
  const [start] = node.range;
  const isDirected = source
    .commentsIn([source.endOfPrevious(start), start])
    .some(({ value }) => /@ts-|eslint-/.test(value));
  const groups = isDirected || source.commentsIn(node.range).length > 0 ? [] : replacement;
  return new Map(
    groups.flatMap((group) => {
      const receiver =
        group.every(({ name }) => name !== undefined) && imports.receiverFor(node, kindFor(reported, group));
      return receiver ? [[group, receiver]] : [];
    }),
  );
}

export function editsFor(
  { imports: { source }, node }: Rewritten,
  replacement: Replacement,
  receivers: Receivers,
): Edit[] {
  const own = replacement.filter((group) => !receivers.has(group));
  const joins = [...receivers].flatMap(([group, receiver]) => join(source, receiver.node, group));
  return [isNonEmpty(own) ? rewrite(source, node, own) : remove(source, node, false), ...joins];
}

/** ESLint takes one edit for each report. */
function editFor(reported: Reported, replacement: Replacement, receivers: Receivers): Edit {
  return reported.imports.source.merge(editsFor(reported, replacement, receivers));
}

function describe({ node, reference }: Reported, choices: readonly Choice[]): string {
  const specifiers = new Set(choices.map(({ specifier }) => specifier).filter((each) => each !== reference.specifier));
  if (specifiers.size === 0) return 'Use "import type".';
  const verb = node.type === "ImportDeclaration" ? "Import" : "Export";
  const makesType = choices.some(({ toType }) => toType);
  return `${verb} from ${quoteAll([...specifiers], "and")}${makesType ? ', and use "import type"' : ""}.`;
}
