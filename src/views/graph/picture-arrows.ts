// Draws the arrows of the picture, and their labels.
import { edgeLabel, edgeTitle, tally, worstState } from "./breaches.js";
import { xmlText } from "./escape.js";
import { arcsFor, LABEL_HEIGHT, type Arc, type Box, type Link } from "./layout.js";
import type { ConfigGraph, Edge } from "./model.js";
import { STATES, type State } from "./page-format.js";
import { textWidth } from "./text-width.js";

/** More labels would bury the arrows. So only breaches keep theirs, and the page shows the others on request. */
const MAX_LABELS = 40;
/** Among more arrows no single one can be made out, and the means to point at it only slow the page down. */
const MAX_POINTABLE = 500;

interface Arrow extends Link {
  readonly edge: Edge;
  readonly state: State | undefined;
  readonly label: string;
}

export interface ArrowOptions {
  readonly boxWidth: number;
  /** A breach's label then leaves out the number of imports. */
  readonly isCompact: boolean;
  readonly interactive: boolean;
}

/** `left` and `right` are as far as they reach, where the boxes start at x = 0. */
export function drawArrows(
  { layers, edges }: ConfigGraph,
  boxes: readonly Box[],
  { boxWidth, isCompact, interactive }: ArrowOptions,
): { left: number; right: number; elements: string[] } {
  const ranks = new Map(layers.map(({ name }, rank) => [name, rank]));
  const arrows = edges.map((edge): Arrow => {
    const state = worstState(edge.imports);
    const label = (isCompact && tally(edge.imports)) || edgeLabel(edge);
    const isLabelled = edges.length <= MAX_LABELS || state !== undefined;
    const [from, to] = [ranks.get(edge.from)!, ranks.get(edge.to)!];
    return { edge, state, label, from, to, labelWidth: textWidth(label, 12) + 4, isLabelled };
  });
  // The worst come last, so that they lie on top.
  const order = [undefined, ...STATES.toReversed()];
  arrows.sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));

  const [lines, labels]: [string[], string[]] = [[], []];
  let [left, right] = [0, boxWidth];
  for (const [index, arc] of arcsFor(arrows, boxes, boxWidth).entries()) {
    const arrow = arrows[index]!;
    const { edge, state, from, to, labelWidth, isLabelled } = arrow;
    const attributes = interactive ? ` data-from="${from}" data-to="${to}"` : "";
    const group = (kind: string, contents: string): string =>
      `<g class="${kind} ${state ?? "allowed"}"${attributes}><title>${xmlText(edgeTitle(edge))}</title>${contents}</g>`;
    const isPointable = isLabelled || edges.length <= MAX_POINTABLE;
    lines.push(group("edge", (isPointable ? `<path class="target" d="${arc.path}"/>` : "") + drawLine(arrow, arc)));
    if (isLabelled) labels.push(group("label", drawLabel(arrow, arc)));
    else if (interactive && isPointable) labels.push(group("label on-request", drawLabel(arrow, arc)));
    [left, right] = [Math.min(left, arc.x - labelWidth / 2), Math.max(right, arc.x + labelWidth / 2)];
  }
  return { left: Math.floor(left), right: Math.ceil(right), elements: [...lines, ...labels] };
}

/** It grows with its breaches, or else with its imports. */
function drawLine({ edge, state }: Arrow, { path, head }: Arc): string {
  const amount = edge.imports.filter(({ breach }) => breach?.state === state).length;
  const width = Math.min(state ? 1.5 + 2 * Math.log10(amount) : 1 + 0.7 * Math.log10(amount), 6).toFixed(1);
  return `<path class="line" stroke-width="${width}" d="${path}"/><path class="head" d="${head}"/>`;
}

function drawLabel({ label, labelWidth }: Arrow, { x, y }: Arc): string {
  const ground = `<rect class="page" x="${x - labelWidth / 2}" y="${y - LABEL_HEIGHT / 2}" width="${labelWidth}" height="${LABEL_HEIGHT}" rx="8"/>`;
  return `${ground}<text x="${x}" y="${y + 4}" text-anchor="middle">${xmlText(label)}</text>`;
}
