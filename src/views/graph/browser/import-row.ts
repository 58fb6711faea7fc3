// One import in a list, and the words of it that the filter searches.
import { getOrAdd } from "../../../base/maps.js";
import { MARKS } from "../page-format.js";
import { titleOf, type PageImport, type PageModule } from "./architecture.js";
import { make } from "./elements.js";

/** What describes each end of an import. Both have what describes it as a whole. */
type SearchTexts = Readonly<Record<"from" | "to", string>>;

const searchTexts: Map<PageImport, SearchTexts> = new Map();

function wordsOf(each: PageImport): Record<"place" | "types" | "names" | "through" | "mark" | "reason", string> {
  const { file, line, typeOnly, names, through, state, rule, reason } = each;
  return {
    place: `${file}:${line}`,
    types: typeOnly ? " (types only)" : "",
    names: names && `{\u00a0${names}\u00a0}`,
    through: through.length > 0 ? `through ${through.join(" → ")}` : "",
    mark: state && `${MARKS[state].symbol} ${state} · ${rule}`,
    reason: reason && `Reason: ${reason}`,
  };
}

export function drawImport(each: PageImport, { withAdvice }: { withAdvice: boolean }): HTMLElement {
  const { target, fact, advice } = each;
  const { place, types, names, through, mark, reason } = wordsOf(each);
  return make(
    "div",
    "import",
    make("div", "", drawPath(place), " → ", drawPath(target), types && make("span", "soft", types)),
    names && make("div", "", make("code", "names", names)),
    through && make("div", "soft", through),
    mark && make("div", "", make("strong", each.state, mark), ` ${fact}`),
    withAdvice && advice && make("div", "advice", advice),
    reason && make("div", "soft", reason),
  );
}

/** The file's name and its line wrap as one, or as much of their end as fits a narrow panel. */
function drawPath(path: string): HTMLElement {
  const start = path.search(/[^/]{0,32}$/u);
  return make("code", "", path.slice(0, start), make("span", "unbroken", path.slice(start)));
}

/** In lower case, with the titles of the groups that the row can stand in. A message is left out, as it names other layers. */
export function searchTextsOf(each: PageImport): SearchTexts {
  return getOrAdd(searchTexts, each, () => {
    const { place, types, names, through, mark, reason } = wordsOf(each);
    const textOf = (module: PageModule, ...own: string[]): string =>
      [module.layer.name, titleOf(module), ...own, types, mark, reason].join(" ").toLowerCase();
    return { from: textOf(each.from, place), to: textOf(each.to, each.target, names, through) };
  });
}
