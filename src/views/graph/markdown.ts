// A page to commit. It has no line numbers or file counts, and so no messages either, which may hold lines.
import { forbiddenFrom, forbiddenTargets } from "../forbid-text.js";
import { settingsBesideMayImport } from "../layer-settings.js";
import { breachesIn, importsOf, tally } from "./breaches.js";
import { configTitle, DEFAULT_RULE, NO_CONFIGS, PACKAGES_RULE } from "./declared.js";
import { markdownCode, markdownText } from "./escape.js";
import { flowchart } from "./mermaid.js";
import type { ConfigGraph, GraphModel, LayerNode } from "./model.js";
import { MARKS, UNUSED_PERMISSIONS } from "./page-format.js";
import { GENERATOR } from "./signature.js";

const LEGEND =
  `Arrows count imports, and a dashed one holds breaches: ${MARKS.open.symbol} open ones are reported, ` +
  `${MARKS.baselined.symbol} baselined ones are hidden by the baseline, and ${MARKS.excepted.symbol} excepted ones ` +
  "are permitted by the config.";

export function graphMarkdown({ configs }: GraphModel): string {
  const sections = configs.flatMap((config) =>
    configs.length > 1
      ? [`## ${markdownText(configTitle(config))}`, ...blocksOf(config, "###")]
      : blocksOf(config, "##"),
  );
  const start = [`<!-- Written by ${GENERATOR}. Run it again instead of editing this page. -->`, "# Architecture"];
  return `${[...start, ...(configs.length > 0 ? [`${DEFAULT_RULE} ${LEGEND}`, ...sections] : [NO_CONFIGS])].join("\n\n")}\n`;
}

function blocksOf(config: ConfigGraph, level: string): string[] {
  const unread = config.unread.map(({ file }) => [markdownCode(file)]);
  const layers = [
    `\`\`\`mermaid\n${flowchart([config], false)}\n\`\`\``,
    `${level} Layers`,
    table(["Layer", "Description", "Files", "May import", "Rules"], config.layers.map(layerRow)),
  ];
  const forbidden = config.forbid.map((item) => [
    forbiddenFrom(item, markdownCode),
    forbiddenTargets(item, markdownCode),
    markdownText(item.reason),
  ]);
  const unused = config.unusedPermissions.map(({ layer, key, value }) => [
    layer === null ? "" : markdownCode(layer),
    markdownCode(key),
    markdownCode(value),
  ]);
  return [
    ...(config.layers.length > 0 ? layers : []),
    ...(forbidden.length > 0 ? [`${level} Forbidden`, table(["From", "May not import", "Reason"], forbidden)] : []),
    ...(config.checkPackages ? [`${level} Packages`, PACKAGES_RULE] : []),
    `${level} Breaches`,
    ...breachBlocks(config),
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

function breachBlocks(config: ConfigGraph): string[] {
  const breaches = breachesIn(importsOf(config));
  if (breaches.length === 0) return ["None."];
  const place = (name: string, layer: string | null): string =>
    markdownCode(name) + (layer === null ? "" : ` (${markdownText(layer)})`);
  const rows = breaches.map(({ file, fromLayer, target, layer, breach: { state, rule, reason } }) => [
    `${MARKS[state].symbol} ${state}${reason === undefined ? "" : `: ${markdownText(reason)}`}`,
    place(file, fromLayer),
    place(target, layer),
    markdownCode(rule),
  ]);
  return [`${tally(breaches)}.`, table(["State", "File", "Imports", "Rule"], rows)];
}

/** Cells are not padded: one long name would change every row. */
function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
