// Draws one config as SVG elements, for both the SVG file and the HTML page.
import { count } from "../../base/text.js";
import { settingsForGraph } from "../layer-settings.js";
import { edgeLabel, edgeTitle, footnotes, importsOf, tally, worstState } from "./breaches.js";
import { configTitle, DEFAULT_RULE } from "./declared.js";
import { xmlText } from "./escape.js";
import { BOX_WIDTH, layOut, type Route } from "./layout.js";
import type { ConfigGraph, LayerNode } from "./model.js";
import { MARKS, STATES } from "./page-format.js";
import { wrap } from "./text-width.js";

const [MARGIN, PADDING, LINE, MIN_WIDTH] = [20, 12, 17, 500];

export const PICTURE_STYLE = `
:root{--page:#fff;--box:#f6f8fa;--rim:#afb8c1;--ink:#1f2328;--soft:#59636e;--accent:#0550ae;--open:#c21824;--baselined:#8a5c00;--excepted:#7340cc}
@media (prefers-color-scheme:dark){:root{--page:#0d1117;--box:#1a2029;--rim:#4a535e;--ink:#f0f6fc;--soft:#a2abb6;--accent:#79c0ff;--open:#ff7b72;--baselined:#e3b341;--excepted:#d2a8ff}}
svg{font:12px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;color:var(--ink)}
text,.head{fill:currentColor}
.page{fill:var(--page)}
.box{fill:var(--box);stroke:var(--rim)}
.name{font-size:15px;font-weight:600}
.soft,.edge{color:var(--soft)}
.rules{color:var(--accent)}
.line{fill:none;stroke:currentColor;stroke-width:1.3}
.target{fill:none;stroke:transparent;stroke-width:13}
${STATES.map((state) => `.${state}{color:var(--${state})}.${state}>.line{stroke-width:2;stroke-dasharray:${MARKS[state].dashes}}`).join("\n")}
`;

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly body: string;
}

const ARROWS = "Arrows count imports. A loop holds those between a layer's modules.";

interface Line {
  readonly text: string;
  readonly style: string;
}

/** With `interactive`, layers and edges are buttons that carry their index. */
export function drawConfig(config: ConfigGraph, options: { titled: boolean; interactive: boolean }): Picture {
  const button = (kind: string, index: number): string =>
    options.interactive ? ` role="button" tabindex="0" data-${kind}="${index}"` : "";
  const texts = config.layers.map((layer) => linesOfLayer(layer, config));
  const heights = texts.map(({ length }) => length * LINE + 2 * PADDING - 2);
  const { boxes, routes, left, right, height } = layOut(config, heights);
  const inner = Math.max(right - left, MIN_WIDTH);
  const title = options.titled ? linesOf(configTitle(config), "name", inner, 2) : [];
  const top = MARGIN + (title.length > 0 ? title.length * LINE + PADDING : 0);

  const layers = config.layers.map((layer, rank) => {
    const box = boxes[rank]!;
    const hint = [layer.name, layer.declaration.description, ...settingsForGraph(layer)].filter(Boolean).join(" · ");
    return `<g class="layer"${button("layer", rank)}><title>${xmlText(hint)}</title>
<rect class="box" y="${box.top}" width="${BOX_WIDTH}" height="${box.height}" rx="6"/>
${drawLines(texts[rank]!, PADDING, box.top + (box.height - heights[rank]!) / 2 + PADDING)}</g>`;
  });
  const edges = routes.map((route) => drawEdge(config, route, button("edge", route.index)));
  const notes = [
    ...(config.layers.length > 0 ? [ARROWS, DEFAULT_RULE] : []).flatMap((text) => linesOf(text, "soft", inner, 2)),
    ...footnotes(config).flatMap(({ text, state }) => linesOf(text, state ?? "note", inner, 3)),
  ];
  const legendTop = top + height + MARGIN;
  const notesTop = legendTop + LINE + 6;
  const body = [
    drawLines(title, MARGIN, MARGIN),
    `<g transform="translate(${MARGIN - left + Math.round((inner - right + left) / 2)} ${top})">`,
    ...layers,
    ...edges,
    "</g>",
    drawLegend(legendTop),
    drawLines(notes, MARGIN, notesTop),
  ];
  return {
    width: inner + 2 * MARGIN,
    height: notesTop + notes.length * LINE + MARGIN,
    body: body.filter(Boolean).join("\n"),
  };
}

export function summaryOf(config: ConfigGraph): string {
  const breaches = tally(importsOf(config));
  return `${count(config.layers.length, "layer")}, ${breaches ? `breaches: ${breaches}` : "no breaches"}`;
}

function linesOf(text: string, style: string, width: number, maxLines: number): Line[] {
  return wrap(text, style === "name" ? 17 : 12, width, maxLines).map((line) => ({ text: line, style }));
}

function linesOfLayer(layer: LayerNode, { otherBreaches }: ConfigGraph): Line[] {
  const width = BOX_WIDTH - 2 * PADDING;
  const others = otherBreaches.filter(({ fromLayer }) => fromLayer === layer.name);
  const state = worstState(others);
  return [
    ...linesOf(layer.name, "name", width, 2),
    ...linesOf(layer.declaration.description ?? "", "note", width, 2),
    ...linesOf(`${count(layer.modules.length, "module")}, ${count(layer.files, "file")}`, "soft", width, 1),
    ...linesOf(settingsForGraph(layer).join(" · "), "rules", width, 4),
    ...(state ? linesOf(`${tally(others)}, see below`, state, width, 2) : []),
  ];
}

function drawLines(lines: readonly Line[], x: number, top: number): string {
  return lines
    .map(
      ({ text, style }, row) => `<text class="${style}" x="${x}" y="${top + 12 + row * LINE}">${xmlText(text)}</text>`,
    )
    .join("\n");
}

/** A wide invisible line makes the thin one easy to point at. */
function drawEdge({ edges }: ConfigGraph, { index, path, head, label }: Route, attributes: string): string {
  const edge = edges[index]!;
  return `<g class="edge ${worstState(edge.imports) ?? "allowed"}"${attributes}><title>${xmlText(edgeTitle(edge))}</title>
<path class="target" d="${path}"/><path class="line" d="${path}"/><path class="head" d="${head}"/>
<text x="${label.x}" y="${label.y}" text-anchor="${label.anchor}">${xmlText(edgeLabel(edge))}</text></g>`;
}

function drawLegend(top: number): string {
  const entries = [
    { style: "soft", text: "allowed", x: 0 },
    { style: "open", text: `${MARKS.open.symbol} open breach`, x: 104 },
    { style: "baselined", text: `${MARKS.baselined.symbol} baselined`, x: 250 },
    { style: "excepted", text: `${MARKS.excepted.symbol} excepted`, x: 380 },
  ];
  return entries
    .map(
      ({ style, text, x }) =>
        `<g class="${style}" transform="translate(${MARGIN + x} ${top})"><path class="line" d="M0 8h32"/><text x="38" y="12">${text}</text></g>`,
    )
    .join("\n");
}
