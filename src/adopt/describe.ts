// Shows the user each call, and why it was chosen.
import { count } from "../base/text.js";
import { listOf } from "../config/policy.js";
import type { LayerConfig } from "../config/types.js";
import type { Count } from "./count.js";
import type { Call } from "./plan.js";
import type { Tree } from "./tree.js";

export function describeCall(tree: Tree, { config, why, notes }: Call, sources: readonly string[]): string[] {
  if (config.layers.length === 0) return [];
  const architecture = tree.architectureOf(config);
  const places = sources.map((path) => architecture.file(path).place?.layer.name);
  const rows = config.layers.map(({ name, files }) => {
    const [first, ...rest] = listOf(files);
    const patterns = first + (rest.length > 0 ? ` and ${rest.length} more` : "");
    return [
      name,
      patterns,
      count(places.filter((place) => place === name).length, "file"),
      notes?.get(name)?.join("; ") ?? "",
    ];
  });
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const table = rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ")}`.trimEnd());
  const [{ isolated, acyclic }] = config.layers as [LayerConfig];
  const ordersNothing = notes !== undefined && rows.length === 1 && !isolated && !acyclic;
  return [
    `${why} Top first:`,
    table.join("\n"),
    ...(ordersNothing
      ? ["One layer orders nothing. Move the code into folders and list those, or name single files as layers."]
      : []),
  ];
}

export function describeCount({ reports, unparsed }: Count): string {
  const total = [...reports.values()].reduce((sum, amount) => sum + amount, 0);
  const detail = total > 0 ? `: ${[...reports].map(([rule, amount]) => `${amount} ${rule}`).join(", ")}` : "";
  const broken = unparsed > 0 ? ` Besides, ${count(unparsed, "file")} cannot be parsed.` : "";
  return `${count(total, "breach remains", "breaches remain")}${detail}.${broken}`;
}
