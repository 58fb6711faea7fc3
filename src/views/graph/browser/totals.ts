// Counts imports and their breaches.
import { STATES, stateText, type BreachState } from "../page-format.js";
import type { PageImport } from "./architecture.js";
import { make } from "./elements.js";
import { number } from "./text.js";

export type Totals = Record<BreachState | "imports", number>;

export function noTotals(): Totals {
  return { imports: 0, open: 0, baselined: 0, excepted: 0 };
}

export function addTo(totals: Totals, { state }: PageImport): Totals {
  totals.imports++;
  if (state) totals[state]++;
  return totals;
}

export function totalsOf(imports: readonly PageImport[]): Totals {
  return imports.reduce(addTo, noTotals());
}

/** The states that it has breaches of, worst first. */
export function statesIn(totals: Totals): BreachState[] {
  return STATES.filter((state) => totals[state] > 0);
}

/** Such as "✕ 2 open breaches". */
export function breachText(totals: Totals, state: BreachState): string {
  return `${stateText(state, number(totals[state]))} ${totals[state] === 1 ? "breach" : "breaches"}`;
}

export function drawBreachCounts(totals: Totals): HTMLElement[] {
  return statesIn(totals).map((state) => make("span", `tally ${state}`, breachText(totals, state)));
}
