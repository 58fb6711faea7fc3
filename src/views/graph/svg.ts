import { count } from "../../base/text.js";
import { importsOf, breachCounts } from "./breaches.js";
import { xmlText } from "./escape.js";
import { footnotes } from "./footnotes.js";
import type { ArchitectureGraph, GraphModel } from "./model.js";
import { MARKS } from "./page-format.js";
import { drawPicture, PICTURE_STYLE, type Picture } from "./picture.js";
import { GENERATOR } from "./signature.js";
import { drawLines, LINE_HEIGHT, linesOf } from "./svg-text.js";
import { architectureTitle, DEFAULT_RULE, NO_RULE_SETS } from "./wording.js";

const MARGIN = 16;
const MIN_WIDTH = 540;
const ARROWS = "Arrows point from importer to imported. A loop holds the imports between a layer's modules.";
const KEY = [
  { style: "allowed", text: "allowed", x: 0 },
  { style: "open", text: `${MARKS.open.symbol} open breach`, x: 104 },
  { style: "baselined", text: `${MARKS.baselined.symbol} baselined`, x: 250 },
  { style: "excepted", text: `${MARKS.excepted.symbol} excepted`, x: 380 },
];

export function graphSvg({ configs }: GraphModel): string {
  const parts =
    configs.length > 0
      ? configs.flatMap((graph) => partsOf(graph, configs.length > 1))
      : [textPart([{ text: NO_RULE_SETS }], MIN_WIDTH)];
  const width = parts.reduce((widest, part) => Math.max(widest, part.width), MIN_WIDTH);
  let height = MARGIN / 2;
  const groups = parts.map((part) => {
    const group = `<g transform="translate(0 ${height})">\n${part.body}\n</g>`;
    height += part.height + MARGIN / 2;
    return group;
  });
  // It has its own background, as the page around it may not follow the system's colour scheme.
  return `<!-- Written by ${GENERATOR}. -->
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">
<title>${xmlText(configs.map(summaryOf).join("; ") || NO_RULE_SETS)}</title>
<style>${PICTURE_STYLE}</style>
<rect class="page" width="${width}" height="${height}" rx="8"/>
${groups.join("\n")}
</svg>
`;
}

function summaryOf(graph: ArchitectureGraph): string {
  const breaches = breachCounts(importsOf(graph));
  return `${count(graph.layers.length, "layer")}, ${breaches ? `breaches: ${breaches}` : "no breaches"}`;
}

/** From the top: the title, the picture, its key, and what has no arrow. */
function partsOf(graph: ArchitectureGraph, titled: boolean): Picture[] {
  const picture = drawPicture(graph, { interactive: false });
  const width = Math.max(picture.width, MIN_WIDTH);
  const key = KEY.map(
    ({ style, text, x }) =>
      `<g class="${style}" transform="translate(${MARGIN + x} 0)"><path class="line" stroke-width="2" d="M0 8h32"/><text x="38" y="12">${text}</text></g>`,
  );
  const withKey = [
    picture,
    { width, height: LINE_HEIGHT, body: key.join("\n") },
    textPart(
      [ARROWS, DEFAULT_RULE].map((text) => ({ text, style: "soft" })),
      width,
    ),
  ];
  return [
    ...(titled ? [textPart([{ text: architectureTitle(graph), style: "name" }], width)] : []),
    ...(graph.layers.length > 0 ? withKey : []),
    textPart(footnotes(graph), width),
  ];
}

function textPart(paragraphs: readonly { text: string; style?: string }[], width: number): Picture {
  const lines = paragraphs.flatMap(({ text, style = "note" }) => linesOf(text, style, width - 2 * MARGIN, 3));
  return { width, height: lines.length * LINE_HEIGHT, body: drawLines(lines, MARGIN, 0) };
}
