// `check --baseline-from`: how the baselines differ from those of an earlier commit.
import type { Architecture } from "../architecture/architecture.js";
import { groupBy } from "../base/maps.js";
import { nameOf, parentOf, relativePath, resolvePath } from "../base/paths.js";
import { SetupError } from "../base/setup-error.js";
import { quote } from "../base/text.js";
import {
  BASELINE_FILE,
  coversDetails,
  parseBaseline,
  pathsInRecord,
  type BaselineRecord,
} from "../config/baseline-format.js";
import type { Disk } from "../disk/disk.js";
import { commitOf, fileAt, filesAt, repositoryOf } from "../disk/git.js";
import { parseJson } from "../disk/json.js";
import { isGone } from "../rules/valid-config/stale-records.js";
import { keyOfRootedRecord, versionsOf, type RootedRecord } from "./rooted-records.js";
import { differenceTo } from "./history.js";
import { pairByHistory } from "./pairing.js";

export interface Comparison {
  /** The paths of the baselines that the commit does not have. Their records are accepted. */
  readonly unknown: readonly string[];
  /** Undefined if the commit has none of the baselines. */
  readonly changes?: {
    readonly fixed: readonly RootedRecord[];
    readonly moved: readonly RootedRecord[];
    readonly added: readonly RootedRecord[];
  };
}

/** A commit, and the top of its repository. */
interface Revision {
  readonly top: string;
  readonly commit: string;
}

export function requireCommit(folder: string, ref: string): Revision {
  const top = repositoryOf(folder);
  if (top === undefined)
    throw new SetupError(`--baseline-from needs git, and ${folder} is not in a repository that git can read.`);
  const commit = commitOf(folder, ref);
  if (commit !== undefined) return { top, commit };
  throw new SetupError(
    `git has no commit ${quote(ref)}. Correct it or, if this clone is shallow, fetch that commit first.`,
  );
}

/** `architectures` has one for each root. */
export function compareBaselines(disk: Disk, architectures: readonly Architecture[], revision: Revision): Comparison {
  const all = architectures.map(({ root, baseline }) => ({
    root,
    baseline,
    old: recordsAt(revision, baseline.path),
  }));
  const isNew = ({ old, baseline }: (typeof all)[number]): boolean => !old && baseline.exists;
  // A baseline that is new here may be one that has moved, with its project or its root.
  const gone = (all.some(isNew) ? filesAt(revision.top, revision.commit) : [])
    .filter((path) => nameOf(path) === BASELINE_FILE && !disk.isFile(path))
    .map((path) => ({ root: parentOf(path), old: recordsAt(revision, path) }))
    .filter(({ root }) => !all.some((each) => each.root === root));
  const known = gone.length > 0 ? all : all.filter((each) => !isNew(each));
  const unknown = all.filter((each) => !known.includes(each)).map(({ baseline }) => baseline.path);
  if (![...known, ...gone].some(({ old }) => old)) return { unknown: all.map(({ baseline }) => baseline.path) };
  const old = [...known, ...gone].flatMap(({ root, old: records = [] }) =>
    records.map((record) => ({ ...record, root })),
  );
  const now = known.flatMap(({ root, baseline }) => baseline.records.map((record) => ({ ...record, root })));

  const nowByKey = groupBy(now, keyOfRootedRecord);
  const coveredBy = (record: RootedRecord): RootedRecord[] =>
    (nowByKey.get(keyOfRootedRecord(record)) ?? []).filter((each) => coversDetails(record, each));
  const kept = new Set(old.flatMap(coveredBy));
  const left = old.filter((record) => coveredBy(record).length === 0);
  const movesOf = movesSince(disk, revision, kept.size < now.length ? left : []);
  const moved = new Set<RootedRecord>();
  const roots = known.map(({ root }) => root);
  const fixed = left.filter((record) => {
    // Only the first version that fits counts. Otherwise a copy of the file could bring a new record in as "moved".
    const successors = versionsOf(record, roots, movesOf)
      .map((version) => coveredBy(version).filter((each) => !kept.has(each) && !moved.has(each)))
      .find(({ length }) => length > 0);
    for (const each of successors ?? []) moved.add(each);
    // A record that only became wider, as from a type import to a value import, is not fixed.
    return !successors && !nowByKey.get(keyOfRootedRecord(record))?.some((each) => coversDetails(each, record));
  });
  const added = now.filter((record) => !kept.has(record) && !moved.has(record));
  return { unknown, changes: { fixed, moved: [...moved], added } };
}

/** Undefined if the commit has no such file. */
function recordsAt({ top, commit }: Revision, path: string): BaselineRecord[] | undefined {
  const text = fileAt(top, commit, relativePath(top, path));
  if (text === undefined) return undefined;
  const { json, unreadable } = parseJson(path, text);
  const read = unreadable?.problem ?? parseBaseline(json);
  if (typeof read !== "string") return [...read.records];
  throw new SetupError(`${nameOf(path)} at commit ${commit.slice(0, 7)} ${read}. Pass another ref to --baseline-from.`);
}

/** Gives the new paths that a deleted path of `records` may have. A glob moves with the files in its folder. */
function movesSince(
  disk: Disk,
  { top, commit }: Revision,
  records: readonly RootedRecord[],
): (path: string) => readonly string[] | undefined {
  const gone = records
    .flatMap((record) => pathsInRecord(record).map((path) => resolvePath(record.root, path)))
    .filter((path) => isGone(disk, path));
  if (gone.length === 0) return () => undefined;
  const moves = pairByHistory(disk, differenceTo(disk, top, commit, gone));
  return (path) => {
    if (!path.includes("*")) return moves.get(path)?.to;
    const folder = parentOf(path.slice(0, path.indexOf("*") + 1));
    const within = [...moves].filter(([from]) => parentOf(from) === folder);
    return within.flatMap(([, { to }]) => to.map((each) => parentOf(each) + path.slice(folder.length)));
  };
}
