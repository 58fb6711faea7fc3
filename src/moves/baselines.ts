// Carries the records of the baselines along with a move, and drops those whose breaches it clears.
import { isSource } from "../base/file-kinds.js";
import { getOrAdd, groupBy } from "../base/maps.js";
import { resolvePath } from "../base/paths.js";
import { keyOfRootedRecord, versionsOf, type RootedRecord } from "../baseline/rooted-records.js";
import { withoutRepeats } from "../baseline/records.js";
import { coversDetails, formatBaseline, idOfRecord } from "../config/baseline-format.js";
import { recordedPartsOf } from "../report/recording.js";
import { groupIntoReports } from "../report/reports.js";
import type { Renames } from "./renames.js";
import type { Stage } from "./stage.js";
import { breachesOf } from "./reports.js";

/**
 * Call this before the move, and the returned function after it. That gives the new text of each baseline that changes,
 * by its path.
 */
export function followingBaselines(stage: Stage): (renames: Renames) => Map<string, string> {
  const baselines = new Map(stage.setUps.flatMap(({ all }) => all).map(({ root, baseline }) => [root, baseline]));
  const records = [...baselines].flatMap(([root, baseline]) => baseline.records.map((record) => ({ ...record, root })));
  if (records.length === 0) return () => new Map();
  const inUse = idsInUse(stage);

  return (renames) => {
    const stillInUse = idsInUse(stage);
    const neededByFile = new Map<string, Map<string, RootedRecord[]>>();
    const hides = (version: RootedRecord): boolean => {
      const path = resolvePath(version.root, version.file);
      const needed = getOrAdd(neededByFile, path, () => recordsNeededBy(stage, path));
      return needed.get(keyOfRootedRecord(version))?.some((each) => coversDetails(version, each)) ?? false;
    };
    const followed = records.flatMap((record) => {
      const id = idOfRecord(record.root, record);
      if (stillInUse.has(id)) return record;
      const versions = versionsOf(record, [...baselines.keys()], (path) => [renames.newPathOf(path)]);
      // A record is dropped only if this move clears its breach. One that was stale already is left to `baseline
      // --prune`.
      return versions.find(hides) ?? (inUse.has(id) ? [] : versions.slice(0, 1));
    });
    const texts = [...baselines].flatMap(([root, baseline]) => {
      const own = followed.filter((record) => record.root === root);
      const isSame = formatBaseline({ ...baseline, records: own }) === formatBaseline(baseline);
      return isSame ? [] : [[baseline.path, formatBaseline({ ...baseline, records: withoutRepeats(own) })] as const];
    });
    return new Map(texts);
  };
}

/** The ids of the records that hide a breach. */
function idsInUse(stage: Stage): Set<string> {
  const breaches = stage.sources.flatMap((path) => stage.breachesIn(path));
  return new Set(
    breaches.flatMap(({ architecture: { root }, parts }) =>
      parts.flatMap(({ hiddenBy }) => hiddenBy.map((record) => idOfRecord(root, record))),
    ),
  );
}

/** The records that `baseline` would write for a file, grouped by `keyOfRootedRecord`. */
function recordsNeededBy(stage: Stage, path: string): Map<string, RootedRecord[]> {
  const file = isSource(path) ? stage.checked(path) : undefined;
  const reports = file ? groupIntoReports(breachesOf(file, { writesBaseline: true })) : [];
  const parts = reports.flatMap((breaches) => recordedPartsOf(breaches, path));
  return groupBy(
    parts.map(({ root, record }) => ({ ...record, root })),
    keyOfRootedRecord,
  );
}
