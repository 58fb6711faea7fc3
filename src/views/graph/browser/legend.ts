// How to read each picture, shown below it.
import { MARKS } from "../page-format.js";
import type { View } from "./address.js";
import { make, type Child } from "./elements.js";

const BREACHES = [
  ["open", "breaches that ESLint reports"],
  ["baselined", "hidden by the baseline"],
  ["excepted", "permitted by an exception"],
] as const;

export function legendFor({ architecture, picture, opened, filter }: View): Child[] {
  const sampleOf = (className: string, sample: string, text: string): HTMLElement =>
    make("span", "", make("span", `sample ${className}`, sample), text);
  const breaches = BREACHES.map(([state, text]) => sampleOf(`filled of-${state}`, MARKS[state].symbol, text));
  if (picture === "arrows") {
    const text =
      "Arrows point from importer to imported, down on the right and up on the left, and grow with their count. A loop holds the imports between a layer's modules. Select a layer to see all its counts. Packages and files in no layer are only in the matrix.";
    return [...breaches, make("p", "", text, filter.trim() && " The labels also count what the filter leaves out.")];
  }
  const order = "A row imports a column. Layers stand in their order, so an import below the diagonal goes upward";
  return [
    sampleOf("filled of-imports", "7", "imports"),
    sampleOf("filled of-imports outside-order", "7", "outside the layers"),
    ...breaches,
    sampleOf("closed", "", "not allowed"),
    architecture.layers.some((layer) => layer.leftOut ?? layer.modules.some(({ leftOut }) => leftOut)) &&
      sampleOf("", "?", "not followed here"),
    sampleOf("filled of-imports mutual", "⇄", "modules that import each other"),
    make(
      "p",
      "",
      `${order}${opened.length > 0 ? ", or among modules lies on a cycle" : ""}. ▸ opens a layer. `,
      make("span", "keys", "Arrow keys move, Enter selects, and Escape returns."),
    ),
  ];
}
