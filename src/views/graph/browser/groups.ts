// Imports as nested groups that are counted and ranked, down to file and line.
import type { NonEmpty } from "../../../base/lists.js";
import { groupBy } from "../../../base/maps.js";
import { STATES, type Elsewhere } from "../page-format.js";
import type { PageImport, PageSelection } from "./architecture.js";
import { button, list, make, present, type Child } from "./elements.js";
import { drawImport } from "./import-row.js";
import { counted, number } from "./text.js";
import { drawBreachCounts, totalsOf, type Totals } from "./totals.js";

/** Up to this many imports are shown at once, with their groups open. */
export const FEW_ROWS = 8;

/** One level of groups. The imports of a group are those with the same title and subtitle. */
export interface Grouping {
  titleOf(each: PageImport): string;
  subtitleOf?(each: PageImport): string;
  /** What the group holds beside imports, such as "3 modules". */
  extentOf?(own: NonEmpty<PageImport>): string;
  /** What the group's subtitle means. */
  noteOn?(each: PageImport): string;
  /** What the group's link selects in the picture. */
  selectionOf?(each: PageImport): PageSelection;
}

export interface GroupOptions {
  select(selection: PageSelection): void;
  showElsewhere(place: Elsewhere): void;
  readonly isFiltered: boolean;
  /** Set where all are breaches of one state, so that the count says it all. */
  readonly state?: string;
  /** Set where the advice for all the imports stands above them. */
  readonly isAdvised?: boolean;
}

export function groupList(
  imports: readonly PageImport[],
  levels: readonly Grouping[],
  options: GroupOptions,
): HTMLElement {
  const advice = !options.isAdvised && sharedAdvice(imports);
  if (advice) return make("div", "advised", advice, groupList(imports, levels, { ...options, isAdvised: true }));
  const [level, ...deeper] = levels;
  if (!level) return rowList(imports, options);
  const groups = [...groupBy(imports, (each) => `${level.titleOf(each)}\n${level.subtitleOf?.(each)}`).values()]
    .map((own) => ({ own, totals: totalsOf(own) }))
    .sort((a, b) => b.totals.open - a.totals.open || b.own.length - a.own.length);
  const largest = groups.reduce((most, { own }) => Math.max(most, own.length), 0);

  return list("groups", groups, ({ own, totals }) => {
    const group = make("details", "", drawSummary(level, own, totals, totals.imports / largest, options));
    const fill = (): void => {
      if (group.childElementCount === 1) group.append(...present(contentsOf(own, level, deeper, options)));
    };
    group.ontoggle = fill;
    group.open = imports.length <= FEW_ROWS || groups.length === 1;
    if (group.open) fill();
    return group;
  });
}

function drawSummary(
  level: Grouping,
  own: NonEmpty<PageImport>,
  totals: Totals,
  share: number,
  { state }: GroupOptions,
): HTMLElement {
  const [first] = own;
  // One line can reach many files, through a barrel or a template, and then gets one report.
  const lines = state ? new Set(own.map(({ file, line }) => `${file}:${line}`)).size : own.length;
  const subtitle = [
    level.subtitleOf?.(first),
    level.extentOf?.(own),
    lines < own.length && `in ${counted(lines, "line")}`,
  ]
    .filter(Boolean)
    .join(", ");
  const title = make("span", "title", level.titleOf(first), subtitle && make("small", "soft", ` ${subtitle}`));
  const amount = state
    ? make("strong", state, counted(totals.imports, "breach", "breaches"))
    : make("span", "", counted(totals.imports, "import"));
  const summary = make(
    "summary",
    state ? `of-${state}` : "",
    title,
    make("span", "amounts", ...(state ? [] : drawBreachCounts(totals)), amount),
  );
  summary.style.setProperty("--share", `${share * 100}%`);
  return summary;
}

function contentsOf(
  own: NonEmpty<PageImport>,
  level: Grouping,
  deeper: readonly Grouping[],
  options: GroupOptions,
): Child[] {
  const note = level.noteOn?.(own[0]);
  const selection = level.selectionOf?.(own[0]);
  // A level that would make one group, or a group of each row, is not worth a click.
  const divides = ({ titleOf }: Grouping): boolean => ![1, own.length].includes(new Set(own.map(titleOf)).size);
  // For one allowed import, the selection would show no more than its row does.
  const isWorthSelecting = own.length > 1 || options.state !== undefined;
  const link =
    selection && isWorthSelecting && button("link", () => options.select(selection), "Select in the picture");
  return [
    (note || link) && make("p", "soft", note && `${note}. `, link),
    groupList(own, own.length <= FEW_ROWS ? [] : deeper.filter(divides), options),
  ];
}

/** Nothing, unless there are several imports and all have the same advice. */
export function sharedAdvice(imports: readonly PageImport[]): HTMLElement | undefined {
  const advice = imports[0]?.advice;
  if (!advice || imports.length === 1 || imports.some((each) => each.advice !== advice)) return undefined;
  return make("p", "advice", make("b", "", `For these ${number(imports.length)} breaches: `), advice);
}

/** The worst come first, and breaches with the same advice stand together. */
function rowList(imports: readonly PageImport[], options: GroupOptions): HTMLElement {
  const order = [...STATES, ""];
  const sorted = imports.toSorted((a, b) => order.indexOf(a.state) - order.indexOf(b.state));
  const withAdvice = !options.isAdvised;
  const runs = groupBy(sorted, (each) => (withAdvice && each.advice) || each);
  return list("imports", [...runs.values()], (run) =>
    run.length > 1 ? groupList(run, [], options) : drawImport(run[0], { withAdvice }),
  );
}
