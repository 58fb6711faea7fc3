// A page to commit, which should change only with the architecture. So it has no line numbers, file counts or messages.
import { forbiddenFrom, forbiddenTargets } from "../forbid-text.js";
import { settingsBesideMayImport } from "../layer-settings.js";
import { breachesIn, importsOf, breachCounts } from "./breaches.js";
import { markdownCode, markdownText } from "./escape.js";
import { flowchart } from "./mermaid.js";
import type { ArchitectureGraph, GraphModel, LayerNode } from "./model.js";
import { MARKS, UNUSED_PERMISSIONS } from "./page-format.js";
import { GENERATOR } from "./signature.js";
import { architectureTitle, DEFAULT_RULE, NO_RULE_SETS, PACKAGES_RULE } from "./wording.js";

const LEGEND =
  `Arrows count imports, and a dashed one holds breaches: ${MARKS.open.symbol} open ones are reported, ` +
  `${MARKS.baselined.symbol} baselined ones are hidden by the baseline, and ${MARKS.excepted.symbol} excepted ones ` +
  "are permitted by the config.";

export function graphMarkdown({ configs }: GraphModel): string {
  const sections = configs.flatMap((graph) =>
    configs.length > 1
      ? [`## ${markdownText(architectureTitle(graph))}`, ...blocksOf(graph, "###")]
      : blocksOf(graph, "##"),
  );
  const start = [`<!-- Written by ${GENERATOR}. Run it again instead of editing this page. -->`, "# Architecture"];
  return `${[...start, ...(configs.length > 0 ? [`${DEFAULT_RULE} ${LEGEND}`, ...sections] : [NO_RULE_SETS])].join("\n\n")}\n`;
}

function blocksOf(graph: ArchitectureGraph, level: string): string[] {
  const unread = graph.unread.map(({ file }) => [markdownCode(file)]);
  const layers = [
    `\`\`\`mermaid\n${flowchart([graph], false)}\n\`\`\``,
    `${level} Layers`,
    table(["Layer", "Description", "Files", "May import", "Rules"], graph.layers.map(layerRow)),
  ];
  const forbidden = graph.forbid.map((item) => [
    forbiddenFrom(item, markdownCode),
    forbiddenTargets(item, markdownCode),
    markdownText(item.reason),
  ]);
  const unused = graph.unusedPermissions.map(({ layer, key, value }) => [
    layer === null ? "" : markdownCode(layer),
    markdownCode(key),
    markdownCode(value),
  ]);
  return [
    ...(graph.layers.length > 0 ? layers : []),
    ...(forbidden.length > 0 ? [`${level} Forbidden`, table(["From", "May not import", "Reason"], forbidden)] : []),
    ...(graph.checkPackages ? [`${level} Packages`, PACKAGES_RULE] : []),
    `${level} Breaches`,
    ...breachBlocks(graph),
    ...(unused.length > 0
      ? [`${level} Unused permissions`, UNUSED_PERMISSIONS, table(["Layer", "Key", "Value"], unused)]
      : []),
    ...(unread.length > 0
      ? [
          `${level} Unread files`,
          "These could not be read, so their imports are missing above.",
          table(["File"], unread),
        ]
      : []),
  ];
}

function layerRow(layer: LayerNode): string[] {
  return [
    markdownCode(layer.name),
    markdownText(layer.declaration.description ?? ""),
    layer.patterns.map(markdownCode).join(", "),
    layer.mayImport.map(markdownCode).join(", ") || "no other layer",
    settingsBesideMayImport(layer, markdownCode).join("; "),
  ];
}

function breachBlocks(graph: ArchitectureGraph): string[] {
  const breaches = breachesIn(importsOf(graph));
  if (breaches.length === 0) return ["None."];
  const place = (name: string, layer: string | null): string =>
    markdownCode(name) + (layer === null ? "" : ` (${markdownText(layer)})`);
  const rows = breaches.map(({ file, fromLayer, target, layer, breach: { state, rule, reason } }) => [
    `${MARKS[state].symbol} ${state}${reason === undefined ? "" : `: ${markdownText(reason)}`}`,
    place(file, fromLayer),
    place(target, layer),
    markdownCode(rule),
  ]);
  return [`${breachCounts(breaches)}.`, table(["State", "File", "Imports", "Rule"], rows)];
}

/** Cells are not padded: one long name would change every row. */
function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
