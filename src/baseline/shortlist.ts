// Which files a file that is gone is compared with. Comparing a thousand index files with each other would take a million steps.
import { getOrAdd } from "../base/maps.js";

/** A trait that more files have than this tells none of them apart. */
const MAX_WITH_RARE_TRAIT = 20;

interface Shortlist {
  readonly paths: readonly string[];
  /** Set if no trait is rare, so that the paths only stand for many others. */
  readonly isSample: boolean;
}

/** For any path, those of `paths` that share a rare trait with it, such as a name or a line. */
export function shortlistsFrom(
  paths: readonly string[],
  traitsOf: (path: string) => readonly string[],
): (path: string) => Shortlist {
  const byTrait = new Map<string, string[]>();
  for (const path of paths) for (const trait of traitsOf(path)) getOrAdd(byTrait, trait, () => []).push(path);
  return (path) => {
    const groups = traitsOf(path)
      .map((trait) => byTrait.get(trait))
      .filter((group) => group !== undefined);
    const rare = groups.filter(({ length }) => length <= MAX_WITH_RARE_TRAIT);
    if (rare.length > 0) return { paths: [...new Set(rare.flat())], isSample: false };
    const [smallest = []] = groups.sort((a, b) => a.length - b.length);
    return { paths: smallest.slice(0, MAX_WITH_RARE_TRAIT), isSample: true };
  };
}
