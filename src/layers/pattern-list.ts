import { getOrAdd } from "../base/maps.js";
import { fileNameSegmentOf, matchLabels, matchPattern, matchSegment, type FileFacts, type Match } from "./match.js";
import { fillPattern, parsePattern, placeholdersOf, type Pattern, type Segment } from "./pattern.js";

/** Patterns that together name a set of files. */
export class PatternList {
  readonly included: readonly Pattern[];
  readonly excluded: readonly Pattern[];
  readonly placeholders: readonly string[];
  readonly hasTags: boolean;
  readonly hasDirectives: boolean;
  readonly #hasExpressions: boolean;
  readonly #all: readonly Pattern[];
  readonly #filled: Map<string, PatternList> = new Map();
  #lastSegments: readonly Segment[] | undefined;

  constructor(sources: readonly (string | Pattern)[]) {
    const all = sources.flatMap((each) => (typeof each === "string" ? parsePattern(each) : each));
    this.#all = all;
    this.included = all.filter((pattern) => !pattern.negated);
    this.excluded = all.filter((pattern) => pattern.negated);
    this.placeholders = [...new Set(all.flatMap(placeholdersOf))];
    this.hasTags = all.some(({ kind }) => kind === "tag");
    this.#hasExpressions = all.some(({ expression }) => expression);
    this.hasDirectives = all.some(({ kind }) => kind === "directive");
  }

  /** The list in which each placeholder that has a value stands for only that. The same values give the same object. */
  filled(values: ReadonlyMap<string, string>): PatternList {
    if (!this.placeholders.some((name) => values.has(name))) return this;
    const key = this.placeholders.map((name) => values.get(name)).join("\0");
    return getOrAdd(this.#filled, key, () => new PatternList(this.#all.map((each) => fillPattern(each, values))));
  }

  without(patterns: readonly Pattern[]): PatternList {
    return new PatternList(this.#all.filter((each) => !patterns.includes(each)));
  }

  /** The match of one of the included patterns, unless a `!` takes the file out. */
  matchOne(pattern: Pattern, file: FileFacts, maxDepth?: number): Match | undefined {
    const match = matchPattern(pattern, file, maxDepth);
    return match && this.excluded.some((exclusion) => this.#excludes(exclusion, pattern, file)) ? undefined : match;
  }

  matches(file: FileFacts): Match[] {
    const matches: Match[] = [];
    for (const pattern of this.included) {
      const match = this.matchOne(pattern, file);
      if (match) matches.push(...(pattern.kind === "path" ? [match] : matchLabels(pattern, file)));
    }
    return matches;
  }

  covers(file: FileFacts): boolean {
    for (const pattern of this.included) if (this.matchOne(pattern, file)) return true;
    return false;
  }

  /** False if the list treats a file of this name as it does any other with that extension in its folder. */
  dependsOnFileName(name: string): boolean {
    if (this.#hasExpressions) return true;
    this.#lastSegments ??= [
      ...new Map(this.#all.flatMap(fileNameSegmentOf).map((each) => [JSON.stringify(each), each])).values(),
    ];
    return this.#lastSegments.some((segment) => matchSegment(segment, name));
  }

  /** Whether it would cover a file but for a `!`. */
  takesOut(file: FileFacts): boolean {
    return this.excluded.length > 0 && this.included.some((each) => matchPattern(each, file)) && !this.covers(file);
  }

  /** A later pattern inside a `!` takes files back in: ["src", "!src/old", "src/old/api"] covers src/old/api. */
  #excludes(exclusion: Pattern, pattern: Pattern, file: FileFacts): boolean {
    if (!matchPattern(exclusion, file)) return false;
    return this.#all.indexOf(pattern) < this.#all.indexOf(exclusion) || !liesInside(pattern, exclusion, file);
  }
}

/** Whether `other` covers all that `pattern` does. Both are known to match the file. */
function liesInside(pattern: Pattern, other: Pattern, { project }: FileFacts): boolean {
  const { kind, fixed, segments } = pattern;
  if (kind === "path") return matchPattern(other, { segments: [...fixed, ""], project }, fixed.length) !== undefined;
  const labels = (segments as readonly Segment[]).map(({ texts }) => texts.join("*"));
  const labelled = { segments: [], project: { depth: 0, tags: labels }, directives: labels };
  return kind === other.kind && matchPattern(other, labelled) !== undefined;
}
