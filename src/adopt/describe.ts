// Shows the user each call, and why it was chosen.
import { count } from "../base/text.js";
import { listOf } from "../config/policy.js";
import type { Count } from "./count.js";
import type { Call } from "./plan.js";
import type { Tree } from "./tree.js";

export function describeCall(tree: Tree, { config, why, notes }: Call, sources: readonly string[]): string[] {
  const [top] = config.layers;
  if (!top) return [];
  const architecture = tree.architectureOf(config);
  const places = sources.map((path) => architecture.file(path).place?.layer.name);
  const rows = config.layers.map(({ name, files }) => {
    const [first, ...rest] = listOf(files);
    const patterns = first + (rest.length > 0 ? ` and ${rest.length} more` : "");
    const size = count(places.filter((place) => place === name).length, "file");
    return { name, patterns, size };
  });
  const padded = (row: (typeof rows)[number], column: keyof typeof row): string =>
    row[column].padEnd(Math.max(...rows.map((each) => each[column].length)));
  const table = rows.map((row) => {
    const note = notes?.get(row.name)?.join("; ") ?? "";
    return `  ${padded(row, "name")}  ${padded(row, "patterns")}  ${padded(row, "size")}  ${note}`.trimEnd();
  });
  const ordersNothing = notes !== undefined && rows.length === 1 && !top.isolated && !top.acyclic;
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
