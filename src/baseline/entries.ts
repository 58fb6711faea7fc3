// Which entries a baseline gets for the breaches of a run.
import { groupBy } from "../base/maps.js";
import { coversDetails, formatEntry, keyOfEntry, type BaselineEntry } from "../config/baseline-format.js";
import type { RecordedPart } from "../eslint/recorder.js";

/** Entries by their file, rule and target. */
export class EntryIndex {
  readonly #byKey: ReadonlyMap<string, readonly BaselineEntry[]>;

  constructor(entries: readonly BaselineEntry[]) {
    this.#byKey = groupBy(entries, keyOfEntry);
  }

  /** Those that differ from an entry at most in their details. */
  like(entry: BaselineEntry): readonly BaselineEntry[] {
    return this.#byKey.get(keyOfEntry(entry)) ?? [];
  }

  covering(entry: BaselineEntry): BaselineEntry[] {
    return this.like(entry).filter((each) => coversDetails(each, entry));
  }
}

/** The entries that hide a part, each cut down to that part. */
export function tightened({ entry, hiddenBy }: RecordedPart): BaselineEntry[] {
  return hiddenBy.map(({ file, rule, target, userKeys }) => ({ ...entry, file, rule, target, userKeys }));
}

/** The entry for a part, with what people have added to the entries that it replaces. */
export function inPlaceOf(replaced: readonly BaselineEntry[], { entry }: RecordedPart): BaselineEntry[] {
  return replaced.length > 0 ? replaced.map(({ userKeys }) => ({ ...entry, userKeys })) : [entry];
}

/** Leaves out each entry that says nothing beside another. */
export function withoutRepeats(entries: readonly BaselineEntry[]): BaselineEntry[] {
  const distinct = [...new Map(entries.map((entry) => [formatEntry(entry), entry])).values()];
  const index = new EntryIndex(distinct);
  const userKeysOf = ({ userKeys = {} }: BaselineEntry): string => JSON.stringify(userKeys);
  const saysAllOf = (entry: BaselineEntry, other: BaselineEntry): boolean =>
    coversDetails(entry, other) &&
    entry.config === other.config &&
    ["{}", userKeysOf(entry)].includes(userKeysOf(other));
  return distinct.filter(
    (entry) => !index.like(entry).some((other) => saysAllOf(other, entry) && !saysAllOf(entry, other)),
  );
}
