// One import in a list. The filter searches the same words that the row shows.
import { getOrAdd } from "../../../base/maps.js";
import { MARKS } from "../page-format.js";
import { titleOf, type Import } from "./call.js";
import { make } from "./elements.js";

const searchTexts: Map<Import, string> = new Map();

function wordsOf({
  file,
  line,
  target,
  typeOnly,
  through,
  state,
  rule,
  message,
  reason,
}: Import): Record<"place" | "target" | "types" | "through" | "mark" | "message" | "reason", string> {
  return {
    place: `${file}:${line}`,
    target,
    types: typeOnly ? " (types only)" : "",
    through: through.length > 0 ? `through ${through.join(" → ")}` : "",
    mark: state && `${MARKS[state].symbol} ${state} · ${rule}`,
    message,
    reason: reason && `Reason: ${reason}`,
  };
}

export function drawImport(each: Import): HTMLElement {
  const { place, target, types, through, mark, message, reason } = wordsOf(each);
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
export function searchTextOf(each: Import): string {
  const ends = (): string[] => [each.from, each.to].flatMap((module) => [module.layer.name, titleOf(module)]);
  return getOrAdd(searchTexts, each, () => [...Object.values(wordsOf(each)), ...ends(), "→"].join(" ").toLowerCase());
}
