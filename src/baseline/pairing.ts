// Pairs paths that are gone with those that took their place.
import { SCRIPT_ENDING } from "../base/file-kinds.js";
import { countEach, getOrAdd, groupBy } from "../base/maps.js";
import { nameOf, parentOf } from "../base/paths.js";
import type { Disk } from "../disk/disk.js";
import type { Difference } from "./history.js";
import { shortlistsFrom } from "./shortlist.js";
import { comparableLinesOf, similarity, type Lines } from "./similarity.js";

/** As git's own default for a rename. */
const MIN_SIMILARITY = 0.5;
const MIN_SIMILARITY_IN_MOVED_FOLDER = 0.2;
const CLEAR_LEAD = 0.1;
const FILES_THAT_SHOW_A_FOLDER_MOVED = 2;

/** Where a file went. Unless `isSure` is set, `to` lists the paths that it may have gone to. */
export interface Move {
  readonly to: readonly string[];
  readonly isSure: boolean;
}

interface Pair {
  readonly from: string;
  readonly to: string;
  readonly similarity: number;
  /** How many files, this one included, seem to have moved between the same two folders with their name and text. */
  readonly movedAlike: number;
  /** Set if `to` is only a sample of many files that fit equally well. Such a pair is never sure. */
  readonly isSample: boolean;
}

/** The two folders that differ: src/old and src/new, for src/old/ui/a.ts and src/new/ui/a.ts. */
interface FolderChange {
  readonly old: string;
  readonly now: string;
}

/** Pairs files of the same name first, and then the rest by their texts alone. */
export function pairByHistory(disk: Disk, { gone, added }: Difference): Map<string, Move> {
  const lines = new Map<string, Lines>();
  const linesIn = (path: string): Lines =>
    getOrAdd(lines, path, () => {
      const text = gone.get(path) ?? disk.readText(path);
      return comparableLinesOf(typeof text === "string" ? text : path);
    });
  const compare = (from: string, to: string): number => similarity(linesIn(from), linesIn(to));
  const bodyOf = (path: string): string[] => [...linesIn(path).body];
  const moves = choose(
    pairsWithSameName([...gone.keys()], added, compare, bodyOf).filter(
      (pair) => pair.similarity >= MIN_SIMILARITY || movedWithFolder(pair),
    ),
    (pair) => pair.similarity >= MIN_SIMILARITY_IN_MOVED_FOLDER,
  );
  const taken = new Set([...moves.values()].flatMap(({ to }) => to));
  const free = added.filter((path) => !taken.has(path));
  const shortlistOf = shortlistsFrom(free, bodyOf);
  const renames = [...gone.keys()]
    .filter((from) => !moves.has(from))
    .flatMap((from) => {
      const { paths, isSample } = shortlistOf(from);
      return paths.map((to) => ({ from, to, similarity: compare(from, to), movedAlike: 0, isSample }));
    })
    .filter((pair) => pair.similarity >= MIN_SIMILARITY);
  return new Map([...moves, ...choose(renames, () => true)]);
}

/** For paths whose old text is unknown. A name such as `index.ts` or `*.js` counts only if its old folder is gone. */
export function pairByName(
  disk: Disk,
  gone: readonly string[],
  present: readonly string[],
  mayBeNew: (path: string) => boolean,
): Map<string, Move> {
  const pairs = pairsWithSameName(
    gone,
    present,
    () => 1,
    () => [],
  );
  return choose(
    pairs.filter(({ from }) => !/^index\.|\*/.test(nameOf(from)) || !disk.isFolder(parentOf(from))),
    (pair) => mayBeNew(pair.to) || movedWithFolder(pair),
  );
}

function movedWithFolder({ movedAlike }: Pair): boolean {
  return movedAlike >= FILES_THAT_SHOW_A_FOLDER_MOVED;
}

