import type { PageArchitecture, PageImport } from "./architecture.js";
import { searchTextsOf } from "./import-row.js";

const ARROW = /→|->/;

type End = "from" | "to";

/**
 * The architecture with only the imports and notes that have every word of the filter, in any case and order. The words
 * before an arrow are of the importer, and those after it of what is imported.
 */
export function filtered(architecture: PageArchitecture, filter: string): PageArchitecture {
  const parts = filter.toLowerCase().split(ARROW);
  const words = parts.flatMap((part, index) => {
    const ends: End[] = parts.length === 1 ? ["from", "to"] : [index === 0 ? "from" : "to"];
    // A path may be pasted from Windows.
    return (part.match(/\S+/g) ?? []).map((word) => ({ word, path: word.replaceAll("\\", "/"), ends }));
  });
  if (words.length === 0) return architecture;
  const layerNames = new Set(architecture.layers.map(({ name }) => name.toLowerCase()));
  const matches = (texts: Readonly<Record<End, string>>, each?: PageImport): boolean =>
    words.every(({ word, path, ends }) =>
      ends.some((end) =>
        // As mere text, the layer "app" would be found in every "mapper.ts".
        each && layerNames.has(word)
          ? each[end].layer.name.toLowerCase() === word
          : texts[end].includes(word) || texts[end].includes(path),
      ),
    );
  const keep = (notes: readonly string[]): string[] =>
    notes.filter((note) => {
      const [from = "", ...to] = note.toLowerCase().split(ARROW);
      return matches({ from, to: to.join(" ") });
    });
  return {
    ...architecture,
    imports: architecture.imports.filter((each) => matches(searchTextsOf(each), each)),
    unusedPermissions: keep(architecture.unusedPermissions),
    otherRules: keep(architecture.otherRules),
    unassigned: keep(architecture.unassigned),
    unread: keep(architecture.unread),
  };
}
