// `baseline --follow-moves`: gives records the paths that their files and targets have now.
import { groupBy } from "../base/maps.js";
import { isInside, relativePath, resolvePath } from "../base/paths.js";
import { coversDetails, idOfRecord, keyOfRecord, pathIn, type BaselineRecord } from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { isGone } from "../rules/valid-config/stale-records.js";
import { differencesFor } from "./history.js";
import { pairByHistory, pairByName, type Move } from "./pairing.js";

const PATH_KEYS = ["file", "target", "declaredIn", "through"] as const;
type PathKey = (typeof PATH_KEYS)[number];

export interface RootedRecord extends BaselineRecord {
  /** The folder of its baseline, which its paths start from. */
  readonly root: string;
}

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

/** The same for the records of one baseline that differ at most in their details. */
export function keyOfRootedRecord(record: RootedRecord): string {
  return record.root + keyOfRecord(record);
}

function writtenPathAt(record: RootedRecord, key: PathKey): string | undefined {
  return key === "file" ? record.file : pathIn(record[key]);
}

function pathAt(record: RootedRecord, key: PathKey): string | undefined {
  const path = writtenPathAt(record, key);
  return path === undefined ? undefined : resolvePath(record.root, path);
}

/** What a record may have become, the likeliest first. `movesOf` gives the new paths that an old one may have. */
export function versionsOf(
  record: RootedRecord,
  roots: readonly string[],
  movesOf: (path: string) => readonly string[] | undefined,
): RootedRecord[] {
  const file = resolvePath(record.root, record.file);
  return (movesOf(file) ?? [file]).flatMap((newFile) =>
    [...new Set([record.root, ...roots])]
      .filter((root) => isInside(root, newFile) || root === record.root)
      .flatMap((root) => {
        const config = record.config && relativePath(root, resolvePath(record.root, record.config));
        let versions = [{ ...record, root, config, file: relativePath(root, newFile) }];
        for (const key of PATH_KEYS.slice(1)) {
          const path = pathAt(record, key);
          if (path === undefined) continue;
          const method = record[key]?.slice(writtenPathAt(record, key)?.length);
          // An import that still names the old path is a breach on that path, so it comes last.
          const values = [...new Set([...(movesOf(path) ?? []), path])].map(
            (each) => relativePath(root, each) + method,
          );
          versions = versions.flatMap((version) => values.map((value) => ({ ...version, [key]: value })));
        }
        return versions;
      }),
  );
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
