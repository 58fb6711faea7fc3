import type { Call } from "./call.js";
import { searchTextOf } from "./import-row.js";

/** The call with only the imports and notes that have every word of the filter, in any case and order. */
export function filtered(call: Call, filter: string): Call {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return call;
  // A path may be pasted from Windows.
  const spellings = words.map((word) => [word, word.replaceAll("\\", "/")]);
  const matches = (text: string): boolean => spellings.every((ways) => ways.some((word) => text.includes(word)));
  const keep = (notes: readonly string[]): string[] => notes.filter((note) => matches(note.toLowerCase()));
  return {
    ...call,
    imports: call.imports.filter((each) => matches(searchTextOf(each))),
    unusedPermissions: keep(call.unusedPermissions),
    otherRules: keep(call.otherRules),
    unassigned: keep(call.unassigned),
    unread: keep(call.unread),
  };
}
