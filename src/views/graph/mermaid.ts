import { settingsForGraph } from "../layer-settings.js";
import { edgeLabel, footnotes, worstState } from "./breaches.js";
import { configTitle, NO_CONFIGS } from "./declared.js";
import { mermaidText } from "./escape.js";
import type { ConfigGraph, GraphModel } from "./model.js";
import { MARKS, STATES, type State } from "./page-format.js";
import { GENERATOR } from "./signature.js";

/** Mid-tones, as one diagram serves both light and dark pages. */
const COLOURS: Readonly<Record<State, string>> = { open: "#e5484d", baselined: "#bf8700", excepted: "#a371f7" };

interface FlowchartLink {
  readonly text: string;
  readonly state?: State;
}

export function graphMermaid({ configs }: GraphModel): string {
  return `%% Written by ${GENERATOR}.\n${flowchart(configs, true)}\n`;
}

/** Without `withNotes`, the page around the diagram has to list what lies on no edge. */
export function flowchart(configs: readonly ConfigGraph[], withNotes: boolean): string {
  const parts = configs.map((config, index) => partsOf(config, configs.length > 1 ? `c${index}` : "", withNotes));
  const links = parts.flatMap((part) => part.links);
  const styles = STATES.flatMap((state) => {
    const places = links.flatMap((link, place) => (link.state === state ? [place] : []));
    const style = `stroke:${COLOURS[state]},stroke-width:2px,stroke-dasharray:${MARKS[state].dashes}`;
    return places.length > 0 ? [`linkStyle ${places.join(",")} ${style}`] : [];
  });
  const nodes = configs.length > 0 ? parts.flatMap((part) => part.nodes) : [`none["${NO_CONFIGS}"]`];
  return ["flowchart TB", ...nodes, ...links.map(({ text }) => text), ...styles].join("\n  ");
}

/** Ids are numbered, as a layer may have a name such as `end`. A prefix puts the config in a subgraph. */
function partsOf(config: ConfigGraph, prefix: string, withNotes: boolean): { nodes: string[]; links: FlowchartLink[] } {
  const ids = new Map(config.layers.map(({ name }, rank) => [name, `${prefix}l${rank}`]));
  const nodes = config.layers.map((layer) => `${ids.get(layer.name)}[${label(layer.name, settingsForGraph(layer))}]`);
  const column = [...ids.values()];
  const [heading, ...notes] = withNotes ? footnotes(config).map(({ text }) => text) : [];
  if (heading !== undefined) {
    nodes.push(`${prefix}notes[[${label(heading, notes)}]]`);
    column.push(`${prefix}notes`);
  }
  // Invisible links come first and hold the layers in their order, whichever way the imports go.
  const order = column.slice(1).map((id, above): FlowchartLink => ({ text: `${column[above]} ~~~ ${id}` }));
  const edges = config.edges.map((edge): FlowchartLink => {
    const state = worstState(edge.imports);
    const arrow = `${state ? "-.->" : "-->"}|"${mermaidText(edgeLabel(edge))}"|`;
    return { text: `${ids.get(edge.from)} ${arrow} ${ids.get(edge.to)}`, state };
  });
  const title = `subgraph ${prefix}[${label(configTitle(config), [])}]`;
  return {
    nodes: prefix ? [title, ...["direction TB", ...nodes].map((line) => `  ${line}`), "end"] : nodes,
    links: [...order, ...edges],
  };
}

function label(heading: string, lines: readonly string[]): string {
  return `"${[`<b>${mermaidText(heading)}</b>`, ...lines.map(mermaidText)].join("<br/>")}"`;
}
