import type { LeftOut } from "../page-format.js";
import type { PageImport } from "./architecture.js";
import { list, make, type Child } from "./elements.js";
import { groupList, type Grouping, type GroupOptions } from "./groups.js";
import { drawLeftOut, importCount } from "./left-out.js";
import { counted } from "./text.js";

/** A part of the details. `amount`, with its unit, follows the heading, and `meaning` says what it lists. */
export function section(heading: Child, amount: string, meaning: string, ...contents: Child[]): HTMLElement {
  const title = make("h3", "", heading, amount && make("span", "soft", ` ${amount}`));
  title.tabIndex = -1;
  return make("section", "", title, meaning && make("p", "soft", meaning), ...contents);
}

/** With `leftOut`, there may be more imports than it lists. */
export function importSection(
  heading: Child,
  meaning: string,
  imports: readonly PageImport[],
  levels: readonly Grouping[],
  options: GroupOptions,
  leftOut?: LeftOut,
): HTMLElement {
  const notice = leftOut && drawLeftOut(leftOut, options.showElsewhere);
  const none = options.isFiltered ? "None matches the filter." : "None.";
  if (imports.length === 0) return section(heading, "", meaning, notice ?? make("p", "", none));
  return section(heading, importCount(imports.length, leftOut), meaning, notice, groupList(imports, levels, options));
}

/** `unit` is what one note is. Nothing, where there are no notes. */
export function noteSection(heading: string, unit: string, meaning: string, notes: readonly string[]): Child {
  return notes.length > 0 && section(heading, counted(notes.length, unit), meaning, list("notes", notes, String));
}
