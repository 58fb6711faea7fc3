// An architecture shows the imports of only some files. For the others the page must not say "no imports". It says that
// they are left out, and which architecture shows them.
import type { Elsewhere, LeftOut } from "../page-format.js";
import { layerOf, onlyModuleOf, type PageArchitecture, type PagePart } from "./architecture.js";
import { button, make } from "./elements.js";
import { counted } from "./text.js";

/**
 * The left-out files that may have imports from `from` into `to`. An architecture as `from` means any file, and a
 * missing `to` any target.
 */
export function leftOutBetween(from: PagePart | PageArchitecture, to?: PagePart): LeftOut | undefined {
  return from.leftOut?.isRead && to && layerOf(to).kind === "layer" ? undefined : from.leftOut;
}

export function importCount(amount: number, leftOut: LeftOut | undefined): string {
  return `${leftOut ? "at least " : ""}${counted(amount, "import")}`;
}

/** What stands for the count of a cell that shows no import. */
export function whyEmpty(from: PagePart, to: PagePart, { isFiltered }: { isFiltered: boolean }): string {
  if (leftOutBetween(from, to)) return "not followed here";
  if (from === to && onlyModuleOf(from)) return "imports within a module are not shown";
  if (isFiltered) return "no import matches the filter";
  return from === to ? "no imports between its modules" : "no imports";
}

export function drawLeftOut({ files, followedIn }: LeftOut, showElsewhere: (place: Elsewhere) => void): HTMLElement {
  const links = followedIn.flatMap((place, index) => [
    index > 0 && " and ",
    button("link", () => showElsewhere(place), place.label),
  ]);
  const what =
    files > 0
      ? `The imports of ${counted(files, "file")} are not followed here, unless they reach a layer or break a rule.`
      : "Its imports are not followed here. It has only assets, tests, or files that are ignored or unread.";
  const where =
    links.length > 0 ? [" See them under ", ...links, "."] : [files > 0 && " Files in a layer are followed."];
  return make("p", "notice", what, ...where);
}
