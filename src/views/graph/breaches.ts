// How every format counts and names breaches.
import { compareText, count } from "../../base/text.js";
import type { BreachView } from "../reached.js";
import type { ArchitectureGraph, LayerEdge, ImportView } from "./model.js";
import { STATES, stateText, type BreachState } from "./page-format.js";

type ImportInBreach = ImportView & { readonly breach: BreachView };

export function worstState(imports: readonly ImportView[]): BreachState | undefined {
  return STATES.find((state) => imports.some(({ breach }) => breach?.state === state));
}

/** Such as "✕ 2 open, △ 1 baselined". It is empty where there is no breach. */
export function breachCounts(imports: readonly ImportView[]): string {
  return STATES.flatMap((state) => {
    const amount = imports.filter(({ breach }) => breach?.state === state).length;
    return amount > 0 ? [stateText(state, amount)] : [];
  }).join(", ");
}

export function edgeLabel({ imports }: LayerEdge): string {
  const amount = count(imports.length, imports.every(({ typeOnly }) => typeOnly) ? "type import" : "import");
  return [amount, breachCounts(imports)].filter(Boolean).join(" · ");
}

export function edgeTitle({ from, to, imports }: LayerEdge): string {
  const ends = from === to ? `Between the modules of ${from}` : `${from} → ${to}`;
  return [`${ends}: ${count(imports.length, "import")}`, breachCounts(imports)].filter(Boolean).join(", ");
}

export function importsOf({ edges, otherBreaches }: ArchitectureGraph): ImportView[] {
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
