// `baseline --follow-moves`: gives records the paths that their files and targets have now.
import { groupBy } from "../base/maps.js";
import { coversDetails, idOfRecord } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { isGone } from "../rules/valid-config/stale-records.js";
import { differencesFor } from "./history.js";
import { pairByHistory, pairByName, type Move } from "./pairing.js";
import { keyOfRootedRecord, PATH_KEYS, pathAt, versionsOf, type RootedRecord } from "./rooted-records.js";

export interface Followed {
  /** Records with their new paths that match a breach. */
  readonly carried: RootedRecord[];
  /** Records with their new paths, for which the run found no breach. */
  readonly unmatched: RootedRecord[];
  /** Unchanged records that would match a breach, but whose move is not certain. */
  readonly doubtful: RootedRecord[];
  /** From the `idOfRecord` of an old record to what it became, in `carried` or `unmatched`. */
  readonly successors: Map<string, readonly RootedRecord[]>;
}

/** Matches `records` that hide nothing with `breaches` that nothing hides. `roots` has the root of every baseline. */
export function followMoves(
  disk: Disk,
  roots: readonly string[],
  records: readonly RootedRecord[],
  breaches: readonly RootedRecord[],
): Followed {
  const moves = findMoves(disk, records, breaches);
  const unrecorded = groupBy(breaches, keyOfRootedRecord);
  const followed: Followed = { carried: [], unmatched: [], doubtful: [], successors: new Map() };
  for (const record of records) {
    const own = PATH_KEYS.flatMap((key) => moves.get(pathAt(record, key) ?? "") ?? []);
    if (own.length === 0) continue;
    const versions = versionsOf(record, roots, (path) => moves.get(path)?.to);
    const matching = versions.filter((version) =>
      unrecorded.get(keyOfRootedRecord(version))?.some((breach) => coversDetails(version, breach)),
    );
    if (own.some(({ isSure }) => !isSure)) {
      if (matching.length > 0) followed.doubtful.push(record);
    } else {
      const successors = matching.length > 0 ? matching : versions.slice(0, 1);
      followed[matching.length > 0 ? "carried" : "unmatched"].push(...successors);
      followed.successors.set(idOfRecord(record.root, record), successors);
    }
  }
  return followed;
}

function findMoves(disk: Disk, records: readonly RootedRecord[], breaches: readonly RootedRecord[]): Map<string, Move> {
  const pathsByKey = PATH_KEYS.map((key) => {
    const pathsOf = (all: readonly RootedRecord[]): string[] => [
      ...new Set(all.flatMap((each) => pathAt(each, key) ?? [])),
    ];
    return {
      gone: pathsOf(records).filter((path) => isGone(disk, path)),
      present: pathsOf(breaches).filter((path) => !isGone(disk, path)),
    };
  });
  const wanted = pathsByKey.flatMap(({ gone }) => gone);
  const [first] = records;
  if (!first || wanted.length === 0) return new Map();

  const moves = new Map<string, Move>();
  const inHistory = new Set<string>();
  const differences = differencesFor(disk, first.root, wanted);
  for (const difference of differences) {
    for (const [path, move] of pairByHistory(disk, difference)) if (!inHistory.has(path)) moves.set(path, move);
    for (const path of difference.gone.keys()) inHistory.add(path);
  }
  // In a shallow clone, a file that the last commit has may have been there all along.
  const uncommitted = differences[0] && new Set(differences[0].added);
  const mayBeNew = (path: string): boolean => !uncommitted || uncommitted.has(path) || !disk.isFile(path);
  for (const { gone, present } of pathsByKey) {
    const unknown = gone.filter((path) => !inHistory.has(path) && !moves.get(path)?.isSure);
    for (const [path, move] of pairByName(disk, unknown, present, mayBeNew)) moves.set(path, move);
  }
  return moves;
}
