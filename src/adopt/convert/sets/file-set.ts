// Sets of files, written as globs. They are joined and cut without a look at the disk.
import { ALL, contains, intersectGlobs, overlaps, widest, type Glob } from "./globs.js";
import { isNegatedGlob } from "./read-glob.js";

/** The files that match one of `any`, and none of `except`. One list of patterns can say that. */
export interface Files {
  readonly any: readonly Glob[];
  readonly except: readonly Glob[];
}

/** The files of all its parts. Most sets have one, and the empty set has none. */
export type FileSet = readonly Files[];

export const EVERY_FILE: FileSet = [{ any: [ALL], except: [] }];

/** The files that match one of `any` and none of `except`. Globs that make no difference are left out. */
export function fileSet(any: readonly Glob[], except: readonly Glob[] = []): FileSet {
  const kept = widest(any.filter((glob) => !areWithin([glob], except)));
  const cuts = widest(except.filter((glob) => kept.some((each) => overlaps(each, glob))));
  return kept.length > 0 ? [{ any: kept, except: cuts }] : [];
}

export function intersect(a: FileSet, b: FileSet): FileSet {
  return unite(...a.flatMap((x) => b.map((y) => fileSet(intersectLists(x.any, y.any), [...x.except, ...y.except]))));
}

export function subtract(set: FileSet, other: FileSet): FileSet {
  return other.reduce<FileSet>((rest, cut) => unite(...rest.map((part) => subtractPart(part, cut))), set);
}

export function unite(...sets: readonly FileSet[]): FileSet {
  const parts: Files[] = [];
  for (let part of sets.flat()) {
    for (const other of [...parts]) {
      const both = joined(other, part);
      if (!both) continue;
      parts.splice(parts.indexOf(other), 1);
      part = both;
    }
    parts.push(part);
  }
  return parts;
}

/** For a list in which the last match decides, and a `!` takes files out again. */
export function lastMatchOf(
  list: readonly string[],
  read: (text: string) => readonly Glob[],
  before: FileSet = [],
): FileSet {
  return list.reduce<FileSet>(
    (set, text) =>
      isNegatedGlob(text) ? subtract(set, fileSet(read(text.slice(1)))) : unite(set, fileSet(read(text))),
    before,
  );
}

export function isSubset(set: FileSet, other: FileSet): boolean {
  return subtract(set, other).length === 0;
}

export function intersectLists(a: readonly Glob[], b: readonly Glob[]): Glob[] {
  return a.flatMap((x) => b.flatMap((y) => intersectGlobs(x, y)));
}

function areWithin(globs: readonly Glob[], others: readonly Glob[]): boolean {
  return globs.every((glob) => others.some((other) => contains(other, glob)));
}

function subtractPart(part: Files, cut: Files): FileSet {
  if (!part.any.some((glob) => cut.any.some((each) => overlaps(each, glob)))) return [part];
  const spared = cut.except.filter((glob) => !areWithin([glob], part.except));
  const back = spared.length > 0 ? intersectLists(intersectLists(part.any, cut.any), spared) : [];
  return [...fileSet(part.any, [...part.except, ...cut.any]), ...fileSet(back, part.except)];
}

/** A single part with the files of both, if one can express that. */
function joined(a: Files, b: Files): Files | undefined {
  const [ofA, ofB] = [excludedInUnion(a, b), excludedInUnion(b, a)];
  if (!ofA || !ofB || ofA.filled.some((glob) => ofB.filled.some((each) => overlaps(each, glob)))) return undefined;
  return fileSet([...a.any, ...b.any], [...ofA.kept, ...ofB.kept])[0];
}

/**
 * What becomes of the `except` globs of `own` in a union with `other`. Each is either kept, or filled because `other`
 * has its files. Undefined if one is neither.
 */
function excludedInUnion(own: Files, other: Files): { kept: Glob[]; filled: Glob[] } | undefined {
  const [kept, filled]: [Glob[], Glob[]] = [[], []];
  const sparesOther = (globs: readonly Glob[]): boolean =>
    areWithin(globs, other.except) || areWithin(intersectLists(globs, other.any), other.except);
  for (const glob of own.except) {
    if (sparesOther([glob])) {
      kept.push(glob);
      continue;
    }
    const gap = intersectLists([glob], own.any);
    if (areWithin(gap, other.any)) filled.push(...gap);
    else if (sparesOther(gap)) kept.push(...gap);
    else return undefined;
  }
  return { kept, filled };
}
