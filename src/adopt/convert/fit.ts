// Some rules are a list in which later lines overrule earlier ones. Rather than translate that logic, this asks for
// each verdict, and looks for lists of the rule's own patterns that give the same.
import type { NonEmpty } from "../../base/lists.js";
import { getOrAdd, groupBy } from "../../base/maps.js";
import type { Selection } from "../patterns/selection.js";
import { negated, placeholdersIn } from "../patterns/text.js";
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

interface Fitting {
  /** With made-up files, so that the lists also hold for files that are still to come. */
  readonly selection: Selection;
  readonly importers: readonly TreeFile[];
  readonly targets: readonly TreeFile[];
  /** Importers in one group are under the same lines of the rule. */
  groupOf(importer: TreeFile): string | undefined;
  refusalFor(importer: TreeFile): Refusal | undefined;
  readonly packageHints: readonly string[];
  readonly fromHints: readonly string[];
  /** Given a pattern that selects the importers, whose placeholders they may use. */
  toHints(from: string): readonly string[];
}

export function fitWordings(fitting: Fitting): Wording[] {
  const { selection, importers, fromHints } = fitting;
  const groups = groupBy(importers, fitting.groupOf);
  const hintsOn = new Map(importers.map((file) => [file, fromHints.filter((hint) => selection.of([hint]).has(file))]));

  const probes = probesFor(fitting.packageHints);
  return [...groups.values()].flatMap((group) => {
    const refusals = new Set(group.flatMap((importer) => fitting.refusalFor(importer) ?? []));
    if (![...refusals].some(({ files, packagesAmong }) => files.size > 0 || packagesAmong(probes).length > 0))
      return [];
    try {
      return fitGroup(fitting, group, hintsOn);
    } catch (error) {
      // Two patterns may overlap only in files that were made up, such as src/main.ts/a.ts.
      if (error instanceof NotConvertible && group.every(isMadeUp)) return [];
      throw error;
    }
  });
}

function fitGroup(
  fitting: Fitting,
  group: readonly TreeFile[],
  hintsOn: ReadonlyMap<TreeFile, readonly string[]>,
): Wording[] {
  const kinds = new Kinds();
  const members = new Set(group);
  for (const [file, hints] of hintsOn) kinds.add(hints, members.has(file), file);
  return kinds.fit(fitting.fromHints).flatMap(({ included, excluded }) =>
    included.flatMap((pattern) => {
      const from: NonEmpty<string> = [pattern, ...negated(excluded)];
      const lists = fitTargets(fitting, from, group).map((to) => [...to.included, ...negated(to.excluded)]);
      // Without any, it refuses only packages.
      return (lists.length > 0 ? lists : [[]]).map((to) => ({ from, to }));
    }),
  );
}

function fitTargets(fitting: Fitting, from: NonEmpty<string>, group: readonly TreeFile[]): List[] {
  const { selection, targets } = fitting;
  const hints = [...new Set(fitting.toHints(from[0]))];
  const { placeholders } = selection.list(from.slice(0, 1));
  const varying = hints.filter((hint) => placeholdersIn(hint).some((name) => placeholders.includes(name)));
  const fixed = hints.filter((hint) => !varying.includes(hint)).map((hint) => ({ hint, files: selection.of([hint]) }));
  const selecting = (target: TreeFile, among: typeof fixed): string[] =>
    among.filter(({ files }) => files.has(target)).map(({ hint }) => hint);
  const fixedOn = new Map(targets.map((target) => [target, selecting(target, fixed)]));
  const kinds = new Kinds();
  const done = new Map<Refusal | undefined, Set<string>>();
  for (const importer of group) {
    const [match] = selection.list(from).matches(importer);
    const refusal = fitting.refusalFor(importer);
    const key = JSON.stringify(match?.captures);
    const seen = getOrAdd(done, refusal, () => new Set());
    if (!match || seen.has(key)) continue;
    seen.add(key);
    const values = new Map(match.captures);
    const filled = varying.map((hint) => ({ hint, files: selection.of(selection.list([hint]).filled(values)) }));
    for (const [target, own] of fixedOn) {
      const isRefused = refusal?.files.has(target) ?? false;
      if (target !== importer) kinds.add([...own, ...selecting(target, filled)], isRefused, target);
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
  for (const [index, whole] of start.entries()) {
    let list = whole;
    for (const hint of whole.excluded) {
      const shorter = { ...list, excluded: list.excluded.filter((each) => each !== hint) };
      if (take(lists.with(index, shorter))) list = shorter;
    }
  }
  for (const list of [...lists]) take(lists.filter((each) => each !== list));
  // From the end, each list joins the first one before it that can take it.
  for (let end = lists.length; end > 1; end--) {
    const before = lists.slice(0, end - 1);
    const last = lists.slice(end - 1, end);
    const after = lists.slice(end);
    before.some((first, place) => take([...before.with(place, joined([first, ...last])), ...after]));
  }
  return lists;
}

function joined(lists: readonly List[]): List {
  return {
    included: lists.flatMap(({ included }) => included),
    excluded: [...new Set(lists.flatMap(({ excluded }) => excluded))],
  };
}
