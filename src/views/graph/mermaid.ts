import { settingsForGraph } from "../layer-settings.js";
import { edgeLabel, worstState } from "./breaches.js";
import { mermaidText } from "./escape.js";
import { footnotes } from "./footnotes.js";
import type { ArchitectureGraph, GraphModel } from "./model.js";
import { MARKS, STATES, type BreachState } from "./page-format.js";
import { GENERATOR } from "./signature.js";
import { architectureTitle, NO_RULE_SETS } from "./wording.js";

/** Mid-tones, as one diagram serves both light and dark pages. */
const COLOURS: Readonly<Record<BreachState, string>> = { open: "#e5484d", baselined: "#bf8700", excepted: "#a371f7" };

interface FlowchartLink {
  readonly text: string;
  readonly state?: BreachState;
}

export function graphMermaid({ configs }: GraphModel): string {
  return `%% Written by ${GENERATOR}.\n${flowchart(configs, true)}\n`;
}

/** `withNotes` adds the footnotes as a node. Without it, the page around the diagram has to list them. */
export function flowchart(configs: readonly ArchitectureGraph[], withNotes: boolean): string {
  const parts = configs.map((graph, index) => partsOf(graph, configs.length > 1 ? `c${index}` : "", withNotes));
  const links = parts.flatMap((part) => part.links);
  const styles = STATES.flatMap((state) => {
    const places = links.flatMap((link, place) => (link.state === state ? [place] : []));
    const style = `stroke:${COLOURS[state]},stroke-width:2px,stroke-dasharray:${MARKS[state].dashes}`;
    return places.length > 0 ? [`linkStyle ${places.join(",")} ${style}`] : [];
  });
  const nodes = configs.length > 0 ? parts.flatMap((part) => part.nodes) : [`none["${NO_RULE_SETS}"]`];
  return ["flowchart TB", ...nodes, ...links.map(({ text }) => text), ...styles].join("\n  ");
}

/**
 * Ids are numbered, as a layer may have a reserved name such as `end`. A prefix puts the architecture in a subgraph.
 */
function partsOf(
  graph: ArchitectureGraph,
  prefix: string,
  withNotes: boolean,
): { nodes: string[]; links: FlowchartLink[] } {
  const ids = new Map(graph.layers.map(({ name }, rank) => [name, `${prefix}l${rank}`]));
  const nodes = graph.layers.map((layer) => `${ids.get(layer.name)}[${label(layer.name, settingsForGraph(layer))}]`);
  const column = [...ids.values()];
  const [heading, ...notes] = withNotes ? footnotes(graph).map(({ text }) => text) : [];
  if (heading !== undefined) {
    nodes.push(`${prefix}notes[[${label(heading, notes)}]]`);
    column.push(`${prefix}notes`);
  }
  // Invisible links come first and hold the layers in their order, whichever way the imports go.
  const order = column.slice(1).map((id, above): FlowchartLink => ({ text: `${column[above]} ~~~ ${id}` }));
  const edges = graph.edges.map((edge): FlowchartLink => {
    const state = worstState(edge.imports);
    const arrow = `${state ? "-.->" : "-->"}|"${mermaidText(edgeLabel(edge))}"|`;
    return { text: `${ids.get(edge.from)} ${arrow} ${ids.get(edge.to)}`, state };
  });
  const title = `subgraph ${prefix}[${label(architectureTitle(graph), [])}]`;
  return {
    nodes: prefix ? [title, ...["direction TB", ...nodes].map((line) => `  ${line}`), "end"] : nodes,
    links: [...order, ...edges],
  };
}

function label(heading: string, lines: readonly string[]): string {
  return `"${[`<b>${mermaidText(heading)}</b>`, ...lines.map(mermaidText)].join("<br/>")}"`;
}
