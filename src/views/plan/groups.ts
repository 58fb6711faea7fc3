// The largest groups among the breaches that no move clears.
import type { PlacedFile } from "../../architecture/placed.js";
import { groupBy } from "../../base/maps.js";
import { compareText, quote, quoteAll } from "../../base/text.js";
import type { StagedReport } from "../../moves/reports.js";
import { ORDER_RULES } from "../../repair/destination/trial.js";
import { FORBID_RULES } from "../../rules/index.js";
import { noCycle } from "../../rules/no-cycle.js";
import { noPrivateImport } from "../../rules/no-private-import.js";
import type { Breach } from "../../rules/rule.js";
import type { PlanView } from "./format.js";

const MAX_GROUPS = 5;
const RULES_ON_PAIRS = [...ORDER_RULES, ...FORBID_RULES, noCycle];

/** Breaches with the same `key` form a group. "a imports b" and "b imports a" have one key, and each its own `text`. */
interface GroupLabel {
  readonly key: string;
  readonly text: string;
  readonly pair?: string;
}

/**
 * The name of a file's side of an import: its layer or, if both sides are in one layer, its module, such as "cart". A
 * file in no layer goes by its project or folder.
 */
function nameOfPart({ place, project, segments }: PlacedFile, other: PlacedFile): string {
  if (!place) return segments.slice(0, Math.min(project?.depth || 2, segments.length - 1)).join("/") || ".";
  return place.layer === other.place?.layer
    ? [...place.placeholders.values()].join("/") || place.module
    : place.layer.name;
}

function labelOf({ rule, dependency, architecture }: Breach): GroupLabel {
  const byRule = { key: rule.name, text: `Breaches of ${rule.name}` };
  if (dependency?.to.kind !== "file") return byRule;
  const [from, to] = [dependency.from, dependency.to.file];
  if (rule === noPrivateImport && to.place)
    return { key: to.place.module, text: `Imports of what is private to ${quote(to.place.module)}` };
  const [own, other] = [nameOfPart(from, to), nameOfPart(to, from)];
  if (own === other || !RULES_ON_PAIRS.includes(rule)) return byRule;
  const layers = [from, to].map(({ place }) => place?.layer.name).sort();
  const key = JSON.stringify([architecture.root, layers, [own, other].sort()]);
  return { key, text: `${quote(own)} imports ${quote(other)}`, pair: quoteAll([own, other], "and") };
}

export function groupsOf(remaining: readonly StagedReport[]): PlanView["groups"] {
  const labels = remaining.map(({ breaches: [first] }) => labelOf(first));
  return [...groupBy(labels, ({ key }) => key).values()]
    .map((own) => {
      const [most = own, back] = [...groupBy(own, ({ text }) => text).values()].sort((a, b) => b.length - a.length);
      const [{ text, pair }] = most;
      const mutual = back && `${pair} import each other: ${most.length} one way, ${back.length} the other`;
      return { breaches: own.length, text: mutual ?? text };
    })
    .sort((a, b) => b.breaches - a.breaches || compareText(a.text, b.text))
    .slice(0, MAX_GROUPS);
}
