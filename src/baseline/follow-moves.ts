// `baseline --follow-moves`: gives entries the paths that their files and targets have now.
import { isSource } from "../base/file-kinds.js";
import { groupBy } from "../base/maps.js";
import { extensionOf, isInside, relativePath, resolvePath } from "../base/paths.js";
import { coversDetails, formatEntry, keyOfEntry, pathIn, type BaselineEntry } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import type { Architecture } from "../graph/architecture.js";
import { isGone } from "../rules/valid-config/stale-entries.js";
import { differencesFor } from "./history.js";
import { pairByHistory, pairByName, type Move } from "./pairing.js";

const PATH_KEYS = ["file", "target", "declaredIn", "through"] as const;
type PathKey = (typeof PATH_KEYS)[number];

export interface RootedEntry extends BaselineEntry {
  /** That of its baseline. */
  readonly root: string;
}

export interface Followed {
  /** Entries with their new paths, each of which records one of the breaches. */
  readonly carried: RootedEntry[];
  /** Entries with their new paths, for which the run found no breach. */
  readonly unmatched: RootedEntry[];
  /** Entries as they were, which could stand for one of the breaches but need not. */
  readonly doubtful: RootedEntry[];
  /** From the root and text of an old entry to what it became, in `carried` or `unmatched`. */
  readonly successors: Map<string, readonly RootedEntry[]>;
}

/** `entries` hide nothing, and no entry hides `breaches`. `roots` has the root of every baseline in the run. */
export function followMoves(
  disk: Disk,
  roots: readonly string[],
  entries: readonly RootedEntry[],
  breaches: readonly RootedEntry[],
): Followed {
  const moves = findMoves(disk, entries, breaches);
  const unrecorded = groupBy(breaches, keyOf);
  const followed: Followed = { carried: [], unmatched: [], doubtful: [], successors: new Map() };
  for (const entry of entries) {
    const own = PATH_KEYS.flatMap((key) => moves.get(pathAt(entry, key) ?? "") ?? []);
    if (own.length === 0) continue;
    const versions = versionsOf(entry, roots, moves);
    const matching = versions.filter((version) =>
      unrecorded.get(keyOf(version))?.some((breach) => coversDetails(version, breach)),
    );
    if (own.some(({ isSure }) => !isSure)) {
      if (matching.length > 0) followed.doubtful.push(entry);
    } else {
      const successors = matching.length > 0 ? matching : versions.slice(0, 1);
      followed[matching.length > 0 ? "carried" : "unmatched"].push(...successors);
      followed.successors.set(entry.root + formatEntry(entry), successors);
    }
  }
  return followed;
}

/** `file` starts at the root of the call. */
export function importsMissingFile(architecture: Architecture, file: string): boolean {
  const targets = architecture.targetsOfFile(resolvePath(architecture.root, file));
  return targets.some((target) => target.kind === "file" && !target.exists);
}

function keyOf(entry: RootedEntry): string {
  return entry.root + keyOfEntry(entry);
}

function writtenPathAt(entry: RootedEntry, key: PathKey): string | undefined {
  return key === "file" ? entry.file : pathIn(entry[key]);
}

function pathAt(entry: RootedEntry, key: PathKey): string | undefined {
  const path = writtenPathAt(entry, key);
  return path === undefined ? undefined : resolvePath(entry.root, path);
}

/** What an entry may have become, the likeliest first. */
function versionsOf(entry: RootedEntry, roots: readonly string[], moves: ReadonlyMap<string, Move>): RootedEntry[] {
  const file = resolvePath(entry.root, entry.file);
  return (moves.get(file)?.to ?? [file]).flatMap((newFile) =>
    [...new Set([entry.root, ...roots])]
      .filter((root) => isInside(root, newFile) || root === entry.root)
      .flatMap((root) => {
        const config = entry.config && relativePath(root, resolvePath(entry.root, entry.config));
        let versions = [{ ...entry, root, config, file: relativePath(root, newFile) }];
        for (const key of PATH_KEYS.slice(1)) {
          const path = pathAt(entry, key);
          if (path === undefined) continue;
          const method = entry[key]!.slice(writtenPathAt(entry, key)!.length);
          // An import that still names the old path is a breach on that path, so it comes last.
          const values = [...(moves.get(path)?.to ?? []), path].map((each) => relativePath(root, each) + method);
          versions = versions.flatMap((version) => values.map((value) => ({ ...version, [key]: value })));
        }
        return versions;
      }),
  );
}

function findMoves(disk: Disk, entries: readonly RootedEntry[], breaches: readonly RootedEntry[]): Map<string, Move> {
  const sides = PATH_KEYS.map((key) => {
    const pathsOf = (all: readonly RootedEntry[]): string[] => [
      ...new Set(all.flatMap((each) => pathAt(each, key) ?? [])),
    ];
    return {
      gone: pathsOf(entries).filter((path) => isGone(disk, path)),
      present: pathsOf(breaches).filter((path) => !isGone(disk, path)),
    };
  });
  const wanted = sides.flatMap(({ gone }) => gone);
  if (wanted.length === 0) return new Map();

  const extensions = new Set(wanted.map(extensionOf));
  const isRelevant = (path: string): boolean => isSource(path) || extensions.has(extensionOf(path));
  const moves = new Map<string, Move>();
  const inHistory = new Set<string>();
  const differences = differencesFor(disk, entries[0]!.root, wanted, isRelevant);
  for (const difference of differences) {
    for (const [path, move] of pairByHistory(disk, difference)) if (!inHistory.has(path)) moves.set(path, move);
    for (const path of difference.gone.keys()) inHistory.add(path);
  }
  // In a shallow clone, a file that the last commit has may have been there all along.
  const uncommitted = differences[0] && new Set(differences[0].added);
  const mayBeNew = (path: string): boolean => !uncommitted || uncommitted.has(path) || !disk.isFile(path);
  for (const { gone, present } of sides) {
    const unknown = gone.filter((path) => !inHistory.has(path) && !moves.get(path)?.isSure);
    for (const [path, move] of pairByName(disk, unknown, present, mayBeNew)) moves.set(path, move);
  }
  return moves;
}