/** The extension may differ, as when a file becomes TypeScript. */
function pairsWithSameName(
  gone: readonly string[],
  present: readonly string[],
  compare: (from: string, to: string) => number,
  bodyOf: (path: string) => readonly string[],
): Pair[] {
  const stemOf = (path: string): string => path.replace(SCRIPT_ENDING, "");
  const shortlistOf = shortlistsFrom(present, (path) => {
    const names = stemOf(path).split("/");
    const endings = names.map((_, start) => names.slice(start).join("/"));
    return [...endings, ...bodyOf(path).map((line) => `${names.at(-1)}\0${line}`)];
  });
  type Uncounted = Omit<Pair, "movedAlike"> & { folders: FolderChange };
  const pairOf = (from: string, to: string, isSample: boolean): Uncounted => ({
    from,
    to,
    isSample,
    similarity: compare(from, to),
    folders: folderChangeOf(from, to),
  });
  const listed = gone.flatMap((from) => {
    const { paths, isSample } = shortlistOf(from);
    return paths.map((to) => pairOf(from, to, isSample));
  });

  // A file with nothing rare about it may have gone the way of its neighbours.
  const newFolders = new Map<string, Set<string>>();
  for (const { folders, similarity, isSample } of listed)
    if (!isSample && similarity >= MIN_SIMILARITY) getOrAdd(newFolders, folders.old, () => new Set()).add(folders.now);
  const byStem = groupBy(present, stemOf);
  const withNeighbours = gone.flatMap((from) =>
    foldersAbove(from)
      .flatMap((old) => [...(newFolders.get(old) ?? [])].map((now) => now + stemOf(from).slice(old.length)))
      .flatMap((stem) => byStem.get(stem) ?? [])
      .map((to) => pairOf(from, to, false)),
  );

  const pairs = [...new Map([...listed, ...withNeighbours].map((pair) => [`${pair.from}\0${pair.to}`, pair])).values()];
  const keyOf = ({ old, now }: FolderChange): string => `${old}\0${now}`;
  const counts = countEach(
    pairs.filter(({ similarity }) => similarity >= MIN_SIMILARITY).map(({ folders }) => keyOf(folders)),
  );
  return pairs.map((pair) => ({ ...pair, movedAlike: counts.get(keyOf(pair.folders)) ?? 0 }));
}

function foldersAbove(path: string): string[] {
  return parentOf(path) === path ? [] : [parentOf(path), ...foldersAbove(parentOf(path))];
}

function folderChangeOf(from: string, to: string): FolderChange {
  let [old, now] = [parentOf(from), parentOf(to)];
  while (old !== now && nameOf(old) === nameOf(now)) [old, now] = [parentOf(old), parentOf(now)];
  return { old, now };
}

function isClearlyBetter(pair: Pair, rival: Pair): boolean {
  if (pair.movedAlike !== rival.movedAlike) return pair.movedAlike > rival.movedAlike;
  return pair.similarity - rival.similarity >= CLEAR_LEAD || (pair.similarity === 1 && rival.similarity < 1);
}

/** A pair is sure if it is strong enough, and clearly better than each other pair that still claims one of its two paths. */
function choose(pairs: readonly Pair[], isStrong: (pair: Pair) => boolean): Map<string, Move> {
  const claims = new Map<string, Pair[]>();
  for (const pair of pairs) for (const path of [pair.from, pair.to]) getOrAdd(claims, path, () => []).push(pair);
  const moves = new Map<string, Move>();
  const settled = new Set<string>();
  const isOpen = ({ from, to }: Pair): boolean => !settled.has(from) && !settled.has(to);
  for (const pair of pairs.toSorted((a, b) => b.movedAlike - a.movedAlike || b.similarity - a.similarity)) {
    const wins = (rival: Pair): boolean => rival === pair || !isOpen(rival) || isClearlyBetter(pair, rival);
    if (pair.isSample || !isOpen(pair) || !isStrong(pair)) continue;
    if (![pair.from, pair.to].every((path) => claims.get(path)?.every(wins))) continue;
    settled.add(pair.from).add(pair.to);
    moves.set(pair.from, { to: [pair.to], isSure: true });
  }
  for (const [from, open] of groupBy(pairs.filter(isOpen), (pair) => pair.from))
    moves.set(from, { to: open.map(({ to }) => to), isSure: false });
  return moves;
}
