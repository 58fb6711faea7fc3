import type { PageImport } from "./architecture.js";
import { list, make, number, type Child } from "./elements.js";
import { groupList, type Grouping, type GroupOptions } from "./groups.js";

/** A part of the details. `amount` follows its heading, and `meaning` says what it lists. */
export function section(heading: Child, amount: number, meaning: string, ...contents: Child[]): HTMLElement {
  const title = make("h3", "", heading, make("span", "soft", ` ${number(amount)}`));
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
  return section(
    heading,
    imports.length,
    meaning,
    imports.length > 0 ? groupList(imports, levels, options) : make("p", "", "None."),
  );
}

/** Nothing, where there are no notes. */
export function noteSection(heading: string, meaning: string, notes: readonly string[]): Child {
  return notes.length > 0 && section(heading, notes.length, meaning, list("notes", notes, String));
}
