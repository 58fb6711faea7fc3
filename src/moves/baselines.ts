// Carries the records of the baselines along with a move, and drops those whose breaches it clears.
import { groupBy } from "../base/maps.js";
import { keyOfRootedRecord, versionsOf, type RootedRecord } from "../baseline/follow-moves.js";
import { withoutRepeats } from "../baseline/records.js";
import { coversDetails, formatBaseline, idOfRecord } from "../config/baseline-format.js";
import { recordedPartsOf, type RecordedPart } from "../report/recording.js";
import { groupIntoReports } from "../report/reports.js";
import type { Renames } from "./renames.js";
import type { Stage } from "./stage.js";
import { breachesOf } from "./tally.js";

/** Call it before the move, and what it gives afterwards. That has the new text of each baseline that changes, by its path. */
export function followingBaselines(stage: Stage): (renames: Renames) => Map<string, string> {
  const baselines = new Map(stage.setUps.flatMap(({ all }) => all).map(({ root, baseline }) => [root, baseline]));
  const records = [...baselines].flatMap(([root, baseline]) => baseline.records.map((record) => ({ ...record, root })));
  if (records.length === 0) return () => new Map();
  const inUse = idsInUse(partsOn(stage));

  return (renames) => {
    const parts = partsOn(stage);
    const stillInUse = idsInUse(parts);
    const breaches = groupBy(
      parts.map(({ root, record }) => ({ ...record, root })),
      keyOfRootedRecord,
    );
    const hides = (version: RootedRecord): boolean =>
      breaches.get(keyOfRootedRecord(version))?.some((breach) => coversDetails(version, breach)) ?? false;
    const followed = records.flatMap((record) => {
      const id = idOfRecord(record.root, record);
      if (stillInUse.has(id)) return record;
      const versions = versionsOf(record, [...baselines.keys()], (path) => [renames.newPathOf(path)]);
      // A record that hid nothing here is for `baseline --prune` to judge.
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

function idsInUse(parts: readonly RecordedPart[]): Set<string> {
  return new Set(parts.flatMap(({ root, hiddenBy }) => hiddenBy.map((record) => idOfRecord(root, record))));
}

function partsOn(stage: Stage): RecordedPart[] {
  return stage.sources.flatMap((path) => {
    const file = stage.checked(path);
    const reports = file ? groupIntoReports(breachesOf(file, { writesBaseline: true })) : [];
    return reports.flatMap((breaches) => recordedPartsOf(breaches, path));
  });
}
