// Draws the layers of one architecture as boxes with arrows, for both the SVG file and the HTML page.
import { count } from "../../base/text.js";
import { settingsForGraph } from "../layer-settings.js";
import { breachCounts, worstState } from "./breaches.js";
import { xmlText } from "./escape.js";
import type { Box } from "./layout.js";
import type { ArchitectureGraph, LayerNode } from "./model.js";
import { MARKS, STATES } from "./page-format.js";
import { drawArrows } from "./picture-arrows.js";
import { drawLines, LINE_HEIGHT, linesOf, type Line } from "./svg-text.js";

const MARGIN = 12;
const BOX_WIDTH = 250;
const PADDING = 12;
/** A taller picture would not fit on a screen, so its boxes get only the name. */
const MAX_HEIGHT = 720;

export const PICTURE_STYLE = `
:root{--page:#fff;--box:#f6f8fa;--rim:#afb8c1;--ink:#1f2328;--soft:#59636e;--accent:#0550ae;--open:#c21824;--baselined:#8a5c00;--excepted:#7340cc}
@media (prefers-color-scheme:dark){:root{--page:#0d1117;--box:#1a2029;--rim:#4a535e;--ink:#f0f6fc;--soft:#a2abb6;--accent:#79c0ff;--open:#ff7b72;--baselined:#e3b341;--excepted:#d2a8ff}}
svg{font:12px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;color:var(--ink)}
text,.head{fill:currentColor}
.page{fill:var(--page)}
.box{fill:var(--box);stroke:var(--rim)}
.name{font-size:15px;font-weight:600}
.soft,.allowed{color:var(--soft)}
.rules{color:var(--accent)}
.line{fill:none;stroke:currentColor}
.allowed{stroke-opacity:.55}
.target{fill:none;stroke:transparent;stroke-width:11}
${STATES.map((state) => `.${state}{color:var(--${state})}.${state}>.line{stroke-dasharray:${MARKS[state].dashes}}`).join("\n")}
`;

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly body: string;
}

interface LayerText {
  readonly layer: LayerNode;
  readonly lines: readonly Line[];
}

type LayerBox = LayerText & Box;

/** With `interactive`, layers and arrows carry the ranks of their layers, for the page's script. */
export function drawPicture(graph: ArchitectureGraph, { interactive }: { interactive: boolean }): Picture {
  const { layers } = graph;
  const inFull = layers.map((layer) => ({ layer, lines: linesOfLayer(layer, graph) }));
  const fullBoxes = stack(inFull, PADDING - 1, 22);
  const isCompact = bottomOf(fullBoxes) > MAX_HEIGHT;
  const boxes = isCompact ? stackCompactly(layers) : fullBoxes;

  const { left, right, elements } = drawArrows(graph.edges, boxes, { boxWidth: BOX_WIDTH, isCompact, interactive });
  const drawnLayers = boxes.map((box) => drawLayer(box, interactive));
  return {
    width: right - left + 2 * MARGIN,
    height: bottomOf(boxes) + 2 * MARGIN,
    body: [`<g transform="translate(${MARGIN - left} ${MARGIN})">`, ...drawnLayers, ...elements, "</g>"].join("\n"),
  };
}

function stack(texts: readonly LayerText[], padding: number, gap: number): LayerBox[] {
  let top = 0;
  return texts.map(({ layer, lines }, rank) => {
    const box = { layer, lines, rank, top, height: lines.length * LINE_HEIGHT + 2 * padding };
    top += box.height + gap;
    return box;
  });
}

/** The gaps share what the boxes leave of the height. */
function stackCompactly(layers: readonly LayerNode[]): LayerBox[] {
  const texts = layers.map((layer) => ({ layer, lines: linesOf(layer.name, "name", BOX_WIDTH - 2 * PADDING, 1) }));
  const padding = 5;
  const spare = (MAX_HEIGHT - bottomOf(stack(texts, padding, 0))) / texts.length;
  return stack(texts, padding, Math.round(Math.max(9, Math.min(spare, 40))));
}

function bottomOf(boxes: readonly Box[]): number {
  const last = boxes.at(-1);
  return last ? last.top + last.height : 0;
}

function linesOfLayer(layer: LayerNode, { otherBreaches }: ArchitectureGraph): Line[] {
  const width = BOX_WIDTH - 2 * PADDING;
  const others = otherBreaches.filter(({ fromLayer }) => fromLayer === layer.name);
  const state = worstState(others);
  return [
    ...linesOf(layer.name, "name", width, 2),
    ...linesOf(layer.declaration.description ?? "", "note", width, 2),
    ...linesOf(`${count(layer.modules.length, "module")}, ${count(layer.files, "file")}`, "soft", width, 1),
    ...linesOf(settingsForGraph(layer).join(" · "), "rules", width, 3),
    ...(state ? linesOf(`${breachCounts(others)} without an arrow`, state, width, 2) : []),
  ];
}

function drawLayer({ layer, lines, rank, top, height }: LayerBox, interactive: boolean): string {
  const attributes = interactive ? ` data-from="${rank}"` : "";
  const hint = [layer.name, layer.declaration.description, ...settingsForGraph(layer)].filter(Boolean).join(" · ");
  return `<g class="layer"${attributes}><title>${xmlText(hint)}</title>
<rect class="box" y="${top}" width="${BOX_WIDTH}" height="${height}" rx="6"/>
${drawLines(lines, PADDING, top + (height - lines.length * LINE_HEIGHT) / 2 + 1)}</g>`;
}
