// How strictly a set of items judges each pair of files.
import { getOrAdd } from "../../base/maps.js";
import { listOf } from "../../config/policy.js";
import type { ForbidConfig } from "../../config/types.js";
import { matchPattern } from "../../layers/match.js";
import { Selection } from "../patterns/selection.js";
import type { TreeFile } from "../tree.js";
import { isMadeUp, madeUpFiles } from "./made-up-files.js";
import type { LayerPart, RuleSet } from "./old-rules.js";
import { bansOn, isBanned } from "./proof.js";

export const [FREE, TYPES_ONLY, CLOSED] = [0, 1, 2];

export interface Pair {
  /** Places in `samples`. */
  readonly from: number;
  readonly to: number;
  readonly isReal: boolean;
  readonly items: readonly ForbidConfig[];
  readonly strictness: number;
}

export function patternsOf({ from, to }: ForbidConfig): string[] {
  return [...listOf(from), ...listOf(to)];
}

/** Whether each tag that an item names has the prefix of one of the parts. */
export function isOnAxis(item: ForbidConfig, parts: readonly LayerPart[]): boolean {
  const prefixOf = (pattern: string): string | undefined => /^!?(tag:(?:[^:]*:|(?!\*$)))/.exec(pattern)?.[1];
  const prefixes = [undefined, ...parts.flatMap(({ files }) => files.map(prefixOf))];
  return patternsOf(item).every((pattern) => prefixes.includes(prefixOf(pattern)));
}

export function strictnessOf({ allow }: ForbidConfig): number {
  return allow === "types" ? TYPES_ONLY : CLOSED;
}

/** One file stands for all that the same patterns match with the same values. */
export function pairsUnder(
  set: RuleSet,
  items: readonly ForbidConfig[],
  parts: readonly LayerPart[],
): { readonly samples: readonly TreeFile[]; readonly pairs: readonly Pair[] } {
  const ofParts = parts.flatMap(({ files }) => files);
  const all = set.selection.list([...new Set([...ofParts, ...items.flatMap(patternsOf)])]);
  // Made-up files keep layers from replacing an item that agrees with them only by chance. For tags, `isOnAxis` does.
  const madeUp = madeUpFiles(set.selection, all.hasTags ? ofParts : all.included.map(({ text }) => text));
  const patterns = [...all.included, ...all.excluded];
  const imports = (file: TreeFile): boolean => file.isSource && (isMadeUp(file) || set.judges(file));
  const byMatches = new Map<string, TreeFile>();
  for (const file of [...set.selection.files, ...madeUp]) {
    const matches = patterns.map((pattern) => matchPattern(pattern, file)).map((each) => each?.captures);
    const depths = parts.map(({ files }) => set.selection.list(files).matches(file)[0]?.depth);
    const key = JSON.stringify([matches, depths, imports(file), isMadeUp(file), all.hasTags && file.project?.folder]);
    getOrAdd(byMatches, key, () => file);
  }

  const samples = [...byMatches.values()];
  const selection = new Selection(samples);
  const pairs = samples.flatMap((importer, from): Pair[] => {
    if (!imports(importer)) return [];
    const holding = items
      .map((item) => ({
        item,
        bans: bansOn(selection, { from: listOf(item.from), to: listOf(item.to) }, importer),
      }))
      .filter(({ bans }) => bans.length > 0);
    return samples.map((target, to) => {
      const refusing = holding.filter(({ bans }) => isBanned(bans, target)).map(({ item }) => item);
      const strictness = Math.max(FREE, ...refusing.map(strictnessOf));
      return { from, to, isReal: !isMadeUp(importer) && !isMadeUp(target), items: refusing, strictness };
    });
  });
  return { samples, pairs };
}
