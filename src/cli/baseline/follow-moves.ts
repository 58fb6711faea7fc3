// `baseline --follow-moves`: gives entries the paths that their files and targets have now.
import { isSource } from "../../base/file-kinds.js";
import { extensionOf, isInside, relativePath, resolvePath } from "../../base/paths.js";
import { keyOfEntry, pathInTarget, type BaselineEntry } from "../../config/baseline-format.js";
import type { Disk } from "../../disk/disk.js";
import type { Architecture } from "../../graph/architecture.js";
import { isGone } from "../../rules/valid-config/stale-entries.js";
import { differencesFor } from "./history.js";
import { pairByHistory, pairByName, type Move } from "./pairing.js";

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
  /** From the root and key of an old entry to what it became, in `carried` or `unmatched`. */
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
  const keyOf = (entry: RootedEntry): string => entry.root + keyOfEntry(entry);
  const unrecorded = new Set(breaches.map(keyOf));
  const followed: Followed = { carried: [], unmatched: [], doubtful: [], successors: new Map() };
  for (const entry of entries) {
    const [file, target] = [fileOf(entry), targetOf(entry)];
    const [fileMove, targetMove] = [moves.get(file), moves.get(target ?? "")];
    if (!fileMove && !targetMove) continue;
    // An import that still names the old target is a breach on that path, so it comes second.
    const versions = (fileMove?.to ?? [file]).flatMap((newFile) =>
      [...(targetMove?.to ?? []), target].flatMap((newTarget) =>
        [...new Set([entry.root, ...roots])]
          .filter((root) => isInside(root, newFile) || root === entry.root)
          .map((root) => withPaths(entry, root, newFile, newTarget)),
      ),
    );
    const matching = versions.filter((version) => unrecorded.has(keyOf(version)));
    if (fileMove?.isSure === false || targetMove?.isSure === false) {
      if (matching.length > 0) followed.doubtful.push(entry);
    } else {
      const successors = matching.length > 0 ? matching : versions.slice(0, 1);
      followed[matching.length > 0 ? "carried" : "unmatched"].push(...successors);
      followed.successors.set(keyOf(entry), successors);
    }
  }
  return followed;
}

/** `file` starts at the root of the call. */
export function importsMissingFile(architecture: Architecture, file: string): boolean {
  const targets = architecture.targetsOfFile(resolvePath(architecture.root, file));
  return targets.some((target) => target.kind === "file" && !target.exists);
}

function fileOf({ root, file }: RootedEntry): string {
  return resolvePath(root, file);
}

function targetOf(entry: RootedEntry): string | undefined {
  const path = pathInTarget(entry);
  return path === undefined ? undefined : resolvePath(entry.root, path);
}

function withPaths(entry: RootedEntry, root: string, file: string, path: string | undefined): RootedEntry {
  const target =
    path === undefined ? entry.target : relativePath(root, path) + entry.target.slice(pathInTarget(entry)!.length);
  return { root, file: relativePath(root, file), rule: entry.rule, target };
}

function findMoves(disk: Disk, entries: readonly RootedEntry[], breaches: readonly RootedEntry[]): Map<string, Move> {
  const sides = [fileOf, targetOf].map((pathOf) => {
    const pathsOf = (all: readonly RootedEntry[]): string[] => [...new Set(all.flatMap((each) => pathOf(each) ?? []))];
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
