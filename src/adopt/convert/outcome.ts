// Tells the user what became of each old rule.
import { groupBy } from "../../base/maps.js";
import { capitalized, listAll, quoteAll } from "../../base/text.js";
import type { Translation } from "./translation.js";

export interface Outcome {
  /** The file that has the rule. */
  readonly origin: string;
  /** What the team would remove, such as "dependency-cruiser". */
  readonly tool: string;
  readonly rule: Translation;
}

const HEADINGS = ["Converted from", "Converted with a difference from", "Not converted from"];

function headingOf({ whyNot, differences }: Translation): number {
  return whyNot !== undefined ? 2 : Number(differences.length > 0);
}

/** A paragraph for each heading and file, with a line for each rule. */
export function describeOutcomes(outcomes: readonly Outcome[]): string[] {
  const sorted = outcomes.toSorted((a, b) => headingOf(a.rule) - headingOf(b.rule));
  return [...groupBy(sorted, ({ origin, rule }) => `${HEADINGS[headingOf(rule)]} ${origin}:`)].map(([title, own]) => {
    const lines = own.map(({ rule }) => `  ${rule.name}: ${textOf(rule)}`.replace(/\s*[\r\n]\s*/g, " "));
    return [title, ...new Set(lines)].join("\n");
  });
}

function textOf({ whyNot, results, differences }: Translation): string {
  if (whyNot !== undefined) return `${capitalized(whyNot)}.`;
  const names = [...results].map((name) => `\`${name}\``);
  const result = names.length > 0 ? `It became ${listAll(names, "and")}.` : "It refuses nothing.";
  const notes = differences.map(({ option, direction, text }) => `It is now ${direction} (${option}): ${text}.`);
  return [result, ...notes].join(" ");
}

/** One line on whether the old tools can go. `unread` names the packages and configs that may hold more rules. */
export function describeRemoval(outcomes: readonly Outcome[], unread: readonly string[]): string {
  const byTool = [...groupBy(outcomes, ({ tool }) => tool)];
  const sentences = byTool.map(([tool, own]) => {
    const rules = own.map(({ rule }) => rule);
    if (rules.some(({ whyNot }) => whyNot !== undefined)) return `Keep ${tool} for what is not converted.`;
    const isLooser = rules.some(({ differences }) => differences.some(({ direction }) => direction !== "stricter"));
    return `You can remove ${tool}${isLooser ? " if you accept what is looser above" : ""}.`;
  });
  const caution = unread.length > 0 ? [`First look for more rules in ${quoteAll(unread, "and")}.`] : [];
  return [...sentences, ...caution].join(" ");
}
