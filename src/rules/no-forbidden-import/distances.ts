import { getOrAdd } from "../../base/maps.js";

/** What a file leads to in one step. */
export interface Steps {
  /** The names of the things that are being looked for. */
  readonly goals: readonly string[];
  /** The files to look further in. */
  readonly files: readonly string[];
}

const NOTHING: ReadonlyMap<string, number> = new Map();

/**
 * For each file, the goals that it leads to, with the fewest steps to each. A file is read once however many lead to
 * it, and no answer depends on which was asked first. Nothing recurses, and cycles are fine.
 */
export class Distances {
  readonly #stepsFrom: (file: string) => Steps;
  readonly #known: Map<string, ReadonlyMap<string, number>> = new Map();

  constructor(stepsFrom: (file: string) => Steps) {
    this.#stepsFrom = stepsFrom;
  }

  from(file: string): ReadonlyMap<string, number> {
    if (!this.#known.has(file)) this.#explore(file);
    return this.#known.get(file)!;
  }

  /** Goes forward through the files that are new, and then hands each goal back to those that lead to it. */
  #explore(start: string): void {
    const importersOf = new Map<string, string[]>([[start, []]]);
    const news: (readonly [file: string, goal: string, distance: number])[] = [];
    for (const file of importersOf.keys()) {
      const { goals, files } = this.#stepsFrom(file);
      for (const goal of goals) news.push([file, goal, 1]);
      for (const next of files) {
        const known = this.#known.get(next);
        if (!known) getOrAdd(importersOf, next, () => []).push(file);
        for (const [goal, distance] of known ?? []) news.push([file, goal, distance + 1]);
      }
    }
    const found = new Map<string, Map<string, number>>();
    for (const [file, goal, distance] of news) {
      const own = getOrAdd(found, file, () => new Map());
      if (distance >= (own.get(goal) ?? Infinity)) continue;
      own.set(goal, distance);
      for (const importer of importersOf.get(file)!) news.push([importer, goal, distance + 1]);
    }
    for (const file of importersOf.keys()) this.#known.set(file, found.get(file) ?? NOTHING);
  }
}
