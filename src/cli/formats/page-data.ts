// What the HTML page's script reads.
import type { ConfigGraph, ImportView } from "../graph-model.js";
import { edgeTitle } from "./breaches.js";
import { rulesOf } from "./declared.js";
import { printable, scriptJson } from "./escape.js";

export function pageData(configs: readonly ConfigGraph[]): string {
  // A path recurs in thousands of imports, so rows hold places in one list of texts.
  const texts = new Map<string, number>();
  const placeOf = (text: string | null | undefined): number => {
    if (!texts.has(text ?? "")) texts.set(text ?? "", texts.size);
    return texts.get(text ?? "")!;
  };
  const rowOf = ({ line, typeOnly, breach, through, ...view }: ImportView): number[] => [
    line,
    Number(typeOnly),
    ...[view.file, view.fromLayer, view.fromModule, view.target, view.layer, view.module].map(placeOf),
    ...[breach?.state, breach?.rule, breach?.message, breach?.reason, ...through].map(placeOf),
  ];
  const data = configs.map(({ layers, edges, otherBreaches, unread }) => ({
    layers: layers.map((layer) => ({
      name: printable(layer.name),
      description: printable(layer.declaration.description ?? ""),
      facts: [
        `Files: ${layer.patterns.join(", ")}`,
        `May import: ${layer.mayImport.join(", ") || "no other layer"}`,
        `Rules: ${rulesOf(layer).join(" · ") || "the defaults"}`,
      ].map(printable),
      modules: layer.modules.map(({ name, files }) => ({ name: printable(name), files })),
    })),
    edges: edges.map((edge) => ({ title: printable(edgeTitle(edge)), rows: edge.imports.map(rowOf) })),
    others: otherBreaches.map(rowOf),
    unread: unread.map(({ file, problem }) => printable(`${file} ${problem}`)),
  }));
  return scriptJson({ texts: [...texts.keys()].map(printable), configs: data });
}
