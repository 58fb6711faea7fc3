// Draws the arrows of the picture, and their labels.
import { edgeLabel, edgeTitle, breachCounts, worstState } from "./breaches.js";
import { xmlText } from "./escape.js";
import { LABEL_HEIGHT, withArcs, type Arc, type Box, type Connector } from "./layout.js";
import type { LayerEdge, LayerNode } from "./model.js";
import { STATES, type BreachState } from "./page-format.js";
import { textWidth } from "./text-width.js";

/** More labels would bury the arrows. So only breaches keep theirs, and the page shows the others on request. */
const MAX_LABELS = 40;
/** Among more arrows no single one can be made out, and a wide click target for each only slows the page down. */
const MAX_POINTABLE = 500;

interface Arrow extends Connector {
  readonly edge: LayerEdge;
  readonly state: BreachState | undefined;
  readonly label: string;
}

interface ArrowOptions {
  readonly boxWidth: number;
  /** A breach's label then leaves out the number of imports. */
  readonly isCompact: boolean;
  readonly interactive: boolean;
}

/** `left` and `right` are the outermost x of the arrows and their labels. The boxes start at x = 0. */
export function drawArrows(
  edges: readonly LayerEdge[],
  boxes: readonly (Box & { readonly layer: LayerNode })[],
  { boxWidth, isCompact, interactive }: ArrowOptions,
): { left: number; right: number; elements: string[] } {
  const joined = boxes.flatMap((from) => {
    const leaving = edges.filter((edge) => edge.from === from.layer.name);
    return boxes.flatMap((to) =>
      leaving.filter((edge) => edge.to === to.layer.name).map((edge) => ({ edge, from, to })),
    );
  });
  const arrows = joined.map(({ edge, from, to }): Arrow => {
    const state = worstState(edge.imports);
    const label = (isCompact && breachCounts(edge.imports)) || edgeLabel(edge);
    const isLabelled = edges.length <= MAX_LABELS || state !== undefined;
    return { edge, state, label, from, to, labelWidth: textWidth(label, 12) + 4, isLabelled };
  });
  // The worst come last, so that they lie on top.
  const order = [undefined, ...STATES.toReversed()];
  arrows.sort((a, b) => order.indexOf(a.state) - order.indexOf(b.state));

  const lines: string[] = [];
  const labels: string[] = [];
  let left = 0;
  let right = boxWidth;
  for (const arrow of withArcs(arrows, boxWidth)) {
    const { edge, state, from, to, labelWidth, isLabelled, path, x } = arrow;
    const attributes = interactive ? ` data-from="${from.rank}" data-to="${to.rank}"` : "";
    const group = (kind: string, contents: string): string =>
      `<g class="${kind} ${state ?? "allowed"}"${attributes}><title>${xmlText(edgeTitle(edge))}</title>${contents}</g>`;
    const isPointable = isLabelled || edges.length <= MAX_POINTABLE;
    lines.push(group("edge", (isPointable ? `<path class="target" d="${path}"/>` : "") + drawLine(arrow)));
    if (isLabelled) labels.push(group("label", drawLabel(arrow)));
    else if (interactive && isPointable) labels.push(group("label on-request", drawLabel(arrow)));
    left = Math.min(left, x - labelWidth / 2);
    right = Math.max(right, x + labelWidth / 2);
  }
  return { left: Math.floor(left), right: Math.ceil(right), elements: [...lines, ...labels] };
}

/** The line gets thicker with the number of its breaches or, if it has none, of its imports. */
function drawLine({ edge, state, path, head }: Arrow & Arc): string {
  const amount = edge.imports.filter(({ breach }) => breach?.state === state).length;
  const width = Math.min(state ? 1.5 + 2 * Math.log10(amount) : 1 + 0.7 * Math.log10(amount), 6).toFixed(1);
  return `<path class="line" stroke-width="${width}" d="${path}"/><path class="head" d="${head}"/>`;
}

function drawLabel({ label, labelWidth, x, y }: Arrow & Arc): string {
  const background = `<rect class="page" x="${x - labelWidth / 2}" y="${y - LABEL_HEIGHT / 2}" width="${labelWidth}" height="${LABEL_HEIGHT}" rx="8"/>`;
  return `${background}<text x="${x}" y="${y + 4}" text-anchor="middle">${xmlText(label)}</text>`;
}
