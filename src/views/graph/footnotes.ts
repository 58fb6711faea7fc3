// What the SVG and Mermaid formats list below the layers, since no arrow shows it.
import { count } from "../../base/text.js";
import { forbiddenFrom, forbiddenTargets } from "../forbid-text.js";
import { breachCounts, breachesIn } from "./breaches.js";
import type { ArchitectureGraph } from "./model.js";
import { MARKS, type BreachState } from "./page-format.js";
import { PACKAGES_RULE } from "./wording.js";

const MAX_SHOWN = 5;

interface Footnote {
  readonly text: string;
  readonly style?: BreachState;
}

export function footnotes({ otherBreaches, unread, forbid, checkPackages }: ArchitectureGraph): Footnote[] {
  return [
    ...listed(
      `Breaches without an arrow: ${breachCounts(otherBreaches)}`,
      breachesIn(otherBreaches),
      ({ file, target, breach }) => ({
        text: `${MARKS[breach.state].symbol} ${file} → ${target} (${breach.rule})`,
        style: breach.state,
      }),
    ),
    ...listed(`${count(unread.length, "file")} could not be read`, unread, ({ file }) => ({ text: `? ${file}` })),
    ...listed(`Forbidden: ${count(forbid.length, "item")}`, forbid, (item) => ({
      text: `${forbiddenFrom(item)} may not import ${forbiddenTargets(item)}`,
    })),
    ...(checkPackages ? [{ text: PACKAGES_RULE }] : []),
  ];
}

/** The heading, the first few of a list, and how many more it has. Nothing for an empty list. */
function listed<Value>(heading: string, all: readonly Value[], describe: (value: Value) => Footnote): Footnote[] {
  if (all.length === 0) return [];
  const rest = all.length > MAX_SHOWN ? [{ text: `and ${all.length - MAX_SHOWN} more` }] : [];
  return [{ text: heading }, ...all.slice(0, MAX_SHOWN).map(describe), ...rest];
}
