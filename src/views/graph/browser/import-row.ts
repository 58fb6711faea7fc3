// One import in a list. The filter searches the same words that the row shows.
import { getOrAdd } from "../../../base/maps.js";
import { MARKS } from "../page-format.js";
import { titleOf, type PageImport } from "./architecture.js";
import { make } from "./elements.js";

const searchTexts: Map<PageImport, string> = new Map();

function wordsOf(each: PageImport): Record<"place" | "types" | "through" | "mark" | "reason", string> {
  const { file, line, typeOnly, through, state, rule, reason } = each;
  return {
    place: `${file}:${line}`,
    types: typeOnly ? " (types only)" : "",
    through: through.length > 0 ? `through ${through.join(" → ")}` : "",
    mark: state && `${MARKS[state].symbol} ${state} · ${rule}`,
    reason: reason && `Reason: ${reason}`,
  };
}

export function drawImport(each: PageImport): HTMLElement {
  const { target, message } = each;
  const { place, types, through, mark, reason } = wordsOf(each);
  return make(
    "div",
    "import",
    make("div", "", make("code", "", place), " → ", make("code", "", target), types && make("span", "soft", types)),
    through && make("div", "soft", through),
    mark && make("div", "", make("strong", each.state, mark), ` ${message}`),
    reason && make("div", "soft", reason),
  );
}

/** In lower case. It takes in the titles of the groups that the row can stand in. */
export function searchTextOf(each: PageImport): string {
  const ends = (): string[] => [each.from, each.to].flatMap((module) => [module.layer.name, titleOf(module)]);
  return getOrAdd(searchTexts, each, () =>
    [...Object.values(wordsOf(each)), each.target, each.message, ...ends(), "→"].join(" ").toLowerCase(),
  );
}
