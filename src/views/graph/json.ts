import type { GraphModel, ImportView } from "./model.js";
import { GENERATOR } from "./signature.js";

export function graphJson(model: GraphModel): string {
  // What only the HTML page needs is left out, so that it stays free to change.
  const promised = (view: ImportView): object => ({ ...view, names: undefined, ends: undefined });
  const configs = model.configs.map((graph) => ({
    ...graph,
    edges: graph.edges.map((edge) => ({ ...edge, imports: edge.imports.map(promised) })),
    otherBreaches: graph.otherBreaches.map(promised),
    otherImports: undefined,
    unassigned: undefined,
    hasOwnName: undefined,
    coverage: undefined,
  }));
  return `${JSON.stringify({ version: 1, generator: GENERATOR, configs }, null, 2)}\n`;
}
