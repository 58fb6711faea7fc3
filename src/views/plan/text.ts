import { planSummary, remainderSummary, type PlanView } from "./format.js";

export function planText(plan: PlanView): string {
  const width = String(plan.breaches).length;
  const row = (amount: number, ...lines: string[]): string =>
    `  ${String(amount).padStart(width)}  ${lines.join(`\n${" ".repeat(width + 4)}`)}`;
  const moves = plan.moves.map(({ clears, text, command, cautions }) =>
    row(clears, text, command, ...cautions.map((caution) => `Caution: ${caution}`)),
  );
  const groups = plan.groups.map(({ breaches, text }) => row(breaches, text)).join("\n");
  return [planSummary(plan), ...moves, plan.breaches > 0 && remainderSummary(plan), groups]
    .filter(Boolean)
    .join("\n\n");
}
