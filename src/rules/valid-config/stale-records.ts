import type { Architecture } from "../../architecture/architecture.js";
import { mayRestOnLeftOut } from "../../architecture/left-out.js";
import { isOfOtherConfig } from "../../architecture/running-config.js";
import { groupBy } from "../../base/maps.js";
import { isInside, parentOf, relativePath, resolvePath } from "../../base/paths.js";
import { describeRecord, formatRecord, pathsInRecord, type BaselineRecord } from "../../config/baseline-format.js";
import type { Disk } from "../../disk/disk.js";
import { noCycle } from "../no-cycle.js";
import { noLayerBypass } from "../no-layer-bypass/index.js";
import type { BreachesOnDisk, Rule } from "../rule.js";
import type { Fault } from "./messages.js";
import { whyUnjudged } from "./unjudged.js";

/** A fault for each record of the baseline that hides nothing any more. `includes` picks the files whose records are judged. */
export function staleRecordFaults(
  architecture: Architecture,
  breachesOnDisk: BreachesOnDisk,
  includes: (path: string) => boolean,
): Fault[] {
  const { root, configFolder, peers, disk } = architecture;
  // Architectures with one root share its baseline, and the first of them reports on it.
  if (peers.all.find((each) => each.root === root) !== architecture) return [];
  const records = architecture.baseline.records.filter(({ file }) => includes(resolvePath(root, file)));
  return staleAmong(architecture, breachesOnDisk, records).map((record) => {
    const gone = pathsInRecord(record).find((path) => isGone(disk, resolvePath(root, path)));
    const values = { record: describeRecord(record), baseline: relativePath(configFolder, architecture.baseline.path) };
    return {
      target: record.file,
      message: gone ? { messageId: "movedRecord", ...values, gone } : { messageId: "staleRecord", ...values },
    };
  });
}

/** For a path in a record. The pattern of a template or glob is there while its folder is. */
export function isGone(disk: Disk, path: string): boolean {
  return !disk.isFile(path) && !(path.includes("*") && disk.isFolder(parentOf(path.slice(0, path.indexOf("*") + 1))));
}

/** Those records of an architecture's baseline that are sure to hide nothing, by the files on disk. */
export function staleAmong(
  architecture: Architecture,
  breachesOnDisk: BreachesOnDisk,
  records: readonly BaselineRecord[],
): BaselineRecord[] {
  const own = records.filter((record) => !isOfOtherConfig(architecture, record));
  return [...groupBy(own, ({ file }) => resolvePath(architecture.root, file))]
    .flatMap(([path, ofFile]) => staleOfFile(architecture, breachesOnDisk, path, ofFile))
    .filter((record) => !mayRestOnLeftOut(architecture, record));
}

function staleOfFile(
  { disk, peers, configFolder, eslintConfigs }: Architecture,
  breachesOnDisk: BreachesOnDisk,
  path: string,
  records: readonly BaselineRecord[],
): readonly BaselineRecord[] {
  // Another ESLint config may share the root, and have other layers.
  const governing = peers.definitions.namedConfig ? undefined : eslintConfigs.nearestFolder(parentOf(path));
  if (!isInside(configFolder, path) || (governing ?? configFolder) !== configFolder) return [];
  if (!disk.isFile(path)) return records;
  const text = disk.readText(path);
  const live = new Set<string>();
  const isLive = (record: BaselineRecord): boolean => live.has(formatRecord(record));
  const judgeBy = (includes: (rule: Rule) => boolean): boolean => {
    const breaches = breachesOnDisk(path, includes);
    for (const { hiddenBy } of breaches?.flatMap(({ parts }) => parts) ?? [])
      for (const record of hiddenBy) live.add(formatRecord(record));
    return breaches !== undefined;
  };
  const hasCycles = records.some(({ rule }) => rule === noCycle.name);
  if (typeof text !== "string" || !judgeBy((rule) => hasCycles || rule !== noCycle)) return [];
  // An import has the breach of the first rule only, but a record for a later rule counts where the first is off.
  for (const name of new Set(records.filter((record) => !isLive(record)).map(({ rule }) => rule)))
    judgeBy((rule) => rule.name === name);

  // Without type information, a call is taken to be there while its method's name is.
  const mayBeCall = ({ rule, target }: BaselineRecord): boolean =>
    rule === noLayerBypass.name &&
    peers.applyingTo(path).some((each) => each.policy.checkCalls && each.file(path).isChecked) &&
    text.includes(target.slice(target.lastIndexOf("#") + 1));
  const stale = records.filter((record) => !isLive(record) && !mayBeCall(record));
  return stale.length > 0 && whyUnjudged(peers, breachesOnDisk, path) !== undefined ? [] : stale;
}
