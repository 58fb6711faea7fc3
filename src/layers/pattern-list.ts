import { matchPattern, type Match } from "./match.js";
import { parsePattern, type Pattern } from "./pattern.js";

/** Patterns that together name a set of files. */
export class PatternList {
  readonly included: readonly Pattern[];
  readonly excluded: readonly Pattern[];
  readonly #exclusions: ReadonlyMap<Pattern, readonly Pattern[]>;

  constructor(sources: readonly string[]) {
    const all = sources.flatMap(parsePattern);
    this.included = all.filter((pattern) => !pattern.negated);
    this.excluded = all.filter((pattern) => pattern.negated);
    // A pattern that follows a `!` and lies inside it takes files back in.
    const takesBack = (pattern: Pattern, exclusion: Pattern): boolean =>
      matchPattern(exclusion, [...pattern.fixed, ""], pattern.fixed.length) !== undefined &&
      all.indexOf(pattern) > all.indexOf(exclusion);
    this.#exclusions = new Map(
      this.included.map((pattern) => [pattern, this.excluded.filter((exclusion) => !takesBack(pattern, exclusion))]),
    );
  }

  /** The match of one of the included patterns, unless a `!` takes the file out. */
  matchOne(pattern: Pattern, path: readonly string[], maxDepth?: number): Match | undefined {
    const match = matchPattern(pattern, path, maxDepth);
    return match && this.#exclusions.get(pattern)?.some((exclusion) => matchPattern(exclusion, path))
      ? undefined
      : match;
  }

  matches(path: readonly string[]): Match[] {
    const matches: Match[] = [];
    for (const pattern of this.included) {
      const match = this.matchOne(pattern, path);
      if (match) matches.push(match);
    }
    return matches;
  }

  /** As `covers`, where a placeholder that has a value already must have that one. */
  coversWith(path: readonly string[], values: ReadonlyMap<string, string>): boolean {
    return this.matches(path).some(({ captures }) =>
      captures.every(([name, value]) => (values.get(name) ?? value) === value),
    );
  }

  covers(path: readonly string[]): boolean {
    return this.included.some((pattern) => this.matchOne(pattern, path));
  }
}
