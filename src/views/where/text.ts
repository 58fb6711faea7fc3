import { groupBy } from "../../base/maps.js";
import { quote, quoteAll } from "../../base/text.js";
import type { Conflict } from "./conflict.js";
import type { WhereAnswer } from "./answer.js";
import type { PlaceView } from "./places.js";

/** For each layer. The JSON has all. */
const MAX_SHOWN = { leading: 20, further: 3 };
const KINDS = { folder: "", "new module": "a new module", "existing file": "this file itself" };

export function answerText({ targets, places, placesOnceListed, cautions, conflict }: WhereAnswer): string {
  const all = quoteAll(targets, "and");
  const listing = "once their package.json has the dependencies:";
  const now = [`A new file could import ${all} in these places, lowest first:`, placeLines(places, MAX_SHOWN.leading)];
  const onceListed =
    places.length > 0
      ? [`These places would do too, ${listing}`, placeLines(placesOnceListed, MAX_SHOWN.further)]
      : [
          `No place can import ${all} yet. These places would do, ${listing}`,
          placeLines(placesOnceListed, MAX_SHOWN.leading),
        ];
  return [
    ...(conflict ? conflictBlocks(conflict) : []),
    ...(places.length > 0 ? now : []),
    ...(placesOnceListed.length > 0 ? onceListed : []),
    ...cautions.map(({ message }) => `Caution: ${message}`),
  ].join("\n\n");
}

function conflictBlocks({ between, reasons }: Conflict): string[] {
  const together = between.length > 1 ? `${between.length > 2 ? "all of" : "both"} ` : "";
  return [
    `No place can import ${together}${quoteAll(between, "and")}${together && ": they conflict"}.`,
    ...reasons.map(({ target, place, rule, message }) => {
      const others = between.filter((each) => each !== target);
      const where = `${place.path}${place.layers.length > 0 ? ` (${layersOf(place)})` : ""}`;
      const start =
        others.length > 0
          ? `The lowest place for ${quoteAll(others, "and")} is ${where}. There ${quote(target)} breaks`
          : `In ${where}, for example, it breaks`;
      return `  ${start} ${rule}:\n    ${message}`;
    }),
  ];
}

function layersOf({ layers }: PlaceView): string {
  return layers.map(({ layer }) => layer).join(" + ");
}

function placeLines(places: readonly PlaceView[], limit: number): string {
  const byLayers = groupBy(places, layersOf);
  const width = Math.max(...[...byLayers.keys()].map(({ length }) => length && length + 2));
  return [...byLayers]
    .flatMap(([layers, all]) => {
      const rest = all.length - limit;
      const lines = all.slice(0, limit).map(placeLine);
      if (rest > 0) lines.push(`and ${rest} more, which --format json lists`);
      return lines.map((line, index) => `  ${(index === 0 ? layers : "").padEnd(width)}${line}`);
    })
    .join("\n");
}

function placeLine({ path, kind, except }: PlaceView): string {
  const note = except.length > 0 ? `but not in ${quoteAll(except, "or")}` : KINDS[kind];
  return note ? `${path} (${note})` : path;
}
