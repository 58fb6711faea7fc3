// Which records a baseline gets for the breaches of a run.
import { groupBy } from "../base/maps.js";
import { coversDetails, formatRecord, keyOfRecord, type BaselineRecord } from "../config/baseline-format.js";
import type { RecordedPart } from "../report/recording.js";

/** Records by their file, rule and target. */
export class RecordIndex {
  readonly #byKey: ReadonlyMap<string, readonly BaselineRecord[]>;

  constructor(records: readonly BaselineRecord[]) {
    this.#byKey = groupBy(records, keyOfRecord);
  }

  /** Those that differ from a record at most in their details. */
  withSameKey(record: BaselineRecord): readonly BaselineRecord[] {
    return this.#byKey.get(keyOfRecord(record)) ?? [];
  }

  covering(record: BaselineRecord): BaselineRecord[] {
    return this.withSameKey(record).filter((each) => coversDetails(each, record));
  }
}

/** The records that hide a part of a breach, each narrowed so that it hides only that part. */
export function narrowedRecordsOf({ record, hiddenBy }: RecordedPart): BaselineRecord[] {
  return hiddenBy.map(({ file, rule, target, userKeys }) => ({ ...record, file, rule, target, userKeys }));
}

/** The new record for a part of a breach. It keeps the keys that users added to the records it replaces. */
export function replacementsFor(replaced: readonly BaselineRecord[], { record }: RecordedPart): BaselineRecord[] {
  return replaced.length > 0 ? replaced.map(({ userKeys }) => ({ ...record, userKeys })) : [record];
}

/** Leaves out each record that another covers, unless it has a different `config` or keys that a user added. */
export function withoutRepeats(records: readonly BaselineRecord[]): BaselineRecord[] {
  const distinct = [...new Map(records.map((record) => [formatRecord(record), record])).values()];
  const index = new RecordIndex(distinct);
  const userKeysOf = ({ userKeys = {} }: BaselineRecord): string => JSON.stringify(userKeys);
  const saysAllOf = (record: BaselineRecord, other: BaselineRecord): boolean =>
    coversDetails(record, other) &&
    record.config === other.config &&
    ["{}", userKeysOf(record)].includes(userKeysOf(other));
  return distinct.filter(
    (record) => !index.withSameKey(record).some((other) => saysAllOf(other, record) && !saysAllOf(record, other)),
  );
}
