// Some rules are a list in which later items overrule earlier ones. Rather than translate that logic, this asks for
// each verdict, and looks for lists of the rule's own patterns that give the same.
import { getOrAdd } from "../../base/maps.js";
import type { PatternList } from "../../layers/pattern-list.js";
import type { Selection } from "../patterns/selection.js";
import { negated, PLACEHOLDER } from "../patterns/text.js";
import type { TreeFile } from "../tree.js";
import { isMadeUp } from "./made-up-files.js";
import { probesFor } from "./packages.js";
import { NotConvertible, type Refusal, type Wording } from "./old-rules.js";

/** All the files, or pairs of files, that the same hints select. */
interface Kind {
  readonly hints: ReadonlySet<string>;
  readonly isWanted: boolean;
}

interface List {
  readonly included: readonly string[];
  readonly excluded: readonly string[];
}

export interface Fitting {
  /** With made-up files, so that the lists also hold for files that are still to come. */
  readonly selection: Selection;
  readonly importers: readonly TreeFile[];
  readonly targets: readonly TreeFile[];
  /** Importers in one group are under the same items of the rule. */
  groupOf(importer: TreeFile): string;
  refusalFor(importer: TreeFile): Refusal | undefined;
  readonly packageHints: readonly string[];
  readonly fromHints: readonly string[];
  /** Given a pattern that selects the importers, whose placeholders they may use. */
  toHints(from: string): readonly string[];
}

export function fitWordings(fitting: Fitting): Wording[] {
  const { selection, importers, fromHints } = fitting;
  const groups = new Map<string, Set<TreeFile>>();
  for (const importer of importers) getOrAdd(groups, fitting.groupOf(importer), () => new Set()).add(importer);
  const hintsOn = new Map(importers.map((file) => [file, fromHints.filter((hint) => selection.of([hint]).has(file))]));

  const probes = probesFor(fitting.packageHints);
  return [...groups.values()].flatMap((group) => {
    const refusals = new Set([...group].flatMap((importer) => fitting.refusalFor(importer) ?? []));
    if (![...refusals].some(({ files, packagesAmong }) => files.size > 0 || packagesAmong(probes).length > 0))
      return [];
    try {
      return fitGroup(fitting, group, hintsOn);
    } catch (error) {
      // Two patterns may overlap only in files that were made up, such as src/main.ts/a.ts.
      if (error instanceof NotConvertible && [...group].every(isMadeUp)) return [];
      throw error;
    }
  });
}

function fitGroup(
  fitting: Fitting,
  group: ReadonlySet<TreeFile>,
  hintsOn: ReadonlyMap<TreeFile, readonly string[]>,
): Wording[] {
  const kinds = new Kinds();
  for (const [file, hints] of hintsOn) kinds.add(hints, group.has(file), file);
  return kinds.fit(fitting.fromHints).flatMap(({ included, excluded }) =>
    included.flatMap((pattern) => {
      const from = [pattern, ...negated(excluded)];
      const lists = fitTargets(fitting, from, [...group]).map((to) => [...to.included, ...negated(to.excluded)]);
      // Without any, it refuses only packages.
      return (lists.length > 0 ? lists : [[]]).map((to) => ({ from, to }));
    }),
  );
}

function fitTargets(fitting: Fitting, from: readonly string[], group: readonly TreeFile[]): List[] {
  const { selection, targets } = fitting;
  const hints = [...new Set(fitting.toHints(from[0]!))];
  const { placeholders } = selection.list(from.slice(0, 1));
  const isFilled = (hint: string): boolean =>
    [...hint.matchAll(PLACEHOLDER)].some(([, name]) => placeholders.includes(name!));
  const [varying, fixed] = [hints.filter(isFilled), hints.filter((hint) => !isFilled(hint))];
  const fixedSets = fixed.map((hint) => selection.of([hint]));
  const fixedOn = targets.map((target) => fixed.filter((_, index) => fixedSets[index]!.has(target)));
  const kinds = new Kinds();
  const done = new Map<Refusal | undefined, Set<string>>();
  for (const importer of group) {
    const [match] = selection.list(from).matches(importer);
    const refusal = fitting.refusalFor(importer);
    const key = JSON.stringify(match?.captures);
    if (!match || getOrAdd(done, refusal, () => new Set()).has(key)) continue;
    done.get(refusal)!.add(key);
    const filled = (hint: string): PatternList => selection.list([hint]).filled(new Map(match.captures));
    const sets = varying.map((hint) => selection.of(filled(hint)));
    for (const [index, target] of targets.entries()) {
      const own = varying.filter((_, place) => sets[place]!.has(target));
      if (target !== importer) kinds.add([...fixedOn[index]!, ...own], refusal?.files.has(target) ?? false, target);
    }
  }
  return kinds.fit(hints);
}

class Kinds {
  readonly #byHints: Map<string, Kind & { readonly example: TreeFile }> = new Map();

  add(hints: readonly string[], isWanted: boolean, file: TreeFile): void {
    const kind = getOrAdd(this.#byHints, hints.join("\0"), () => ({ hints: new Set(hints), isWanted, example: file }));
    if (kind.isWanted !== isWanted)
      throw new NotConvertible(`no pattern tells the cases of ${kind.example.path} and ${file.path} apart as it does`);
  }

  /** Lists that together select just the wanted kinds. Each step takes a hint whose remaining kinds have one verdict. */
  fit(hints: readonly string[]): List[] {
    const all = [...this.#byHints.values()];
    const lists: List[] = [];
    const excluded: string[] = [];
    for (let rest = all; rest.some(({ isWanted }) => isWanted);) {
      const widest = (isWanted: boolean): string | undefined =>
        hints
          .map((hint) => ({ hint, kinds: rest.filter((kind) => kind.hints.has(hint)) }))
          .filter(({ kinds }) => kinds.length > 0 && kinds.every((kind) => kind.isWanted === isWanted))
          .sort((a, b) => b.kinds.length - a.kinds.length)[0]?.hint;
      const included = widest(true);
      const hint = included ?? widest(false);
      if (hint === undefined) throw new NotConvertible("no list of patterns gives the same verdicts");
      if (included === undefined) excluded.push(hint);
      else lists.push({ included: [hint], excluded: [...excluded] });
      rest = rest.filter((kind) => !kind.hints.has(hint));
    }
    return simplify(lists, all);
  }
}

/** Drops each list and each `!` that changes nothing, and joins lists where that changes nothing. */
function simplify(start: readonly List[], kinds: readonly Kind[]): List[] {
  let lists = [...start];
  const selects = ({ included, excluded }: List, { hints }: Kind): boolean =>
    included.some((hint) => hints.has(hint)) && !excluded.some((hint) => hints.has(hint));
  const take = (other: List[]): boolean => {
    const isSame = kinds.every((kind) => other.some((list) => selects(list, kind)) === kind.isWanted);
    if (isSame) lists = other;
    return isSame;
  };
  for (const [index, { excluded }] of start.entries()) {
    for (const hint of excluded) {
      const list = lists[index]!;
      take(lists.with(index, { ...list, excluded: list.excluded.filter((each) => each !== hint) }));
    }
  }
  for (const list of [...lists]) take(lists.filter((each) => each !== list));
  for (let index = lists.length - 1; index > 0; index--) {
    const last = lists[index]!;
    lists.slice(0, index).some((first, place) => {
      const included = [...first.included, ...last.included];
      const excluded = [...new Set([...first.excluded, ...last.excluded])];
      return take(lists.with(place, { included, excluded }).toSpliced(index, 1));
    });
  }
  return lists;
}
