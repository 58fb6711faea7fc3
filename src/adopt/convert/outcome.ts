// Tells the user what became of each old rule.
import { getOrAdd } from "../../base/maps.js";
import type { Call } from "../plan.js";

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
  const converted = outcomes.filter(({ whyNot }) => whyNot === undefined);
  const others = outcomes.filter(({ whyNot }) => whyNot !== undefined);
  for (const { origin, name, result, whyNot } of [...converted, ...others]) {
    const title = `${whyNot === undefined ? "Converted" : "Not converted"} from ${origin}:`;
    getOrAdd(sections, title, () => new Set()).add(`  ${name}: ${whyNot ?? result}`.replace(/\s*\n\s*/g, " "));
  }
  const paragraphs = [...sections].map(([title, lines]) => [title, ...lines].join("\n"));
  if (unread.length === 0) return paragraphs;
  const more = unread.length > MAX_NAMED ? ` and ${unread.length - MAX_NAMED} more` : "";
  const names = unread.slice(0, MAX_NAMED).join(", ") + more;
  return [...paragraphs, `Not installed or not readable, so any rules in them were not seen: ${names}.`];
}

/** Where the converted calls go further than the old rules, or what takes their place. */
export function describeResult(calls: readonly Call[]): string {
  if (calls.length === 0)
    return "No rule on imports between files was converted, so the layers below are only a proposal.";
  const beyond =
    "Beyond the old rules, the config counts every kind of import, and reports one that cannot be resolved or that enters a new `internal` folder.";
  return calls.some(({ config }) => config.layers.length > 0)
    ? `${beyond} A new folder in a call's \`scope\` needs a layer, and a first database driver needs \`database: true\`.`
    : `${beyond} The rules are no order of layers. To see one, delete the new file and run \`init --from none\`.`;
}
