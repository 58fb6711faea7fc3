// Turns an old rule into items of `forbid`, if they refuse the same pairs of the project's files.
import { isSameList } from "../../base/lists.js";
import { getOrAdd } from "../../base/maps.js";
import { quoteAll } from "../../base/text.js";
import type { ForbidConfig } from "../../config/types.js";
import { matchPattern } from "../../layers/match.js";
import { PatternError, type Pattern } from "../../layers/pattern.js";
import type { Selection } from "../patterns/selection.js";
import { isNegated, negated, oneOrMany, placeholdersIn, withBraces, withoutDead } from "../patterns/text.js";
import type { TreeFile } from "../tree.js";
import { madeUpFiles } from "./made-up-files.js";
import { NotConvertible, type OldRule, type Refusal, type RuleSet, type Wording } from "./old-rules.js";
import { packageLists, type KnownPackages } from "./packages.js";

interface Proven {
  readonly items: readonly ForbidConfig[];
  /** Patterns that were left out, since `valid-config` would report that they cover no file. */
  readonly dead: readonly string[];
}

/** What a wording closes to one importer. */
interface Ban {
  /** With the importer's values for the placeholders. */
  readonly targets: ReadonlySet<TreeFile>;
  /** Where `from` has a tag, imports within the importer's own project are free. */
  readonly freeProject: string | undefined;
}

export function bansOn(selection: Selection, { from, to }: Wording, importer: TreeFile): Ban[] {
  if (!selection.of(from).has(importer)) return [];
  const list = selection.list(from);
  return list.matches(importer).map(({ captures }) => ({
    targets: selection.of(selection.list(to).filled(new Map(captures))),
    freeProject: list.hasTags ? importer.project?.folder : undefined,
  }));
}

export function isBanned(bans: readonly Ban[], target: TreeFile): boolean {
  return bans.some(
    ({ targets, freeProject }) => targets.has(target) && (!freeProject || freeProject !== target.project?.folder),
  );
}

/** `!` patterns for the files that `patterns` select and whose import the old tool did not judge. */
export function unseenAmong({ selection, sees, skipHints }: RuleSet, patterns: readonly string[]): string[] {
  if (!sees) return [];
  const selected = selection.of(patterns.filter((pattern) => !isNegated(pattern)));
  const unseen = [...selected].filter((file) => !sees(file));
  return negated(selection.patternsFor(unseen, selection.files.filter(sees), skipHints));
}

export function prove(set: RuleSet, rule: OldRule, known: KnownPackages): Proven {
  const importers = set.selection.files.filter((file) => file.isSource && set.judges(file));
  let problem = "no pattern can say it";
  for (const way of rule.wordings) {
    try {
      const { wordings, dead } = tidy(set, way, importers);
      const pair = firstDifference(set.selection, rule, wordings, importers);
      if (!pair) return withPackages(set.selection, rule, { wordings, dead }, importers, known);
      problem = `the nearest patterns would judge an import of ${pair[1].path} in ${pair[0].path} otherwise`;
    } catch (error) {
      if (!(error instanceof PatternError)) throw error;
      problem = `a pattern for it ${error.message}`;
    }
  }
  throw new NotConvertible(problem);
}

interface Tidied {
  readonly wordings: readonly Wording[];
  readonly dead: readonly string[];
}

function tidy(set: RuleSet, wordings: readonly Wording[], importers: readonly TreeFile[]): Tidied {
  const { selection } = set;
  const dead: string[] = [];
  const live = (patterns: readonly string[], files: readonly TreeFile[], filled: readonly string[]): string[] => {
    // What a `!` takes out may differ from importer to importer.
    const fixed = patterns.filter(
      (each) => isNegated(each) && !placeholdersIn(each).some((name) => filled.includes(name)),
    );
    const { excluded } = selection.list(fixed);
    const isLive = (pattern: Pattern): boolean =>
      files.some((file) => matchPattern(pattern, file) && !excluded.some((each) => matchPattern(each, file)));
    const result = withoutDead(patterns, isLive);
    // A pattern that a `!` takes out whole, as a lookahead may, was never part of the rule.
    const isNeeded = (text: string): boolean => {
      const samples = madeUpFiles(selection, [text]);
      return samples.length === 0 || samples.some((file) => !excluded.some((each) => matchPattern(each, file)));
    };
    dead.push(...result.dead.filter(isNeeded));
    return result.kept.every(isNegated) ? [] : result.kept;
  };
  const tidied = wordings.map(({ from, to }) => ({
    from: live(from, importers, []),
    to: live([...to, ...unseenAmong(set, to)], selection.files, selection.list(from).placeholders),
  }));
  return { wordings: tidied.filter(({ from }) => from.length > 0), dead: [...new Set(dead)] };
}

/** An importer and a target that only one of the two refuses. Importers that both treat alike are compared once. */
function firstDifference(
  selection: Selection,
  rule: OldRule,
  wordings: readonly Wording[],
  importers: readonly TreeFile[],
): readonly [importer: TreeFile, target: TreeFile] | undefined {
  const numbers = new Map<Refusal | Ban["targets"] | string | undefined, number>();
  const differing = new Map<string, readonly TreeFile[]>();
  for (const importer of importers) {
    const old = rule.refusalFor(importer);
    const bans = wordings.flatMap((wording) => bansOn(selection, wording, importer));
    const key = [old, ...bans.flatMap(({ targets, freeProject }) => [targets, freeProject])]
      .map((each) => getOrAdd(numbers, each, () => numbers.size))
      .join();

    const target = getOrAdd(differing, key, () =>
      selection.files.filter((each) => isBanned(bans, each) !== (old?.files.has(each) ?? false)),
    ).find((each) => each !== importer);
    if (target) return [importer, target];
  }
  return undefined;
}

function withPackages(
  selection: Selection,
  rule: OldRule,
  { wordings, dead }: Tidied,
  importers: readonly TreeFile[],
  known: KnownPackages,
): Proven {
  const listFor = packageLists(known, rule.packageHints);
  const packagesOf = (importer: TreeFile): string[] => {
    const refusal = rule.refusalFor(importer);
    return refusal ? listFor(refusal) : [];
  };
  const waiting = new Set(importers.filter((importer) => packagesOf(importer).length > 0));
  const items = wordings.flatMap(({ from, to }): ForbidConfig | [] => {
    const covered = importers.filter((importer) => selection.of(from).has(importer));
    const first = covered.find((importer) => waiting.has(importer));
    const packages = first ? packagesOf(first) : [];
    const isShared = first !== undefined && covered.every((importer) => isSameList(packagesOf(importer), packages));
    if (isShared) for (const importer of covered) waiting.delete(importer);
    if (!isShared && to.length === 0) return [];
    return {
      from: oneOrMany(from),
      ...(to.length > 0 && { to: oneOrMany(to) }),
      ...(isShared && { packages: oneOrMany(packages) }),
      ...rule.settings,
    };
  });
  const [left] = waiting;
  if (left) throw new NotConvertible(`no entry can refuse the same packages in ${left.path}`);
  if (items.length > 0) return { items, dead };
  throw new NotConvertible(
    dead.length > 0
      ? `it refuses nothing here, since ${quoteAll(withBraces(dead), "and")} would cover no file`
      : "it refuses nothing here",
  );
}
