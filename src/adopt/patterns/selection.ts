import { getOrAdd } from "../../base/maps.js";
import { PatternList } from "../../layers/pattern-list.js";
import type { TreeFile } from "../tree.js";
import { literalPattern } from "./text.js";

/** A project's files, and which of them a list of patterns selects. */
export class Selection {
  readonly files: readonly TreeFile[];
  readonly #lists: Map<string, PatternList> = new Map();
  readonly #selected: Map<PatternList, ReadonlySet<TreeFile>> = new Map();

  constructor(files: readonly TreeFile[]) {
    this.files = files;
  }

  /** The same patterns give the same object. */
  list(patterns: readonly string[]): PatternList {
    return getOrAdd(this.#lists, patterns.join("\0"), () => new PatternList(patterns));
  }

  of(patterns: readonly string[] | PatternList): ReadonlySet<TreeFile> {
    const list = patterns instanceof PatternList ? patterns : this.list(patterns);
    return getOrAdd(this.#selected, list, () => new Set(this.files.filter((file) => list.covers(file))));
  }

  /**
   * Patterns that select all of `wanted` and none of `unwanted`: the `hints` that fit, and for the rest the largest folders
   * that do, or else single files.
   */
  patternsFor(wanted: readonly TreeFile[], unwanted: readonly TreeFile[], hints: readonly string[] = []): string[] {
    if (wanted.length === 0) return [];
    const patterns: string[] = [];
    let rest = wanted;
    for (const hint of hints) {
      const selected = this.of([hint]);
      if (!rest.some((file) => selected.has(file)) || unwanted.some((file) => selected.has(file))) continue;
      patterns.push(hint);
      rest = rest.filter((file) => !selected.has(file));
    }
    const mixed = new Set(unwanted.flatMap(foldersOf));
    const paths = rest.map((file) => foldersOf(file).find((folder) => !mixed.has(folder)) ?? file.path);
    return [...patterns, ...new Set(paths.map(literalPattern))];
  }
}

/** Outermost first. The folders above the base are left out. */
function foldersOf({ segments }: TreeFile): string[] {
  return segments.slice(0, -1).flatMap((name, index) => (name === ".." ? [] : segments.slice(0, index + 1).join("/")));
}
