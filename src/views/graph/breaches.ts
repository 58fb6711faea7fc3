// How every format counts and names breaches.
import { compareText, count } from "../../base/text.js";
import { forbiddenFrom, forbiddenTargets } from "../forbid-text.js";
import type { BreachView } from "../reached.js";
import { PACKAGES_RULE } from "./declared.js";
import type { ConfigGraph, LayerEdge, ImportView } from "./model.js";
import { MARKS, STATES, stateText, type State } from "./page-format.js";

type ImportInBreach = ImportView & { readonly breach: BreachView };

export function worstState(imports: readonly ImportView[]): State | undefined {
  return STATES.find((state) => imports.some(({ breach }) => breach?.state === state));
}

/** Such as "✕ 2 open, △ 1 baselined". It is empty where there is no breach. */
export function tally(imports: readonly ImportView[]): string {
  return STATES.flatMap((state) => {
    const amount = imports.filter(({ breach }) => breach?.state === state).length;
    return amount > 0 ? [stateText(state, amount)] : [];
  }).join(", ");
}

export function edgeLabel({ imports }: LayerEdge): string {
  const amount = count(imports.length, imports.every(({ typeOnly }) => typeOnly) ? "type import" : "import");
  return [amount, tally(imports)].filter(Boolean).join(" · ");
}

export function edgeTitle({ from, to, imports }: LayerEdge): string {
  const ends = from === to ? `Between the modules of ${from}` : `${from} → ${to}`;
  return [`${ends}: ${count(imports.length, "import")}`, tally(imports)].filter(Boolean).join(", ");
}

export function importsOf({ edges, otherBreaches }: ConfigGraph): ImportView[] {
  return [...edges.flatMap(({ imports }) => imports), ...otherBreaches];
}

/** The breaches, worst first, in an order that moving a line does not change. */
export function breachesIn(imports: readonly ImportView[]): ImportInBreach[] {
  return imports
    .filter((view): view is ImportInBreach => view.breach !== null)
    .sort(
      (a, b) =>
        STATES.indexOf(a.breach.state) - STATES.indexOf(b.breach.state) ||
        compareText(a.file, b.file) ||
        compareText(a.target, b.target) ||
        compareText(a.breach.rule, b.breach.rule),
    );
}

/** What a picture says of the things that have no arrow. A long list is cut short, but counted. A breach has its state as its style. */
export function footnotes({
  otherBreaches,
  unread,
  forbid,
  checkPackages,
}: ConfigGraph): { readonly text: string; readonly style?: State }[] {
  const shown = 5;
  const rest = ({ length }: readonly unknown[]): { text: string }[] =>
    length > shown ? [{ text: `and ${length - shown} more` }] : [];
  return [
    ...(otherBreaches.length > 0 ? [{ text: `Breaches without an arrow: ${tally(otherBreaches)}` }] : []),
    ...breachesIn(otherBreaches)
      .slice(0, shown)
      .map(({ file, target, breach: { rule, state } }) => ({
        text: `${MARKS[state].symbol} ${file} → ${target} (${rule})`,
        style: state,
      })),
    ...rest(otherBreaches),
    ...(unread.length > 0 ? [{ text: `${count(unread.length, "file")} could not be read` }] : []),
    ...unread.slice(0, shown).map(({ file }) => ({ text: `? ${file}` })),
    ...rest(unread),
    ...(forbid.length > 0 ? [{ text: `Forbidden: ${count(forbid.length, "item")}` }] : []),
    ...forbid
      .slice(0, shown)
      .map((item) => ({ text: `${forbiddenFrom(item)} may not import ${forbiddenTargets(item)}` })),
    ...rest(forbid),
    ...(checkPackages ? [{ text: PACKAGES_RULE }] : []),
  ];
}
