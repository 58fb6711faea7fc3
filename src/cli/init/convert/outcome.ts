// Tells the user what became of each old rule.
import { getOrAdd } from "../../../base/maps.js";

export interface Outcome {
  /** The file that has the rule. */
  readonly origin: string;
  readonly name: string;
  /** What it became. */
  readonly result?: string;
  readonly whyNot?: string;
}

const MAX_NAMED = 5;

export function describeOutcomes(outcomes: readonly Outcome[], unread: readonly string[]): string[] {
  const sections = new Map<string, Set<string>>();
  for (const isConverted of [true, false]) {
    for (const { origin, name, result, whyNot } of outcomes.filter(
      (each) => (each.whyNot === undefined) === isConverted,
    )) {
      const title = `${isConverted ? "Converted" : "Not converted"} from ${origin}:`;
      getOrAdd(sections, title, () => new Set()).add(`  ${name}: ${whyNot ?? result}`.replace(/\s*\n\s*/g, " "));
    }
  }
  const more = unread.length > MAX_NAMED ? ` and ${unread.length - MAX_NAMED} more` : "";
  return [
    ...[...sections].map(([title, lines]) => [title, ...lines].join("\n")),
    ...(unread.length > 0
      ? [
          `Not installed or not readable, so any rules in them were not seen: ${unread.slice(0, MAX_NAMED).join(", ")}${more}.`,
        ]
      : []),
  ];
}
