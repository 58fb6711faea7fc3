// What the HTML page's script reads.
import { getOrAdd } from "../../base/maps.js";
import { settingsForGraph } from "../layer-settings.js";
import { edgeTitle } from "./breaches.js";
import { printable, scriptJson } from "./escape.js";
import type { ConfigGraph, ImportView } from "./model.js";
import { ROW_TEXTS, type PageData, type Row } from "./page-format.js";

export function pageData(configs: readonly ConfigGraph[]): string {
  const texts = new Map<string, number>();
  const indexOf = (text: string | null | undefined): number => getOrAdd(texts, text ?? "", () => texts.size);
  const rowOf = ({ line, typeOnly, breach, through, ...view }: ImportView): Row => {
    const fields = { ...view, ...breach };
    return [line, Number(typeOnly), ...[...ROW_TEXTS.map((key) => fields[key]), ...through].map(indexOf)];
  };
  const data = configs.map(({ layers, edges, otherBreaches, unread }) => ({
    layers: layers.map((layer) => ({
      name: printable(layer.name),
      description: printable(layer.declaration.description ?? ""),
      facts: [
        `Files: ${layer.patterns.join(", ")}`,
        `May import: ${layer.mayImport.join(", ") || "no other layer"}`,
        `Rules: ${settingsForGraph(layer).join(" · ") || "the defaults"}`,
      ].map(printable),
      modules: layer.modules.map(({ name, files }) => ({ name: printable(name), files })),
    })),
    edges: edges.map((edge) => ({ title: printable(edgeTitle(edge)), rows: edge.imports.map(rowOf) })),
    others: otherBreaches.map(rowOf),
    unread: unread.map(({ file, problem }) => printable(`${file} ${problem}`)),
  }));
  return scriptJson({ texts: [...texts.keys()].map(printable), configs: data } satisfies PageData);
}
