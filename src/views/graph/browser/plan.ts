// The moves that clear the most breaches, as `layer-boundaries plan` lists them.
import { planSummary, type PlanView } from "../../plan/format.js";
import { list, make } from "./elements.js";
import { section } from "./section.js";
import { counted } from "./text.js";

export function planSection(plan: PlanView): HTMLElement {
  const moves = list("groups", plan.moves, ({ clears, text, command, cautions }) =>
    make(
      "details",
      "",
      make(
        "summary",
        "",
        make("span", "title", text),
        make("span", "amounts", `clears ${counted(clears, "breach", "breaches")}`),
      ),
      make("p", "", make("code", "command", command)),
      ...cautions.map((caution) => make("p", "soft", `Caution: ${caution}`)),
    ),
  );
  const order = plan.moves.length > 0 ? " Make them in this order, from the folder of the ESLint config." : "";
  const meaning = `The whole project has ${planSummary(plan)}${order} That includes those in the baseline, and counts each report once.`;
  return section("Plan", plan.moves.length > 0 ? counted(plan.moves.length, "move") : "", meaning, moves);
}
