import type { PageImport } from "./architecture.js";
import { counted, list, make, type Child } from "./elements.js";
import { groupList, type Grouping, type GroupOptions } from "./groups.js";

/** A part of the details. `amount`, with its unit, follows the heading, and `meaning` says what it lists. */
export function section(heading: Child, amount: string, meaning: string, ...contents: Child[]): HTMLElement {
  const title = make("h3", "", heading, amount && make("span", "soft", ` ${amount}`));
  title.tabIndex = -1;
  return make("section", "", title, meaning && make("p", "soft", meaning), ...contents);
}

export function importSection(
  heading: Child,
  meaning: string,
  imports: readonly PageImport[],
  levels: readonly Grouping[],
  options: GroupOptions,
): HTMLElement {
  return imports.length > 0
    ? section(heading, counted(imports.length, "import"), meaning, groupList(imports, levels, options))
    : section(heading, "", meaning, make("p", "", "None."));
}

/** `unit` is what one note is. Nothing, where there are no notes. */
export function noteSection(heading: string, unit: string, meaning: string, notes: readonly string[]): Child {
  return notes.length > 0 && section(heading, counted(notes.length, unit), meaning, list("notes", notes, String));
}
