import type { PageArchitecture } from "./architecture.js";
import { searchTextOf } from "./import-row.js";

/** The architecture with only the imports and notes that have every word of the filter, in any case and order. */
export function filtered(architecture: PageArchitecture, filter: string): PageArchitecture {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return architecture;
  // A path may be pasted from Windows.
  const spellings = words.map((word) => [word, word.replaceAll("\\", "/")]);
  const matches = (text: string): boolean => spellings.every((ways) => ways.some((word) => text.includes(word)));
  const keep = (notes: readonly string[]): string[] => notes.filter((note) => matches(note.toLowerCase()));
  return {
    ...architecture,
    imports: architecture.imports.filter((each) => matches(searchTextOf(each))),
    unusedPermissions: keep(architecture.unusedPermissions),
    otherRules: keep(architecture.otherRules),
    unassigned: keep(architecture.unassigned),
    unread: keep(architecture.unread),
  };
}
